//! Which rule decides: each is tried, in the order that docs/policy.md gives.

use serde_json::Value;
use tollbar_core::Decision;

use crate::random::LISTS;
use crate::values::{fits, passes};

/// Whether a condition holds; `None` if that cannot be told.
pub type Past<'p> = &'p dyn Fn(&Value) -> Option<bool>;

/// The items of a list, or one value in its place.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

pub fn scope_of(call: &Value) -> &str {
    call["scope"].as_str().unwrap_or("tool")
}

pub fn is_named(pattern: &Value, call: &Value) -> bool {
    let name = call["tool"].as_str().or(call["command"].as_str());
    pattern.as_str().is_none_or(|pattern| fits(pattern, name.unwrap()))
}

/// `broadly` is for a deny or approval rule.
pub fn hits(rule: &Value, call: &Value, broadly: bool, past: Past<'_>) -> bool {
    is_named(&rule["pattern"], call)
        && passes(rule, call, broadly)
        && items(&rule["conditions"]).iter().all(|it| past(it).unwrap_or(broadly))
        && !items(&rule["unless"]).iter().any(|it| hits(it, call, false, past))
}

/// The rules, or the quotas, that `call` meets under `key`.
pub fn listed<'p>(policy: &'p Value, call: &Value, key: &str) -> Vec<&'p Value> {
    let of = |blocks: &'p Value| items(blocks).iter().find(|it| it["scope"] == scope_of(call));
    let own = of(&policy["agents"][call["agent_id"].as_str().unwrap_or_default()]["override"]);
    let base = of(&policy["rules"]).filter(|_| own.is_none() || key != "allow");
    base.into_iter().chain(own).flat_map(|block| items(&block[key])).collect()
}

pub fn decide<'p>(
    policy: &'p Value,
    call: &Value,
    past: Past<'_>,
) -> (Decision, Option<&'p Value>) {
    for list in LISTS {
        let mut rules = listed(policy, call, list).into_iter();
        if let Some(rule) = rules.find(|rule| hits(rule, call, list != "allow", past)) {
            return (list.parse().unwrap(), Some(rule));
        }
    }
    (policy["otherwise"].as_str().unwrap_or("deny").parse().unwrap(), None)
}
