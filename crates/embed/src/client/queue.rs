//! The records that the host does not have yet.

use std::collections::VecDeque;

use tollbar_core::Record;

const MAX_BYTES: usize = 16 << 20;
const BATCH_RECORDS: usize = 1000;
const BATCH_BYTES: usize = 2 << 20;

#[derive(Debug, Default)]
pub(super) struct Queue {
    /// Each record's agent and JSON.
    records: VecDeque<(String, String)>,
    bytes: usize,
    max_records: usize,
    /// How many of the first the last batch held.
    batched: usize,
    pub(super) sent: u64,
}

impl Queue {
    pub(super) fn new(max_records: usize) -> Self {
        Self { max_records, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    pub(super) fn is_full(&self) -> bool {
        self.records.len() >= self.max_records || self.bytes >= MAX_BYTES
    }

    pub(super) fn push(&mut self, record: &Record) {
        let json = serde_json::to_string(record).unwrap_or_default();
        self.bytes += json.len();
        self.records.push_back((record.agent_id.clone(), json));
    }

    /// The first few, one a line. They stay until [`Queue::drop_batch`].
    pub(super) fn batch(&mut self) -> String {
        let mut lines = String::new();
        self.batched = 0;
        for (_, json) in self.records.iter().take(BATCH_RECORDS) {
            if lines.len() >= BATCH_BYTES {
                break;
            }
            lines.extend([json, "\n"]);
            self.batched += 1;
        }
        lines
    }

    pub(super) fn drop_batch(&mut self) {
        for _ in 0..std::mem::take(&mut self.batched) {
            self.sent += 1;
            self.bytes -= self.records.pop_front().map_or(0, |(_, json)| json.len());
        }
    }

    /// The host would refuse a whole batch for one record of another agent.
    pub(super) fn keep_only(&mut self, may_send: impl Fn(&str) -> bool) {
        let before = self.records.len();
        self.records.retain(|(agent, _)| may_send(agent));
        self.bytes = self.records.iter().map(|(_, json)| json.len()).sum();
        if self.records.len() != before {
            self.batched = 0;
        }
    }
}
