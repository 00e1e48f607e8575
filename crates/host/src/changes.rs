//! Records of who changed a key, tool, tenant or policy. Each shares its commit with the change.

use std::sync::Arc;

use serde_json::{Value, json};
use tollbar_core::RecordKind;

use crate::host::Host;
use crate::tenant::Tenant;
use crate::transaction::Transaction;

/// Who makes a change. The caller vouches for it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Author {
    /// The record's `by`.
    pub name: String,
    /// How the change came, such as `cli` or the id of a key.
    pub via: String,
}

impl Author {
    /// With these fields.
    pub fn new(name: impl Into<String>, via: impl Into<String>) -> Self {
        Self { name: name.into(), via: via.into() }
    }
}

impl Default for Author {
    fn default() -> Self {
        Self::new("unknown", "library")
    }
}

impl Host {
    /// The same store. What is changed through it, or through its tenants, is recorded as `author`'s.
    #[must_use]
    pub fn by(&self, author: Author) -> Self {
        Self(self.0.clone(), Arc::new(author))
    }
}

impl Tenant {
    /// The same tenant. What is changed through it is recorded as `author`'s.
    #[must_use]
    pub fn by(&self, author: Author) -> Self {
        Self { author: Arc::new(author), ..self.clone() }
    }
}

impl Transaction<'_> {
    /// Appends the record of an `event` such as `key:created`. Reviewers read `words` and the
    /// object `details`, so neither may hold a secret.
    pub(crate) fn record_change(
        &mut self,
        author: &Author,
        event: &str,
        words: String,
        mut details: Value,
    ) {
        if let Some(fields) = details.as_object_mut() {
            fields.insert("via".into(), json!(author.via));
        }
        let mut record = self.update().record(RecordKind::Change);
        (record.matched_rule, record.by) = (event.into(), author.name.clone());
        (record.reason, record.change) = (words, details);
        self.append(&record);
    }
}
