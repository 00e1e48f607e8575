//! The tracker as docs/abi.md has it. It looks at a guard's own approvals itself, and turns what
//! concerns a host into exchanges.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::Value;
use tollbar_core::{Approval, CallIds, Cause, Millis, Outcome, Request, Resolution, json_text};

use super::protocol::{answered, failed, pending};
use super::{Begin, Effect, Fact, Kind, Status, ToolCallTracker, for_model};
use crate::client::{answer_for_host, path};
use crate::command::Failure;
use crate::frame;
use crate::guard::Guard;
use crate::value::{at, parsed, text};

#[derive(Debug, Default)]
pub(crate) struct JsonTracker {
    pub(crate) tracker: ToolCallTracker,
    pub(crate) has_host: bool,
    /// The last step of each loop that is under way.
    steps: Vec<Sent>,
}

#[derive(Debug, Default)]
struct Sent {
    ticket: u32,
    expects: Expects,
    approval_url: Value,
}

#[derive(Debug, Default)]
enum Expects {
    #[default]
    Result,
    Questions,
    Status,
    /// With what to post next if the key may not answer.
    Resolution(Option<(String, String)>),
    Waking,
}

pub(crate) struct Step {
    ticket: u32,
    effect: Effect,
    /// The path and body that stand for the effect.
    exchange: Option<(String, Option<String>)>,
    approval_url: Value,
}

impl JsonTracker {
    /// `request` is what could be read of `frame`.
    #[inline(never)]
    pub(crate) fn begin(
        &mut self,
        guard: &Guard,
        frame: &[u8],
        (request, is_whole): (Request<'_>, bool),
        now: Millis,
    ) -> Result<Step, Failure> {
        let mut request = request;
        let options = parsed(frame::field(frame, frame::BEGIN));
        let kind = match text(&options, "kind") {
            "authorize" => Kind::Authorize,
            "wait" => Kind::Wait,
            "call" => Kind::Call,
            "open" => Kind::Open,
            "reject" => Kind::Reject,
            "suspend" => Kind::Suspend,
            _ => {
                return Err(Failure::new("invalid_argument", "begin needs options, with a `kind`"));
            }
        };
        let is_set = |name| at(&options, name).as_bool() == Some(true);
        let given = |name| Some(at(&options, name)).filter(|it| !it.is_null());
        let inherits = |id: &str, tag| id.is_empty() || id.as_bytes() == frame::field(frame, tag);
        let mut begin = Begin {
            kind,
            timeout: millis(&options, "timeout_ms"),
            poll_interval: millis(&options, "poll_ms"),
            has_host: self.has_host,
            has_handler: is_set("has_handler") && !self.has_host,
            outwaits_unknown: is_set("outwaits_unknown") && self.has_host,
            asks_once: is_set("asks_once"),
            takes_args: is_set("takes_args"),
            changed_args: None,
            is_resumed: is_set("resumed"),
            answer: given("answer").map(resolution),
            repeats: is_set("repeats"),
            paused: given("paused").map(ids_in).filter(|ids| !ids.call_id.is_empty()),
            owner: text(&options, "owner").into(),
            inherits_agent: inherits(&request.agent_id, frame::AROUND),
            inherits_session: inherits(&request.session_id, frame::AROUND + 1),
            pause_denial: None,
        };
        if kind == Kind::Wait {
            request.approval_id = String::from(text(&options, "approval_id")).into();
        }
        if !is_whole {
            // Its check denies it, and no other call may be taken for it.
            request.call_id = "".into();
        }
        let request = guard.complete(&mut request);
        begin.pause_denial = guard.ledger.paused(request);
        let (ticket, effect) = self.tracker.begin(begin, request, now);
        let sent = Sent { ticket, ..Sent::default() };
        match given("result").filter(|_| kind == Kind::Authorize) {
            Some(_) => self.take(guard, sent, &options, now),
            None => self.give(guard, sent, effect, 0, now),
        }
    }

    /// Gives nothing if the fact cancels its loop.
    pub(crate) fn advance(
        &mut self,
        guard: &Guard,
        json: &str,
        now: Millis,
    ) -> Result<Option<Step>, Failure> {
        let fact = parsed(json.as_bytes());
        let ticket = millis(&fact, "ticket").unwrap_or_default() as u32;
        let place = self.steps.iter().rposition(|sent| sent.ticket == ticket);
        let sent = place.map(|place| self.steps.swap_remove(place));
        if at(&fact, "cancel").as_bool() == Some(true) {
            self.tracker.cancel(ticket);
            return Ok(None);
        }
        self.take(guard, sent.ok_or_else(unknown_ticket)?, &fact, now).map(Some)
    }

    fn take(
        &mut self,
        guard: &Guard,
        mut sent: Sent,
        fact: &Value,
        now: Millis,
    ) -> Result<Step, Failure> {
        let (status, body) = (millis(fact, "status"), parsed(text(fact, "body").as_bytes()));
        let error = at(fact, "error").as_str();
        let taken = match std::mem::take(&mut sent.expects) {
            Expects::Result => {
                let result = at(fact, "result");
                sent.approval_url = at(result, "approval_url").clone();
                let outcome = serde_json::from_slice(json_text(result).as_bytes());
                Fact::Decided(outcome.unwrap_or_else(|_| failed("its result cannot be read")))
            }
            Expects::Questions => Fact::Found(all_ids_in(at(&body, "questions"))),
            Expects::Status => Fact::Status(status_in(status, &body)),
            Expects::Resolution(Some((path, body))) if status == Some(403) => {
                self.steps.push(Sent { expects: Expects::Resolution(None), ..sent });
                let (exchange, effect) = (Some((path, Some(body))), Effect::Sleep(0));
                return Ok(Step {
                    ticket: sent.ticket,
                    effect,
                    exchange,
                    approval_url: Value::Null,
                });
            }
            Expects::Resolution(_) => Fact::Resolved(match error {
                None if !self.has_host || status == Some(200) => Ok(()),
                _ => Err(error.unwrap_or(text(&body, "error")).into()),
            }),
            Expects::Waking => Fact::Woken(handlers_answer(fact, error)),
        };
        let elapsed = at(fact, "elapsed_ms").as_f64().unwrap_or_default() as Millis;
        let effect =
            self.tracker.advance(sent.ticket, taken, elapsed).ok_or_else(unknown_ticket)?;
        self.give(guard, sent, effect, elapsed, now)
    }

    fn give(
        &mut self,
        guard: &Guard,
        Sent { ticket, approval_url, .. }: Sent,
        mut effect: Effect,
        elapsed: Millis,
        now: Millis,
    ) -> Result<Step, Failure> {
        while let (Effect::Look(id, _), false) = (&effect, self.has_host) {
            let status = guard.approval(id, now).map_or_else(Status::unknown, Status::from);
            let next = self.tracker.advance(ticket, Fact::Status(Some(status)), elapsed);
            effect = next.ok_or_else(unknown_ticket)?;
        }
        let (expects, exchange) = match &effect {
            Effect::Done(_) => return Ok(Step { ticket, effect, exchange: None, approval_url }),
            Effect::Check(_) | Effect::CheckChanged(..) | Effect::Evaluate(_) => {
                (Expects::Result, None)
            }
            Effect::Find(key) => (Expects::Questions, Some((path("/calls/", key), None))),
            Effect::Look(id, 0) => (Expects::Status, Some((path("/status/", id), None))),
            Effect::Look(id, hold) => {
                let path =
                    format!("{}?wait={}.{:03}", path("/status/", id), hold / 1000, hold % 1000);
                (Expects::Status, Some((path, None)))
            }
            Effect::Resolve(id, answer) if self.has_host => {
                let (route, body) = answer_for_host(answer);
                // An agent's key cannot answer a question, but may take back its own.
                let next = (!answer.approved).then(|| (path("/withdraw/", id), body.clone()));
                (Expects::Resolution(next), Some((path(route, id), Some(body))))
            }
            Effect::Resolve(..) => (Expects::Resolution(None), None),
            Effect::Ask(_) | Effect::Sleep(_) => (Expects::Waking, None),
        };
        self.steps.push(Sent { ticket, expects, approval_url });
        Ok(Step { ticket, effect, exchange, approval_url: Value::Null })
    }
}

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("ticket", &self.ticket)?;
        let name = match (&self.exchange, &self.effect) {
            (Some((path, body)), effect) => {
                map.serialize_entry("path", path)?;
                map.serialize_entry("body", body)?;
                map.serialize_entry("ms", if let Effect::Look(_, ms) = effect { ms } else { &0 })?;
                "exchange"
            }
            (_, Effect::Check(ids)) => map.serialize_entry("ids", ids).map(|()| "check")?,
            (_, Effect::CheckChanged(ids, args)) => {
                map.serialize_entry("ids", ids)?;
                map.serialize_entry("args", args)?;
                "check"
            }
            (_, Effect::Evaluate(ids)) => map.serialize_entry("ids", ids).map(|()| "evaluate")?,
            (_, Effect::Resolve(id, resolution)) => {
                map.serialize_entry("id", id)?;
                map.serialize_entry("resolution", resolution)?;
                "resolve"
            }
            (_, Effect::Ask(it)) => map.serialize_entry("approval", &**it).map(|()| "ask")?,
            (_, Effect::Sleep(ms)) => map.serialize_entry("ms", ms).map(|()| "sleep")?,
            (_, Effect::Done(done)) => {
                let mut result = parsed(&serde_json::to_vec(&done.result).unwrap_or_default());
                let url = self.approval_url.as_str().filter(|url| !url.is_empty());
                if let (Some(fields), Some(url), Some(_)) =
                    (result.as_object_mut(), url, done.error)
                {
                    fields.insert("approval_url".into(), url.into());
                }
                map.serialize_entry("result", &result)?;
                map.serialize_entry("ids", &done.ids)?;
                if let Some(error) = &done.error {
                    map.serialize_entry("error", error)?;
                    map.serialize_entry("text", &for_model(&done.result))?;
                }
                if let Some(args) = &done.args {
                    map.serialize_entry("args", args)?;
                }
                if let Some(approval) = &done.approval {
                    map.serialize_entry("approval", &**approval)?;
                }
                "done"
            }
            (None, Effect::Find(_) | Effect::Look(..)) => "",
        };
        map.serialize_entry("effect", name)?;
        map.end()
    }
}

/// Nothing if the answer is of no use.
fn status_in(status: Option<u64>, body: &Value) -> Option<Status> {
    let approval = serde_json::from_slice::<Approval>(json_text(at(body, "approval")).as_bytes());
    let reason = text(body, "reason");
    let outcome = match (status?, approval, text(body, "status")) {
        (200, Ok(approval), _) => return Some(approval.into()),
        (200, _, "pending") => pending(reason),
        (200, _, "resolved") => answered(text(body, "decision") == "ALLOW", reason.into()),
        (401 | 403, ..) => Outcome::denial(Cause::HostAuth, "host:auth", text(body, "error")),
        // A proxy may say the same of a host that is restarting, but not in the host's words.
        (404, ..) if !text(body, "error").is_empty() => return Some(Status::unknown()),
        _ => return None,
    };
    Some(Status { outcome, approval: None })
}

fn handlers_answer(fact: &Value, error: Option<&str>) -> Option<Resolution> {
    let given = at(fact, "answer");
    // The text "no" must not pass for a yes.
    let is_clear = given.is_boolean() || at(given, "approved").is_boolean();
    let mut answer = match error {
        None if given.is_null() => return None,
        None if is_clear => resolution(given),
        _ => {
            let cause = error.unwrap_or("it must give true, false, `{ approved }` or nothing");
            let cause = cause.split_at(cause.floor_char_boundary(1000)).0;
            Resolution {
                comment: ["the handler failed: ", cause].concat(),
                ..Resolution::default()
            }
        }
    };
    if answer.by.is_empty() {
        (answer.by, answer.is_unverified) = (text(fact, "handler").into(), true);
    }
    Some(answer)
}

fn resolution(answer: &Value) -> Resolution {
    let approved = answer.as_bool().or(at(answer, "approved").as_bool()) == Some(true);
    let groups = at(answer, "groups").as_array().into_iter().flatten();
    Resolution {
        approved,
        by: text(answer, "by").into(),
        comment: text(answer, "comment").into(),
        groups: groups.filter_map(Value::as_str).map(String::from).collect(),
        args: Some(at(answer, "args")).filter(|args| !args.is_null()).cloned(),
        ..Resolution::default()
    }
}

pub(crate) fn sessions_in(list: &Value) -> Result<Vec<CallIds>, Failure> {
    let sessions = Some(all_ids_in(list)).filter(|all| !all.is_empty());
    sessions.ok_or_else(|| Failure::new("invalid_argument", "a session's ids must be text"))
}

fn all_ids_in(list: &Value) -> Vec<CallIds> {
    list.as_array().map(|list| list.iter().map(ids_in).collect()).unwrap_or_default()
}

fn ids_in(ids: &Value) -> CallIds {
    CallIds {
        agent_id: text(ids, "agent_id").into(),
        session_id: text(ids, "session_id").into(),
        parent_session_id: text(ids, "parent_session_id").into(),
        call_id: text(ids, "call_id").into(),
        approval_id: text(ids, "approval_id").into(),
    }
}

fn unknown_ticket() -> Failure {
    Failure::new("invalid_argument", "no loop has that ticket")
}

/// Rounded up, so that a short wait is not taken for none.
fn millis(object: &Value, name: &str) -> Option<Millis> {
    at(object, name).as_f64().map(|number| number.ceil() as Millis)
}
