//! The requests that are judged: a tool's call, and the reading of a resource.

use serde_json::{Value, json};
use tokio::sync::oneshot::error::TryRecvError;
use tollbar_core::{
    CHANGED_TOOL, Cause, Decision, Outcome, Request, Resolution, json_outline, sha256,
    with_numbers_as_written,
};
use tollbar_embed::{Begin, Kind, for_model};

use super::connection::Peer;
use super::dispatch::{Forward, Step};
use super::message::{self, DENIED, Message};
use super::waiting::Waiting;
use super::{OURS, elicitation, resources};

#[derive(Default)]
pub struct Call {
    pub id: Option<Value>,
    pub request: Request<'static>,
    pub progress_token: Option<Value>,
    /// The tool's description and schemas, as the server last listed them.
    pub definition: Option<Value>,
    /// Those that a reviewer gave it.
    pub changed_args: Option<Value>,
    line: Vec<u8>,
    is_tool: bool,
    is_stateless: bool,
    is_task: bool,
}

impl Call {
    fn of(message: &Message<'_>) -> Self {
        let is_stateless = message.protocol().is_some();
        Self {
            id: message.id.clone(),
            progress_token: message.meta("progressToken"),
            is_tool: message.method.as_deref() == Some("tools/call"),
            is_task: !is_stateless && message.param("task").is_some_and(|it: Value| it.is_object()),
            is_stateless,
            ..Self::default()
        }
    }

    pub fn begin(&self, answer: Option<Resolution>) -> Begin {
        Begin { kind: Kind::Call, answer, takes_args: self.is_tool, ..Begin::default() }
    }
}

impl Peer {
    /// Nothing for a resource that no rule could be about.
    pub async fn call(&self, message: &Message<'_>, line: &[u8]) -> Option<Step> {
        let mut call = Call { line: line.into(), ..Call::of(message) };
        let mut stop = call.id.as_ref().map(|id| self.connection().hold(id));
        match self.request(message) {
            Ok(request) => call.request = request?,
            Err(problem) => {
                let outline = json_outline(line.iter().copied()).to_string();
                let seen = Message::read(outline.as_bytes());
                let seen = seen.and_then(|it| self.request(&it).ok()?);
                let seen = seen.unwrap_or_else(|| self.caller.request());
                return Some(self.conclude(call, &self.caller.refuse(seen, problem).await));
            }
        }
        if let Err(cause) = self.look_up_pin(&mut call).await {
            let reason = format!("Nothing could be decided: {cause}");
            return Some(
                self.deny(&call, &Outcome::denial(Cause::Failure, "gate:failure", reason)),
            );
        }
        let begin = self.resume(message, &mut call);
        let outcome = self.caller.track(begin, call.request.clone()).await;
        if stop.as_mut().is_some_and(|stop| stop.try_recv() != Err(TryRecvError::Empty)) {
            return Some(Step::Nothing);
        }
        let Some((id, stop)) =
            call.id.clone().zip(stop).filter(|_| outcome.decision == Decision::RequireApproval)
        else {
            return Some(self.conclude(call, &outcome));
        };
        let is_offered = match message.meta("io.modelcontextprotocol/clientCapabilities") {
            Some(capabilities) => elicitation::is_offered(Some(&capabilities)),
            None => self.connection().offers_elicitation,
        };
        // The client's user cannot stand in for those whom a rule names.
        let elicits = is_offered && self.may_elicit() && outcome.approvers.is_empty();
        Some(if elicits && call.is_stateless {
            let params = elicitation::params(&call.request, &outcome);
            let result = json!({
                "resultType": "input_required",
                "inputRequests": { "tollbar": { "method": "elicitation/create", "params": params } },
                "requestState": format!("{OURS}{}", call.request.call_id),
            });
            Step::Answer(message::result(&id, &result))
        } else if elicits || self.caller.guard.has_keys() {
            Step::Wait(Box::new(Waiting { id, call, asked: outcome, elicits, stop }))
        } else {
            // With no store or host, this says at once that there is nobody to ask.
            let denial = self.caller.wait(call.begin(None), call.request.clone(), outcome).await;
            self.conclude(call, &denial)
        })
    }

    /// Denies and records a call of which only the outline is `seen`.
    pub async fn refuse(&self, seen: &Message<'_>, problem: &str) -> Step {
        let request = self.request(seen).ok().flatten().unwrap_or_else(|| self.caller.request());
        self.deny(&Call::of(seen), &self.caller.refuse(request, problem).await)
    }

    /// The server wants more input for `call`, which will come again with this `state`.
    pub async fn suspend(&self, call: &Call, state: Option<String>) {
        let request = Request { call_id: id_of_retry(state).into(), ..call.request.clone() };
        let changed_args = call.changed_args.clone();
        let begin = Begin { kind: Kind::Suspend, changed_args, ..Begin::default() };
        self.caller.track(begin, request).await;
    }

    pub fn conclude(&self, mut call: Call, outcome: &Outcome) -> Step {
        if outcome.decision != Decision::Allow {
            return self.deny(&call, outcome);
        }
        let is_by_rules = matches!(outcome.cause, Cause::Rule | Cause::Effect | Cause::Unopposed);
        if is_by_rules && outcome.observed.is_none() && call.request.meta.contains_key(CHANGED_TOOL)
        {
            let reason = "The tool has changed, and the host is too old to ask about that";
            return self.deny(&call, &Outcome::denial(Cause::Failure, "gate:failure", reason));
        }
        let mut line = std::mem::take(&mut call.line);
        if let Some(args) = outcome.args.as_deref() {
            let Some(changed) = message::with_field(&line, "params", "arguments", Some(args))
            else {
                let problem = "its changed arguments cannot be written";
                return self.deny(&call, &Outcome::invalid_request(problem));
            };
            (line, call.changed_args) = (changed, Some(args.clone()));
        }
        let method = if call.is_tool { "tools/call" } else { "resources/read" }.into();
        let id = call.id.clone();
        Step::Forward(Forward { line, id, method, cancels: None, call: Some(call.into()) })
    }

    fn deny(&self, call: &Call, outcome: &Outcome) -> Step {
        let Some(id) = &call.id else { return Step::Nothing };
        let (text, mut connection) = (for_model(outcome), self.connection());
        Step::Answer(if !call.is_tool {
            message::error(Some(id), DENIED, &text)
        } else if call.is_task && !connection.lacks_tasks {
            let task_id = format!("{OURS}{}", self.gateway.new_id());
            message::result(id, &connection.tasks.add(task_id, text))
        } else {
            let extra = call.is_stateless.then(|| ("resultType", "complete".into()));
            message::result(id, &tool_error(&text, extra))
        })
    }

    fn request(&self, message: &Message<'_>) -> Result<Option<Request<'static>>, &'static str> {
        let meta = [("transport".into(), "mcp_gateway".into())].into();
        let request = Request { meta, ..self.caller.request() };
        if message.method.as_deref() != Some("tools/call") {
            let uri: String = message.param("uri").ok_or("it names no resource's `uri`")?;
            return resources::reading(&uri, request);
        }
        let name: String = message.param("name").ok_or("the call has no tool's `name`")?;
        let args = message.params.get("arguments");
        let written = args.and_then(|args| with_numbers_as_written(args.get().as_bytes()));
        let args = args.map_or(Ok(json!({})), |args| serde_json::from_str(args.get()));
        let mut request = Request {
            tool: self.gateway.tool(&name).into(),
            args: Some(args.map_err(|_| "its arguments are nested too deep, or hold bad text")?),
            ..request
        };
        request.note_exact_numbers(written.as_ref(), None);
        Ok(Some(request))
    }

    async fn look_up_pin(&self, call: &mut Call) -> Result<(), String> {
        if !call.is_tool {
            return Ok(());
        }
        let (gateway, tool) = (self.gateway.clone(), call.request.tool.clone());
        let pin = self.caller.blocking(move |_| gateway.pins.get(&tool)).await;
        if let Some(pin) = pin.ok_or("the tool's pin cannot be read")?? {
            let shown = self.connection().changed_tools.get(&*call.request.tool).cloned();
            let changed = pin.changed.or(shown.filter(|shown| *shown != pin.pinned));
            let digest = changed.as_ref().map(|it| sha256(&[it.to_string().as_bytes()]));
            call.request.meta.extend(digest.map(|digest| (CHANGED_TOOL.into(), digest)));
            call.definition = Some(changed.unwrap_or(pin.pinned));
        }
        Ok(())
    }

    /// Gives `call` its id: that of an earlier coming, if this one brings the input that it lacked.
    fn resume(&self, message: &Message<'_>, call: &mut Call) -> Begin {
        let (state, responses) =
            (message.param::<String>("requestState"), message.param::<Value>("inputResponses"));
        let (mut begin, is_retry) = (call.begin(None), state.is_some() || responses.is_some());
        call.request.call_id = match state.as_deref().and_then(|state| state.strip_prefix(OURS)) {
            Some(call_id) => {
                for ours in ["requestState", "inputResponses"] {
                    if let Some(line) = message::with_field(&call.line, "params", ours, None::<&()>)
                    {
                        call.line = line;
                    }
                }
                let reply = responses.as_ref().and_then(|it| it.get("tollbar"));
                begin.answer =
                    reply.filter(|_| self.may_elicit()).map(|it| elicitation::answer(Some(it)));
                begin.is_resumed = true;
                call_id.to_owned()
            }
            None if is_retry => id_of_retry(state),
            None => self.gateway.new_id(),
        }
        .into();
        begin
    }
}

/// The result of a tool that failed, which the model reads.
pub fn tool_error(text: &str, extra: Option<(&str, Value)>) -> Value {
    let content = json!([{ "type": "text", "text": text }]);
    [("content", content), ("isError", true.into())].into_iter().chain(extra).collect()
}

fn id_of_retry(state: Option<String>) -> String {
    format!("retry:{}", sha256(&[json!(state).to_string().as_bytes()]))
}
