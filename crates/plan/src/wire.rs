//! Reads a request by the wire's field names. The derived reader would add 20 kB to the wasm.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};

use crate::request::{Request, read_meta};

const FIELDS: &[&str] = &[
    "scope",
    "action",
    "command",
    "path",
    "domain",
    "url",
    "cwd",
    "tool",
    "args",
    "context",
    "agent_id",
    "session_id",
    "parent_session_id",
    "est_cost",
    "meta",
    "approval_id",
    "call_id",
];

impl<'de, 'a> Deserialize<'de> for Request<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Request", FIELDS, RequestVisitor)
    }
}

struct RequestVisitor;

impl<'de> Visitor<'de> for RequestVisitor {
    type Value = Request<'static>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct Request")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let (mut request, mut seen) = (Request::default(), 0_u32);
        while let Some(Field(place, name)) = map.next_key()? {
            if seen & (1 << place) != 0 {
                return Err(Error::duplicate_field(name));
            }
            seen |= 1 << place;
            match (text_field(&mut request, name), name) {
                (Some(text), _) => {
                    *text = map.next_value::<Option<String>>()?.unwrap_or_default().into();
                }
                (None, "args") => request.args = map.next_value()?,
                (None, "context") => request.context = map.next_value()?,
                (None, "meta") => {
                    request.meta = read_meta(map.next_value()?).map_err(M::Error::custom)?
                }
                (None, _) => request.est_cost = map.next_value::<Dollars>()?.0,
            }
        }
        Ok(request)
    }
}

fn text_field<'r, 'a>(request: &'r mut Request<'a>, name: &str) -> Option<&'r mut Cow<'a, str>> {
    Some(match name {
        "scope" => &mut request.scope,
        "action" => &mut request.action,
        "command" => &mut request.command,
        "path" => &mut request.path,
        "domain" => &mut request.domain,
        "url" => &mut request.url,
        "cwd" => &mut request.cwd,
        "tool" => &mut request.tool,
        "agent_id" => &mut request.agent_id,
        "session_id" => &mut request.session_id,
        "parent_session_id" => &mut request.parent_session_id,
        "approval_id" => &mut request.approval_id,
        "call_id" => &mut request.call_id,
        _ => return None,
    })
}

/// One of [`FIELDS`], with its place there.
struct Field(usize, &'static str);

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(FieldVisitor)
    }
}

struct FieldVisitor;

impl Visitor<'_> for FieldVisitor {
    type Value = Field;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_str<E: Error>(self, given: &str) -> Result<Field, E> {
        let found = FIELDS.iter().enumerate().find(|(_, name)| **name == given);
        found.map(|(place, name)| Field(place, name)).ok_or_else(|| E::unknown_field(given, FIELDS))
    }
}

struct Dollars(f64);

impl<'de> Deserialize<'de> for Dollars {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let dollars = Option::<f64>::deserialize(deserializer).map_err(|_| {
            D::Error::custom("`est_cost` must be a bare number of dollars, such as 0.25")
        })?;
        Ok(Self(dollars.unwrap_or_default()))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Map, Value, json};

    use super::*;

    #[test]
    fn each_field_is_read_as_it_is_written() {
        let value = |name: &str| match name {
            "args" | "context" | "meta" => json!({ "of": name }),
            "est_cost" => json!(0.5),
            _ => json!(name),
        };
        let all: Map<_, _> = FIELDS.iter().map(|name| ((*name).into(), value(name))).collect();
        let json = Value::from(all);
        assert_eq!(json!(Request::from_json(json.to_string().as_bytes()).unwrap()), json);
    }

    #[test]
    fn a_field_may_be_null_but_not_repeated() {
        for name in FIELDS {
            let read = |more| Request::from_json(format!("{{\"{name}\":null{more}}}").as_bytes());
            assert_eq!(read(String::new()), Ok(Request::default()));
            assert!(read(format!(",\"{name}\":null")).unwrap_err().contains("duplicate field"));
        }
        assert!(Request::from_json(br#"{"task_files":{}}"#).unwrap_err().contains("unknown field"));
    }
}
