//! Turns the YAML tree into typed values, reporting every fault instead of stopping at the first.

use std::ops::Deref;

use super::diagnostic::{Code, Position, Report};
use super::yaml::{Node, Value};
use crate::duration::{self, Millis};
use crate::money::Money;
use crate::text::{excerpt, nearest};

pub(crate) struct Reader {
    pub(crate) report: Report,
}

/// A value with the place where it was written.
#[derive(Debug, Clone, Default)]
pub(crate) struct At<T> {
    pub(crate) value: T,
    pub(crate) at: Position,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Duration(pub(crate) Millis);

/// A mapping whose keys the author chooses, in file order.
#[derive(Debug, Default)]
pub(crate) struct Named<T>(pub(crate) Vec<(At<String>, T)>);

pub(crate) trait Read: Sized {
    /// `None` after a fault has been reported. `key` names the value in messages.
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self>;
}

impl Reader {
    pub(crate) fn wrong_type<T>(&mut self, node: &Node<'_>, key: &str, wanted: &str) -> Option<T> {
        let found = match &node.value {
            Value::Null => "nothing".into(),
            Value::List(_) => "a list".into(),
            Value::Map(_) => "a mapping".into(),
            _ => format!("`{}`", excerpt(node.text().unwrap_or_default())),
        };
        let message = format!("`{}` needs {wanted}, but has {found}", excerpt(key));
        self.report.error(node.at, Code::WrongType, message);
        None
    }

    pub(crate) fn scalar<'n>(
        &mut self,
        node: &'n Node<'_>,
        key: &str,
        wanted: &str,
    ) -> Option<&'n str> {
        node.text().or_else(|| self.wrong_type(node, key, wanted))
    }

    /// Calls `field` for each entry of a mapping that has one of `keys` and is not null.
    pub(crate) fn fields(
        &mut self,
        node: &Node<'_>,
        key: &str,
        keys: &[&str],
        field: &mut dyn FnMut(&str, &Node<'_>, &mut Self),
    ) -> Option<()> {
        let Value::Map(entries) = &node.value else {
            let keys = keys.iter().take(3).copied().collect::<Vec<_>>().join("`, `");
            return self.wrong_type(node, key, &format!("a mapping with keys such as `{keys}`"));
        };
        for (name, value) in entries.iter() {
            let text = name.text().unwrap_or_default();
            if !keys.contains(&text) {
                self.unknown_key(name.at, text, keys);
            } else if !matches!(value.value, Value::Null) {
                field(text, value, self);
            }
        }
        Some(())
    }

    fn unknown_key(&mut self, at: Position, key: &str, keys: &[&str]) {
        let hint = match nearest(key, keys) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("the keys here are `{}`", keys.join("`, `")),
        };
        self.report.warn(at, Code::UnknownKey, format!("unknown key `{}`; {hint}", excerpt(key)));
    }
}

/// A field's name without the `r#` of a Rust keyword.
pub(crate) const fn key_of(field: &str) -> &str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

/// Declares a mapping of the policy file. An absent or null key leaves its field's default.
macro_rules! section {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Debug, Default)]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub(crate) $field: $type,)*
        }

        impl Read for $name {
            fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
                let mut section = Self::default();
                const KEYS: &[&str] = &[$(key_of(stringify!($field))),*];
                reader.fields(node, key, KEYS, &mut |key, value, reader| {
                    $(if key == const { key_of(stringify!($field)) } {
                        section.$field = Read::read(value, key, reader).unwrap_or_default();
                    })*
                })?;
                Some(section)
            }
        }
    };
}
pub(crate) use section;

impl<T: Read> Read for At<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        Some(Self { value: T::read(node, key, reader)?, at: node.at })
    }
}

impl<T: Read> Read for Option<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        T::read(node, key, reader).map(Some)
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let Value::List(items) = &node.value else { return reader.wrong_type(node, key, "a list") };
        let key = [key, "[]"].concat();
        Some(items.iter().filter_map(|item| T::read(item, &key, reader)).collect())
    }
}

impl<T: Read + Default> Read for Named<T> {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let Value::Map(entries) = &node.value else {
            return reader.wrong_type(node, key, "a mapping");
        };
        let read = |(name, value): &(Node<'_>, Node<'_>)| {
            let name = At::<String>::read(name, key, reader)?;
            let value = match value.value {
                Value::Null => T::default(),
                _ => T::read(value, &name, reader)?,
            };
            Some((name, value))
        };
        Some(Self(entries.iter().filter_map(read).collect()))
    }
}

impl Read for String {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        reader.scalar(node, key, "text").map(Self::from)
    }
}

impl Read for u64 {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let digits = node.text().filter(|text| text.bytes().all(|b| b.is_ascii_digit()));
        let number = node.number().or_else(|| digits?.parse().ok());
        match number.filter(|number| number.fract() == 0.0) {
            Some(number) if number >= 0.0 => Some(number as Self),
            Some(_) => {
                let message = format!("`{key}` cannot be negative");
                reader.report.error(node.at, Code::InvalidValue, message);
                None
            }
            None => reader.wrong_type(node, key, "a whole number"),
        }
    }
}

impl Read for Money {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let text = reader.scalar(node, key, "an amount of dollars")?;
        let amount = Self::parse(text).or_else(|problem| match node.number() {
            Some(number) => Self::parse(&number.to_string()),
            None => Err(problem),
        });
        let report = |problem| {
            let message = format!("`{key}` cannot be `{}`: {problem}", excerpt(text));
            reader.report.error(node.at, Code::InvalidAmount, message);
        };
        amount.map_err(report).ok()
    }
}

impl Read for Duration {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let text = reader.scalar(node, key, "a duration")?;
        let millis = duration::parse(text);
        if millis.is_none() {
            let message = format!(
                "`{key}` cannot be `{}`: write a duration with its unit, as in 90s, 10m or 24h",
                excerpt(text)
            );
            reader.report.error(node.at, Code::InvalidDuration, message);
        }
        millis.map(Self)
    }
}
