//! Checks a chain line by line, in constant memory.

use std::fmt;

use serde::Serialize;

use super::{Head, Record};

/// The first thing that is wrong with a chain.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// The number of the record that is bad or missing.
    pub seq: u64,
    /// What is wrong with it.
    pub cause: String,
}

impl Fault {
    /// The record `seq` is bad or missing.
    pub fn new(seq: u64, cause: impl Into<String>) -> Self {
        Self { seq, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "record {}: {}", self.seq, self.cause)
    }
}

impl std::error::Error for Fault {}

/// Takes the lines of one chain in order.
#[derive(Debug, Default)]
pub struct Verifier {
    /// Before the first line, and after the last.
    span: Option<(Head, Head)>,
    /// The chain starts at its beginning, or a pruning says where it starts.
    start_is_vouched: bool,
    checkpoint: Option<Head>,
}

impl Verifier {
    /// The chain must also pass through `checkpoint`, which shows a cut or rewritten tail.
    pub fn new(checkpoint: Option<Head>) -> Self {
        Self { checkpoint, ..Self::default() }
    }

    /// The head after the lines so far.
    pub fn head(&self) -> Head {
        self.span.as_ref().map(|(_, end)| end.clone()).unwrap_or_default()
    }

    /// Checks the next line, and gives its record.
    pub fn take(&mut self, line: &str) -> Result<Record, Fault> {
        let next = self.span.as_ref().map_or(1, |(_, end)| end.seq.saturating_add(1));
        let (before, after) = Head::around(line).map_err(|cause| Fault::new(next, cause))?;
        let (start, end) = self.span.get_or_insert_with(|| (before.clone(), before.clone()));
        if before.seq != end.seq {
            let cause =
                format!("it is missing or out of order: record {} stands in its place", after.seq);
            return Err(Fault::new(next, cause));
        }
        if before != *end {
            return Err(Fault::new(
                end.seq,
                "it was replaced: the next record follows another one",
            ));
        }
        let contradicts = |head: &Head| {
            self.checkpoint.as_ref().is_some_and(|it| it.seq == head.seq && it != head)
        };
        if let Some(head) = [&before, &after].into_iter().find(|head| contradicts(head)) {
            return Err(Fault::new(head.seq, "it or an earlier one differs from the checkpoint"));
        }
        let record = Record::from_line(line.trim_start_matches('\u{feff}'));
        let record = record.map_err(|cause| Fault::new(after.seq, cause))?;
        self.start_is_vouched |= *start == Head::default() || record.pruned.as_ref() == Some(start);
        *end = after;
        Ok(record)
    }

    /// Ends the chain, and gives the number of its records.
    pub fn finish(&self) -> Result<u64, Fault> {
        let (start, end) = self.span.clone().unwrap_or_default();
        match &self.checkpoint {
            _ if self.span.is_some() && !self.start_is_vouched => {
                Err(Fault::new(start.seq, "it is missing, and no pruning accounts for that"))
            }
            Some(checkpoint) if checkpoint.seq > end.seq => {
                let cause =
                    format!("the trail was cut: the checkpoint reaches record {}", checkpoint.seq);
                Err(Fault::new(end.seq + 1, cause))
            }
            // Whoever can rewrite a trail can also claim to have pruned it.
            Some(checkpoint) if checkpoint.seq < start.seq && checkpoint.seq > 0 => {
                Err(Fault::new(
                    checkpoint.seq,
                    "it was pruned, so the checkpoint proves nothing; use a later one",
                ))
            }
            _ => Ok(end.seq - start.seq),
        }
    }
}
