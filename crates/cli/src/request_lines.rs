//! Requests given as JSON lines.

use std::io::{self, BufRead, ErrorKind};

use serde_json::Value;
use tollbar_core::{CALL_TOO_LARGE, Request, json_outline};

use crate::lines;

/// Yields for each line that is not blank its request, and what is wrong with it, if anything. The
/// request is then only what can be recorded of it.
pub struct RequestLines<R> {
    input: R,
}

type Parsed = (Request<'static>, Option<String>);

impl<R: BufRead> RequestLines<R> {
    pub fn new(input: R) -> Self {
        Self { input }
    }

    pub fn read(&mut self) -> io::Result<Option<Parsed>> {
        let refused = |outline: &Value, problem| (Request::from_outline(outline), Some(problem));
        loop {
            let read = match lines::read_call(&mut self.input) {
                Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                    self.input.skip_until(b'\n')?;
                    Some(Err(Value::Null))
                }
                read => read?,
            };
            let line = match read {
                None => return Ok(None),
                Some(Err(outline)) => return Ok(Some(refused(&outline, CALL_TOO_LARGE.into()))),
                Some(Ok(line)) => line,
            };
            let json = str::from_utf8(&line)
                .map(|text| text.trim_start_matches('\u{feff}').trim_ascii_end());
            let read = match json {
                Ok("") => continue,
                Ok(json) => Request::from_json(json.as_bytes()),
                Err(_) => Err("it is not UTF-8 text".into()),
            };
            return Ok(Some(match read {
                Ok(request) => (request, None),
                Err(problem) => refused(&json_outline(line.iter().copied()), problem),
            }));
        }
    }
}
