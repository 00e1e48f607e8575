//! Turns the YAML tree into typed values, reporting every fault instead of stopping at the first.

use std::ops::Deref;

use serde_json::{Value as Json, json};

use crate::diagnostic::{Code, Position, Report, Severity};
use crate::yaml::{Node, Value};
use crate::{excerpt, nearest, parse_decimal};

pub struct Reader {
    pub report: Report,
    /// Otherwise likely mistakes are only warnings, and a section's keys after `+` are ignored.
    pub is_strict: bool,
}

/// A value with the place where it was written.
#[derive(Debug, Clone, Default)]
pub struct At<T> {
    pub value: T,
    pub at: Position,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// One of a rule's tests. Left empty it would widen the rule, so `tollbar: 1` refuses that.
#[derive(Debug, Default)]
pub struct Filled<T>(pub T);

impl<T> Deref for Filled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A limit or the like. Left empty it is not in force, which earns a warning.
#[derive(Debug, Default)]
pub struct Expected<T>(pub T);

impl<T> Deref for Expected<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// A mapping whose keys the author chooses, in file order.
#[derive(Debug, Default)]
pub struct Named<T>(pub Vec<(At<String>, T)>);

pub trait Read: Sized {
    /// `None` after a fault has been reported. `key` names the value in messages.
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self>;

    /// What a key with no value means. `None` is as if the key were absent.
    fn null(_node: &Node<'_>, _key: &str, _reader: &mut Reader) -> Option<Self> {
        None
    }

    /// The JSON Schema of what `read` takes in a `tollbar: 1` file.
    fn schema() -> Json;
}

impl Reader {
    pub fn wrong_type<T>(&mut self, node: &Node<'_>, key: &str, wanted: &str) -> Option<T> {
        let found = match &node.value {
            Value::Null => "nothing".into(),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a mapping".into(),
            Value::Quoted(text) => format!("`{}` in quotes, which is text", excerpt(text)),
            _ => format!("`{}`", excerpt(node.text().unwrap_or_default())),
        };
        let message = format!("`{}` needs {wanted}, but has {found}", excerpt(key));
        self.report.error(node.at, Code::WrongType, message);
        None
    }

    fn ignore_empty(&mut self, node: &Node<'_>, key: &str) {
        let message =
            format!("`{}` is empty, so it is ignored; fill it in or remove it", excerpt(key));
        self.report.warn(node.at, Code::EmptyValue, message);
    }

    pub fn scalar<'n>(&mut self, node: &'n Node<'_>, key: &str, wanted: &str) -> Option<&'n str> {
        node.text().or_else(|| self.wrong_type(node, key, wanted))
    }

    /// Calls `field` for each entry of a mapping that has one of `keys`, or in `tollbar: 1` one
    /// of `own_keys`.
    pub fn fields(
        &mut self,
        node: &Node<'_>,
        key: &str,
        (keys, own_keys): (&[&str], &[&str]),
        field: &mut dyn FnMut(&str, &Node<'_>, &mut Self),
    ) -> Option<()> {
        let Value::Map(entries) = &node.value else {
            let keys = keys.iter().take(3).copied().collect::<Vec<_>>().join("`, `");
            return self.wrong_type(node, key, &format!("a mapping with keys such as `{keys}`"));
        };
        for (name, value) in entries.iter() {
            let text = name.text().unwrap_or_default();
            match self.is_strict {
                _ if keys.contains(&text) => field(text, value, self),
                true if own_keys.contains(&text) => field(text, value, self),
                true => self.unknown_key(name.at, text, &[keys, own_keys].concat()),
                false if own_keys.contains(&text) => {
                    let message = format!("`{text}` is ignored unless the file has `tollbar: 1`");
                    self.report.warn(name.at, Code::UnknownKey, message);
                }
                false => self.unknown_key(name.at, text, keys),
            }
        }
        Some(())
    }

    fn unknown_key(&mut self, at: Position, key: &str, keys: &[&str]) {
        // In `{max_per_session: $1,000}`, the comma ends the amount.
        if key.starts_with(|c: char| c.is_ascii_digit()) && parse_decimal(key).is_some() {
            let message =
                format!("a comma makes `{}` a key; write the number without it", excerpt(key));
            return self.report.error(at, Code::InvalidAmount, message);
        }
        let hint = match nearest(key, keys) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the keys here are `{}`", keys.join("`, `")),
        };
        let message = format!("unknown key `{}`; {hint}", excerpt(key));
        self.report.add(Severity::of_doubt(self.is_strict), at, Code::UnknownKey, message);
    }

    /// One of the words in `choices`.
    pub fn choice<T: Copy>(
        &mut self,
        node: &Node<'_>,
        key: &str,
        choices: &[(&str, T)],
    ) -> Option<T> {
        let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
        choices.get(self.place_among(node, key, &words)?).map(|(_, value)| *value)
    }

    fn place_among(&mut self, node: &Node<'_>, key: &str, words: &[&str]) -> Option<usize> {
        let wanted = format!("`{}`", words.join("` or `"));
        let text = self.scalar(node, key, &wanted)?;
        let chosen = words.iter().position(|word| *word == text);
        if chosen.is_none() {
            let message = match nearest(text, words).filter(|_| words.len() > 3) {
                Some(near) => {
                    format!("`{key}` cannot be `{}`; did you mean `{near}`?", excerpt(text))
                }
                None => format!("`{key}` is {wanted}, not `{}`", excerpt(text)),
            };
            self.report.error(node.at, Code::InvalidValue, message);
        }
        chosen
    }
}

/// Reads the value of a key.
pub fn field<T: Read + Default>(node: &Node<'_>, key: &str, reader: &mut Reader) -> T {
    match node.value {
        Value::Null => T::null(node, key, reader),
        _ => T::read(node, key, reader),
    }
    .unwrap_or_default()
}

/// The schema of a mapping, from its doc comment and each field's key, doc comment and schema.
pub fn section_schema(doc: &str, fields: Vec<(&str, &str, Json)>) -> Json {
    let describe = |(key, doc, mut schema): (&str, &str, Json)| {
        if let Some(schema) = schema.as_object_mut() {
            schema.insert("description".into(), doc.trim().into());
        }
        (key.into(), schema)
    };
    let properties: serde_json::Map<_, _> = fields.into_iter().map(describe).collect();
    json!({
        "description": doc.trim(),
        "type": ["object", "null"],
        "properties": properties,
        "patternProperties": { "^<<$": {} },
        "additionalProperties": false,
    })
}

/// A field's name without the `r#` of a Rust keyword.
pub const fn key_of(field: &str) -> &str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

/// Declares a mapping of the policy file. An absent or null key leaves its field's default. The
/// fields after `+` exist only in `tollbar: 1`.
#[macro_export]
macro_rules! section {
    (
        $(#[doc = $doc:literal])* $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $type:ty,)* }
        $(+ { $($(#[doc = $own_doc:literal])* $own:ident: $own_type:ty,)* })?
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Default)]
        pub(crate) struct $name {
            $($(#[doc = $field_doc])* pub(crate) $field: $type,)*
            $($($(#[doc = $own_doc])* pub(crate) $own: $own_type,)*)?
        }

        impl $crate::read::Read for $name {
            fn read(node: &$crate::yaml::Node<'_>, key: &str, reader: &mut $crate::read::Reader) -> Option<Self> {
                use $crate::read::{field, key_of};
                const KEYS: &[&str] = &[$(key_of(stringify!($field))),*];
                const OWN_KEYS: &[&str] = &[$($(stringify!($own)),*)?];
                let mut section = Self::default();
                reader.fields(node, key, (KEYS, OWN_KEYS), &mut |key, value, reader| {
                    $(if key == const { key_of(stringify!($field)) } {
                        section.$field = field(value, key, reader);
                    })*
                    $($(if key == stringify!($own) {
                        section.$own = field(value, key, reader);
                    })*)?
                })?;
                Some(section)
            }

            fn schema() -> $crate::serde_json::Value {
                use $crate::read::{Read, key_of, section_schema};
                section_schema(concat!($($doc),*), vec![
                    $((key_of(stringify!($field)), concat!($($field_doc),*), <$type>::schema()),)*
                    $($((stringify!($own), concat!($($own_doc),*), <$own_type>::schema()),)*)?
                ])
            }
        }
    };
}

impl<T: Read> Read for At<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        Some(Self { value: T::read(node, key, reader)?, at: node.at })
    }

    fn null(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        Some(Self { value: T::null(node, key, reader)?, at: node.at })
    }

    fn schema() -> Json {
        T::schema()
    }
}

impl<T: Read> Read for Option<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        T::read(node, key, reader).map(Some)
    }

    fn null(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        T::null(node, key, reader).map(Some)
    }

    fn schema() -> Json {
        T::schema()
    }
}

impl<T: Read> Read for Filled<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let is_empty = match &node.value {
            Value::List(items) => items.is_empty(),
            Value::Map(entries) => entries.is_empty(),
            _ => node.text() == Some(""),
        };
        if is_empty { Self::null(node, key, reader) } else { T::read(node, key, reader).map(Self) }
    }

    fn null(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        if reader.is_strict {
            let message = format!("`{}` is empty; fill it in or remove it", excerpt(key));
            reader.report.error(node.at, Code::InvalidValue, message);
        } else {
            reader.ignore_empty(node, key);
        }
        None
    }

    fn schema() -> Json {
        let empty = json!({ "not": { "enum": [null, "", [], {}] } });
        json!({ "allOf": [T::schema(), empty] })
    }
}

impl<T: Read> Read for Expected<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        if matches!(&node.value, Value::Map(entries) if entries.is_empty()) {
            reader.ignore_empty(node, key);
        }
        T::read(node, key, reader).map(Self)
    }

    fn null(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        reader.ignore_empty(node, key);
        None
    }

    fn schema() -> Json {
        T::schema()
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let Value::List(items) = &node.value else { return reader.wrong_type(node, key, "a list") };
        let key = [key, "[]"].concat();
        Some(items.iter().filter_map(|item| T::read(item, &key, reader)).collect())
    }

    fn schema() -> Json {
        json!({ "type": ["array", "null"], "items": T::schema() })
    }
}

impl<T: Read + Default> Read for Named<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let Value::Map(entries) = &node.value else {
            return reader.wrong_type(node, key, "a mapping");
        };
        let read = |(name, value): &(Node<'_>, Node<'_>)| {
            let name = At::<String>::read(name, key, reader)?;
            let value = field(value, &name, reader);
            Some((name, value))
        };
        Some(Self(entries.iter().filter_map(read).collect()))
    }

    fn schema() -> Json {
        json!({ "type": ["object", "null"], "additionalProperties": T::schema() })
    }
}

/// A list, or one value in its place.
#[derive(Debug)]
pub struct OneOrMore<T>(pub Vec<T>);

impl<T> Default for OneOrMore<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Deref for OneOrMore<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Read> Read for OneOrMore<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        match node.value {
            Value::List(_) => Vec::read(node, key, reader).map(Self),
            _ => Some(Self(vec![T::read(node, key, reader)?])),
        }
    }

    fn schema() -> Json {
        json!({ "anyOf": [T::schema(), { "type": "array", "items": T::schema() }] })
    }
}

/// Lets an enum be read from the words that stand for its variants.
#[macro_export]
macro_rules! choices {
    ($name:ident { $($word:literal: $variant:ident),* }) => {
        impl $crate::read::Read for $name {
            fn read(node: &$crate::yaml::Node<'_>, key: &str, reader: &mut $crate::read::Reader) -> Option<Self> {
                reader.choice(node, key, &[$(($word, Self::$variant)),*])
            }

            fn schema() -> $crate::serde_json::Value {
                $crate::serde_json::json!({ "enum": [$($word),*] })
            }
        }
    };
}
