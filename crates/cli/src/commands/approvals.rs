//! `tollbar approvals`

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Subcommand};
use serde_json::Value;
use tollbar_core::{Approvers, Evaluator, Policy, Resolution, ResolveError};
use tollbar_host::{ApiKey, Approval, Credential, Error, Role, Tenant};

use crate::engine::EngineFlags;
use crate::error::Result;
use crate::source::Source;
use crate::status::Status;
use crate::store::StoreFlags;
use crate::text::{FAINT, WARY, printable};
use crate::{output, time};

#[derive(Subcommand)]
pub enum Command {
    /// Show each action that waits for an answer, oldest first
    List {
        /// Print a JSON list
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        store: StoreFlags,
    },
    /// Let an action run once
    Approve(Box<Consent>),
    /// Refuse an action
    Deny(Answer),
}

#[derive(Args)]
pub struct Consent {
    /// Run the call with these arguments in place of all its own; a masked value may stay as it is
    #[arg(long, value_name = "JSON", value_parser = arguments)]
    args: Option<Value>,
    /// Refuse the answer if the arguments have been changed since this revision; the agent's own are 0
    #[arg(long, value_name = "NUMBER")]
    revision: Option<u32>,
    #[command(flatten)]
    answer: Answer,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Args)]
pub struct Answer {
    /// The approval's id
    id: String,
    /// Who answers
    #[arg(long, value_name = "NAME", env = "USER", hide_env_values = true, default_value = "cli")]
    by: String,
    /// The file with a reviewer's key, whose name and groups answer; a rule with `approvers` needs it
    #[arg(long, value_name = "FILE")]
    api_key_file: Option<PathBuf>,
    /// Why; the agent is told
    #[arg(long, short = 'm', visible_alias = "reason", value_name = "TEXT")]
    comment: Option<String>,
    /// Print the approval as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    store: StoreFlags,
}

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::List { json, store } => {
            let tenant = store.tenant()?;
            let (mut waiting, mut is_first) = (tenant.waiting()?, true);
            let none = if waiting.is_empty() { "Nothing waits for approval.\n" } else { "" };
            let [before, between, after] = if json { ["[", ",", "]\n"] } else { [none, "\n", ""] };
            output::print(before)?;
            // A few at a time, since each may take a megabyte.
            while !waiting.is_empty() {
                for approval in tenant.take_pending(&mut waiting)? {
                    let text = if json {
                        output::json_line(&approval)?.trim_end().into()
                    } else {
                        card(&approval)
                    };
                    output::print(
                        &[if std::mem::take(&mut is_first) { "" } else { between }, &text].concat(),
                    )?;
                }
            }
            output::print(after)?;
            Ok(Status::Success)
        }
        Command::Approve(consent) => {
            let Consent { answer, args, revision, engine } = *consent;
            let tenant = answer.store.tenant()?;
            let policy = if args.is_some() { policy(&tenant, &engine)? } else { None };
            let yes = Resolution { approved: true, args, revision, ..Resolution::default() };
            resolve(&tenant, &answer, yes, policy)
        }
        Command::Deny(answer) => {
            resolve(&answer.store.tenant()?, &answer, Resolution::default(), None)
        }
    }
}

fn arguments(json: &str) -> std::result::Result<Value, String> {
    match serde_json::from_str(json) {
        Ok(Value::Null) => Err("write all of the call's arguments".into()),
        Ok(_) if tollbar_core::with_numbers_as_written(json.as_bytes()).is_some() => {
            Err("a number would lose digits; write it as a string".into())
        }
        read => read.map_err(|error| format!("it is not JSON: {error}")),
    }
}

/// The one that is named, or else the tenant's or the project's.
fn policy(tenant: &Tenant, flags: &EngineFlags) -> Result<Option<Arc<dyn Evaluator>>> {
    if flags.named().is_some() {
        return Ok(Some(Arc::new(flags.load()?)));
    }
    if let Some(policy) = tenant.policy().ok().and_then(|text| Policy::parse(&text).ok()) {
        return Ok(Some(Arc::new(policy)));
    }
    let Ok(engine) = flags.load() else {
        output::note("note: no policy loads here, so the change is judged only when it is used\n");
        return Ok(None);
    };
    Ok(Some(Arc::new(engine)))
}

/// `given`, with who gives it. Anybody can type a name, so only a key stands for a person.
fn signed(tenant: &Tenant, answer: &Answer, given: Resolution) -> Result<(Resolution, Credential)> {
    let given = Resolution { comment: answer.comment.clone().unwrap_or_default(), ..given };
    let Some(file) = &answer.api_key_file else {
        return Ok((
            Resolution { by: answer.by.clone(), is_unverified: true, ..given },
            Credential::default(),
        ));
    };
    let secret = Source::read(file)?.text;
    let key = answer.store.host()?.key_with_secret(secret.trim_start_matches('\u{feff}').trim())?;
    let may_answer = |key: &ApiKey| {
        key.is_active(time::now())
            && key.role != Role::Agent
            && key.tenant.as_ref().is_none_or(|own| own == tenant.name())
    };
    let problem = "the key is unknown, revoked, expired, an agent's or for another tenant";
    let key = key.filter(may_answer).ok_or_else(|| crate::error::Error::Message(problem.into()))?;
    Ok((key.signed(given), Credential::new(&key, None)))
}

fn resolve(
    tenant: &Tenant,
    answer: &Answer,
    given: Resolution,
    policy: Option<Arc<dyn Evaluator>>,
) -> Result<Status> {
    match tenant.resolve_signed(policy, answer.id.trim(), signed(tenant, answer, given)?, "") {
        Ok(approval) if answer.json => output::print_json(&approval)?,
        Ok(approval) => {
            let (id, state) = (&approval.id, approval.state.name());
            output::print(&format!("{id} is {state}.\n{}", progress(&approval)))?;
        }
        Err(error @ Error::Resolve(why)) => {
            output::note(&crate::error::Error::from(error).render());
            if why == ResolveError::NotAnApprover && answer.api_key_file.is_none() {
                output::note("note: give a reviewer's key with --api-key-file\n");
            }
            return Ok(Status::Failure);
        }
        Err(error) => return Err(error.into()),
    }
    Ok(Status::Success)
}

/// A line for who has approved, and one for who is missing.
fn progress(approval: &Approval) -> String {
    let names: Vec<_> = approval.approved_by.iter().map(|it| it.by.as_str()).collect();
    let missing = Some(&approval.approvers).filter(|_| approval.state.is_open());
    let missing = missing.map(|all| Approvers::missing_in_words(all)).unwrap_or_default();
    let lines = [("approved by", names.join(", ")), ("still needs", missing)].into_iter();
    let line = |(label, text): (&str, String)| format!("  {label}: {}\n", printable(&text));
    lines.filter(|(_, text)| !text.is_empty()).map(line).collect()
}

/// Every field, in full: the reviewer must see all that the approval covers.
fn card(approval: &Approval) -> String {
    let Approval { id, reason, matched_rule, expires_at, .. } = approval;
    let mut text = format!("{WARY}{id}{WARY:#}  {}\n", printable(reason));
    for (name, value) in approval.request.as_object().into_iter().flatten() {
        let value = value.as_str().map_or_else(|| Value::to_string(value), String::from);
        text += &format!("  {name}: {}\n", printable(&value));
    }
    if let Some(original) = &approval.original_args {
        let (revision, original) = (approval.revision, printable(&original.to_string()));
        text += &format!("  revision {revision}; the agent asked for: {original}\n");
    }
    text += &progress(approval);
    text + &format!(
        "  {FAINT}{}, expires {}{FAINT:#}\n",
        printable(matched_rule),
        time::shown(*expires_at)
    )
}
