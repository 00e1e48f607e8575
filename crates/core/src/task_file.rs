//! The text of a file in which a project defines its tasks.

use std::io::{self, ErrorKind, Read};

use tollbar_plan::{MAX_TASK_FILE_BYTES, UNREADABLE_TASK_FILE};

/// What a request's `task_files` is to hold for a file. `size` is `None` unless it is a plain
/// file. No other is opened, since opening a pipe may never end.
pub fn task_file_text<R: Read>(
    size: io::Result<Option<u64>>,
    open: impl FnOnce() -> io::Result<R>,
) -> String {
    let read = || -> io::Result<_> {
        let size = size?.filter(|size| *size <= MAX_TASK_FILE_BYTES);
        let (size, mut bytes) = (size.ok_or(ErrorKind::Unsupported)?, Vec::new());
        // The files of /proc have no size, and reading one may never end.
        open()?.take(size).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    };
    read().unwrap_or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => String::new(),
        _ => UNREADABLE_TASK_FILE.into(),
    })
}
