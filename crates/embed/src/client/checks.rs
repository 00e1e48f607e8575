//! Which checks the guard decides alone, and what becomes of the others if the host is down.

use std::collections::BTreeMap;

use serde::Serialize;
use tollbar_core::{
    Cause, Decision, MAX_REQUEST_BYTES, MemoryLedger, Millis, Outcome, Policy, Request, Verdict,
    check_json_size,
};

use super::{Client, Exchange, HostReply, News, RECORDS};
use crate::guard::{Guard, Options};

impl Client {
    /// Gives a result or one exchange. `read` is what is wrong with the request, if anything.
    pub(crate) fn route(
        &mut self,
        guard: &mut Guard,
        request: Request<'_>,
        read: Result<(), String>,
        now: Millis,
    ) -> News {
        let Guard { policy, ledger, options, agents, .. } = guard;
        let mut request = request;
        options.complete(&mut request);
        if let Some(agents) = agents {
            agents.name_in(&mut request, policy);
        }
        let request = &request;
        let mut verdict = match read {
            Ok(()) => ledger.evaluate(policy, request, now),
            Err(problem) => policy.invalid_request(&problem),
        };
        let is_shared = verdict.needs_ledger()
            || verdict.decision() == Decision::RequireApproval
            || !request.approval_id.is_empty()
            // The host says who paused it, or that it has been resumed since.
            || ledger.paused(request).is_some()
            || self.refusal_of(request).is_some();
        let is_alone =
            self.may_decide && !self.options.always_asks && !is_shared && self.can_record(request);
        // JSON would turn a cost that is no number into none.
        if !is_alone && verdict.cause() != Cause::InvalidRequest {
            let body = for_host(request, options);
            if let Err(problem) = check_json_size(body.as_bytes()) {
                verdict = policy.invalid_request(problem);
            } else {
                let ticket = self.last_ticket.wrapping_add(1).max(RECORDS + 1);
                self.last_ticket = ticket;
                self.asked.push_back((ticket, request.clone().into_owned()));
                let exchange = Exchange::new(ticket, "/check".into(), Some(body));
                return News { exchanges: vec![exchange], ..self.news() };
            }
        }
        let result = Some(self.record(ledger, policy, verdict, request, now));
        News { result, ..self.news() }
    }

    /// The host's decision or, failing that, the fail mode's.
    pub(super) fn conclude(
        &mut self,
        guard: &mut Guard,
        reply: &HostReply,
        now: Millis,
    ) -> Outcome {
        let place = self.asked.iter().position(|(ticket, _)| *ticket == reply.ticket);
        let Some((_, request)) = place.and_then(|place| self.asked.remove(place)) else {
            return reply.refusal();
        };
        if let (200, Ok(outcome)) = (reply.status, serde_json::from_slice(reply.body.as_bytes())) {
            self.note_answer(&request, &outcome);
            return outcome;
        }
        if matches!(reply.status, 401 | 403) {
            return reply.refusal();
        }
        let Guard { policy, ledger, options, .. } = guard;
        let mut verdict = ledger.evaluate(policy, &request, now);
        // The budgets are the host's. So are the marks, and it would never learn of this one.
        let sets_mark = verdict.take_demands().sets_mark();
        if let Some(denial) = ledger.paused(&request).or_else(|| self.refusal_of(&request)) {
            return self.record(ledger, policy, verdict.replaced_by(denial), &request, now);
        }
        let is_unruled = !self.has_rules && verdict.cause() == Cause::NoRule;
        // An approval's id may stand for a rejection.
        let may_run = (is_unruled || verdict.real_decision() == Decision::Allow)
            && request.approval_id.is_empty()
            && !sets_mark
            && self.is_own(&request);
        // A call's own size may be why no answer came.
        let fails_open = may_run
            && self.options.fails_open
            && reply.is_unreachable()
            && for_host(&request, options).len() <= MAX_REQUEST_BYTES;
        let decision = if fails_open { Decision::Allow } else { Decision::Deny };
        let verdict = match verdict.real_decision() == Decision::Deny && !is_unruled && !fails_open
        {
            true => verdict,
            false => verdict.replaced_by(reply.trouble(decision)),
        };
        self.record(ledger, policy, verdict, &request, now)
    }

    fn is_own(&self, request: &Request<'_>) -> bool {
        self.agents.as_ref().is_none_or(|agents| agents.includes(&request.agent_id))
    }

    fn can_record(&self, request: &Request<'_>) -> bool {
        self.options.has_key && self.is_own(request) && !self.queue.is_full()
    }

    fn record(
        &mut self,
        ledger: &mut MemoryLedger,
        policy: &Policy,
        verdict: Verdict<'_>,
        request: &Request<'_>,
        now: Millis,
    ) -> Outcome {
        if !self.can_record(request) {
            return verdict.outcome();
        }
        let outcome = ledger.book(policy, verdict, request, now).outcome();
        ledger.record().into_iter().for_each(|record| self.queue.push(record));
        ledger.commit(true);
        outcome
    }
}

/// With the guard's folders, so that the host reads paths as the guard does.
fn for_host(request: &Request<'_>, options: &Options) -> String {
    #[derive(Serialize)]
    struct Place<'a> {
        root: &'a str,
        home: &'a str,
        real_paths: &'a BTreeMap<String, String>,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        task_files: &'a BTreeMap<String, String>,
    }
    let (Request { real_paths, task_files, .. }, Options { root, home, .. }) = (request, options);
    let place = Place { root, home, real_paths, task_files };
    // The two objects are joined as text, so that large arguments are not copied first.
    let mut json = serde_json::to_vec(request).unwrap_or_default();
    json.pop();
    json.extend((json.len() > 1).then_some(b','));
    json.extend(serde_json::to_vec(&place).unwrap_or_default().into_iter().skip(1));
    String::from_utf8(json).unwrap_or_default()
}
