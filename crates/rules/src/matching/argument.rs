//! The tests of a rule's `when` and `context`, on a call's arguments and its context.

use std::cmp::Ordering;
use std::mem::discriminant;
use std::sync::Arc;

use serde_json::{Number, Value};
use tollbar_plan::{Request, json_bytes, value_at};

use super::glob::Wildcard;
use super::regex::Regex;
use crate::sensitive::Content;

/// The key of `{ $context: PATH }`.
pub(crate) const REFERENCE: &str = "$context";

/// All that is asked of one value.
#[derive(Debug, Default)]
pub(crate) struct ArgumentTest {
    /// The path starts in the context, and not in the arguments.
    pub(crate) is_of_context: bool,
    /// Keys, places in lists, and `*` for a list's items.
    pub(crate) path: Vec<String>,
    pub(crate) checks: Vec<Check>,
    /// The checks whose operand holds a `$context`, and so are made anew for each request.
    pub(crate) unbound: Vec<(Comparison, Value)>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Comparison {
    In,
    NotIn,
    Glob,
    Regex,
    Order(fn(Ordering) -> bool),
}

#[derive(Debug)]
pub(crate) enum Check {
    In(Vec<Value>),
    NotIn(Vec<Value>),
    Glob(Wildcard),
    Regex(Regex),
    Compare(Number, fn(Ordering) -> bool),
    Exists(bool),
    /// One of these, with the policy's own patterns for secrets.
    Contains(Vec<Content>, Arc<Vec<Regex>>),
}

impl ArgumentTest {
    /// Tested `broadly`, for a deny or approval rule, one item of a list is enough, and a value of
    /// the wrong type or one that the context lacks passes. Otherwise every item must pass, and those fail.
    pub(crate) fn holds(&self, request: &Request<'_>, broadly: bool) -> bool {
        let Some(bound) = self.bound(request, broadly) else { return broadly };
        let passes = |value: Option<&Value>| {
            let passes = |check: &Check| match check {
                Check::Exists(_) => check.passes(value),
                // A program that forgets the context must not get past a rule.
                _ if self.is_of_context && value.is_none_or(Value::is_null) => None,
                _ => check.passes(value),
            };
            self.checks.iter().chain(&bound).all(|check| passes(check).unwrap_or(broadly))
        };
        // A user with no roles has none that an allow rule names, or that `not_in` excuses.
        let excuses = |check: &Check| matches!(check, Check::NotIn(_));
        let if_empty = match self.is_of_context {
            true => broadly && self.checks.iter().chain(&bound).any(excuses),
            false => !broadly,
        };
        holds_below(&self.path, root(request, self.is_of_context), broadly, if_empty, &passes)
    }

    /// Whether it holds whatever the arguments are; `None` if that depends on them.
    pub(crate) fn holds_for_all(&self, request: &Request<'_>, broadly: bool) -> Option<bool> {
        (self.is_of_context || self.bound(request, broadly).is_none())
            .then(|| self.holds(request, broadly))
    }

    /// `None` if the context lacks an operand, or has it with the wrong type.
    fn bound(&self, request: &Request<'_>, broadly: bool) -> Option<Vec<Check>> {
        let mut checks = Vec::new();
        for (comparison, operand) in &self.unbound {
            let mut operand = operand.clone();
            fill_in(&mut operand, request.context.as_ref()?)?;
            checks.push(comparison.with(operand, broadly)?);
        }
        Some(checks)
    }

    /// How much of `arguments` it reads, at most. What is read in one quick pass does not count.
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
        let is_quick = |check: &Check| matches!(check, Check::Exists(_) | Check::Contains(..));
        let reads = !self.unbound.is_empty() || !self.checks.iter().all(is_quick);
        if reads && !self.is_of_context { below(&self.path, arguments) } else { 0 }
    }
}

/// Where a path starts.
pub(super) fn root<'r>(request: &'r Request<'_>, is_of_context: bool) -> Option<&'r Value> {
    if is_of_context { &request.context } else { &request.args }.as_ref()
}

/// `if_empty` is the answer where `*` meets an empty list.
fn holds_below(
    path: &[String],
    value: Option<&Value>,
    broadly: bool,
    if_empty: bool,
    passes: &dyn Fn(Option<&Value>) -> bool,
) -> bool {
    let Some((step, rest)) = path.split_first() else { return passes(value) };
    let holds = |value| holds_below(rest, value, broadly, if_empty, passes);
    match value {
        None | Some(Value::Null) => passes(None),
        Some(Value::Object(fields)) if step != "*" => holds(fields.get(step)),
        Some(Value::Array(items)) if step == "*" && items.is_empty() => if_empty,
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

/// Replaces each `{ $context: PATH }` in `operand`. `None` if one is missing.
fn fill_in(operand: &mut Value, context: &Value) -> Option<()> {
    if let Some(path) = operand.get(REFERENCE) {
        *operand = value_at(context, path.as_str()?)?.clone();
        return Some(());
    }
    match operand {
        Value::Array(items) => items.iter_mut().try_for_each(|it| fill_in(it, context)),
        Value::Object(fields) => fields.values_mut().try_for_each(|it| fill_in(it, context)),
        _ => Some(()),
    }
}

impl Comparison {
    /// `None` if `operand` has the wrong type.
    pub(crate) fn with(self, operand: Value, broadly: bool) -> Option<Check> {
        Some(match (self, operand) {
            (Self::In, Value::Array(list)) => Check::In(list),
            (Self::NotIn, Value::Array(list)) => Check::NotIn(list),
            (Self::Glob, Value::String(glob)) => Check::Glob(Wildcard::new(&glob)),
            (Self::Regex, Value::String(regex)) => {
                Check::Regex(Regex::of_rule(&regex, broadly).ok()?)
            }
            (Self::Order(accepts), Value::Number(bound)) => Check::Compare(bound, accepts),
            _ => return None,
        })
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
            (Self::Contains(kinds, own_secrets), Some(value)) => {
                let has_own = |text: &str| own_secrets.iter().any(|it| it.finds_text(text));
                Some(kinds.iter().any(|kind| kind.is_in(value, &has_own)))
            }
        }
    }
}

fn is_in(value: &Value, list: &[Value]) -> Option<bool> {
    let mut alike =
        list.iter().filter(|item| discriminant(*item) == discriminant(value)).peekable();
    // Only a list of the context can be empty.
    if alike.peek().is_none() && (!list.is_empty() || value.is_null()) {
        return None;
    }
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
