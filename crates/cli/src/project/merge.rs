//! Makes one policy's YAML of several layers'. Each value keeps its place in its own file.

use std::path::PathBuf;

use tollbar_read::path::{braces, is_relative};
use tollbar_text::yaml::{Node, Value};

const ASKING: [&str; 2] = ["require_approval", "ask"];

/// A personal layer may be empty, needs no `tollbar: 1`, and cannot turn to observing.
pub fn completed<'s>(layer: &Node<'s>) -> Node<'s> {
    let layer = without(layer, &["mode"]);
    match (&layer.value, get(&layer, "tollbar")) {
        (Value::Map(_) | Value::Null, None) => with(&layer, "tollbar", word("1", &layer)),
        _ => layer,
    }
}

/// A personal layer as a policy in which only its own objections deny.
pub fn objections<'s>(layer: &Node<'s>) -> Node<'s> {
    if !matches!(layer.value, Value::Map(_)) {
        return layer.clone();
    }
    let layer = changed(layer, "effects", |it| without(it, &["allow", "require_approval", "ask"]));
    with(&layer, "otherwise", word("ask", &layer))
}

/// `base` with what a personal `layer` adds. Its limits are left to its [`objections`].
pub fn merged<'s>(base: &Node<'s>, layer: &Node<'s>) -> Node<'s> {
    let mut merged = strictest_otherwise(base, layer);
    for (key, more) in pairs(layer) {
        let key = key.text().unwrap_or_default();
        let nothing = Node { value: Value::Null, at: more.at };
        let own = get(base, key).unwrap_or(&nothing);
        let value = match key {
            "tollbar" | "otherwise" => continue,
            // A lower price would undo the budget of `base`.
            "prices" if !pairs(own).is_empty() => continue,
            "rules" => blocks(own, more),
            "effects" => effects(own, more),
            // The catalog extends an entry by a later one of the same name.
            "programs" => map(pairs(own).iter().chain(pairs(more)).cloned(), own),
            "agents" => pairs(more).iter().fold(own.clone(), |agents, (name, agent)| {
                let name = name.text().unwrap_or_default();
                let own = get(&agents, name).unwrap_or(&nothing);
                let [rules, more] = [own, agent].map(|it| get(it, "override").unwrap_or(&nothing));
                with(&agents, name, with(own, "override", blocks(rules, more)))
            }),
            _ => joined(own, more),
        };
        merged = with(&merged, key, value);
    }
    merged
}

/// Each relative path of a rule also stands for that path in each of the `worktrees`.
pub fn in_worktrees<'s>(node: &Node<'s>, worktrees: &[PathBuf]) -> Node<'s> {
    if worktrees.is_empty() {
        return node.clone();
    }
    let value = match &node.value {
        Value::List(all) => Value::List(all.iter().map(|it| in_worktrees(it, worktrees)).collect()),
        Value::Map(pairs) => {
            let widened = |(key, value): &(Node<'s>, Node<'s>)| match (key.text(), &value.value) {
                (Some("paths"), Value::List(paths)) => {
                    let more = paths.iter().flat_map(|path| counterparts(path, worktrees));
                    (key.clone(), list(paths.iter().cloned().chain(more), value))
                }
                (Some("programs" | "when" | "context"), _) => (key.clone(), value.clone()),
                _ => (key.clone(), in_worktrees(value, worktrees)),
            };
            Value::Map(pairs.iter().map(widened).collect())
        }
        scalar => scalar.clone(),
    };
    Node { value, at: node.at }
}

fn counterparts<'s>(path: &Node<'s>, worktrees: &[PathBuf]) -> Vec<Node<'s>> {
    let written = path.text().unwrap_or_default();
    let is_within = |pattern: &String| {
        is_relative(pattern)
            && !pattern.split(['/', '\\']).any(|name| name == "..")
            // A worktree may be removed with its policy, since the main one's then counts.
            && pattern != super::POLICY_FILE
    };
    if !is_relative(written) {
        return Vec::new();
    }
    let patterns = braces::expand(written, !cfg!(windows)).unwrap_or_default();
    let folders = worktrees.iter().filter_map(|it| it.to_str());
    // Such a name would be read as a pattern.
    let is_plain = |it: &&str| !it.contains(['*', '?', '[', '{', '}']);
    let folders = folders.filter(is_plain).filter(|it| cfg!(windows) || !it.contains('\\'));
    let within = |folder| {
        let patterns = patterns.iter().filter(|it| is_within(it));
        patterns.map(move |pattern| word(&format!("{folder}/{pattern}"), path))
    };
    folders.flat_map(within).collect()
}

fn blocks<'s>(own: &Node<'s>, more: &Node<'s>) -> Node<'s> {
    let mut all = items(own).to_vec();
    for block in items(more) {
        let scope = text(block, "scope");
        let is_same = |it: &Node<'_>| text(it, "scope") == scope;
        // A policy with no block for files or hosts lets a command name any. A layer that only
        // objects to some must not end that.
        if !all.iter().any(is_same) && get(block, "allow").is_none() {
            continue;
        }
        for known in all.iter_mut().filter(|it| is_same(it)) {
            *known = strictest_otherwise(known, block);
        }
        let denies = text(block, "otherwise") == Some("deny");
        let block = without(block, &["limits", "rate_limit", "quotas"]);
        all.push(if denies { block } else { without(&block, &["otherwise"]) });
    }
    list(all, own)
}

fn strictest_otherwise<'s>(own: &Node<'s>, layer: &Node<'s>) -> Node<'s> {
    match get(layer, "otherwise").filter(|it| it.text() == Some("deny")) {
        Some(deny) => with(own, "otherwise", deny.clone()),
        None => own.clone(),
    }
}

/// An effect that the layer allows no longer asks. Of the other lists, the most severe counts.
fn effects<'s>(own: &Node<'s>, more: &Node<'s>) -> Node<'s> {
    let allowed = get(more, "allow").map(items).unwrap_or_default();
    let still_asks = |name: &&Node<'_>| !allowed.iter().any(|it| it.text() == name.text());
    let own = ASKING.iter().fold(own.clone(), |own, key| {
        changed(&own, key, |names| list(items(names).iter().filter(still_asks).cloned(), names))
    });
    pairs(more).iter().fold(own, |own, (key, names)| {
        let key = key.text().unwrap_or_default();
        let known = get(&own, key).map(items).unwrap_or_default();
        with(&own, key, list(known.iter().chain(items(names)).cloned(), names))
    })
}

/// Lists are joined, and of two other values the first stands.
fn joined<'s>(own: &Node<'s>, more: &Node<'s>) -> Node<'s> {
    match (&own.value, &more.value) {
        (Value::Null, _) => more.clone(),
        (Value::List(first), Value::List(second)) => {
            list(first.iter().chain(&**second).cloned(), own)
        }
        (Value::Map(_), Value::Map(pairs)) => pairs.iter().fold(own.clone(), |own, (key, more)| {
            let key = key.text().unwrap_or_default();
            with(&own, key, get(&own, key).map_or_else(|| more.clone(), |it| joined(it, more)))
        }),
        _ => own.clone(),
    }
}

pub fn get<'n, 's>(node: &'n Node<'s>, key: &str) -> Option<&'n Node<'s>> {
    pairs(node).iter().find(|(name, _)| name.text() == Some(key)).map(|(_, value)| value)
}

fn text<'n>(node: &'n Node<'_>, key: &str) -> Option<&'n str> {
    get(node, key)?.text()
}

fn pairs<'n, 's>(node: &'n Node<'s>) -> &'n [(Node<'s>, Node<'s>)] {
    if let Value::Map(pairs) = &node.value { pairs } else { &[] }
}

/// One value stands for a list of it.
fn items<'n, 's>(node: &'n Node<'s>) -> &'n [Node<'s>] {
    match &node.value {
        Value::List(items) => items,
        Value::Null => &[],
        _ => std::slice::from_ref(node),
    }
}

fn with<'s>(node: &Node<'s>, key: &str, value: Node<'s>) -> Node<'s> {
    let others = pairs(node).iter().filter(|(name, _)| name.text() != Some(key)).cloned();
    map(others.chain([(word(key, &value), value)]), node)
}

fn changed<'s>(node: &Node<'s>, key: &str, change: impl Fn(&Node<'s>) -> Node<'s>) -> Node<'s> {
    get(node, key).map_or_else(|| node.clone(), |value| with(node, key, change(value)))
}

fn without<'s>(node: &Node<'s>, keys: &[&str]) -> Node<'s> {
    let Value::Map(pairs) = &node.value else { return node.clone() };
    let is_kept = |(name, _): &&(Node<'_>, _)| !keys.contains(&name.text().unwrap_or_default());
    map(pairs.iter().filter(is_kept).cloned(), node)
}

fn word<'s>(text: &str, near: &Node<'_>) -> Node<'s> {
    Node { value: Value::Plain(text.to_owned().into()), at: near.at }
}

fn list<'s>(items: impl IntoIterator<Item = Node<'s>>, near: &Node<'_>) -> Node<'s> {
    Node { value: Value::List(items.into_iter().collect()), at: near.at }
}

fn map<'s>(pairs: impl IntoIterator<Item = (Node<'s>, Node<'s>)>, near: &Node<'_>) -> Node<'s> {
    Node { value: Value::Map(pairs.into_iter().collect()), at: near.at }
}
