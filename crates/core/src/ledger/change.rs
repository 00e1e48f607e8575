//! Arguments that a reviewer has changed.
//!
//! A ledger has only a masked copy of the agent's arguments, and so has the reviewer. Each value that
//! the reviewer left alone is therefore taken from the agent's request, when that comes again.

use serde_json::{Map, Value};
use tollbar_plan::{EXACT_KEYS, MAX_REQUEST_BYTES, json_bytes};
use tollbar_rules::{Assessment, Outcome};

use super::{Action, LedgerUpdate};
use crate::approval::{Approval, ResolveError};
use crate::audit::{DIGEST_LABEL, REDACTED, REDACTED_CARD};

/// A store must be able to read it back.
const MAX_DEPTH: usize = 64;
/// Each item of a longer list is not looked for among all the others.
const MAX_SEARCHED_ITEMS: usize = 1000;

impl Approval {
    /// The arguments that its reviewers see.
    pub(super) fn shown_args(&self) -> Value {
        self.request.get("args").cloned().unwrap_or_else(|| Map::new().into())
    }

    /// Whether its arguments hold a number that was rounded, which a change would hand back so.
    #[doc(hidden)]
    pub fn has_rounded_args(&self) -> bool {
        let [key, _] = EXACT_KEYS;
        self.request.get("meta").is_some_and(|meta| meta.get(key).is_some())
    }

    /// What to keep of a reviewer's `args`; nothing if they change nothing.
    pub(super) fn changed_to(&self, args: &Value) -> Result<Option<Value>, ResolveError> {
        let shown = self.shown_args();
        let is_call = self.request.get("tool").or(self.request.get("args")).is_some();
        let is_alike = args.is_object() == shown.is_object() && args.is_array() == shown.is_array();
        if !is_call || !is_alike || json_bytes(args) > MAX_REQUEST_BYTES {
            return Err(ResolveError::InvalidArgs);
        }
        let current = self.whole_args.as_ref().unwrap_or(&shown);
        let changed = restored(args, Some((&shown, current)), 0)?;
        let original = self.original_args.as_ref().unwrap_or(&shown);
        restored(&changed, Some((original, original)), 0)?;
        match changed != *current {
            true if self.has_rounded_args() => Err(ResolveError::RoundedArgs),
            is_changed => Ok(is_changed.then_some(changed)),
        }
    }
}

impl LedgerUpdate<'_> {
    /// If `approval` is for other arguments than the agent's own `action` has, the denial that gives
    /// them. From then on, the action with those arguments may use the approval.
    pub(super) fn by_change(
        &self,
        action: &Action<'_>,
        assessment: &Assessment,
        approval: &mut Approval,
    ) -> Option<Outcome> {
        let mut denial = approval.denial_of_original()?;
        let none = Map::new().into();
        let own = action.request.args.as_ref().unwrap_or(&none);
        let changed = approval.whole_args.clone().unwrap_or_else(|| approval.shown_args());
        let shown = approval.original_args.as_ref();
        if let Ok(args) = restored(&changed, shown.map(|shown| (shown, own)), 0) {
            if args == *own {
                return None;
            }
            let has_folders = !action.is_movable(assessment);
            approval.changed_digest = action.digest_with(self.tenant, &args, has_folders);
            denial.args = Some(args.into());
        }
        Some(denial)
    }

    /// Whether `action` is the changed version of that of `approval`.
    pub(super) fn is_changed_version(&self, action: &Action<'_>, approval: &Approval) -> bool {
        let has_digest = |args, has_folders| {
            action.digest_with(self.tenant, args, has_folders) == approval.changed_digest
        };
        let args = action.request.args.as_ref().filter(|_| !approval.changed_digest.is_empty());
        args.is_some_and(|args| has_digest(args, true) || has_digest(args, false))
    }
}

/// `new`, with the whole value in place of each one that is still as it was shown. `old` is what was
/// shown in this place, and what that stands for.
fn restored(
    new: &Value,
    old: Option<(&Value, &Value)>,
    depth: usize,
) -> Result<Value, ResolveError> {
    if let Some((_, whole)) = old.filter(|(shown, _)| plain(shown) == plain(new)) {
        return Ok(whole.clone());
    }
    // Of a list or object that was cut, too little is known to put it together again.
    let is_note = |it: &Value| it.as_str().is_some_and(|it| it.starts_with('…') && is_masked(it));
    Ok(match new {
        _ if depth > MAX_DEPTH => return Err(ResolveError::InvalidArgs),
        Value::String(text) if is_masked(text) => return Err(ResolveError::MaskedArgs),
        Value::Object(fields) => {
            let mut whole = Map::new();
            for (key, field) in fields {
                if is_masked(key) || is_note(field) {
                    return Err(ResolveError::MaskedArgs);
                }
                let old = old.and_then(|(shown, whole)| shown.get(key).zip(whole.get(key)));
                whole.insert(key.clone(), restored(field, old, depth + 1)?);
            }
            whole.into()
        }
        Value::Array(items) => {
            let shown = old.and_then(|(shown, _)| shown.as_array()).map_or(&[][..], Vec::as_slice);
            let mut whole = Vec::new();
            for (at, item) in items.iter().enumerate() {
                if is_note(item) {
                    return Err(ResolveError::MaskedArgs);
                }
                // Once items are added or removed, a place no longer tells which one is meant.
                let at = only_place(shown, item).or((shown.len() == items.len()).then_some(at));
                let old =
                    at.zip(old).and_then(|(at, (shown, whole))| shown.get(at).zip(whole.get(at)));
                whole.push(restored(item, old, depth + 1)?);
            }
            whole.into()
        }
        // It may have been a whole number of more than 64 bits.
        _ if new.is_f64() && new.as_f64().is_some_and(|it| it.abs() > 9e18) => {
            return Err(ResolveError::RoundedArgs);
        }
        _ => whole_number(new).unwrap_or_else(|| new.clone()),
    })
}

fn only_place(items: &[Value], wanted: &Value) -> Option<usize> {
    let items = Some(items).filter(|items| items.len() <= MAX_SEARCHED_ITEMS)?;
    let first = items.iter().position(|item| item == wanted);
    first.filter(|_| first == items.iter().rposition(|item| item == wanted))
}

pub(super) fn is_masked(text: &str) -> bool {
    [REDACTED, REDACTED_CARD, DIGEST_LABEL].iter().any(|mark| text.contains(mark))
}

/// For comparing: JavaScript writes 5.0 as 5.
fn plain(value: &Value) -> (Option<Value>, Option<&Value>) {
    let number = whole_number(value);
    let other = number.is_none().then_some(value);
    (number, other)
}

/// As an integer, if it is a number that every language has exactly as one.
pub(super) fn whole_number(value: &Value) -> Option<Value> {
    let number = value.as_f64().filter(|it| it.abs() < 9e15 && it.fract() == 0.0)?;
    Some((number as i64).into())
}
