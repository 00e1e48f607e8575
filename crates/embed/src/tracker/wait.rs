//! Waiting for one approval, wherever it is kept.

use tollbar_core::{Approval, Cause, Millis, Outcome};

use super::protocol::{expired, failed, pending};
use super::{Begin, Effect, Fact, Kind, Status};

/// An answer wakes its waiters at once. This is for expiry, since a guard may have its own clock.
const LOOK_EVERY: Millis = 250;
const USUAL_POLL_INTERVAL: Millis = 500;
/// Below the idle limit of the usual proxies.
const MAX_HOLD: Millis = 25_000;
/// How long an approval is taken to last, until the host has said.
const USUAL_LIFE: Millis = 3_600_000;

#[derive(Debug)]
pub(super) struct Wait {
    /// The result of the check that needs the approval.
    pub(super) asked: Outcome,
    pub(super) approval: Option<Box<Approval>>,
    /// This loop has given it to the handler.
    pub(super) is_asking: bool,
    /// The approval as the handler got it, and whether that has answered.
    handed: Option<(Box<Approval>, bool)>,
    /// Why the handler's answer was not taken.
    trouble: Option<String>,
    /// When the last look began, and for how long it could be held.
    looked: (Millis, Millis),
    /// When the host last answered, or was first asked.
    heard_at: Option<Millis>,
    can_hold: bool,
}

pub(super) enum Waited {
    Not(Effect),
    /// How the approval stands at the end.
    For(Outcome),
}

impl Wait {
    pub(super) fn new(asked: Outcome) -> Self {
        let (approval, trouble, heard_at) = (None, None, None);
        Self {
            asked,
            approval,
            is_asking: false,
            handed: None,
            trouble,
            looked: (0, 0),
            heard_at,
            can_hold: false,
        }
    }

    pub(super) fn id(&self) -> &str {
        self.asked.approval_id.as_deref().unwrap_or_default()
    }

    pub(super) fn look(&self, hold: Millis) -> Effect {
        Effect::Look(self.id().into(), hold)
    }

    pub(super) fn advance(
        &mut self,
        begin: &Begin,
        fact: Fact,
        elapsed: Millis,
        may_ask: bool,
    ) -> Waited {
        let left = begin.timeout.map_or(Millis::MAX, |timeout| timeout.saturating_sub(elapsed));
        let status = match fact {
            Fact::Status(status) => status,
            Fact::Woken(Some(mut answer)) if self.is_asking => {
                if let Some((approval, has_answered)) = &mut self.handed {
                    (answer.revision, *has_answered) = (Some(approval.revision), true);
                }
                return Waited::Not(Effect::Resolve(self.id().into(), answer));
            }
            Fact::Resolved(taken) => {
                self.trouble = taken.err();
                return Waited::Not(self.look(0));
            }
            _ => return Waited::Not(self.look_again(elapsed, left)),
        };
        self.can_hold = false;
        let is_lost =
            |it: &Status| begin.outwaits_unknown && it.outcome.cause == Cause::HostNotFound;
        let standing = match status.filter(|it| !is_lost(it)) {
            Some(Status { outcome, approval }) => {
                self.can_hold = begin.has_host && approval.is_some();
                (self.approval, self.heard_at) = (approval, Some(elapsed));
                outcome
            }
            // The host may be restarting.
            None if elapsed.saturating_sub(*self.heard_at.get_or_insert(elapsed)) < self.life() => {
                pending(&self.asked.reason)
            }
            None => expired("The approval has expired"),
        };
        if standing.cause != Cause::Pending {
            return Waited::For(standing);
        }
        // The handler is asked again for the next person, or if its answer was to another revision.
        if let (Some((before, true)), Some(now)) = (&self.handed, &self.approval)
            && match self.trouble {
                Some(_) => before.revision != now.revision,
                None => before.approvers != now.approvers,
            }
        {
            (self.is_asking, self.handed, self.trouble) = (false, None, None);
        }
        if let Some(trouble) = &self.trouble {
            return Waited::For(failed(trouble));
        }
        if left == 0 {
            return Waited::For(standing);
        }
        let asks = begin.has_handler && begin.kind != Kind::Wait && may_ask && !self.is_asking;
        let (since, held) = self.looked;
        let interval = begin.poll_interval.unwrap_or(USUAL_POLL_INTERVAL).max(10);
        let rest = since.saturating_add(interval).saturating_sub(elapsed);
        Waited::Not(match &self.approval {
            Some(approval) if asks => {
                (self.is_asking, self.handed) = (true, Some((approval.clone(), false)));
                Effect::Ask(approval.clone())
            }
            _ if !begin.has_host => Effect::Sleep(LOOK_EVERY.min(left)),
            _ if self.can_hold && (held == 0 || rest == 0) => self.look_again(elapsed, left),
            _ => Effect::Sleep(rest.min(left)),
        })
    }

    fn look_again(&mut self, elapsed: Millis, left: Millis) -> Effect {
        self.looked = (elapsed, if self.can_hold { left.min(MAX_HOLD) } else { 0 });
        self.look(self.looked.1)
    }

    /// By lengths of time, since the host's clock is not ours.
    fn life(&self) -> Millis {
        self.approval.as_ref().map_or(USUAL_LIFE, |it| it.expires_at.saturating_sub(it.created_at))
    }
}
