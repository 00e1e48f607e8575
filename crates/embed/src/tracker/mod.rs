//! The life of a tool call and the wait for a person, with no IO: facts go in and effects come out.

mod calls;
mod json;
mod life;
mod protocol;
mod wait;

use tollbar_core::{CallIds, CallKeys, Ids, Millis, Request, Resolution};

use calls::{Calls, Coming};
pub(crate) use json::{JsonTracker, Step, sessions_in};
use life::Life;
pub use protocol::{Begin, Done, Effect, Fact, Kind, Refusal, Status, for_model};

/// Keeps track of tool calls and waits. The ledger decides; this says when to ask it, and what.
///
/// The caller runs one loop: [`begin`](Self::begin), do the [`Effect`], and give
/// [`advance`](Self::advance) the [`Fact`] that came of it, until the effect is [`Effect::Done`].
/// A caller that leaves earlier must [`cancel`](Self::cancel). Many loops may be under way at once.
#[derive(Debug, Default)]
pub struct ToolCallTracker {
    calls: Calls,
    /// The loops that are under way, by ticket.
    lives: Vec<(u32, Life)>,
    last_ticket: u32,
}

impl ToolCallTracker {
    /// `seed` holds at least 128 random bits, and is never used twice. Calls' ids are drawn from it.
    pub fn seed(&mut self, seed: &[u8]) {
        self.calls.random = Ids::seeded(&[seed, b"calls"].concat());
    }

    /// Gives the loop's ticket and first effect. `request.call_id` is the framework's id for the call.
    pub fn begin(&mut self, mut begin: Begin, request: &Request<'_>, now: Millis) -> (u32, Effect) {
        let kind = begin.kind;
        if kind == Kind::Reject {
            begin.answer = Some(Resolution { approved: false, ..begin.answer.unwrap_or_default() });
        }
        if let Some(answer) = &mut begin.answer {
            // Nothing tells who gave it to the framework.
            (answer.is_unverified, answer.groups) = (true, Vec::new());
            answer.args.take_if(|args| !answer.approved || request.args.as_ref() == Some(&*args));
        }
        if kind == Kind::Open {
            begin.timeout = Some(0);
        }
        begin.is_resumed |=
            begin.answer.is_some() || begin.paused.is_some() || kind == Kind::Suspend;
        let mut life = Life::new(Coming {
            begin,
            keys: kind.is_tracked().then(|| CallKeys::of(request)).flatten(),
            ids: CallIds::of(request),
            is_bare: kind == Kind::Reject && request.args.is_none(),
            now,
        });
        let effect = life.start(&mut self.calls);
        self.last_ticket = self.last_ticket.wrapping_add(1);
        (self.last_ticket, self.keep(self.last_ticket, life, effect))
    }

    /// Gives the next effect, or nothing if no loop has `ticket`. `elapsed` is the real time since
    /// it began.
    pub fn advance(&mut self, ticket: u32, fact: Fact, elapsed: Millis) -> Option<Effect> {
        let mut life = self.take(ticket)?;
        let id = life.wait.as_ref().map(wait::Wait::id);
        let mut others = self.lives.iter().filter_map(|(_, other)| other.wait.as_ref());
        let may_ask = !others.any(|other| other.is_asking && Some(other.id()) == id);
        let effect = life.advance(&mut self.calls, fact, elapsed, may_ask);
        Some(self.keep(ticket, life, effect))
    }

    /// Ends a loop early. Its approval stays as it is, and another loop may ask the handler.
    pub fn cancel(&mut self, ticket: u32) {
        self.take(ticket);
    }

    fn take(&mut self, ticket: u32) -> Option<Life> {
        let at = self.lives.iter().rposition(|(own, _)| *own == ticket)?;
        Some(self.lives.swap_remove(at).1)
    }

    fn keep(&mut self, ticket: u32, life: Life, effect: Effect) -> Effect {
        if !matches!(effect, Effect::Done(_)) {
            self.lives.push((ticket, life));
        }
        effect
    }
}
