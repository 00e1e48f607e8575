//! Checks the options that a binding's user gives, since a misspelt one would silently drop a limit.

use serde_json::{Map, Value};
use tollbar_core::printable;

use crate::command::Failure;
use Kind::{
    Count, FailMode, Flag, Function, Json, Key, Millis, Object, Signal, Sink, Tenant, Text,
};

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Flag,
    Object,
    /// The command that takes it checks it.
    Json,
    /// From 1 to this.
    Count(u64),
    Millis,
    FailMode,
    Key,
    Tenant,
    Function,
    Sink,
    Signal,
}

/// Each option's group, name and kind.
const OPTIONS: &[(&str, &str, Kind)] = &[
    ("guard", "agent_id", Text),
    ("guard", "session_id", Text),
    ("guard", "root", Text),
    ("guard", "home", Text),
    ("guard", "follow_symlinks", Flag),
    ("local", "session_ttl_ms", Count(1 << 53)),
    ("local", "max_ledger_bytes", Count(1 << 30)),
    ("local", "approval_ttl_ms", Count(1 << 48)),
    ("local", "approval_validity_ms", Count(1 << 48)),
    ("local", "max_pending", Count(10_000)),
    ("local", "on_approval", Function),
    ("local", "audit", Sink),
    ("local", "clock", Function),
    ("ledger", "own_ledger", Flag),
    ("hosted", "wait_for_host", Flag),
    ("hosted", "refresh_ms", Count(1 << 30)),
    ("hosted", "max_queue", Count(1_000_000)),
    ("http", "api_key", Key),
    ("http", "tenant_id", Tenant),
    ("http", "fail_mode", FailMode),
    ("http", "timeout", Count(1 << 30)),
    ("session", "session_id", Text),
    ("session", "parent_session_id", Text),
    ("session", "agent_id", Text),
    ("session", "context", Object),
    ("wait", "timeout", Millis),
    ("wait", "signal", Signal),
    ("guarded", "tool", Text),
    ("guarded", "request", Function),
    ("reviewer", "by", Text),
    ("reviewer", "comment", Text),
    ("reviewer", "groups", Json),
    ("reviewer", "args", Json),
    ("reviewer", "revision", Json),
    ("authorize", "takes_args", Flag),
    ("settle", "failed", Flag),
    ("pause", "all", Flag),
    ("pause", "agent_id", Text),
    ("pause", "session_id", Text),
    ("pause", "by", Text),
    ("pause", "reason", Text),
];

/// Checks `order.given` against the groups that `order.groups` names. Gives those of the options
/// that [`Options`](crate::Options) has, under its names; with nothing given, the groups' names.
pub(crate) fn read(order: &Value) -> Result<Value, Failure> {
    let groups = order.get("groups").and_then(Value::as_str).unwrap_or_default();
    let is_camel = order.get("camel_case").and_then(Value::as_bool) == Some(true);
    let spelt = |name: &str| if is_camel { camel_case(name) } else { name.into() };
    let is_taken = |group: &str| groups.split(' ').any(|it| it == group);
    let known = OPTIONS.iter().filter(|option| is_taken(option.0)).map(|option| spelt(option.1));
    let Some(given) = order.get("given").and_then(Value::as_object) else {
        return Ok(known.collect());
    };
    let mut open = Map::new();
    for (name, value) in given {
        let mut named = OPTIONS.iter().filter(|option| spelt(option.1) == *name);
        let group = named.clone().next().map(|option| option.0);
        let Some(&(group, key, kind)) = named.find(|option| is_taken(option.0)) else {
            let host = match group {
                Some("local" | "ledger") if is_taken("hosted") => "no",
                Some("hosted") if is_taken("local") => "a",
                _ => return Err(unknown(name, known)),
            };
            if value.is_null() {
                continue;
            }
            return Err(refusal(&["`", name, "` is for a guard with ", host, " host"]));
        };
        if value.is_null() {
            continue;
        }
        if let Some(wanted) = kind.wanted(value) {
            return Err(refusal(&["`", name, "` must be ", &wanted]));
        }
        if matches!((group, kind), ("guard", Text) | ("local", Count(_))) {
            open.insert(key.into(), value.clone());
        }
    }
    Ok(open.into())
}

impl Kind {
    /// What `value` should be, unless it is that. What JSON cannot hold comes as `[its kind]`.
    fn wanted(self, value: &Value) -> Option<String> {
        let (text, kind) = (value.as_str(), value.get(0).and_then(Value::as_str));
        let (fits, wanted) = match self {
            Text => (text.is_some(), "a string"),
            Flag => (value.is_boolean(), "true or false"),
            Object => (value.is_object() || kind == Some("object"), "an object"),
            Json => return None,
            Count(most) => {
                let fits = value.as_u64().is_some_and(|count| (1..=most).contains(&count));
                return (!fits).then(|| format!("a whole number from 1 to {most}"));
            }
            Millis => (value.as_f64().is_some_and(|it| it >= 0.0), "a number of milliseconds"),
            FailMode => (matches!(text, Some("deny" | "allow")), "\"deny\" or \"allow\""),
            Key => (text.is_some_and(is_key), "ASCII with no spaces"),
            Tenant => (text.is_some_and(is_tenant), "a tenant's name"),
            Function => (matches!(kind, Some("function" | "async function")), "a function"),
            Sink => (
                kind == Some("function"),
                "a function that is not async: it stores each record before it returns",
            ),
            Signal => (kind == Some("signal"), "an AbortSignal"),
        };
        (!fits).then(|| wanted.into())
    }
}

/// A file that holds one may start with a byte order mark, and end in a line break.
fn is_key(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim().bytes().all(|byte| byte.is_ascii_graphic())
}

fn is_tenant(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
        && (name.is_empty() || name.bytes().any(|byte| byte != b'.'))
}

fn refusal(parts: &[&str]) -> Failure {
    Failure::new("invalid_option", parts.concat())
}

fn unknown(name: &str, known: impl Iterator<Item = String>) -> Failure {
    let letters = |name: &str| -> Vec<u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
    };
    let mut hint = String::new();
    for candidate in known {
        if letters(&candidate) == letters(name) {
            hint = ["did you mean `", &candidate, "`?"].concat();
            break;
        }
        if !hint.contains(&[" ", &candidate].concat()) {
            hint.extend([if hint.is_empty() { "the options are " } else { ", " }, &candidate]);
        }
    }
    let name = printable(name.split_at(name.floor_char_boundary(60)).0);
    Failure::new("unknown_option", ["unknown option `", &name, "`; ", &hint].concat())
}

fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    let mut starts_word = false;
    for letter in name.chars() {
        if letter != '_' {
            camel.push(if starts_word { letter.to_ascii_uppercase() } else { letter });
        }
        starts_word = letter == '_';
    }
    camel
}
