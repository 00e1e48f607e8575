//! A policy in block style, one value to a line, so that each slip can be made in any of them.

use tollbar_text::yaml::{Node, Value};

/// A longer list keeps only its ends, since the items between them are of the same kinds.
const LONGEST_LIST: usize = 6;

#[derive(Clone, Default)]
pub struct Line {
    /// Where its key, or its value if it has none, starts.
    pub indent: usize,
    pub has_dash: bool,
    pub key: String,
    /// As it is written; empty if a list or mapping follows.
    pub written: String,
    /// What the value is, if it is text.
    pub text: Option<String>,
    pub scope: String,
    /// The keys that lead to it, with its own.
    pub keys: Vec<String>,
}

impl Line {
    pub fn field(&self) -> &str {
        match self.keys.iter().rev().position(|key| ["when", "context", "agents"].contains(&&**key))
        {
            Some(1) if self.keys.len() == 2 => "agent",
            Some(1) => "argument",
            _ => self.keys.last().unwrap(),
        }
    }
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}

pub fn text_of(lines: &[Line]) -> String {
    let line = |line: &Line| {
        let dash = if line.has_dash { "- " } else { "" };
        let colon = if line.key.is_empty() { "" } else { ": " };
        format!("{dash:>0$}{1}{colon}{2}\n", line.indent, line.key, line.written)
    };
    lines.iter().map(line).collect()
}

pub fn get<'n, 's>(node: &'n Node<'s>, key: &str) -> Option<&'n Node<'s>> {
    pairs(node).iter().find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
}

pub fn pairs<'n, 's>(node: &'n Node<'s>) -> &'n [(Node<'s>, Node<'s>)] {
    if let Value::Map(pairs) = &node.value { pairs } else { &[] }
}

pub fn items<'n, 's>(node: Option<&'n Node<'s>>) -> &'n [Node<'s>] {
    if let Some(Value::List(items)) = node.map(|node| &node.value) { items } else { &[] }
}

pub fn of(policy: &Node<'_>) -> Vec<Line> {
    let mut lines = Vec::new();
    add_mapping(policy, &Line::default(), &mut lines);
    lines
}

fn add_mapping(node: &Node<'_>, start: &Line, lines: &mut Vec<Line>) {
    let scope = get(node, "scope").and_then(Node::text).unwrap_or(&start.scope);
    for (nth, (key, value)) in pairs(node).iter().enumerate() {
        let key = key.text().unwrap().to_owned();
        let keys = [&start.keys[..], std::slice::from_ref(&key)].concat();
        let has_dash = start.has_dash && nth == 0;
        add(value, Line { has_dash, key, keys, scope: scope.into(), ..start.clone() }, lines);
    }
}

fn add(node: &Node<'_>, line: Line, lines: &mut Vec<Line>) {
    let inner = |indent, has_dash| Line { indent, has_dash, key: String::new(), ..line.clone() };
    match &node.value {
        Value::Map(_) if line.key.is_empty() => add_mapping(node, &line, lines),
        Value::Map(_) => {
            lines.push(line.clone());
            add_mapping(node, &inner(line.indent + 2, false), lines);
        }
        Value::List(items) => {
            lines.push(line.clone());
            let is_kept = |nth: usize| nth.min(items.len() - 1 - nth) < LONGEST_LIST / 2;
            for (_, item) in items.iter().enumerate().filter(|(nth, _)| is_kept(*nth)) {
                add(item, inner(line.indent + 4, true), lines);
            }
        }
        Value::Plain(text) if node.number().is_some() || matches!(&**text, "true" | "false") => {
            lines.push(Line { written: text.to_string(), ..line });
        }
        _ => {
            let written = node.text().map(quoted).unwrap_or_default();
            lines.push(Line { written, text: node.text().map(Into::into), ..line });
        }
    }
}
