//! Finds secrets and personal data in text, for a rule's `contains` and for masking.

pub mod cards;
mod emails;
mod ibans;
pub mod secrets;
mod words;

use serde_json::Value;

use secrets::{REDACTED, Secret};

/// What `contains` looks for.
#[derive(Debug, Clone, Copy)]
#[expect(missing_docs, reason = "they are the policy's words")]
pub enum Content {
    Secret,
    Card,
    Iban,
    Email,
}

impl Content {
    /// Looks through every key, text and number. `has_own_secret` tries the policy's patterns.
    pub fn is_in(self, value: &Value, has_own_secret: &dyn Fn(&str) -> bool) -> bool {
        let is_in = |value| self.is_in(value, has_own_secret);
        match value {
            Value::String(text) => self.is_in_text(text, has_own_secret),
            Value::Number(number) => {
                matches!(self, Self::Card) && self.is_in_text(&number.to_string(), has_own_secret)
            }
            Value::Array(items) => items.iter().any(is_in),
            Value::Object(fields) => fields.iter().any(|(key, field)| {
                // As in a container's `env`, or a list of headers.
                let label = || fields.get("name").or(fields.get("key"))?.as_str();
                let name = if key == "value" { label().unwrap_or(key) } else { key };
                matches!(self, Self::Secret) && is_named_secret(name, field)
                    || self.is_in_text(key, has_own_secret)
                    || is_in(field)
            }),
            _ => false,
        }
    }

    fn is_in_text(self, text: &str, has_own_secret: &dyn Fn(&str) -> bool) -> bool {
        match self {
            Self::Secret => {
                secrets::any(text, &|secret| secret.is_key || is_given_away(text, secret))
                    || has_own_secret(text)
            }
            Self::Card => !cards::find(text).is_empty(),
            Self::Iban => ibans::any(text.as_bytes()),
            Self::Email => emails::any(text),
        }
    }
}

// Masking a word too many costs little, but a rule stops the call. So these two are narrower.

fn is_named_secret(name: &str, value: &Value) -> bool {
    let is_filled = |text: &str| !text.is_empty() && text != REDACTED;
    value.as_str().map_or(value.is_number(), is_filled)
        && secrets::is_secret_name(name)
        && !is_harmless_name(name)
}

/// Whether what follows a secret's name is its value, and not a link or the rest of a sentence.
fn is_given_away(text: &str, Secret { range, .. }: &Secret) -> bool {
    let part = |range| text.get(range).unwrap_or_default();
    let (before, value) = (part(0..range.start), part(range.clone()));
    let word = value.trim_end_matches([',', '.', '!', '?']);
    let is_word = word.len() < 16 && word.bytes().skip(1).all(|it| it.is_ascii_lowercase());
    let goes_on = matches!(part(range.end..text.len()).as_bytes(), [b' ', b'A'..=b'z', ..]);
    let is_link = value.starts_with("https://") || value.starts_with("http://");
    !(before.ends_with(' ') && (is_link || is_word && goes_on)
        || is_harmless_name(before.trim_end_matches([' ', ':', '"', '\''])))
}

/// A letter has a signature, and a listing has a token for its next page.
fn is_harmless_name(name: &str) -> bool {
    ["signature", "pagetoken", "nexttoken", "continuationtoken"].iter().any(|ending| {
        let letters = name.bytes().rev().filter(|it| !b"_-".contains(it));
        letters.take(ending.len()).map(|it| it.to_ascii_lowercase()).eq(ending.bytes().rev())
    })
}
