//! What is done to a request before it goes upstream.

use axum::body::Bytes;
use axum::http::StatusCode;
use tollbar_core::{Cause, Decision, MemoryLedger, Outcome, Policy, Price, Request};
use tollbar_embed::Begin;

use super::api::Api;
use super::json::{Object, Parsed};
use super::judge::Judge;
use super::offer::{Offer, Screened, Tool};
use super::unanswered::{self, Unanswered};
use super::usage::Tokens;
use crate::Failure;

const COST: &str = "cost";

pub(super) struct Prepared {
    pub body: Bytes,
    pub is_stream: bool,
    /// The proxy has asked for the stream's usage, and the client has not.
    pub hides_usage: bool,
    pub conversation: Option<String>,
    /// The tools that the provider would run. The guard must allow each.
    pub provider_tools: Vec<Request<'static>>,
    /// Nothing if no cost limit applies.
    pub charge: Option<Charge>,
}

pub(super) struct Charge {
    /// Books the estimate.
    pub request: Request<'static>,
    /// Its first outcome, if no tool has to be allowed before it.
    pub checked: Option<Outcome>,
    pub price: Price,
    pub estimate: Tokens,
}

/// It blocks.
pub(super) fn prepare(
    api: Api,
    bytes: Bytes,
    judge: &Judge,
    unanswered: &Unanswered,
) -> Result<Prepared, Failure> {
    let policy = judge.caller.guard.policy();
    let policy = policy.map_err(|cause| Failure::new(StatusCode::SERVICE_UNAVAILABLE, cause))?;
    let mut body = Object::parse(&bytes).map_err(unreadable)?;
    if body.is_true("background").map_err(unreadable)? {
        return Err(forbidden("the tool calls of a background response cannot be judged"));
    }
    let (provider_tools, mut is_changed) = screen(api, &mut body, judge, &policy)?;
    let charge = charge(&body.text("model").map_err(unreadable)?, &bytes, judge, &policy)?;
    let finish = || -> Parsed<Prepared> {
        let (is_stream, options) = (body.is_true("stream")?, body.object("stream_options")?);
        let hides_usage = api == Api::Chat
            && is_stream
            && charge.is_some()
            && !options.is_true("include_usage")?;
        if hides_usage {
            body.set("stream_options", options.with("include_usage", true));
        }
        is_changed |= hides_usage | unanswered.answer(api, &mut body)?;
        let conversation = unanswered::conversation(&body)?;
        let body = if is_changed { body.bytes().into() } else { bytes };
        Ok(Prepared { body, is_stream, hides_usage, conversation, provider_tools, charge })
    };
    let mut prepared = finish().map_err(unreadable)?;
    // On this thread, since a turn to another would delay the first token.
    if let Some(charge) = &mut prepared.charge
        && prepared.provider_tools.is_empty()
    {
        charge.checked = judge.caller.guard.track(Begin::default(), &charge.request);
    }
    Ok(prepared)
}

/// Gives the tools that the provider would run, and whether `body` has changed.
fn screen(
    api: Api,
    body: &mut Object,
    judge: &Judge,
    policy: &Policy,
) -> Result<(Vec<Request<'static>>, bool), Failure> {
    let (mut provider_tools, mut unruled) = (Vec::new(), None);
    let mut keeps = |tool| match tool {
        Tool::Client { name, is_function } => {
            judge.runs_script(&name, is_function)
                || policy.may_allow(&judge.tool(&name, is_function))
        }
        Tool::Provider { name, settings } => {
            // By its name alone: a provider's `shell` or `web_fetch` is not this machine's.
            let (scope, command, args) = ("tool".into(), name.into(), Some(settings));
            let request = Request { scope, command, args, ..judge.request() };
            match by_rules(policy, &request) {
                outcome if outcome.decision == Decision::Allow => provider_tools.push(request),
                // It offers a search in every request, whether or not its user wants one.
                _ if judge.is_codex => return false,
                outcome if outcome.cause == Cause::Rule => provider_tools.push(request),
                _ => unruled = Some(request),
            }
            true
        }
    };
    let screened = Offer::new(api, &mut keeps).screen(body).map_err(unreadable)?;
    if let Some(request) = unruled {
        let problem = format!(
            "the provider would run `{:.100}` itself, and no rule of `scope: tool` allows that",
            request.command
        );
        return Err(refused(judge, request, problem));
    }
    if let Screened::Demands(name) = &screened {
        let problem = format!("`tool_choice` demands `{name:.100}`, which the policy never allows");
        return Err(refused(judge, judge.tool(name, true), problem));
    }
    Ok((provider_tools, screened == Screened::Changed))
}

fn charge(
    model: &str,
    body: &[u8],
    judge: &Judge,
    policy: &Policy,
) -> Result<Option<Charge>, Failure> {
    if !policy.session_budgets(&judge.caller.agent).contains_key(COST) {
        return Ok(None);
    }
    let request =
        Request { scope: COST.into(), command: model.to_owned().into(), ..judge.request() };
    let Some(price) = policy.price(model) else {
        let observes = by_rules(policy, &request).observed.is_some();
        if observes || !policy.has_budget(&judge.caller.agent) {
            return Ok(None);
        }
        let problem =
            format!("there is a budget, and `prices` has none for the model `{model:.100}`");
        return Err(refused(judge, request, problem));
    };
    let estimate = Tokens::of_request(body);
    let request = Request { est_cost: estimate.dollars(&price), ..request };
    Ok(Some(Charge { request, checked: None, price, estimate }))
}

/// What the rules say with no history. It books and records nothing.
fn by_rules(policy: &Policy, request: &Request<'_>) -> Outcome {
    policy.evaluate(request, &MemoryLedger::default(), 0).outcome()
}

fn refused(judge: &Judge, seen: Request<'_>, problem: String) -> Failure {
    judge.caller.guard.refuse(seen, &problem);
    forbidden(problem)
}

fn forbidden(problem: impl Into<String>) -> Failure {
    Failure::new(StatusCode::FORBIDDEN, problem)
}

fn unreadable(problem: String) -> Failure {
    Failure::new(StatusCode::BAD_REQUEST, format!("Tollbar cannot read the request: {problem}"))
}
