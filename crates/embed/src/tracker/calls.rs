//! The tool calls that this process has seen.

use std::collections::VecDeque;

use serde_json::Value;
use tollbar_core::{CallIds, CallKeys, Ids, MAX_ID_BYTES, Millis, Resolution};

use super::{Begin, Kind};

const MAX_CALLS: usize = 10_000;

/// One call, of one agent in one session.
#[derive(Debug, Default)]
pub(super) struct Known {
    /// Tells it from a later call with the same id.
    pub(super) serial: u64,
    /// The start of its key by id, so that a search rarely compares texts.
    start: [u8; 8],
    keys: CallKeys,
    owner: String,
    pub(super) ids: CallIds,
    pub(super) rejection: Option<Resolution>,
    pub(super) has_run: bool,
    pub(super) is_suspended: bool,
    /// What it runs with, if a reviewer has changed its arguments.
    pub(super) args: Option<Value>,
}

impl Known {
    pub(super) fn has_asked(&self) -> bool {
        !self.ids.approval_id.is_empty()
    }
}

/// A call as it comes.
#[derive(Debug, Default)]
pub(super) struct Coming {
    pub(super) begin: Begin,
    /// `None` if the framework has no id for it, and so cannot bring it again.
    pub(super) keys: Option<CallKeys>,
    pub(super) ids: CallIds,
    /// Only its tool and id are known.
    pub(super) is_bare: bool,
    pub(super) now: Millis,
}

impl Coming {
    fn may_be(&self, ids: &CallIds) -> bool {
        (self.begin.inherits_agent || ids.agent_id == self.ids.agent_id)
            && (self.begin.inherits_session || ids.session_id == self.ids.session_id)
    }
}

/// Oldest first.
#[derive(Debug, Default)]
pub(super) struct Calls {
    all: VecDeque<Known>,
    last_serial: u64,
    pub(super) random: Ids,
}

impl Calls {
    pub(super) fn get(&mut self, serial: u64) -> Option<&mut Known> {
        self.all.iter_mut().rfind(|known| known.serial == serial)
    }

    /// Takes in a question that another process may have asked.
    pub(super) fn learn(&mut self, call: &Coming, ids: CallIds) {
        let like = self.like(call);
        // A host names the agent of the key, which the asking guard may have left out.
        if like.iter().any(|known| known.has_asked() && known.ids.approval_id == ids.approval_id) {
            return;
        }
        let same = like.into_iter().find(|known| known.ids.has_same_caller(&ids));
        let serial = same.map(|known| known.serial);
        match serial.and_then(|serial| self.get(serial)) {
            Some(known) if known.ids.call_id == ids.call_id => known.ids = bounded(ids),
            // The ids of a call's repeats grow with time.
            Some(known) if known.ids.call_id > ids.call_id => {}
            _ => _ = self.add(call, ids, serial),
        }
    }

    /// The serial number of the known call that this is, or of a new one; 0 if it is not kept.
    pub(super) fn find(&mut self, call: &Coming) -> u64 {
        let (is_resumed, mut like) = (call.begin.is_resumed, self.like(call));
        like.retain(|known| call.may_be(&known.ids) || call.begin.paused.is_some());
        let here = call.begin.paused.as_ref().unwrap_or(&call.ids);
        if let Some(known) = like.iter().rfind(|known| known.ids.has_same_caller(here)) {
            like = vec![known];
        } else if !is_resumed {
            like.clear();
        } else if like.iter().any(|known| known.has_asked()) {
            like.retain(|known| known.has_asked());
        }
        // A run may be resumed in a new session, if only one call can be meant.
        let found = match like[..] {
            [known] if is_resumed || known.is_suspended || !known.has_run => return known.serial,
            [known] => Some(known.serial),
            _ => None,
        };
        if call.keys.is_none() || call.is_bare {
            return 0;
        }
        let mut ids = call.ids.clone();
        if found.is_some() {
            // Some models number their calls afresh, and a repeated id must not be a free call.
            ids.call_id = [&ids.call_id, "#", &self.random.record(call.now)].concat();
        }
        self.add(call, ids, found)
    }

    fn like(&self, call: &Coming) -> Vec<&Known> {
        let Some(keys) = &call.keys else { return Vec::new() };
        let start = start_of(keys);
        let is_like = |known: &&Known| {
            known.start == start
                && known.owner == call.begin.owner
                && match call.is_bare {
                    true => known.keys.by_id == keys.by_id && known.has_asked() && !known.has_run,
                    false => known.keys == *keys,
                }
        };
        self.all.iter().filter(is_like).collect()
    }

    fn add(&mut self, call: &Coming, ids: CallIds, replaces: Option<u64>) -> u64 {
        let old = match replaces {
            Some(serial) => self.all.iter().position(|known| known.serial == serial),
            // A question may wait while many other calls come and go.
            None => (self.all.len() >= MAX_CALLS).then(|| {
                let is_spare = |known: &Known| !known.has_asked() && !known.is_suspended;
                self.all.iter().take(MAX_CALLS / 2).position(is_spare).unwrap_or(0)
            }),
        };
        old.and_then(|at| self.all.remove(at));
        self.last_serial += 1;
        let keys = call.keys.clone().unwrap_or_default();
        self.all.push_back(Known {
            serial: self.last_serial,
            start: start_of(&keys),
            keys,
            owner: call.begin.owner.clone(),
            ids: bounded(ids),
            ..Known::default()
        });
        self.last_serial
    }
}

impl Kind {
    pub(super) fn is_tracked(self) -> bool {
        !matches!(self, Self::Authorize | Self::Wait)
    }
}

/// An id that is too long stays so, and its check still denies the call.
fn bounded(mut ids: CallIds) -> CallIds {
    let CallIds { agent_id, session_id, parent_session_id, call_id, approval_id } = &mut ids;
    for id in [agent_id, session_id, parent_session_id, call_id, approval_id] {
        if let Some(start) = id.get(..id.floor_char_boundary(MAX_ID_BYTES + 4)) {
            *id = start.into();
        }
    }
    ids
}

fn start_of(keys: &CallKeys) -> [u8; 8] {
    keys.by_id.as_bytes().first_chunk().copied().unwrap_or_default()
}
