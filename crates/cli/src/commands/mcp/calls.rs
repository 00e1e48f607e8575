//! What the gateway does with each message.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use tollbar_core::{
    Decision, Ids, Outcome, Request, Resolution, check_json_size, json_outline, sha256,
};
use tollbar_embed::{Begin, Kind, for_model};

use super::elicitation;
use super::message::{self, Message};
use super::relay::{Owed, Relay};
use crate::checker::{self, Checker, CheckerFlags};
use crate::error::Result;
use crate::time::now;

const PARSE_ERROR: i32 = -32700;
/// Opens the ids and states that are the gateway's own.
const OURS: &str = "tollbar:";

pub struct Gateway {
    checker: Checker,
    relay: Arc<Relay>,
    server: String,
    agent: String,
    session: String,
    context: Option<Value>,
    may_elicit: bool,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    capabilities: Option<Value>,
    /// By the id of our own request.
    questions: HashMap<String, Call>,
    questions_asked: u64,
    ids: Ids,
}

struct Call {
    id: Option<Value>,
    line: Vec<u8>,
    request: Request<'static>,
    is_stateless: bool,
}

impl Gateway {
    pub fn new(
        checker: Checker,
        relay: Arc<Relay>,
        server: &str,
        flags: &CheckerFlags,
    ) -> Result<Self> {
        let mut ids = Ids::seeded(&checker::seed()?);
        Ok(Self {
            // With a host, the answer is for its reviewers to give.
            may_elicit: !flags.wait && !checker.is_remote(),
            checker,
            relay,
            server: server.into(),
            agent: flags.agent_id.clone().unwrap_or_else(|| "mcp".into()),
            session: ids.record(now()).replacen("rc_", "se_", 1),
            context: flags.context.clone(),
            memory: Memory { ids, ..Memory::default() }.into(),
        })
    }

    pub fn take_from_client(self: &Arc<Self>, line: &[u8]) {
        if let Err(problem) = check_json_size(line) {
            return self.refuse(&json_outline(line.iter().copied()), problem);
        }
        if let Some(batch) = message::batch(line) {
            return batch.iter().for_each(|item| self.take_from_client(item.get().as_bytes()));
        }
        let message = match Message::read(line) {
            Ok(message) => message,
            Err(_) if line.trim_ascii().is_empty() => return,
            // The server might find a call in it.
            Err(error) => {
                let problem = format!("Tollbar cannot read this message: {error}");
                return self.relay.send_to_client(&message::error(
                    &Value::Null,
                    PARSE_ERROR,
                    &problem,
                ));
            }
        };
        let owed = match message.method.as_deref() {
            None => return self.reply(&message, line),
            Some("tools/call") => return self.call(&message, line),
            Some("tools/list") => Owed::ToolList,
            Some("initialize") => {
                self.memory().capabilities = message.param("capabilities");
                Owed::Other
            }
            Some("notifications/cancelled") => {
                let id = message.param("requestId").unwrap_or_default();
                if self.relay.settle(&id) == Some(Owed::Person) {
                    return self.withdraw_question(&id);
                }
                Owed::Other
            }
            Some(_) => Owed::Other,
        };
        if self.relay.owe(message.id.as_ref(), owed) {
            self.relay.send_to_server(line);
        }
    }

    /// Answers a message of the client's that is too large to read, by its `outline`.
    pub fn refuse(&self, outline: &Value, problem: &str) {
        let message = Message::read(outline.to_string().as_bytes());
        let Some(message) = message.ok().filter(|it| it.method.as_deref() == Some("tools/call"))
        else {
            // An answer's id is the server's, and means nothing to the client.
            let id = outline.get("method").and(outline.get("id")).unwrap_or(&Value::Null);
            let problem = format!("Tollbar cannot read this message: {problem}");
            return self.relay.send_to_client(&message::error(id, PARSE_ERROR, &problem));
        };
        if self.relay.owe(message.id.as_ref(), Owed::Person) {
            let outcome = self.checker.refuse(self.request(&message).unwrap_or_default(), problem);
            let (id, is_stateless) = (message.id.clone(), message.is_stateless());
            let call = Call { id, line: Vec::new(), request: Request::default(), is_stateless };
            self.conclude(&call, &outcome);
        }
    }

    pub fn take_from_server(&self, line: &[u8]) {
        let (id, result) = match Message::read(line) {
            Ok(Message { id: Some(id), method: None, result, .. }) => (id, result),
            // Its id would take the user's answer to another question for ours.
            Ok(Message { id: Some(Value::String(id)), .. }) if id.starts_with(OURS) => return,
            _ => return self.relay.send_to_client(line),
        };
        let mut shown = None;
        match (self.relay.settle(&id), result) {
            (Some(Owed::ToolList), _) => shown = self.without_hopeless_tools(line),
            (Some(Owed::ToolResult(mut call, changed_args)), Some(result))
                if message::field::<String>(&result, "resultType").as_deref()
                    == Some("input_required") =>
            {
                call.call_id = id_of_retry(message::field(&result, "requestState")).into();
                self.checker
                    .track(Begin { kind: Kind::Suspend, changed_args, ..Begin::default() }, &call);
            }
            _ => {}
        }
        self.relay.send_to_client(shown.as_deref().unwrap_or(line));
    }

    /// Nothing if all are shown.
    fn without_hopeless_tools(&self, line: &[u8]) -> Option<Vec<u8>> {
        let (policy, agent) = (self.checker.policy().ok()?, self.checker.agent(&self.agent));
        message::changed(line, "result", |result| {
            let mut tools: Vec<Box<RawValue>> =
                serde_json::from_str(result.get("tools")?.get()).ok()?;
            let count = tools.len();
            tools.retain(|tool| {
                let name = message::field::<String>(tool, "name").unwrap_or_default();
                policy.may_allow(&Request {
                    tool: format!("{}:{name}", self.server).into(),
                    agent_id: agent.as_str().into(),
                    context: self.context.clone(),
                    ..Request::default()
                })
            });
            result.insert("tools".into(), to_raw_value(&tools).ok()?);
            (tools.len() < count).then_some(())
        })
    }

    fn call(self: &Arc<Self>, message: &Message, line: &[u8]) {
        if !self.relay.owe(message.id.as_ref(), Owed::Person) {
            return;
        }
        let (id, is_stateless) = (message.id.clone(), message.is_stateless());
        let mut call = Call { id, line: line.into(), request: Request::default(), is_stateless };
        match self.request(message) {
            Ok(request) => call.request = request,
            Err(problem) => {
                let outline = json_outline(line.iter().copied()).to_string();
                let seen = Message::read(outline.as_bytes()).ok();
                let seen = seen.and_then(|it| self.request(&it).ok()).unwrap_or_default();
                return self.conclude(&call, &self.checker.refuse(seen, problem));
            }
        }
        let (state, responses) =
            (message.param::<String>("requestState"), message.param::<Value>("inputResponses"));
        let (mut begin, is_retry) = (coming(None), state.is_some() || responses.is_some());
        call.request.call_id = match state.as_deref().and_then(|state| state.strip_prefix(OURS)) {
            Some(call_id) => {
                let without_ours = |params: &mut message::Fields| {
                    params.retain(|name, _| name != "requestState" && name != "inputResponses");
                    Some(())
                };
                call.line = message::changed(line, "params", without_ours).unwrap_or(call.line);
                let reply = responses.as_ref().and_then(|it| it.get("tollbar"));
                begin.answer =
                    reply.filter(|_| self.may_elicit).map(|it| elicitation::answer(Some(it)));
                begin.is_resumed = true;
                call_id.to_owned()
            }
            None if is_retry => id_of_retry(state),
            None => self.memory().ids.record(now()),
        }
        .into();
        let capabilities =
            message.meta("clientCapabilities").or_else(|| self.memory().capabilities.clone());
        self.pursue(call, begin, self.may_elicit && elicitation::is_offered(capabilities.as_ref()));
    }

    fn request(&self, message: &Message) -> std::result::Result<Request<'static>, &'static str> {
        let name: String = message.param("name").ok_or("the call has no tool's `name`")?;
        let args = message.param::<Box<RawValue>>("arguments");
        let args = args.map_or(Ok(json!({})), |args| serde_json::from_str(args.get()));
        Ok(Request {
            tool: format!("{}:{name}", self.server).into(),
            args: Some(args.map_err(|_| "its arguments are nested too deep, or hold bad text")?),
            agent_id: self.agent.clone().into(),
            session_id: self.session.clone().into(),
            context: self.context.clone(),
            meta: [("transport".into(), "mcp_gateway".into())].into(),
            ..Request::default()
        })
    }

    /// Nothing here waits, so that one call holds up no other.
    fn pursue(self: &Arc<Self>, call: Call, begin: Begin, elicits: bool) {
        let Some(outcome) = self.checker.track(begin, &call.request) else { return };
        let Some(id) = call.id.clone().filter(|_| outcome.decision == Decision::RequireApproval)
        else {
            return self.conclude(&call, &outcome);
        };
        // The client's user cannot stand in for those whom a rule names.
        if !elicits || !outcome.approvers.is_empty() {
            let this = self.clone();
            std::thread::spawn(move || {
                let is_abandoned = || !this.relay.waits_for_person(&id);
                if let Some(outcome) =
                    this.checker.wait(coming(None), &call.request, &outcome, is_abandoned)
                {
                    this.conclude(&call, &outcome);
                }
            });
            return;
        }
        let (params, mut memory) = (elicitation::params(&call.request, &outcome), self.memory());
        if call.is_stateless {
            let result = json!({
                "resultType": "input_required",
                "inputRequests": { "tollbar": { "method": "elicitation/create", "params": params } },
                "requestState": format!("{OURS}{}", call.request.call_id),
            });
            self.relay.settle(&id);
            return self.relay.send_to_client(&message::result(&id, &result));
        }
        memory.questions_asked += 1;
        let own_id = format!("{OURS}{}", memory.questions_asked);
        let question = json!({ "jsonrpc": "2.0", "id": own_id, "method": "elicitation/create", "params": params });
        memory.questions.insert(own_id, call);
        self.relay.send_to_client(question.to_string().as_bytes());
    }

    /// The client's answer to a request of ours, or of the server's.
    fn reply(self: &Arc<Self>, message: &Message, line: &[u8]) {
        let Some(id) =
            message.id.as_ref().and_then(Value::as_str).filter(|id| id.starts_with(OURS))
        else {
            return self.relay.send_to_server(line);
        };
        let Some(call) = self.memory().questions.remove(id) else { return };
        let reply =
            message.result.as_ref().and_then(|result| serde_json::from_str(result.get()).ok());
        self.pursue(call, coming(Some(elicitation::answer(reply.as_ref()))), true);
    }

    fn withdraw_question(&self, call_id: &Value) {
        let is_its = |_: &String, call: &mut Call| call.id.as_ref() == Some(call_id);
        for (id, _) in self.memory().questions.extract_if(is_its) {
            let notice = json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } });
            self.relay.send_to_client(notice.to_string().as_bytes());
        }
    }

    fn conclude(&self, call: &Call, outcome: &Outcome) {
        if outcome.decision == Decision::Allow {
            return self.forward(call, outcome.args.as_deref());
        }
        let mut result =
            json!({ "content": [{ "type": "text", "text": for_model(outcome) }], "isError": true });
        if let Some(fields) = result.as_object_mut().filter(|_| call.is_stateless) {
            fields.insert("resultType".into(), "complete".into());
        }
        if let Some(id) = call.id.as_ref().filter(|id| self.relay.settle(id).is_some()) {
            self.relay.send_to_client(&message::result(id, &result));
        }
    }

    /// Unless it has been cancelled meanwhile.
    fn forward(&self, call: &Call, args: Option<&Value>) {
        let with_args = |params: &mut message::Fields| {
            params.insert("arguments".into(), to_raw_value(&args).ok()?);
            Some(())
        };
        let changed = args.map(|_| message::changed(&call.line, "params", with_args));
        if changed == Some(None) {
            let problem = "its changed arguments cannot be written";
            return self.conclude(call, &Outcome::invalid_request(problem));
        }
        let is_wanted = call.id.as_ref().is_none_or(|id| self.relay.settle(id).is_some());
        if is_wanted
            && self
                .relay
                .owe(call.id.as_ref(), Owed::ToolResult(call.request.clone().into(), args.cloned()))
        {
            self.relay.send_to_server(changed.flatten().as_ref().unwrap_or(&call.line));
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn coming(answer: Option<Resolution>) -> Begin {
    Begin { kind: Kind::Call, answer, takes_args: true, ..Begin::default() }
}

/// A call for which the server wants more input comes again with the server's `state`.
fn id_of_retry(state: Option<String>) -> String {
    format!("retry:{}", sha256(&[json!(state).to_string().as_bytes()]))
}
