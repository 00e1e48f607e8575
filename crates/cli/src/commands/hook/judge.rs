//! `tollbar hook AGENT`

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use clap::{ArgMatches, Args, FromArgMatches, Subcommand, ValueEnum};
use serde_json::Value;
use tollbar_core::{Cause, Decision, Outcome, Request};
use tollbar_embed::{Begin, for_model};
use tollbar_read::{agent_tool_scope, canonical_tool_name};

use super::answer::{self, Reply};
use super::dialect::{Event, Question, Tool};
use super::input::{self, Input, Moment};
use super::install::location;
use super::{Agent, call, once, probe, process};
use crate::checker::{self, CheckerFlags};
use crate::commands::allow;
use crate::error::{Error, Result};
use crate::status::Status;

/// With one of these arguments, the agent's prompt asks about more than Tollbar has judged.
const LEAVES_SANDBOX: [&str; 2] = ["dangerouslyDisableSandbox", "requestUnsandboxedExecution"];

const UNREVIEWED: &str = "This project's policy allows more than Tollbar's starter. Read it, and run `tollbar trust` to let it skip prompts.";

/// A subcommand for each agent.
pub struct Judge {
    agent: Agent,
    options: Options,
}

#[derive(Args)]
struct Options {
    #[command(flatten)]
    checker: CheckerFlags,
    /// Answer "allow" to what the policy allows, so that the agent does not ask about it
    #[arg(long)]
    skip_prompts: bool,
    /// For Cursor: leave shell, read and MCP calls to their own events, which are hooked too
    #[arg(long)]
    all_events: bool,
    /// If another hook with this flag has just decided the same call, repeat its outcome
    #[arg(long)]
    once: bool,
}

impl Judge {
    /// What `words` say after `tollbar hook AGENT`. The error names the cause.
    pub fn flags_in(agent: Agent, words: &[String]) -> std::result::Result<CheckerFlags, String> {
        let command = Options::augment_args(clap::Command::new(agent.name())).no_binary_name(true);
        let options =
            command.try_get_matches_from(words).and_then(|it| Options::from_arg_matches(&it));
        let cause =
            |error: clap::Error| error.to_string().lines().next().unwrap_or_default().into();
        options.map(|it| it.checker).map_err(cause)
    }

    pub fn run(&self) -> Status {
        let input = Input::from_stdin(self.agent);
        let dialect = input.as_ref().map_or(self.agent, |input| input.agent).dialect();
        let event = match input.as_ref().map(Input::moment) {
            Ok(Ok(Moment::Before(event))) => Some(event),
            _ => dialect.before.first(),
        };
        if input.as_ref().is_ok_and(probe::is_probe) {
            probe::tell(None);
        }
        let mut notice = None;
        let start =
            input.as_ref().map_or_else(|_| input::start(self.agent, |_| None), Input::start);
        let reply = surely(|| match &input {
            _ if self.options.checker.is_idle(&start)? => Ok(Reply::Silence),
            Ok(input) => self.reply(input, &mut notice),
            Err(problem) => self.refuse(Request::default(), problem, &start),
        });
        answer::give(dialect, event.map_or("", |event| event.name), &reply, notice.as_deref())
    }

    /// It may leave a `notice` for the user.
    fn reply(&self, input: &Input, notice: &mut Option<String>) -> Result<Reply> {
        let read = |event| {
            let mut request = call::request(input, event)?;
            if let Some(id) = &self.options.checker.agent_id {
                request.agent_id = id.clone().into();
            }
            request.context.clone_from(&self.options.checker.context);
            Ok::<_, String>(request)
        };
        if let Some(problem) = &input.problem {
            let seen = match input.moment() {
                Ok(Moment::After(_)) => return Ok(self.no_objection()),
                Ok(Moment::Before(event)) => read(event).unwrap_or_default(),
                _ => Request::default(),
            };
            return self.refuse(seen, problem, &input.start());
        }
        let call = match input.moment() {
            Ok(Moment::Before(event)) => read(event).map(|request| (event, request)),
            Ok(Moment::After(event)) => {
                // The call is over, so nothing that fails here may trouble the agent.
                if let (Ok(request), Ok(checker)) =
                    (read(event), self.options.checker.open(&input.start()))
                {
                    checker.ran(&request);
                }
                return Ok(self.no_objection());
            }
            Ok(Moment::Other) => return Ok(self.no_objection()),
            Err(problem) => Err(problem),
        };
        match call {
            Ok((event, request))
                if self.options.all_events && has_own_event(input, event, &request) =>
            {
                Ok(self.no_objection())
            }
            Ok((event, request))
                if input.agent != self.agent
                    && has_own_event(input, event, &request)
                    && has_own_hook(input, &request) =>
            {
                // That hook records the call and asks. A denial stands, in case it is not loaded.
                let checker = self.options.checker.open(&input.start())?.without_records()?;
                let outcome = checker.check(&request, true);
                Ok(match outcome.decision {
                    Decision::Deny => denial(&outcome),
                    _ => Reply::Silence,
                })
            }
            Ok((event, request)) => self.decide(input, event, &request, notice),
            Err(problem) if probe::is_probe(input) => Ok(Reply::Deny(problem)),
            Err(problem) => self.refuse(Request::default(), &problem, &input.start()),
        }
    }

    fn decide(
        &self,
        input: &Input,
        event: &Event,
        request: &Request<'_>,
        notice: &mut Option<String>,
    ) -> Result<Reply> {
        let mut flags = self.options.checker.clone();
        let question = if flags.wait { Question::Wait } else { question(input, event) };
        if question != Question::Wait {
            flags.approval_timeout = 0;
        }
        let (is_probe, waits) = (probe::is_probe(input), question != Question::Prompt);
        let checker = flags.open(&input.start())?;
        let checker = if is_probe { checker.without_records()? } else { checker };
        let check = || {
            let outcome = checker.check(request, !waits);
            if is_probe {
                probe::tell(Some(&outcome));
            }
            // The agent's prompt cannot stand in for those whom a rule names.
            let is_for_prompt = !waits && outcome.approvers.is_empty();
            if outcome.decision != Decision::RequireApproval || is_for_prompt {
                return Ok(outcome);
            }
            let begin = Begin { takes_args: takes_args(input, event, request), ..Begin::default() };
            let waited = checker.wait(begin, request, &outcome, || false);
            waited.ok_or_else(|| Error::Message("the wait was given up".into()))
        };
        let outcome = match self.options.once && !is_probe {
            true => once::decide(&once::key(request, &flags, &input.start(), waits)?, check)?,
            false => check()?,
        };
        // It is given once, and an agent may show nothing but the reason of a denial.
        if outcome.decision != Decision::Deny {
            *notice = checker.notice(&request.session_id).map(Into::into);
        }
        if let Some(args) = outcome.args.clone().filter(|_| outcome.decision == Decision::Allow) {
            // With `--once`, another agent's hook may have decided.
            if !takes_args(input, event, request) {
                return Ok(Reply::Deny(
                    "This call did not run: a reviewer changed its arguments".into(),
                ));
            }
            return Ok(Reply::Changed { asks: exceeds_call(input, Some(&args)), args: *args });
        }
        Ok(match outcome.decision {
            Decision::Deny => denial(&outcome),
            Decision::RequireApproval => {
                // A server's policy is not the user's to edit.
                let advice = allow::offer(request, &outcome).filter(|_| !checker.is_remote());
                let advice = advice.unwrap_or_default();
                Reply::Ask { reason: format!("Tollbar: {}", outcome.reason), advice }
            }
            Decision::Allow if self.options.skip_prompts && may_skip(input, request, &outcome) => {
                if !flags.rests_on_unreviewed(&input.start(), request)? {
                    let is_approved = outcome.cause == Cause::Approved;
                    let why = if is_approved { &outcome.reason } else { "the policy allows it" };
                    return Ok(Reply::Allow(format!("Tollbar: {why}")));
                }
                notice.get_or_insert_with(|| UNREVIEWED.into());
                Reply::Silence
            }
            Decision::Allow => self.no_objection(),
        })
    }

    fn refuse(&self, seen: Request<'_>, problem: &str, start: &Path) -> Result<Reply> {
        Ok(denial(&self.options.checker.open(start)?.refuse(seen, problem)))
    }

    fn no_objection(&self) -> Reply {
        if self.options.skip_prompts { Reply::Silence } else { Reply::NoObjection }
    }
}

/// An agent runs the call if its hook merely fails.
fn surely(reply: impl FnOnce() -> Result<Reply>) -> Reply {
    let reply = panic::catch_unwind(AssertUnwindSafe(reply));
    let reply = reply.unwrap_or_else(|_| Err(Error::Message("Tollbar crashed".into())));
    reply.unwrap_or_else(|error| denial(&checker::failed(&error)))
}

fn denial(outcome: &Outcome) -> Reply {
    Reply::Deny(for_model(outcome))
}

fn question(input: &Input, event: &Event) -> Question {
    let is_headless = || {
        input.get(&["/can_ask"]) == Some(&Value::Bool(false))
            || input.agent.dialect().headless.as_ref().is_some_and(process::is_headless)
    };
    if event.question == Question::Prompt && is_headless() {
        Question::Retry
    } else {
        event.question
    }
}

/// Whether the answer has a field for other arguments, and `request` has them as the agent sent them.
fn takes_args(input: &Input, event: &Event, request: &Request<'_>) -> bool {
    input.agent == Agent::ClaudeCode
        && event.name == "PreToolUse"
        && input.get(&["/tool_input"]).filter(|it| it.is_object()) == request.args.as_ref()
}

/// Whether the agent's prompt would ask about more than the call itself.
fn exceeds_call(input: &Input, args: Option<&Value>) -> bool {
    let is_set = |name: &&str| {
        let value = args.and_then(|args| args.get(name));
        !matches!(value, None | Some(Value::Null | Value::Bool(false)))
    };
    // In plan mode, the user has asked that nothing be changed yet.
    LEAVES_SANDBOX.iter().any(is_set) || input.text(&["/permission_mode"]) == Ok(Some("plan"))
}

/// Whether the policy has allowed all that the agent would ask about.
fn may_skip(input: &Input, request: &Request<'_>, outcome: &Outcome) -> bool {
    // A rule must name an MCP tool to allow it. Of an upload, only the file has been judged.
    let is_mcp = canonical_tool_name(&request.tool).contains(':');
    outcome.observed.is_none()
        && matches!(outcome.cause, Cause::Rule | Cause::Effect | Cause::Approved)
        && (is_mcp || agent_tool_scope(&request.tool) != "tool")
        && !exceeds_call(input, request.args.as_ref())
}

/// Whether the agent brings the call again, in an event for such calls alone.
fn has_own_event(input: &Input, event: &Event, request: &Request<'_>) -> bool {
    event.tool == Tool::Named && own_event(input, request).is_some()
}

fn own_event(input: &Input, request: &Request<'_>) -> Option<&'static Event> {
    let is_for_it = |other: &&Event| match other.tool {
        Tool::Named => false,
        Tool::Mcp => request.tool.contains(':'),
        Tool::Fixed { name, .. } => request.tool == name,
    };
    input.agent.dialect().before.iter().find(is_for_it)
}

fn has_own_hook(input: &Input, request: &Request<'_>) -> bool {
    let Some(event) = own_event(input, request) else { return false };
    let in_project = input.start().join(input.agent.dialect().settings.project);
    let mut files = location::user_file(input.agent).into_iter().chain([in_project]);
    files.any(|file| location::hooks_event(&file, input.agent, event.name))
}

impl Subcommand for Judge {
    fn augment_subcommands(command: clap::Command) -> clap::Command {
        command.subcommands(Agent::value_variants().iter().map(|agent| {
            let about = format!("Judge the call of {}'s on standard input", agent.dialect().title);
            Options::augment_args(clap::Command::new(agent.name())).about(about)
        }))
    }

    fn augment_subcommands_for_update(command: clap::Command) -> clap::Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        Agent::from_str(name, false).is_ok()
    }
}

impl FromArgMatches for Judge {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        let (name, matches) = matches.subcommand().ok_or_else(missing)?;
        let agent = Agent::from_str(name, false).map_err(|_| missing())?;
        Ok(Self { agent, options: Options::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(
        &mut self,
        matches: &ArgMatches,
    ) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|judge| *self = judge)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_denies() {
        assert!(matches!(surely(|| panic!("on purpose")), Reply::Deny(_)));
    }
}
