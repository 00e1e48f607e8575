//! JSON-RPC messages, read only as far as needed, so that the rest keeps its bytes.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value, json};

/// An object whose values are not parsed.
pub type Fields = BTreeMap<String, Box<RawValue>>;

#[derive(Deserialize)]
pub struct Message {
    pub id: Option<Value>,
    pub method: Option<String>,
    pub params: Option<Box<RawValue>>,
    pub result: Option<Box<RawValue>>,
}

impl Message {
    pub fn read(line: &[u8]) -> serde_json::Result<Self> {
        // Serde would also fill a struct from a list, by position.
        serde_json::from_slice::<Fields>(line)?;
        serde_json::from_slice(line)
    }

    pub fn param<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        field(self.params.as_ref()?, name)
    }

    /// From 2026-07-28 on, each request names its protocol, and there is no `initialize`.
    pub fn meta(&self, name: &str) -> Option<Value> {
        let meta: Box<RawValue> = self.param("_meta")?;
        field(&meta, &format!("io.modelcontextprotocol/{name}"))
    }

    pub fn is_stateless(&self) -> bool {
        self.meta("protocolVersion").is_some()
    }
}

pub fn field<T: DeserializeOwned>(object: &RawValue, name: &str) -> Option<T> {
    serde_json::from_str(serde_json::from_str::<Fields>(object.get()).ok()?.get(name)?.get()).ok()
}

/// `line` with its object `part` changed.
pub fn changed(
    line: &[u8],
    part: &str,
    change: impl FnOnce(&mut Fields) -> Option<()>,
) -> Option<Vec<u8>> {
    let mut whole: Fields = serde_json::from_slice(line).ok()?;
    let mut fields: Fields = serde_json::from_str(whole.get(part)?.get()).ok()?;
    change(&mut fields)?;
    whole.insert(part.into(), serde_json::value::to_raw_value(&fields).ok()?);
    serde_json::to_vec(&whole).ok()
}

/// The messages of a batch.
pub fn batch(line: &[u8]) -> Option<Vec<&RawValue>> {
    serde_json::from_slice(line).ok()
}

pub fn result(id: &Value, result: &Value) -> Vec<u8> {
    json!({ "jsonrpc": "2.0", "id": id, "result": result }).to_string().into()
}

pub fn error(id: &Value, code: i32, message: &str) -> Vec<u8> {
    json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": message } })
        .to_string()
        .into()
}
