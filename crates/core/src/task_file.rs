//! The text of a file in which a project defines its tasks.

use std::fs::Metadata;
use std::io::{self, ErrorKind, Read};

use tollbar_plan::{MAX_TASK_FILE_BYTES, UNREADABLE_TASK_FILE};

/// What a request's `task_files` is to hold for the file that was `found`. It is opened only if it
/// is a plain file, since opening a pipe may never end.
pub fn task_file_text<R: Read>(
    found: io::Result<Metadata>,
    open: impl FnOnce() -> io::Result<R>,
) -> String {
    let read = || -> io::Result<_> {
        let (found, mut bytes) = (found?, Vec::new());
        if !found.is_file() || found.len() > MAX_TASK_FILE_BYTES {
            return Err(ErrorKind::Unsupported.into());
        }
        // The files of /proc have no size, and reading one may never end.
        open()?.take(found.len()).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    };
    read().unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => String::new(),
        _ => UNREADABLE_TASK_FILE.into(),
    })
}
