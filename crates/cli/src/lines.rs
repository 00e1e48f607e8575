//! Lines of a bounded length.

use std::io::{self, BufRead, ErrorKind, Read};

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
