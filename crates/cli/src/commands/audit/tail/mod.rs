//! `tollbar audit tail`

mod file;
mod server;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use clap::Args;
use tollbar_core::{Fault, Head};
use tollbar_host::{FeedStart, Tenant};

use crate::error::{Error, Result};
use crate::output;
use crate::trail::{self, FilterFlags, TrailFlags};

const LOOK_EVERY: Duration = Duration::from_millis(200);
const AFTER_FAILURE: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct Options {
    /// Go on, and show each new record as it comes
    #[arg(long, short)]
    follow: bool,
    /// Start this many records before the end
    #[arg(long, short = 'n', default_value_t = 10, conflicts_with = "after")]
    limit: u64,
    /// Start after the record with this number; 0 is the whole trail, unless that has been pruned
    #[arg(long, value_name = "SEQ")]
    after: Option<u64>,
    /// Print each record as it is stored, as `export` does
    #[arg(long)]
    json: bool,
    /// A server to read from, in place of a store
    #[arg(long, conflicts_with = "file")]
    url: Option<String>,
    /// The file with a reviewer's key for that server [default: the key in $TOLLBAR_API_KEY]
    #[arg(long, value_name = "FILE", requires = "url")]
    api_key_file: Option<PathBuf>,
    #[command(flatten)]
    trail: TrailFlags,
    #[command(flatten)]
    filters: FilterFlags,
}

/// What came of asking a feed.
enum Reading {
    /// Some lines, and where the next ones start.
    Page(Vec<String>, FeedStart),
    /// It may answer later. This says why it did not.
    Unavailable(String),
}

trait Feed {
    /// With `may_wait`, it need not answer until there is a record.
    fn read(&mut self, start: FeedStart, may_wait: bool) -> Result<Reading>;
}

impl Feed for Tenant {
    fn read(&mut self, start: FeedStart, _: bool) -> Result<Reading> {
        match self.feed(start, usize::MAX) {
            Ok(page) => Ok(Reading::Page(page.lines, FeedStart::After(page.next))),
            Err(error @ tollbar_host::Error::Store(_)) => {
                Ok(Reading::Unavailable(error.to_string()))
            }
            Err(error) => Err(error.into()),
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let mut feed = options.feed()?;
    let mut start = options.after.map_or(FeedStart::Last(options.limit), FeedStart::After);
    let (mut end, mut has_answered, mut is_down) = (None, false, false);
    loop {
        let follows = options.follow && has_answered;
        let lines = match feed.read(start, follows)? {
            Reading::Page(lines, next) => {
                (start, has_answered, is_down) = (next, true, false);
                lines
            }
            // A mistyped address must not pass for a quiet trail.
            Reading::Unavailable(cause) if !follows => return Err(Error::Message(cause)),
            Reading::Unavailable(cause) => {
                if !std::mem::replace(&mut is_down, true) {
                    output::warn(&format!("{cause}; trying again"));
                }
                sleep(AFTER_FAILURE);
                continue;
            }
        };
        for line in &lines {
            end = Some(linked(end, line)?);
            if !options.show(line)? {
                return Ok(());
            }
        }
        match lines.is_empty() {
            true if options.follow => sleep(LOOK_EVERY),
            true => return Ok(()),
            false => {}
        }
    }
}

/// The head after `line`, which must follow `end`. A store that was restored from a backup gives
/// its numbers out again, and only the hashes show that.
fn linked(end: Option<Head>, line: &str) -> Result<Head> {
    let next = end.as_ref().map(|end| end.seq + 1);
    let cause = match Head::around(line) {
        Ok((before, after)) if end.is_none_or(|end| end == before) => return Ok(after),
        Ok(_) => "it does not follow the record before it",
        Err(cause) => cause,
    };
    Err(match next {
        Some(seq) => tollbar_host::Error::Trail(Fault::new(seq, cause)).into(),
        None => Error::Message(format!("the first record is bad: {cause}")),
    })
}

impl Options {
    fn feed(&self) -> Result<Box<dyn Feed>> {
        Ok(match (&self.url, self.trail.file()) {
            (Some(url), _) => {
                let (tenant, key) =
                    (self.trail.store.tenant.as_deref(), self.api_key_file.as_deref());
                Box::new(server::Server::new(url, tenant, key)?)
            }
            (None, Some(path)) => Box::new(file::AuditFile::new(path)),
            (None, None) => Box::new(self.trail.store.tenant()?),
        })
    }

    /// Tells whether anybody still reads.
    fn show(&self, line: &str) -> Result<bool> {
        let (query, record) = (self.filters.query(), trail::read(line)?);
        let written = match query.is_unfiltered() || query.matches(&record) {
            true if self.json => io::stdout().write_all([line, "\n"].concat().as_bytes()),
            true => anstream::stdout().write_all(trail::row(&record).as_bytes()),
            false => Ok(()),
        };
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            other => Ok(other.map(|()| true)?),
        }
    }
}
