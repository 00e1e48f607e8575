//! JSON-RPC messages, read only as far as needed, so that the rest keeps its bytes.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::unambiguous::is_unambiguous;

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const INVALID_PARAMS: i32 = -32602;
pub const INTERNAL_ERROR: i32 = -32603;
pub const SERVER_GONE: i32 = -32000;
pub const HEADER_MISMATCH: i32 = -32020;
/// Outside the range that JSON-RPC and MCP keep for themselves.
pub const DENIED: i32 = 403;

const NO_MESSAGE: &str = "it is neither an object nor a batch of 1 to 1,000 objects";

/// An object whose values are not parsed.
pub type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub struct Message<'a> {
    pub id: Option<Value>,
    pub method: Option<String>,
    pub params: Fields<'a>,
    pub result: Fields<'a>,
    pub is_answer: bool,
    /// It has a `result` that is no readable object, or that stands beside a `method`.
    pub has_odd_result: bool,
}

impl<'a> Message<'a> {
    /// Nothing unless it is a JSON object.
    pub fn read(line: &'a [u8]) -> Option<Self> {
        serde_json::from_slice(line).ok().map(|whole| Self::of(&whole))
    }

    /// The same for a client's message, in which no server may find another call than we do. The
    /// error is the answer to it.
    pub fn read_strictly(line: &'a [u8]) -> Result<Self, Vec<u8>> {
        let whole: Fields = serde_json::from_slice(line).map_err(|cause| {
            match serde_json::from_slice::<&RawValue>(line) {
                Ok(_) if cause.is_data() => unreadable(None, INVALID_REQUEST, NO_MESSAGE),
                Ok(_) => unreadable(None, PARSE_ERROR, cause),
                Err(cause) => unreadable(None, PARSE_ERROR, cause),
            }
        })?;
        let message = Self::of(&whole);
        let id = message.id.as_ref().filter(|id| id.is_string() || id.is_number());
        // An answer's id is the server's, and means nothing to the client.
        let id = id.filter(|_| !message.is_answer);
        let params = whole.get("params").map(|it| it.get().as_bytes()).unwrap_or_default();
        let doubt = ambiguous(line, &["id", "method", "params"])
            .or_else(|| ambiguous(params, &["name", "arguments", "uri"]));
        if let Some(name) = doubt {
            let problem = format!("`{name}` is there twice, or in another case");
            return Err(unreadable(id, PARSE_ERROR, problem));
        }
        if message.params.get("arguments").is_some_and(|args| has_ambiguous_key(args)) {
            return Err(unreadable(
                id,
                PARSE_ERROR,
                "a key of its arguments is there twice, or is reserved",
            ));
        }
        let problem = match message.method {
            None if !message.is_answer => "it has no `method` that is a string",
            Some(_) if whole.contains_key("id") && id.is_none() => {
                "its `id` is no string or number"
            }
            _ => return Ok(message),
        };
        Err(unreadable(id, INVALID_REQUEST, problem))
    }

    fn of(whole: &Fields<'a>) -> Self {
        let object = |name| whole.get(name).and_then(|it| fields(it));
        let result = object("result");
        Self {
            has_odd_result: whole.contains_key("result")
                && (result.is_none() || whole.contains_key("method")),
            id: field::<Option<Value>>(whole, "id").flatten(),
            method: field(whole, "method"),
            params: object("params").unwrap_or_default(),
            result: result.unwrap_or_default(),
            is_answer: !whole.contains_key("method")
                && (whole.contains_key("result") || whole.contains_key("error")),
        }
    }

    /// Nothing for a notification or an answer.
    pub fn request_id(&self) -> Option<&Value> {
        self.id.as_ref().filter(|_| self.method.is_some())
    }

    pub fn param<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        field(&self.params, name)
    }

    pub fn meta(&self, name: &str) -> Option<Value> {
        field(&fields(self.params.get("_meta")?)?, name)
    }

    /// From 2026-07-28 on, each request names its protocol, and there is no `initialize`.
    pub fn protocol(&self) -> Option<Value> {
        self.meta("io.modelcontextprotocol/protocolVersion")
    }
}

pub fn fields(object: &RawValue) -> Option<Fields<'_>> {
    serde_json::from_str(object.get()).ok()
}

pub fn field<T: DeserializeOwned>(fields: &Fields<'_>, name: &str) -> Option<T> {
    serde_json::from_str(fields.get(name)?.get()).ok()
}

/// Parsers differ on which of two equal keys counts, and Go's ignores their case.
fn ambiguous(object: &[u8], names: &[&'static str]) -> Option<&'static str> {
    struct Keys;
    impl<'de> Visitor<'de> for Keys {
        type Value = Vec<String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Vec<String>, A::Error> {
            std::iter::from_fn(|| map.next_entry::<String, IgnoredAny>().transpose())
                .map(|entry| Ok(entry?.0))
                .collect()
        }
    }
    let keys = serde_json::Deserializer::from_slice(object).deserialize_map(Keys).ok()?;
    names.iter().copied().find(|name| {
        let upper = name.to_uppercase();
        let mut alike = keys.iter().filter(|key| key.to_uppercase() == upper);
        alike.next().is_some_and(|key| key != name) || alike.next().is_some()
    })
}

/// What no `Value` can hold is left to be denied, with a record.
fn has_ambiguous_key(json: &RawValue) -> bool {
    !is_unambiguous(json.get()) && serde_json::from_str::<Value>(json.get()).is_ok()
}

/// `line` with the field `name` of its object `part` set, or else removed.
pub fn with_field(
    line: &[u8],
    part: &str,
    name: &str,
    value: Option<&impl Serialize>,
) -> Option<Vec<u8>> {
    let value = value.map(to_raw_value).transpose().ok()?;
    let mut whole: Fields = serde_json::from_slice(line).ok()?;
    let mut object = fields(whole.get(part)?)?;
    match &value {
        Some(value) => object.insert(name.into(), value),
        None => object.remove(name),
    };
    let object = to_raw_value(&object).ok()?;
    whole.insert(part.into(), &object);
    serde_json::to_vec(&whole).ok()
}

/// The messages of a batch.
pub fn batch(line: &[u8]) -> Option<Vec<&[u8]>> {
    let items: Vec<&RawValue> = serde_json::from_slice(line).ok()?;
    Some(items.into_iter().map(|item| item.get().as_bytes()).collect())
}

/// The same, or the one message that `line` is.
pub fn each(line: &[u8]) -> Vec<&[u8]> {
    batch(line).unwrap_or_else(|| vec![line])
}

pub fn as_batch(messages: &[Vec<u8>]) -> Vec<u8> {
    [&b"["[..], &messages.join(&b','), b"]"].concat()
}

/// With its line feed. Many readers also end a line at a lone return, and would find other messages.
pub fn as_line(mut message: Vec<u8>) -> Vec<u8> {
    let end = message.len() - usize::from(message.ends_with(b"\r"));
    message.iter_mut().take(end).filter(|it| matches!(it, b'\n' | b'\r')).for_each(|it| *it = b' ');
    message.push(b'\n');
    message
}

pub fn notification(method: &str, params: &Value) -> Vec<u8> {
    json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string().into()
}

pub fn result(id: &Value, result: &Value) -> Vec<u8> {
    json!({ "jsonrpc": "2.0", "id": id, "result": result }).to_string().into()
}

/// MCP leaves out an id that is not known, where JSON-RPC has `null`.
pub fn error(id: Option<&Value>, code: i32, message: &str) -> Vec<u8> {
    let error = json!({ "code": code, "message": message });
    match id {
        Some(id) => json!({ "jsonrpc": "2.0", "id": id, "error": error }),
        None => json!({ "jsonrpc": "2.0", "error": error }),
    }
    .to_string()
    .into()
}

pub fn unreadable(id: Option<&Value>, code: i32, problem: impl fmt::Display) -> Vec<u8> {
    error(id, code, &format!("Tollbar cannot read this message: {problem}"))
}
