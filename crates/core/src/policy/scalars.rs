//! The single values of a policy: text, numbers, money and durations.

use serde_json::{Number, Value as Json, json};

use super::Format;
use super::diagnostic::Code;
use super::read::{Read, Reader};
use super::yaml::{Node, Value};
use crate::duration::{self, Millis};
use crate::money::Money;
use crate::text::excerpt;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Duration(pub(crate) Millis);

impl Read for String {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        reader.scalar(node, key, "text").map(Self::from)
    }

    fn schema() -> Json {
        json!({ "type": ["string", "number", "boolean", "null"] })
    }
}

impl Read for u64 {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let digits = node.text().filter(|text| text.bytes().all(|b| b.is_ascii_digit()));
        let number = node.number().or_else(|| digits?.parse().ok());
        match number.filter(|number| number.fract() == 0.0) {
            Some(number) if number >= 0.0 => Some(number as Self),
            Some(_) => {
                let message = format!("`{key}` cannot be negative");
                reader.report.error(node.at, Code::InvalidValue, message);
                None
            }
            None => reader.wrong_type(node, key, "a whole number"),
        }
    }

    fn schema() -> Json {
        json!({ "type": ["integer", "string", "null"], "minimum": 0, "pattern": "^[0-9]+$" })
    }
}

impl Read for Money {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let text = reader.scalar(node, key, "an amount of dollars")?;
        let amount = Self::parse(text).or_else(|problem| match node.number() {
            Some(number) => Self::parse(&number.to_string()),
            None => Err(problem),
        });
        let report = |problem| {
            let message = format!("`{key}` cannot be `{}`: {problem}", excerpt(text));
            reader.report.error(node.at, Code::InvalidAmount, message);
        };
        amount.map_err(report).ok()
    }

    fn schema() -> Json {
        json!({ "type": ["number", "string", "null"], "minimum": 0, "pattern": r"^\s*\$?\s*[0-9,.]+\s*$" })
    }
}

impl Read for Duration {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let text = reader.scalar(node, key, "a duration")?;
        // Go, and so Vanzik, has no days.
        let millis = duration::parse(text)
            .filter(|_| reader.format == Format::Tollbar || !text.contains('d'));
        if millis.is_none() {
            let message = format!(
                "`{key}` cannot be `{}`: write a duration with its unit, as in 90s, 10m or 24h",
                excerpt(text)
            );
            reader.report.error(node.at, Code::InvalidDuration, message);
        }
        millis.map(Self)
    }

    fn schema() -> Json {
        json!({ "type": ["string", "integer", "null"], "maximum": 0, "pattern": r"^\s*\+?(0|([0-9.]+(ns|us|µs|μs|ms|s|m|h|d))+)\s*$" })
    }
}

impl Read for bool {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        literal(node).as_bool().or_else(|| reader.wrong_type(node, key, "`true` or `false`"))
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

impl Read for Number {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        literal(node).as_number().cloned().or_else(|| reader.wrong_type(node, key, "a number"))
    }

    fn schema() -> Json {
        json!({ "type": "number" })
    }
}

impl Read for Json {
    fn read(node: &Node<'_>, _: &str, _: &mut Reader) -> Option<Self> {
        Some(literal(node))
    }

    fn null(_: &Node<'_>, _: &str, _: &mut Reader) -> Option<Self> {
        Some(Self::Null)
    }

    fn schema() -> Json {
        json!({})
    }
}

/// What `node` is as JSON.
fn literal(node: &Node<'_>) -> Json {
    match &node.value {
        Value::Null => Json::Null,
        Value::Quoted(text) => text.as_ref().into(),
        Value::Plain(text) => match &**text {
            "true" | "True" | "TRUE" => true.into(),
            "false" | "False" | "FALSE" => false.into(),
            _ => {
                let whole = text.parse().ok().and_then(Number::from_i128);
                let number = whole.or_else(|| Number::from_f64(node.number()?));
                number.map_or_else(|| text.as_ref().into(), Json::Number)
            }
        },
        Value::List(items) => items.iter().map(literal).collect(),
        Value::Map(entries) => entries
            .iter()
            .map(|(key, value)| (key.text().unwrap_or_default(), literal(value)))
            .collect(),
    }
}
