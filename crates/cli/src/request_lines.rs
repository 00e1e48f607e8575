//! Requests given as JSON lines.

use std::io::{self, BufRead, Read};

use tollbar_core::{MAX_REQUEST_BYTES, Request};

/// A JSON escape takes up to six bytes for one.
const MAX_LINE_BYTES: usize = 6 * MAX_REQUEST_BYTES;

/// Yields for each line that is not blank its request, or what is wrong with it.
pub struct RequestLines<R> {
    input: R,
    line: Vec<u8>,
}

type Parsed = Result<Request<'static>, String>;

impl<R: BufRead> RequestLines<R> {
    pub fn new(input: R) -> Self {
        Self { input, line: Vec::new() }
    }

    pub fn read(&mut self) -> io::Result<Option<Parsed>> {
        loop {
            self.line.clear();
            let mut bounded = self.input.by_ref().take(MAX_LINE_BYTES as u64 + 1);
            if bounded.read_until(b'\n', &mut self.line)? == 0 {
                return Ok(None);
            }
            if self.line.len() > MAX_LINE_BYTES && !self.line.ends_with(b"\n") {
                self.input.skip_until(b'\n')?;
                return Ok(Some(Err("its line is longer than 6 MiB".into())));
            }
            let Ok(text) = str::from_utf8(&self.line) else {
                return Ok(Some(Err("it is not UTF-8 text".into())));
            };
            let json = text.trim_start_matches('\u{feff}').trim_ascii_end();
            if !json.is_empty() {
                return Ok(Some(Request::from_json(json.as_bytes())));
            }
        }
    }
}
