//! `tollbar check`

use std::io::{self, Write};
use std::sync::Arc;

use clap::Args;
use tollbar_core::{Cause, Decision, LOCAL_TENANT, Outcome, Request};
use tollbar_host::Tenant;

use crate::engine::{Engine, EngineFlags};
use crate::error::{Error, Result};
use crate::request_flags::{self, RequestFlags};
use crate::request_lines::RequestLines;
use crate::status::Status;
use crate::text::{FAINT, headline, printable};
use crate::{output, store};

#[derive(Args)]
#[command(group = request_flags::subject().arg("jsonl"))]
#[command(override_usage = "tollbar check [OPTIONS] <LINE | REQUEST FLAGS | --jsonl>")]
pub struct Options {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Read a JSON request a line and write a result a line; exits 0 whatever is decided
    #[arg(long, conflicts_with = "RequestFlags")]
    jsonl: bool,
    /// Keep budgets, approvals and the audit trail in this SQLite file or postgres:// database
    #[arg(long, value_name = "STORE")]
    store: Option<String>,
    /// Whose they are
    #[arg(long, value_name = "NAME", requires = "store")]
    tenant: Option<String>,
    #[command(flatten)]
    request: RequestFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

pub fn run(options: Options) -> Result<Status> {
    let engine = Arc::new(options.engine.load()?);
    if options.store.is_none() && options.request.has_approval() {
        return Err(Error::Message(
            "--approval-id needs the --store that holds the approval".into(),
        ));
    }
    let open = |location: &str| {
        Ok(store::open(location, true)?
            .tenant(options.tenant.as_deref().unwrap_or(LOCAL_TENANT))?)
    };
    let tenant: Result<_> = options.store.as_deref().map(open).transpose();
    let tenant = tenant?;
    if options.jsonl {
        output::unless_closed(stream(&engine, tenant.as_ref()))?;
        return Ok(Status::Success);
    }
    let outcome = decide(&engine, tenant.as_ref(), (options.request.into_request(), None))?;
    if options.json {
        output::print_json(&outcome)?;
    } else {
        let mut text = headline(&outcome);
        if !outcome.matched_rule.is_empty() {
            text += &format!("  {FAINT}{}{FAINT:#}\n", printable(&outcome.matched_rule));
        }
        if let Some(id) =
            outcome.approval_id.as_ref().filter(|_| outcome.decision == Decision::RequireApproval)
        {
            text += &format!("  waits as {id}\n");
        }
        output::print(&text)?;
    }
    Ok(outcome.decision.into())
}

fn decide(
    engine: &Arc<Engine>,
    tenant: Option<&Tenant>,
    (request, problem): (Request<'_>, Option<String>),
) -> tollbar_host::Result<Outcome> {
    match (tenant, problem) {
        (None, None) => Ok(engine.check(&[], request)),
        (None, Some(problem)) => Ok(engine.policy.invalid_request(&problem).outcome()),
        (Some(tenant), None) => tenant.check(engine.clone(), engine.with_disk(request)),
        (Some(tenant), Some(problem)) => tenant.refuse(&*engine.policy, request, &problem),
    }
}

fn stream(engine: &Arc<Engine>, tenant: Option<&Tenant>) -> io::Result<()> {
    let mut lines = RequestLines::new(io::stdin().lock());
    let mut stdout = io::stdout().lock();
    while let Some(parsed) = lines.read()? {
        let outcome = decide(engine, tenant, parsed).unwrap_or_else(|error| {
            Outcome::denial(
                Cause::Failure,
                "store:unavailable",
                format!("Nothing was decided: {error}"),
            )
        });
        stdout.write_all(output::json_line(&outcome)?.as_bytes())?;
        stdout.flush()?;
    }
    Ok(())
}
