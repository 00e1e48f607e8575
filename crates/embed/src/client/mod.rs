//! A guard's dealings with its host, with no IO: it says what to send, and is told what came back.

mod checks;
mod pauses;
mod queue;
mod requests;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tollbar_core::{
    CallIds, Cause, Decision, KeyAgents, LedgerOptions, MemoryLedger, Millis, Outcome, Pause,
    Request, json_text,
};

use crate::command::{Failure, Loaded};
use crate::guard::Guard;
use crate::value::at;
use queue::Queue;
use requests::REQUEST;
pub(crate) use requests::{answer_for_host, path};

const POLICY: u32 = 1;
const RECORDS: u32 = 2;
const USUAL_REFRESH: Millis = 5000;
const USUAL_MAX_QUEUE: u32 = 10_000;
const AFTER_FAILURE: Millis = 1000;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ClientOptions {
    /// Without one it gets no policy and sends no records, so the host decides all.
    has_key: bool,
    fails_open: bool,
    always_asks: bool,
    refresh_ms: Option<Millis>,
    max_queue: Option<u32>,
}

/// A request for the embedding to make: a POST if it has a body, and else a GET.
#[derive(Debug, Serialize)]
pub(crate) struct Exchange {
    ticket: u32,
    /// After `/v1`, or the tenant's form of that.
    path: String,
    body: Option<String>,
    if_none_match: Option<String>,
    /// All but the key.
    headers: Vec<(&'static str, String)>,
}

impl Exchange {
    fn new(ticket: u32, path: String, body: Option<String>) -> Self {
        let kind = if ticket == RECORDS { "application/x-ndjson" } else { "application/json" };
        let headers = vec![("content-type", kind.into())];
        Self { ticket, path, body, if_none_match: None, headers }
    }
}

/// What came of an [`Exchange`].
#[derive(Debug, Deserialize)]
pub(crate) struct HostReply {
    ticket: u32,
    /// 0 if no answer came. `body` then says why.
    status: u32,
    body: String,
}

/// What the embedding must do, or has to know.
#[derive(Debug, Default, Serialize)]
pub(crate) struct News {
    /// A check's decision, or why another exchange failed.
    result: Option<Outcome>,
    /// What a caller who waits for the exchange is to throw.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Failure>,
    /// What to tell the user, since the host refuses records and nobody may be waiting for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
    /// What the host said to a settle, resolve or approval.
    #[serde(skip_serializing_if = "Value::is_null")]
    answer: Value,
    /// Where a person answers, if the host said so.
    approval_url: Option<String>,
    /// Now in force. It voids all stock numbers.
    pub(crate) policy: Option<Loaded>,
    exchanges: Vec<Exchange>,
    /// Records that the host does not have yet.
    queued: usize,
    /// Those that it has taken.
    sent: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Client {
    pub(crate) is_connected: bool,
    options: ClientOptions,
    /// That of the last policy offered; empty until the host has answered.
    digest: String,
    /// Names that offer, with its pauses. It outlasts a refusal of the key.
    etag: String,
    /// The agents and sessions that the host has lately refused as paused.
    refused: Vec<CallIds>,
    /// Those that the key is tied to, if any.
    agents: Option<KeyAgents>,
    /// Some policy of the host's has loaded.
    has_rules: bool,
    /// It is the last one offered, and the key still counts.
    may_decide: bool,
    refresh: Chore,
    upload: Chore,
    queue: Queue,
    /// Of refused records, since the last that were taken.
    has_warned: bool,
    /// The checks that are with the host, by ticket.
    asked: VecDeque<(u32, Request<'static>)>,
    last_ticket: u32,
}

/// Something that is done again and again, one at a time.
#[derive(Debug, Default)]
struct Chore {
    is_under_way: bool,
    /// When it last ended, and how long it then rests.
    rest: (Millis, Millis),
}

impl Chore {
    fn begin(&mut self, now: Millis, at_once: bool) -> bool {
        // By distance, since a clock can be set back.
        let begins = !self.is_under_way && (at_once || now.abs_diff(self.rest.0) >= self.rest.1);
        self.is_under_way |= begins;
        begins
    }

    fn end(&mut self, now: Millis, rest: Millis) {
        *self = Self { is_under_way: false, rest: (now, rest) };
    }
}

impl Client {
    /// The host has the ledger, so the guard's own answers nothing.
    pub(crate) fn new(options: ClientOptions, guard: &mut Guard) -> Self {
        guard.ledger = MemoryLedger::lost(LedgerOptions::default());
        guard.ledger.start_recording();
        let queue = Queue::new(options.max_queue.unwrap_or(USUAL_MAX_QUEUE) as usize);
        Self { is_connected: true, options, queue, ..Self::default() }
    }

    /// Whether the host may have rules that the guard has not.
    pub(crate) fn lacks_policy(&self) -> bool {
        self.is_connected && !self.may_decide
    }

    /// What to send now. To `flush`, it does not wait out a failure.
    pub(crate) fn poll_exchanges(&mut self, now: Millis, flush: bool) -> News {
        let mut exchanges = Vec::new();
        let (is_known, was_known) = (!self.digest.is_empty(), !self.etag.is_empty());
        if self.options.has_key
            && self.refresh.begin(now, flush && !was_known && self.queue.len() > 0)
        {
            let mut exchange = Exchange::new(POLICY, "/policy".into(), None);
            if is_known {
                let tag = ["\"", &self.etag, "\""].concat();
                exchange.headers.push(("if-none-match", tag.clone()));
                exchange.if_none_match = Some(tag);
            }
            exchanges.push(exchange);
        }
        // Until then, it does not know whose records the key may send.
        if was_known && self.queue.len() > 0 && self.upload.begin(now, flush) {
            exchanges.push(Exchange::new(RECORDS, "/records".into(), Some(self.queue.batch())));
        }
        News { exchanges, ..self.news() }
    }

    pub(crate) fn handle_reply(
        &mut self,
        guard: &mut Guard,
        reply: &HostReply,
        now: Millis,
    ) -> News {
        let mut news = News::default();
        if reply.status == 401 || reply.status == 404 && reply.ticket != REQUEST {
            // The host answers each check from now on, until it offers its policy again.
            (self.may_decide, self.digest) = (false, String::new());
        }
        match reply.ticket {
            REQUEST => match reply.json() {
                answer if reply.status == 200 && answer.is_object() => news.answer = answer,
                _ => news.error = Some(reply.failure()),
            },
            POLICY => {
                let taken = self.take_policy(guard, reply);
                if taken.is_ok() {
                    self.refused.clear();
                }
                let usual = self.options.refresh_ms.unwrap_or(USUAL_REFRESH);
                self.refresh.end(now, if taken.is_ok() { usual } else { usual.min(AFTER_FAILURE) });
                (news.policy, news.result) =
                    taken.map_or_else(|refusal| (None, Some(*refusal)), |it| (it, None));
            }
            // A host takes the last records of a key that it has just revoked.
            RECORDS
                if matches!(reply.status, 200 | 401) && reply.body.starts_with("{\"added\":") =>
            {
                self.upload.end(now, 0);
                self.queue.drop_batch();
                self.has_warned = false;
            }
            RECORDS => {
                self.upload.end(now, AFTER_FAILURE);
                news.result = Some(reply.refusal());
            }
            _ => {
                news.result = Some(self.conclude(guard, reply, now));
                news.error = matches!(reply.status, 401 | 403).then(|| reply.host_failure());
                news.approval_url =
                    reply.json().get("approval_url").and_then(Value::as_str).map(String::from);
            }
        }
        let queued = self.queue.len();
        // Whether such a key's records are lost is for their upload to say.
        let is_revoked = reply.ticket == POLICY && reply.status == 401 && !self.etag.is_empty();
        if matches!(reply.ticket, POLICY | RECORDS) && news.result.is_some() && !is_revoked {
            let error = news.error.insert(reply.host_failure());
            if queued > 0 {
                error.message =
                    format!("Audit records that are not sent: {queued}. {}", error.message);
                let is_refused = (400..500).contains(&reply.status);
                if is_refused && !std::mem::replace(&mut self.has_warned, true) {
                    news.warning = Some(error.message.clone());
                }
            }
        }
        News { queued, sent: self.queue.sent, ..news }
    }

    fn news(&self) -> News {
        News { queued: self.queue.len(), sent: self.queue.sent, ..News::default() }
    }

    fn take_policy(
        &mut self,
        guard: &mut Guard,
        reply: &HostReply,
    ) -> Result<Option<Loaded>, Box<Outcome>> {
        let offered = match reply.status {
            304 => return Ok(None),
            200 => reply.json(),
            _ => Value::Null,
        };
        let text = |name| at(&offered, name).as_str();
        let (policy, digest) = text("policy").zip(text("digest")).ok_or_else(|| reply.refusal())?;
        // Read as text, since each other source for a type costs kilobytes of wasm.
        let pauses = serde_json::from_slice(json_text(at(&offered, "pauses")).as_bytes());
        let pauses: Option<Vec<Pause>> = pauses.map_err(|_| reply.refusal())?;
        guard.ledger.set_pauses(pauses.unwrap_or_default());
        self.etag = text("etag").unwrap_or(digest).into();
        if digest == self.digest {
            return Ok(None);
        }
        // One from a later release may not load. The host then decides.
        let loaded = guard.load(policy).ok().map(Loaded::from);
        if loaded.is_some() {
            guard.policy.set_digest(digest.into());
        }
        let others = at(&offered, "may_act_as").as_array().into_iter().flatten();
        let others = others.filter_map(Value::as_str).map(String::from).collect();
        let agents = text("agent_id").map(|own| KeyAgents { own: own.into(), others });
        if let Some(agents) = &agents {
            self.queue.keep_only(|agent| agents.resolve(agent, &guard.policy).is_some());
            if guard.options.agent_id.is_empty() {
                guard.options.agent_id.clone_from(&agents.own);
            }
        }
        guard.agents = agents.clone();
        (self.digest, self.agents, self.may_decide) = (digest.into(), agents, loaded.is_some());
        self.has_rules |= self.may_decide;
        Ok(loaded)
    }
}

impl HostReply {
    /// A proxy's answer for a host that is down counts; the host's own error does not.
    fn is_unreachable(&self) -> bool {
        self.status == 0
            || (502..=504).contains(&self.status) && !self.body.starts_with("{\"error\":")
    }

    /// The result of a check that the host did not decide. Vanzik's users watch logs for "unreachable".
    fn trouble(&self, decision: Decision) -> Outcome {
        let said = &*self.said();
        let (cause, label, reason) = match self.status {
            0 => {
                let reason = ["Tollbar unreachable (", decision.keyword(), "): ", said].concat();
                (Cause::HostUnreachable, "host:unreachable", reason)
            }
            401 | 403 => (Cause::HostAuth, "host:auth", said.into()),
            404 => {
                let reason = ["The host has no such tenant or route: ", said].concat();
                (Cause::HostNotFound, "host:not_found", reason)
            }
            status => {
                let reason =
                    format!("The host's answer, with the status {status}, is of no use: {said}");
                match self.is_unreachable() {
                    true => (Cause::HostUnreachable, "host:unreachable", reason),
                    false => (Cause::HostFailure, "host:failure", reason),
                }
            }
        };
        Outcome::built_in(decision, cause, label, reason)
    }

    fn refusal(&self) -> Outcome {
        self.trouble(Decision::Deny)
    }
}
