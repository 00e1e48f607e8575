//! Approvals in memory, with a bounded size.

use serde_json::Value;
use tollbar_plan::json_bytes;
use tollbar_rules::duration::Millis;

use crate::approval::{Approval, ApprovalState};

/// They are searched one by one.
const MAX_APPROVALS: usize = 10_000;
/// What one takes beside its request. Fixed, so that every runtime fills up alike.
const APPROVAL_BYTES: usize = 1024;

/// Oldest first, each with its size.
#[derive(Debug, Default)]
pub(super) struct Approvals {
    all: Vec<(Approval, usize)>,
    bytes: usize,
}

impl Approvals {
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &Approval> {
        self.all.iter().map(|(approval, _)| approval)
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Approval> {
        self.all.iter_mut().map(|(approval, _)| approval)
    }

    pub(super) fn get(&self, id: &str) -> Option<&Approval> {
        self.iter().rfind(|approval| approval.id == id)
    }

    /// Whether `approval` fits. Those that have ended make way for it, rejections last.
    pub(super) fn make_room(&mut self, approval: &Approval, max_bytes: usize, now: Millis) -> bool {
        let needed = size(approval);
        if self.get(&approval.id).is_some() {
            return true;
        }
        if needed > max_bytes {
            return false;
        }
        while self.all.len() >= MAX_APPROVALS || self.bytes + needed > max_bytes {
            let first = |has: &dyn Fn(ApprovalState) -> bool| {
                self.iter().position(|approval| has(approval.state_at(now)))
            };
            let ended = first(&|state| !state.is_open() && state != ApprovalState::Denied);
            let Some(at) = ended.or_else(|| first(&|state| !state.is_open())) else { return false };
            self.bytes -= self.all.remove(at).1;
        }
        true
    }

    pub(super) fn write(&mut self, approval: Approval) {
        match self.all.iter_mut().rfind(|(known, _)| known.id == approval.id) {
            Some((known, bytes)) => {
                self.bytes = self.bytes - *bytes + size(&approval);
                (*bytes, *known) = (size(&approval), approval);
            }
            None => {
                let bytes = size(&approval);
                self.bytes += bytes;
                self.all.push((approval, bytes));
            }
        }
    }
}

fn size(approval: &Approval) -> usize {
    fn items(value: &Value) -> usize {
        1 + match value {
            Value::Array(list) => list.iter().map(items).sum(),
            Value::Object(fields) => fields.values().map(items).sum(),
            _ => 0,
        }
    }
    let values = [&approval.original_args, &approval.whole_args].into_iter().flatten();
    let bytes = |value| json_bytes(value) + 64 * items(value);
    APPROVAL_BYTES + bytes(&approval.request) + values.map(bytes).sum::<usize>()
}
