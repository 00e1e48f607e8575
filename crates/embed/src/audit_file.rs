//! Where the chain in an audit file goes on, whatever a crash or an editor did to its end.

use std::fmt;

use serde::Serialize;

/// How each record starts. `#` stands for a number.
const OPENING: &str = r##"{"format":#,"seq":#,"prev_hash":""##;
const HASH_KEY: &str = r#","hash":""#;
const HASH_DIGITS: usize = 64;
const FIRST_READ_BYTES: usize = 16 << 10;
/// No record is longer.
const MAX_READ_BYTES: usize = 64 << 20;

/// What to do with an audit file before adding to it.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Recovery {
    /// Ask again with this many of its last bytes.
    Read(usize),
    /// Make these changes, in this order, and go on.
    Continue {
        /// How many of its last bytes to move to a file beside it.
        torn: usize,
        /// The line feed that its last record lacks, or nothing.
        append: &'static str,
        /// Its last record; empty if it has none.
        last_line: String,
    },
}

/// The file must be left as it is.
#[derive(Debug, PartialEq, Eq)]
pub struct NotATrail;

impl fmt::Display for NotATrail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("it is not an audit trail, or its last line was changed")
    }
}

impl std::error::Error for NotATrail {}

/// Decides by `tail`, the file's last bytes. It may start with none.
pub fn recover(tail: &[u8], is_whole_file: bool) -> Result<Recovery, NotATrail> {
    let mut lines = tail.rsplit(|byte| *byte == b'\n').peekable();
    let mut torn = None;
    while let Some(line) = lines.next() {
        if lines.peek().is_none() && !is_whole_file {
            let wanted = tail.len().saturating_mul(4).max(FIRST_READ_BYTES);
            return (wanted <= MAX_READ_BYTES).then_some(Recovery::Read(wanted)).ok_or(NotATrail);
        }
        let text = String::from_utf8_lossy(line);
        let text = text.trim_start_matches('\u{feff}').trim_ascii();
        if is_record(text) {
            let append = if torn.is_none() { "\n" } else { "" };
            let torn = torn.unwrap_or_default();
            return Ok(Recovery::Continue { torn, append, last_line: text.into() });
        }
        match torn {
            None if is_torn(text) => torn = Some(line.len()),
            Some(_) if text.is_empty() => {}
            _ => return Err(NotATrail),
        }
    }
    // With no record before it, a brace is more likely the start of somebody's JSON.
    if tail.trim_ascii_end().ends_with(b"{") && !tail.contains(&b'"') {
        return Err(NotATrail);
    }
    Ok(Recovery::Continue { torn: torn.unwrap_or_default(), append: "", last_line: String::new() })
}

/// By its form. Its hash is checked when a guard follows it.
fn is_record(line: &str) -> bool {
    let closing = line.strip_suffix("\"}").and_then(|rest| rest.rsplit_once(HASH_KEY));
    closing.is_some_and(|(_, hash)| hash.len() == HASH_DIGITS)
        && starts_as_record(line)
        && !line.contains('\0')
}

/// Whether a last line that is no record may be the start of one. A power cut can leave zeros where
/// the data had not arrived.
pub fn is_torn(line: &str) -> bool {
    starts_as_record(line.trim_start_matches('\0').split('\0').next().unwrap_or_default())
}

/// As far as it goes.
fn starts_as_record(text: &str) -> bool {
    let mut bytes = text.bytes().peekable();
    OPENING.bytes().all(|wanted| match bytes.next() {
        Some(digit) if wanted == b'#' => {
            while bytes.next_if(u8::is_ascii_digit).is_some() {}
            digit.is_ascii_digit()
        }
        byte => byte.is_none_or(|byte| byte == wanted),
    })
}
