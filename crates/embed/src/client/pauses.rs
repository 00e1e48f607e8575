//! What a connected guard knows of its host's pauses, so that it obeys them while the host is down.

use tollbar_core::{CallIds, Cause, Outcome, Pause, Request};

use super::{Client, News};

const MAX_REFUSED: usize = 100;

impl Client {
    /// The host records the key's name in place of `by`.
    pub(crate) fn order(&self, route: &str, order: Pause) -> News {
        let fields = [
            ("all", order.all.into()),
            ("agent_id", order.agent_id.into()),
            ("session_id", order.session_id.into()),
            ("reason", order.reason.into()),
        ];
        self.request(route.into(), &fields)
    }

    pub(crate) fn pauses(&self) -> News {
        self.request("/pauses".into(), &[])
    }

    /// An answer may tell of a pause before a refresh does, and a guard with no key never refreshes.
    pub(super) fn note_answer(&mut self, request: &Request<'_>, outcome: &Outcome) {
        let ids = CallIds::of(request);
        self.refused.retain(|known| !known.has_same_caller(&ids));
        if outcome.cause == Cause::Paused {
            if self.refused.len() == MAX_REFUSED {
                self.refused.remove(0);
            }
            self.refused.push(ids);
        }
    }

    /// A denial, if the host's last answer to this agent and session was that they are paused.
    pub(super) fn refusal_of(&self, request: &Request<'_>) -> Option<Outcome> {
        let is_same =
            |it: &CallIds| it.agent_id == request.agent_id && it.session_id == request.session_id;
        let reason = "The host cannot be asked, and last said that this is paused";
        self.refused.iter().any(is_same).then(|| Outcome::denial(Cause::Paused, "paused", reason))
    }
}
