//! Requests given as JSON lines.

use std::io::{self, BufRead, ErrorKind};

use tollbar_core::Request;

use crate::lines;

/// A request may have one, and a JSON escape takes up to six bytes for one.
const MAX_LINE_MEBIBYTES: u64 = 6;

/// Yields for each line that is not blank its request, or what is wrong with it.
pub struct RequestLines<R> {
    input: R,
}

type Parsed = Result<Request<'static>, String>;

impl<R: BufRead> RequestLines<R> {
    pub fn new(input: R) -> Self {
        Self { input }
    }

    pub fn read(&mut self) -> io::Result<Option<Parsed>> {
        loop {
            let line = match lines::read(&mut self.input, MAX_LINE_MEBIBYTES) {
                Err(error) if error.kind() == ErrorKind::FileTooLarge => {
                    self.input.skip_until(b'\n')?;
                    return Ok(Some(Err("its line is longer than 6 MiB".into())));
                }
                line => line?,
            };
            let Some(line) = line else { return Ok(None) };
            let Ok(text) = str::from_utf8(&line) else {
                return Ok(Some(Err("it is not UTF-8 text".into())));
            };
            let json = text.trim_start_matches('\u{feff}').trim_ascii_end();
            if !json.is_empty() {
                return Ok(Some(Request::from_json(json.as_bytes())));
            }
        }
    }
}
