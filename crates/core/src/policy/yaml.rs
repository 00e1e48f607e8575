//! Reads YAML or JSON into a tree that remembers where each value stood.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{Error, Location, Spanned};

use super::diagnostic::{Code, Diagnostic, Position, Severity};
use crate::text::excerpt;

/// The largest policy text.
pub const MAX_POLICY_BYTES: usize = 16 << 20;

/// With aliases expanded. 16 MiB of the shortest real rules stays below it.
const MAX_NODES: usize = 4_000_000;

/// An alias may multiply a file by this much, so that a small bomb is refused at once.
const MAX_REPLAYED_EVENTS_PER_BYTE: usize = 64;

#[derive(Debug)]
pub(crate) struct Node<'s> {
    pub(crate) value: Value<'s>,
    pub(crate) at: Position,
    /// Where it stands in the source, in bytes.
    span: (u32, u32),
}

#[derive(Debug)]
pub(crate) enum Value<'s> {
    Null,
    Bool,
    Number(f64),
    Text(Cow<'s, str>),
    List(Vec<Node<'s>>),
    Map(Vec<(Node<'s>, Node<'s>)>),
}

impl Node<'_> {
    /// A scalar as it was written: `1.10` and `007` stay that where text is wanted.
    pub(crate) fn text<'a>(&'a self, source: &'a str) -> Option<&'a str> {
        match &self.value {
            Value::Text(text) => Some(text),
            Value::Bool | Value::Number(_) => {
                source.get(self.span.0 as usize..)?.get(..self.span.1 as usize)
            }
            _ => None,
        }
    }
}

/// Parses `source`, which must not start with a byte order mark.
pub(crate) fn parse(source: &str) -> Result<Node<'_>, Diagnostic> {
    if source.len() > MAX_POLICY_BYTES {
        let message = "the policy is larger than 16 MiB".into();
        return Err(Position::default().diagnostic(Severity::Error, Code::TooLarge, message));
    }
    let options = serde_saphyr::options! {
        with_snippet: false,
        strict_booleans: true,
        non_finite_float_policy: serde_saphyr::options::NonFiniteFloatPolicy::AsString,
        alias_limits: serde_saphyr::alias_limits! {
            max_total_replayed_events: (source.len() * MAX_REPLAYED_EVENTS_PER_BYTE).min(MAX_NODES),
        },
        budget: serde_saphyr::budget! {
            max_nodes: MAX_NODES,
            max_events: 2 * MAX_NODES,
            max_aliases: MAX_NODES,
            max_anchors: MAX_NODES,
            max_merge_keys: MAX_NODES,
            max_recorded_anchor_events: MAX_NODES,
            enforce_alias_anchor_ratio: false,
        },
    };
    serde_saphyr::from_str_with_options(source, options).map_err(|error| diagnose(&error))
}

fn diagnose(error: &Error) -> Diagnostic {
    let at = error.location().map(position).unwrap_or_default();
    let (code, message) = match error.original_error() {
        Error::DuplicateMappingKey { key, .. } => {
            let key = excerpt(key.as_deref().unwrap_or_default());
            (Code::DuplicateKey, format!("the key `{key}` appears twice; merge the two"))
        }
        Error::Budget { .. }
        | Error::AliasReplayLimitExceeded { .. }
        | Error::AliasReplayStackDepthExceeded { .. } => {
            (Code::TooLarge, "the policy nests too deeply or expands to too many values".into())
        }
        Error::MultipleDocuments { .. } => {
            (Code::Syntax, "a policy is one YAML document, but a second starts here".into())
        }
        other => {
            let text = other.render_with_formatter(&serde_saphyr::UserMessageFormatter);
            let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
            let hint = match cause.contains("alias") || cause.contains("anchor") {
                true => " (a pattern that starts with `*` needs quotes)",
                false => "",
            };
            (Code::Syntax, format!("not valid YAML: {}{hint}", excerpt(cause)))
        }
    };
    at.diagnostic(Severity::Error, code, message)
}

fn position(location: Location) -> Position {
    Position { line: (location.line() as u32).max(1), column: (location.column() as u32).max(1) }
}

impl<'s> Deserialize<'s> for Node<'s> {
    fn deserialize<D: Deserializer<'s>>(deserializer: D) -> Result<Self, D::Error> {
        let Spanned { value, defined, .. } = Spanned::deserialize(deserializer)?;
        let bytes = |count: Option<u64>| count.unwrap_or_default() as u32;
        let span = (bytes(defined.span().byte_offset()), bytes(defined.span().byte_len()));
        Ok(Self { value, at: position(defined), span })
    }
}

impl<'s> Deserialize<'s> for Value<'s> {
    fn deserialize<D: Deserializer<'s>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'s> Visitor<'s> for ValueVisitor {
    type Value = Value<'s>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E: de::Error>(self, _: bool) -> Result<Self::Value, E> {
        Ok(Value::Bool)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Value::Number(value as f64))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Value::Number(value))
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'s str) -> Result<Self::Value, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'s>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'s>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        // Most mappings are rules with one key.
        let mut entries = Vec::with_capacity(1);
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Value::Map(entries))
    }
}
