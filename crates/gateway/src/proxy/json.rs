//! JSON objects whose values keep their text, so that no number is rounded on its way through.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeOwned, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::{RawValue, to_raw_value};

/// The error names the cause, and quotes nothing of the input.
pub(super) type Parsed<T> = Result<T, String>;

/// A null field is an absent one. A field of the wrong type is an error.
#[derive(Debug, Clone, Default, Serialize)]
#[serde(transparent)]
pub(super) struct Object(BTreeMap<String, Box<RawValue>>);

impl Object {
    pub fn parse(json: &[u8]) -> Parsed<Self> {
        serde_json::from_slice(json).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            format!("it is not a JSON object with distinct keys (line {line}, column {column})")
        })
    }

    pub fn of_type(name: &str) -> Self {
        Self::default().with("type", name)
    }

    pub fn raw(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.get()).filter(|value| *value != "null")
    }

    pub fn has(&self, key: &str) -> bool {
        self.raw(key).is_some()
    }

    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Parsed<Option<T>> {
        let value = self.raw(key).map(serde_json::from_str).transpose();
        value.map_err(|_| format!("its `{key}` cannot be read"))
    }

    pub fn text(&self, key: &str) -> Parsed<String> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    pub fn object(&self, key: &str) -> Parsed<Self> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    pub fn list(&self, key: &str) -> Parsed<Vec<Self>> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    pub fn is_true(&self, key: &str) -> Parsed<bool> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    /// The text of each value that is not null.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter_map(|key| self.raw(key))
    }

    pub fn set(&mut self, key: &str, value: impl Serialize) {
        self.0.insert(key.into(), to_raw_value(&value).unwrap_or_default());
    }

    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.set(key, value);
        self
    }

    pub fn remove(&mut self, key: &str) {
        self.0.remove(key);
    }

    pub fn without(mut self, keys: &[&str]) -> Self {
        keys.iter().for_each(|key| self.remove(key));
        self
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            // Parsers disagree on which of the two counts.
            if self.0.insert(key, value).is_some() {
                return Err(A::Error::custom("a key is there twice"));
            }
        }
        Ok(self)
    }
}
