//! The tests of a rule's `when`, on a tool call's arguments.

use std::cmp::Ordering;
use std::mem::discriminant;

use serde_json::{Number, Value};
use tollbar_plan::json_bytes;

use super::glob::Wildcard;
use super::regex::Regex;

/// All that is asked of one argument.
#[derive(Debug)]
pub(crate) struct ArgumentTest {
    /// Keys, places in lists, and `*` for a list's items.
    pub(crate) path: Vec<String>,
    pub(crate) checks: Vec<Check>,
}

#[derive(Debug)]
pub(crate) enum Check {
    In(Vec<Value>),
    NotIn(Vec<Value>),
    Glob(Wildcard),
    Regex(Regex),
    Compare(Number, fn(Ordering) -> bool),
    Exists(bool),
}

impl ArgumentTest {
    /// Tested `broadly`, for a deny or approval rule, one item of a list is enough and a value of
    /// the wrong type passes. Otherwise every item must pass, and the wrong type fails.
    pub(crate) fn holds(&self, arguments: Option<&Value>, broadly: bool) -> bool {
        self.holds_below(&self.path, arguments, broadly)
    }

    /// How much of `arguments` it reads, at most.
    pub(crate) fn bytes_read(&self, arguments: &Value) -> usize {
        fn below(path: &[String], value: &Value) -> usize {
            let Some((step, rest)) = path.split_first() else { return json_bytes(value) };
            let bytes = |value| below(rest, value);
            match value {
                Value::Array(items) if step == "*" => items.iter().map(bytes).sum(),
                Value::Object(fields) if step == "*" => fields.values().map(bytes).sum(),
                Value::Array(items) => {
                    step.parse().ok().and_then(|place: usize| items.get(place)).map_or(0, bytes)
                }
                _ => value.get(step).map_or(0, bytes),
            }
        }
        let reads = self.checks.iter().any(|check| !matches!(check, Check::Exists(_)));
        if reads { below(&self.path, arguments) } else { 0 }
    }

    fn holds_below(&self, path: &[String], value: Option<&Value>, broadly: bool) -> bool {
        let Some((step, rest)) = path.split_first() else {
            return self.checks.iter().all(|check| check.passes(value).unwrap_or(broadly));
        };
        let holds = |value| self.holds_below(rest, value, broadly);
        match value {
            None | Some(Value::Null) => self.holds_below(&[], None, broadly),
            Some(Value::Object(fields)) if step != "*" => holds(fields.get(step)),
            Some(Value::Array(items)) if step == "*" => {
                let mut items = items.iter().map(Some);
                if broadly { items.any(holds) } else { items.all(holds) }
            }
            Some(Value::Array(items)) => {
                step.parse().map_or(broadly, |place: usize| holds(items.get(place)))
            }
            Some(_) => broadly,
        }
    }
}

impl Check {
    /// `None` if the value is not of a type that it can judge.
    fn passes(&self, value: Option<&Value>) -> Option<bool> {
        match (self, value) {
            (Self::Exists(wanted), value) => {
                Some(value.is_some_and(|value| !value.is_null()) == *wanted)
            }
            // The tool's default may or may not be in the list.
            (Self::NotIn(_), None) => None,
            (_, None) => Some(false),
            (Self::In(list), Some(value)) => is_in(value, list),
            (Self::NotIn(list), Some(value)) => is_in(value, list).map(|found| !found),
            (Self::Glob(glob), Some(value)) => Some(glob.matches(value.as_str()?.as_bytes())),
            (Self::Regex(regex), Some(value)) => Some(regex.is_match(value.as_str()?)),
            (Self::Compare(bound, accepts), Some(value)) => {
                compare(value.as_number()?, bound).map(accepts)
            }
        }
    }
}

fn is_in(value: &Value, list: &[Value]) -> Option<bool> {
    let mut alike =
        list.iter().filter(|item| discriminant(*item) == discriminant(value)).peekable();
    alike.peek()?;
    Some(alike.any(|item| match (item, value) {
        (Value::Number(a), Value::Number(b)) => compare(a, b) == Some(Ordering::Equal),
        _ => item == value,
    }))
}

/// Exact for whole numbers, which as ids may be past a double's precision.
fn compare(a: &Number, b: &Number) -> Option<Ordering> {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => Some(a.cmp(&b)),
        _ => a.as_f64()?.partial_cmp(&b.as_f64()?),
    }
}
