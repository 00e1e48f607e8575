//! Puts a request's tools and an answer's calls to the guard.

use axum::http::HeaderMap;
use serde_json::{Value, json};
use tollbar_core::{
    CODING_AGENT, Cause, Decision, Outcome, Request, check_json_size, with_numbers_as_written,
};
use tollbar_embed::{Begin, for_model};

use super::call::{Call, Input, Ruling};

use super::script;
use crate::Caller;
use crate::unambiguous::is_unambiguous;

/// In which Claude Code and Codex name their sessions.
const SESSION_HEADERS: [&str; 2] = ["x-claude-code-session-id", "session-id"];

#[derive(Clone)]
pub(super) struct Judge {
    pub caller: Caller,
    is_coding_agent: bool,
    pub is_codex: bool,
}

/// A request and its first outcome, which may be a question.
type Checked = (Request<'static>, Outcome);

impl Judge {
    pub fn new(mut caller: Caller, headers: &HeaderMap, is_coding_agent: bool) -> Self {
        let text = |name| headers.get(name)?.to_str().ok().filter(|text| !text.is_empty());
        if let Some(session) = SESSION_HEADERS.into_iter().find_map(text)
            && !caller.names_session
        {
            caller.session = session.into();
        }
        let is_codex = text("originator").is_some_and(|it| it.to_lowercase().starts_with("codex"));
        Self { caller, is_coding_agent, is_codex }
    }

    pub fn request(&self) -> Request<'static> {
        Request { meta: [("transport".into(), "proxy".into())].into(), ..self.caller.request() }
    }

    /// A call of `name`, so far with no arguments.
    pub fn tool(&self, name: &str, is_function: bool) -> Request<'static> {
        // Only that scope reads the files of a patch.
        let is_agents = self.is_coding_agent || name == "apply_patch" && !is_function;
        let scope = if is_agents { CODING_AGENT } else { "" };
        Request { scope: scope.into(), tool: name.to_owned().into(), ..self.request() }
    }

    /// Whether it is Codex's tool whose input is a script that calls the others.
    pub fn runs_script(&self, name: &str, is_function: bool) -> bool {
        name == "exec" && !is_function && (self.is_codex || self.is_coding_agent)
    }

    /// Waits for a person if need be. `checked` is the first outcome, if there has been one.
    pub async fn authorize(&self, request: Request<'static>, checked: Option<Outcome>) -> Outcome {
        let outcome = match checked {
            Some(outcome) => outcome,
            None => self.caller.track(Begin::default(), request.clone()).await,
        };
        self.settled((request, outcome), false).await
    }

    /// Every question is opened before the first is waited for. `on_wait` is called if there is one.
    pub async fn rule(&self, calls: &[Call], on_wait: impl FnOnce()) -> Vec<Ruling> {
        let mut checked = Vec::new();
        for call in calls {
            checked.push(self.check(call).await);
        }
        if checked.iter().flatten().any(|(_, it)| it.decision == Decision::RequireApproval) {
            on_wait();
        }
        let mut rulings = Vec::new();
        for (call, parts) in calls.iter().zip(checked) {
            let mut ruling = Ruling::Run(None);
            for part in parts {
                let outcome = self.settled(part, takes_args(call)).await;
                // That holds for the calls which were allowed before the wait, too.
                if matches!(outcome.cause, Cause::Paused | Cause::HostAuth) {
                    return calls.iter().map(|call| stop(call, &outcome)).collect();
                }
                if outcome.decision != Decision::Allow {
                    ruling = stop(call, &outcome);
                    break;
                }
                ruling = Ruling::Run(outcome.args.map(|args| args.to_string()));
            }
            rulings.push(ruling);
        }
        rulings
    }

    /// What the call does, which is several things only for a script. A denial stands alone.
    async fn check(&self, call: &Call) -> Vec<Checked> {
        let requests = match self.requests(call) {
            Ok(requests) => requests,
            Err(problem) => {
                let seen = self.tool(&format!("{:.100}", call.name), true);
                return vec![(seen.clone(), self.caller.refuse(seen, &problem).await)];
            }
        };
        let mut parts = Vec::new();
        for request in requests {
            let outcome = self.caller.track(begin(takes_args(call)), request.clone()).await;
            if outcome.decision == Decision::Deny {
                return vec![(request, outcome)];
            }
            parts.push((request, outcome));
        }
        parts
    }

    async fn settled(&self, (request, outcome): Checked, takes_args: bool) -> Outcome {
        match outcome.decision {
            Decision::RequireApproval => {
                self.caller.wait(begin(takes_args), request, outcome).await
            }
            _ => outcome,
        }
    }

    fn requests(&self, Call { name, input, .. }: &Call) -> Result<Vec<Request<'static>>, String> {
        let request = |name: &str, input: Value| match input {
            Value::String(text) => {
                Request { args: Some(json!({ "input": text })), ..self.tool(name, false) }
            }
            args => Request { args: Some(args), ..self.tool(name, true) },
        };
        let json = match input {
            Input::Unfinished => return Err("the model stopped before the call was whole".into()),
            _ if name.is_empty() => return Err("the call names no tool".into()),
            Input::Text(text) if self.runs_script(name, false) => {
                return Ok(match script::calls(text) {
                    Some(calls) => calls.into_iter().map(|it| request(&it.0, it.1)).collect(),
                    // As a coding agent's tool that no rule names, it would be allowed.
                    None => {
                        vec![Request { scope: "".into(), ..request(name, text.as_str().into()) }]
                    }
                });
            }
            Input::Text(text) => return Ok(vec![request(name, text.as_str().into())]),
            Input::Json(text) if text.trim().is_empty() => "{}",
            Input::Json(text) | Input::Fields(text) => text.as_str(),
        };
        check_json_size(json.as_bytes())?;
        let args = serde_json::from_str(json).ok().filter(|_| is_unambiguous(json));
        let args = args.ok_or("its arguments are not a JSON object with distinct keys")?;
        let mut request = request(name, Value::Object(args));
        request.note_exact_numbers(with_numbers_as_written(json.as_bytes()).as_ref(), None);
        Ok(vec![request])
    }
}

fn stop(call: &Call, denial: &Outcome) -> Ruling {
    Ruling::Stop(format!("[{:.100}] {}", call.name, for_model(denial)))
}

fn takes_args(call: &Call) -> bool {
    matches!(call.input, Input::Json(_))
}

fn begin(takes_args: bool) -> Begin {
    Begin { takes_args, ..Begin::default() }
}
