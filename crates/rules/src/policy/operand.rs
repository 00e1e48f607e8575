//! What a test compares with: a value that is written out, or `{ $context: PATH }`.

use serde_json::{Value as Json, json};
use tollbar_text::read::{At, Read, Reader};
use tollbar_text::yaml::{Node, Value};
use tollbar_text::{choices, nearest};

use crate::matching::argument::REFERENCE;
use crate::sensitive::Content;

#[derive(Debug)]
pub(crate) enum Operand<T> {
    Written(T),
    Context(At<Json>),
}

impl<T> Operand<T> {
    pub(crate) fn written(&self) -> Option<&T> {
        if let Self::Written(value) = self { Some(value) } else { None }
    }
}

impl<T: Read> Read for Operand<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let refers = |(name, _): &(Node<'_>, _)| name.text().is_some_and(is_like_reference);
        match &node.value {
            Value::Map(entries) if entries.iter().any(refers) => {
                At::read(node, key, reader).map(Self::Context)
            }
            _ => T::read(node, key, reader).map(Self::Written),
        }
    }

    fn schema() -> Json {
        let reference = json!({
            "description": "A value of the request's context, by its dotted path.",
            "type": "object",
            "properties": { REFERENCE: { "type": "string" } },
            "required": [REFERENCE],
            "additionalProperties": false,
        });
        json!({ "anyOf": [T::schema(), reference] })
    }
}

/// Whether `key` is `$context`, or was probably meant to be.
pub(crate) fn is_like_reference(key: &str) -> bool {
    let name = key.trim_start_matches('$').split(['.', ':', ' ']).next().unwrap_or_default();
    name == "context"
        || key.starts_with('$') && (name == "ctx" || nearest(name, &["context"]).is_some())
}

choices!(Content { "secret": Secret, "card": Card, "iban": Iban, "email": Email });
