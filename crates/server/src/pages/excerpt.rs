//! As much of a record as a page has room for.

use serde_json::{Map, Value};

/// A value counts as at least this many bytes, for what a page puts around it.
const LEAST_BYTES: usize = 32;

/// The start of `text`, which says how much is left out.
pub(super) fn start_of(text: &str, bytes: usize) -> String {
    match text.split_at(text.floor_char_boundary(bytes)) {
        (_, "") => text.into(),
        (start, rest) => {
            format!("{start}… ({} more bytes)", super::paging::figure(rest.len() as u64))
        }
    }
}

/// The bytes that are left for one record.
pub(super) struct Excerpt {
    left: usize,
    /// Whether anything has been left out.
    pub(super) is_cut: bool,
}

impl Excerpt {
    pub(super) fn new(bytes: usize) -> Self {
        Self { left: bytes, is_cut: false }
    }

    /// One text takes at most half of what is left, so that it does not hide those after it.
    pub(super) fn text(&mut self, text: &str) -> String {
        let room = (self.left / 2).max(2 * LEAST_BYTES);
        self.is_cut |= text.len() > room;
        self.left = self.left.saturating_sub(text.len().clamp(LEAST_BYTES, room));
        start_of(text, room)
    }

    pub(super) fn value(&mut self, value: &Value) -> Value {
        if let Value::String(text) = value {
            return self.text(text).into();
        }
        self.left = self.left.saturating_sub(LEAST_BYTES);
        match value {
            Value::Array(items) => {
                let mut kept: Vec<_> =
                    items.iter().map_while(|it| (self.left > 0).then(|| self.value(it))).collect();
                kept.extend(self.left_out(items.len() - kept.len()));
                kept.into()
            }
            Value::Object(fields) => {
                // Those that take little room come first, so that a large one does not crowd them out.
                let (large, small): (Vec<_>, Vec<_>) =
                    fields.iter().partition(|(_, it)| it.is_array() || it.is_object());
                let field = |(name, value): (&String, _)| {
                    (self.left > 0).then(|| (self.text(name), self.value(value)))
                };
                let mut kept: Map<_, _> = small.into_iter().chain(large).map_while(field).collect();
                kept.extend(self.left_out(fields.len() - kept.len()).map(|it| ("…".into(), it)));
                kept.into()
            }
            other => other.clone(),
        }
    }

    fn left_out(&mut self, count: usize) -> Option<Value> {
        self.is_cut |= count > 0;
        (count > 0).then(|| format!("… ({count} more)").into())
    }
}
