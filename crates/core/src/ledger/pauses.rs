//! Pausing and resuming, and the checks that a pause stops.

use tollbar_plan::{MAX_ID_BYTES, Request};
use tollbar_rules::Outcome;

use super::{Changes, LedgerUpdate};
use crate::audit::{Masker, Record, RecordKind};
use crate::pause::{Pause, PauseError};

/// Each check reads them all.
const MAX_PAUSES: usize = 1000;
/// Beyond these, a session is still covered if it names a covered parent.
const MAX_CHILDREN: usize = 1000;

/// The denial of `request`, if one of `pauses` covers it.
pub(super) fn denial(pauses: &[Pause], request: &Request<'_>) -> Option<Outcome> {
    let ids = [&*request.agent_id, &request.session_id, &request.parent_session_id];
    pauses.iter().find(|pause| pause.covers(ids)).map(Pause::denial)
}

/// Adds those of `theirs` that `own` lacks.
pub(super) fn merge(own: &mut Vec<Pause>, theirs: Vec<Pause>) {
    for pause in theirs {
        if !own.iter().any(|known| known.has_same_target(&pause)) {
            own.push(pause);
        }
    }
}

impl LedgerUpdate<'_> {
    /// Stops whom `order` names, and gives all that is then paused. A repeat changes nothing.
    pub fn pause(&mut self, order: &Pause) -> Result<(Vec<Pause>, Changes), PauseError> {
        let (mut pause, mut pauses) = (self.taken(order)?, self.ledger.pauses());
        if pauses.iter().any(|known| known.has_same_target(order)) {
            return Ok((pauses, Changes::default()));
        }
        if pauses.len() >= MAX_PAUSES && !order.all {
            return Err(PauseError::TooMany);
        }
        if !order.session_id.is_empty() {
            self.add_below(&mut pause, &order.session_id);
        }
        pauses.push(pause.clone());
        Ok(self.ordered(RecordKind::Pause, pause, pauses))
    }

    /// Lifts the pause that names the same as `order`, if there is one, and gives those that remain.
    pub fn resume(&mut self, order: &Pause) -> Result<(Vec<Pause>, Changes), PauseError> {
        let (order, mut pauses) = (self.taken(order)?, self.ledger.pauses());
        let Some(place) = pauses.iter().position(|known| known.has_same_target(&order)) else {
            return Ok((pauses, Changes::default()));
        };
        pauses.remove(place);
        Ok(self.ordered(RecordKind::Resume, order, pauses))
    }

    /// All pauses, if `session` is a new child in one: a request names only its parent, so its own
    /// children could not be told otherwise.
    pub fn pauses_with_child(&self, session: &str, parent: &str) -> Option<Vec<Pause>> {
        if parent.is_empty() {
            return None;
        }
        let (mut pauses, mut has_grown) = (self.ledger.pauses(), false);
        for pause in pauses.iter_mut().filter(|pause| pause.has_session(parent)) {
            if add_child(pause, session) {
                self.add_below(pause, session);
                has_grown = true;
            }
        }
        has_grown.then_some(pauses)
    }

    /// Adds the sessions below `session`, nearest first.
    fn add_below(&self, pause: &mut Pause, session: &str) {
        let (mut parent, mut next) = (Some(String::from(session)), pause.children.len());
        while let Some(id) = parent.filter(|_| pause.children.len() < MAX_CHILDREN) {
            for child in self.ledger.children(&id, MAX_CHILDREN) {
                add_child(pause, &child);
            }
            parent = pause.children.get(next).cloned();
            next += 1;
        }
    }

    fn taken(&self, order: &Pause) -> Result<Pause, PauseError> {
        order.check()?;
        let reason = Masker::default().text(&order.reason);
        Ok(Pause { reason, at: self.now, children: Vec::new(), ..order.clone() })
    }

    fn ordered(
        &mut self,
        kind: RecordKind,
        Pause { agent_id, session_id, by, reason, .. }: Pause,
        pauses: Vec<Pause>,
    ) -> (Vec<Pause>, Changes) {
        let record =
            self.records.then(|| Record { agent_id, session_id, by, reason, ..self.record(kind) });
        (pauses.clone(), Changes { pauses: Some(pauses), record, ..Changes::default() })
    }
}

/// Whether it was added.
fn add_child(pause: &mut Pause, id: &str) -> bool {
    let is_new = (1..=MAX_ID_BYTES).contains(&id.len())
        && pause.children.len() < MAX_CHILDREN
        && !pause.has_session(id);
    pause.children.extend(is_new.then(|| id.into()));
    is_new
}
