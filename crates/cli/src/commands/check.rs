//! `tollbar check`

use std::io::{self, Write};

use clap::Args;

use crate::engine::{Engine, EngineFlags};
use crate::error::Result;
use crate::output;
use crate::request_flags::{self, RequestFlags};
use crate::request_lines::RequestLines;
use crate::status::Status;
use crate::text::{FAINT, headline, printable};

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
    #[command(flatten)]
    request: RequestFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

pub fn run(options: Options) -> Result<Status> {
    let engine = options.engine.load()?;
    if options.jsonl {
        output::unless_closed(stream(&engine))?;
        return Ok(Status::Success);
    }
    let outcome = engine.check(&[], options.request.into_request());
    if options.json {
        output::print_json(&outcome)?;
    } else {
        let mut text = headline(&outcome);
        if !outcome.matched_rule.is_empty() {
            text += &format!("  {FAINT}{}{FAINT:#}\n", printable(&outcome.matched_rule));
        }
        output::print(&text)?;
    }
    Ok(outcome.decision.into())
}

fn stream(engine: &Engine) -> io::Result<()> {
    let mut lines = RequestLines::new(io::stdin().lock());
    let mut stdout = io::stdout().lock();
    while let Some(parsed) = lines.read()? {
        let outcome = match parsed {
            Ok(request) => engine.check(&[], request),
            Err(problem) => engine.policy.invalid_request(&problem).outcome(),
        };
        stdout.write_all(output::json_line(&outcome)?.as_bytes())?;
        stdout.flush()?;
    }
    Ok(())
}
