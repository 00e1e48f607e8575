//! Lines of a bounded length.

use std::io::{self, BufRead, ErrorKind, Read};

use serde_json::Value;
use tollbar_core::{MAX_JSON_BYTES, json_outline};

/// The next line, without its line feed. A longer one is an error of the kind `FileTooLarge`, and
/// its rest is not read.
pub fn read(input: &mut impl BufRead, max_mebibytes: u64) -> io::Result<Option<Vec<u8>>> {
    let (mut line, max) = (Vec::new(), max_mebibytes << 20);
    let length = input.take(max + 1).read_until(b'\n', &mut line)? as u64;
    if line.pop_if(|last| *last == b'\n').is_none() && length > max {
        let cause = format!("a line is longer than {max_mebibytes} MiB");
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok((length > 0).then_some(line))
}

/// The next line, which may hold a call. Of one that is too long for that, it gives the outline.
pub fn read_call(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, Value>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_JSON_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if line.pop_if(|last| *last == b'\n').is_some() || length <= MAX_JSON_BYTES {
        return Ok((length > 0).then_some(Ok(line)));
    }
    // A message's id may come last.
    let mut rest = input.bytes().map_while(Result::ok).take_while(|byte| *byte != b'\n').fuse();
    let outline = json_outline(line.into_iter().chain(&mut rest));
    rest.for_each(drop);
    Ok(Some(Err(outline)))
}
