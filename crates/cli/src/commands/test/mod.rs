//! `tollbar test`

mod file;
mod find;
mod junit;
mod report;
mod suite;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::engine::EngineFlags;
use crate::error::Result;
use crate::output;
use crate::status::Status;
use report::Report;
use suite::Suite;

#[derive(Args)]
pub struct Options {
    /// Test files, or folders to search for *_test.yaml [default: the working folder]
    #[arg(value_name = "FILE_OR_FOLDER")]
    paths: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// List the tests that pass too
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
}

pub fn run(options: &Options) -> Result<Status> {
    let files = find::test_files(&options.paths)?;
    if files.is_empty() {
        output::note("No *_test.yaml file was found. `tollbar init` writes one.\n");
    }
    let suites = files.iter().map(|file| Suite::run(file, &options.engine));
    let report = Report::new(suites.collect());
    for error in report.files.iter().filter_map(|suite| suite.error.as_ref()) {
        output::note(&error.render());
    }
    match if options.json { Format::Json } else { options.format } {
        Format::Text => output::print(&report.text(options.verbose))?,
        Format::Json => output::print_json(&report)?,
        Format::Junit => output::print(&junit::document(&report)?)?,
    }
    Ok(report.status())
}
