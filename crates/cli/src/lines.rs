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
/// One that is more than twice as long is an error, as for [`read`].
pub fn read_call(input: &mut impl BufRead) -> io::Result<Option<Result<Vec<u8>, Value>>> {
    let line = read(input, 2 * (MAX_JSON_BYTES as u64 >> 20))?;
    Ok(line.map(|line| match line.len() <= MAX_JSON_BYTES {
        true => Ok(line),
        false => Err(json_outline(line.into_iter())),
    }))
}
