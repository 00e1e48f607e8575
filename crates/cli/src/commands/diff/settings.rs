//! Witnesses for what a policy says besides its rules, and what no single request can show of it.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tollbar_core::Request;

use super::Side;
use super::sketch::{Sketch, Witness, shell};
use super::template::Templates;
use super::written::{Rule, one_or_more, texts};

const USUAL_SCOPES: [&str; 4] = ["shell", "filesystem", "network", "tool"];
/// Each that sets a mark is tried with each that asks about one.
const MAX_MARK_RULES: usize = 50;

/// `commands` are some that the rules name.
pub fn witnesses(sides: [&Side; 2], commands: &[&str]) -> Vec<Witness> {
    let sets = || sides.iter().flat_map(|side| &side.written.sets);
    let scopes: BTreeSet<_> = sets().map(|set| &*set.scope).chain(USUAL_SCOPES).collect();
    let mut all: Vec<_> = scopes.iter().flat_map(|it| Sketch::blank(it).witnesses()).collect();
    // Arguments are judged only if the policy has their scope.
    all.extend(["cat /x", "touch /x", "curl https://x.example/"].map(shell));
    for side in sides {
        for name in texts(side.written.get("env")).map(|name| name.replace('*', "X")) {
            let commands = ["ls", "npm test"].iter().chain(commands);
            all.extend(commands.map(|command| shell(format!("{name}=x {command}"))));
        }
        all.extend(one_or_more(side.written.get("tool_scope_map")).iter().flat_map(mapped_calls));
        for (names, _) in side.written.get("programs").as_object().into_iter().flatten() {
            all.extend(names.split([',', ' ', '|']).flat_map(|name| usages(side, name)));
        }
    }
    for set in sets() {
        let limits = set.settings.get("limits").and_then(Value::as_object).into_iter().flatten();
        let amount = |text: &Value| text.as_str()?.replace(['$', ',', ' ', '_'], "").parse().ok();
        for limit in limits.filter_map(|(_, text)| amount(text)) {
            let nano_dollar_more = f64::round(limit * 1e9 + 1.0) / 1e9;
            let scope = set.scope.clone().into();
            let blank = Request { scope, ..Request::default() };
            let rules = sides.iter().flat_map(|side| &side.written.rules);
            let rules = rules.filter(|rule| rule.scope == set.scope).take(20);
            let named =
                rules.filter_map(|it| Sketch::all(it).first()?.witnesses().into_iter().next());
            for witness in named.chain([blank.into()]) {
                all.extend([limit, nano_dollar_more].map(|est_cost| {
                    Witness::from(Request { est_cost, ..witness.request.clone() })
                }));
            }
        }
    }
    all.extend(after_marks(sides));
    all
}

/// Each rule that asks about a mark, after each rule that sets one.
fn after_marks(sides: [&Side; 2]) -> Vec<Witness> {
    let witnesses = |has: fn(&Rule) -> bool, each: usize| -> Vec<Witness> {
        let rules = sides.iter().flat_map(|side| &side.written.rules).filter(|it| has(it));
        let of = |rule: &Rule| Sketch::all(rule).first().map(Sketch::witnesses).unwrap_or_default();
        rules.take(MAX_MARK_RULES).flat_map(|rule| of(rule).into_iter().take(each)).collect()
    };
    let marking = witnesses(|rule| rule.fields.contains_key("mark"), 1);
    let after = |asking: Witness| {
        marking.iter().map(move |it| Witness { prior: vec![it.request.clone()], ..asking.clone() })
    };
    witnesses(|rule| rule.has_condition("marked"), 4).into_iter().flat_map(after).collect()
}

/// A line for each way of calling `program` that the policy's catalog tells apart.
pub fn usages(side: &Side, program: &str) -> Vec<Witness> {
    let usages = side.policy.catalog().describe(&[program]).unwrap_or_default();
    usages.into_iter().map(|usage| shell(usage.sample)).collect()
}

fn mapped_calls(entry: &Value) -> Vec<Witness> {
    let pattern = entry.get("pattern").and_then(Value::as_str).unwrap_or_default();
    let mut all = vec![
        json!({}),
        json!({ "command": "ls" }),
        json!({ "path": "./x" }),
        json!({ "url": "http://localhost/" }),
        json!({ "text": "x" }),
    ];
    if let Some(path) = entry.get("sql").and_then(Value::as_str) {
        let with = |sql| [(path.into(), json!(sql))].into_iter().collect();
        all.extend(
            ["SELECT 1", "DROP TABLE x"].map(|sql| super::arguments::nested(json!({}), &with(sql))),
        );
    }
    let tool = Templates::of_pattern(pattern).all.first().map(|it| it.fill("x", "x"));
    let call = |args| Request {
        tool: tool.clone().unwrap_or_default().into(),
        args: Some(args),
        ..Request::default()
    };
    all.into_iter().map(|args| call(args).into()).collect()
}

/// The changes whose effect a single request does not show.
pub fn not_tried([old, new]: [&Side; 2]) -> Vec<String> {
    let mut notes = Vec::new();
    let series = [
        ("rate_limit", "a series of requests"),
        ("limits", "spend that adds up"),
        ("quotas", "what calls add up to"),
    ];
    for (key, what) in series {
        let (was, now) = (old.written.settings(key), new.written.settings(key));
        let places: BTreeSet<_> = was.keys().chain(now.keys()).collect();
        for (agent, scope) in places.into_iter().filter(|it| was.get(it) != now.get(it)) {
            let whose = if agent.is_empty() { "".into() } else { format!(" for `{agent}`") };
            notes.push(format!("`{key}` of `{scope}`{whose} changed: {what} was not tried."));
        }
    }
    let demands = |side: &Side| -> BTreeSet<_> {
        let has_any =
            |it: &&Rule| ["approvers", "timeout"].iter().any(|key| it.fields.contains_key(*key));
        side.written.rules.iter().filter(has_any).map(Rule::identity).collect()
    };
    if demands(old) != demands(new) {
        notes.push("A rule with `approvers` or `timeout` changed: who must approve, and how soon, was not compared.".into());
    }
    let changed = |key: &&str| old.written.get(key) != new.written.get(key);
    for key in ["env", "tool_scope_map"].into_iter().filter(changed) {
        notes.push(format!("`{key}` changed: only a few requests were made for each entry."));
    }
    for key in ["notifications", "proxy"].into_iter().filter(changed) {
        notes.push(format!("`{key}` changed, which no decision shows."));
    }
    if old.policy.format() != new.policy.format() {
        let advice = "`tollbar validate --upgrade` lists the rules whose meaning changes";
        notes.push(format!("One file is in Vanzik's format: {advice}."));
    }
    notes
}
