//! What a policy file says, with the line of each rule.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use tollbar_core::Decision;
use tollbar_text::diagnostic::Report;
use tollbar_text::read::{Reader, field};
use tollbar_text::yaml::{self, Node};

/// A rule with several paths is one of these for each, so that a changed path stands out.
pub struct Rule {
    /// Empty in the base rules.
    pub agent: String,
    pub scope: String,
    pub decision: Decision,
    pub line: u32,
    /// What its `matched_rule` may end in.
    pub labels: Vec<String>,
    /// Without the `message`, which decides nothing.
    pub fields: Map<String, Value>,
}

/// A rule set without its rules.
pub struct RuleSet {
    pub agent: String,
    pub scope: String,
    pub settings: Map<String, Value>,
}

#[derive(Default)]
pub struct Written {
    pub rules: Vec<Rule>,
    pub sets: Vec<RuleSet>,
    pub document: Value,
}

impl Written {
    /// `text` is that of a policy that loads.
    pub fn of(text: &str) -> Self {
        let Ok(root) = yaml::parse(text) else { return Self::default() };
        let mut written = Self { document: data(&root), ..Self::default() };
        written.add_sets("", value(&root, "rules"));
        for (agent, entry) in value(&root, "agents").into_iter().flat_map(pairs) {
            written.add_sets(agent, value(entry, "override"));
        }
        written
    }

    pub fn get(&self, key: &str) -> &Value {
        self.document.get(key).unwrap_or(&Value::Null)
    }

    /// The value of `key` in each rule set that has it, by agent and scope.
    pub fn settings(&self, key: &str) -> BTreeMap<(&str, &str), &Value> {
        let sets = self.sets.iter();
        sets.filter_map(|set| Some(((&*set.agent, &*set.scope), set.settings.get(key)?))).collect()
    }

    fn add_sets(&mut self, agent: &str, sets: Option<&Node<'_>>) {
        for set in sets.into_iter().flat_map(items) {
            let scope = value(set, "scope").and_then(Node::text).unwrap_or_default();
            let mut settings = Map::new();
            for (key, node) in pairs(set) {
                match key.parse() {
                    Ok(decision) => items(node).for_each(|it| self.add(agent, scope, decision, it)),
                    Err(_) => _ = settings.insert(key.into(), data(node)),
                }
            }
            self.sets.push(RuleSet { agent: agent.into(), scope: scope.into(), settings });
        }
    }

    fn add(&mut self, agent: &str, scope: &str, decision: Decision, node: &Node<'_>) {
        let Value::Object(mut fields) = data(node) else { return };
        fields.remove("message");
        let first = |value: &Value| match value {
            Value::Object(tests) => tests.keys().cloned().collect(),
            _ => texts(value).take(1).map(String::from).collect::<Vec<_>>(),
        };
        let labels: Vec<_> = fields.values().flat_map(first).collect();
        let paths = fields.remove("paths").unwrap_or_default();
        let mut paths: Vec<_> = texts(&paths).map(Some).collect();
        paths.resize(paths.len().max(1), None);
        for path in paths {
            let (agent, scope, labels) = (agent.into(), scope.into(), labels.clone());
            let mut fields = fields.clone();
            fields.extend(path.map(|path| ("paths".into(), json!([path]))));
            self.rules.push(Rule { agent, scope, decision, line: node.at.line, labels, fields });
        }
    }
}

impl Rule {
    pub fn has_condition(&self, key: &str) -> bool {
        let mut conditions = self.fields.get("conditions").into_iter().flat_map(one_or_more);
        conditions.any(|condition| condition.get(key).is_some())
    }

    /// Equal for rules that say the same, wherever they stand.
    pub fn identity(&self) -> String {
        json!([self.agent, self.scope, self.decision, self.fields]).to_string()
    }
}

/// The items of a list, or a single value.
pub fn one_or_more(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        _ => std::slice::from_ref(value),
    }
}

pub fn texts(value: &Value) -> impl Iterator<Item = &str> {
    one_or_more(value).iter().filter_map(Value::as_str)
}

/// Only under `when` and `context` does the loader tell numbers from text.
fn data(node: &Node<'_>) -> Value {
    let entry = |(key, node)| match key {
        "when" | "context" => {
            (key, field(node, key, &mut Reader { report: Report::default(), is_strict: true }))
        }
        _ => (key, data(node)),
    };
    match &node.value {
        yaml::Value::List(items) => items.iter().map(data).collect(),
        yaml::Value::Map(_) => pairs(node).map(entry).collect(),
        _ => node.text().into(),
    }
}

fn pairs<'n, 's>(node: &'n Node<'s>) -> impl Iterator<Item = (&'n str, &'n Node<'s>)> {
    let pairs = if let yaml::Value::Map(pairs) = &node.value { &**pairs } else { &[] };
    pairs.iter().map(|(key, value)| (key.text().unwrap_or_default(), value))
}

fn value<'n, 's>(node: &'n Node<'s>, key: &str) -> Option<&'n Node<'s>> {
    pairs(node).find(|(name, _)| *name == key).map(|(_, value)| value)
}

fn items<'n, 's>(node: &'n Node<'s>) -> impl Iterator<Item = &'n Node<'s>> {
    match &node.value {
        yaml::Value::List(items) => items.iter(),
        _ => [].iter(),
    }
}
