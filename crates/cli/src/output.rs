//! Writes to the standard streams. Colour is dropped unless a terminal wants it.

use std::io::{self, ErrorKind, Write};

use serde::Serialize;

use crate::text::{WARY, is_unprintable, printable};

pub fn print(text: &str) -> io::Result<()> {
    let mut stdout = anstream::stdout().lock();
    unless_closed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    print(&json_line(value)?)
}

/// Shows what the host and the server log, on standard error.
pub fn show_log() {
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).init();
}

/// Writes to standard error, where a failure has nowhere left to be reported.
pub fn note(text: &str) {
    let _ = anstream::stderr().write_all(text.as_bytes());
}

pub fn warn(message: &str) {
    note(&format!("{WARY}warning{WARY:#}: {}\n", printable(message)));
}

/// A reader that has seen enough, such as `head`, does not change the exit code.
pub fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

/// JSON lets some unprintable characters stand as they are; these are escaped too.
pub fn json_line(value: &impl Serialize) -> io::Result<String> {
    let json = serde_json::to_string(value)?;
    let mut line = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if is_unprintable(c) {
            line.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            line.push(c);
        }
    }
    line.push('\n');
    Ok(line)
}
