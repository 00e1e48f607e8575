//! An audit file as a feed, while a guard may be writing it.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tollbar_core::Head;
use tollbar_host::FeedStart;

use super::{Feed, Reading};
use crate::error::{Error, Result};
use crate::{lines, trail};

const AT_ONCE: usize = 256;

pub(super) struct AuditFile {
    path: PathBuf,
    /// Where the next line starts, once the start has been found.
    offset: Option<u64>,
}

impl AuditFile {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: path.into(), offset: None }
    }

    fn page(&mut self, start: FeedStart) -> io::Result<Vec<String>> {
        let mut input = BufReader::new(File::open(&self.path)?);
        let mut offset = self.offset.map_or_else(|| find(&mut input, start), Ok)?;
        if input.seek(SeekFrom::End(0))? < offset {
            return Err(io::Error::other("it has been cut or replaced"));
        }
        input.seek(SeekFrom::Start(offset))?;
        let mut page = Vec::new();
        while page.len() < AT_ONCE
            && let Some(line) = next_line(&mut input, &mut offset)?
        {
            page.push(line);
        }
        self.offset = Some(offset);
        Ok(page)
    }
}

impl Feed for AuditFile {
    fn read(&mut self, start: FeedStart, _: bool) -> Result<Reading> {
        let page = self.page(start).map_err(|error| Error::cannot("read", &self.path, error))?;
        Ok(Reading::Page(page, start))
    }
}

/// The offset of `start`.
fn find(input: &mut BufReader<File>, start: FeedStart) -> io::Result<u64> {
    let (mut starts, mut offset, mut last) = (VecDeque::from([0]), 0, 0);
    while let Some(line) = next_line(input, &mut offset)? {
        let kept = match (start, Head::around(&line)) {
            (FeedStart::Last(count), _) => count,
            (FeedStart::After(seq), Ok((before, _))) if before.seq > seq => {
                let cause = format!("it lacks the records from {} to {}", seq + 1, before.seq);
                return Err(io::Error::other(cause));
            }
            (FeedStart::After(seq), Ok((_, after))) if after.seq <= seq => {
                last = after.seq;
                0
            }
            (FeedStart::After(seq), Err(_)) if last < seq => {
                last += 1;
                0
            }
            _ => return Ok(starts.pop_back().unwrap_or_default()),
        };
        starts.push_back(offset);
        if starts.len() as u64 > kept.saturating_add(1) {
            starts.pop_front();
        }
    }
    match start {
        FeedStart::After(seq) if seq > last => {
            Err(io::Error::other(format!("it ends at record {last}, before record {seq}")))
        }
        _ => Ok(starts.pop_front().unwrap_or_default()),
    }
}

/// The next line that is not blank, past which it moves `offset`. A last line that is still being
/// written, or that a crash cut short, is left for later: the next guard removes it.
fn next_line(input: &mut BufReader<File>, offset: &mut u64) -> io::Result<Option<String>> {
    let (mut end, mut torn) = (*offset, None);
    while let Some(bytes) = lines::read(input, trail::MAX_LINE_MEBIBYTES)? {
        let (line, start) = (trail::text(&bytes), end);
        end = input.stream_position()?;
        let has_line_feed = end - start > bytes.len() as u64;
        if line.is_empty() {
            continue;
        }
        // With more after it, it is damage.
        if let Some((torn, end)) = torn {
            *offset = input.seek(SeekFrom::Start(end))?;
            return Ok(Some(torn));
        }
        if !trail::is_cut_short(&line) {
            *offset = end;
            return Ok(Some(line.into()));
        }
        if !has_line_feed {
            break;
        }
        torn = Some((line.into(), end));
    }
    Ok(None)
}
