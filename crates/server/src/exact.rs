//! A payload or a reviewer's arguments are sent on as they were judged, so reading them must not
//! change a number.

use serde_json::Value;
use tollbar_core::with_numbers_as_written;

use crate::failure::{Answer, Failure};

pub(crate) fn value(json: &str) -> Answer<Value> {
    let value = serde_json::from_str(json)
        .map_err(|error| Failure::bad(format!("the JSON is invalid: {error}")))?;
    match with_numbers_as_written(json.as_bytes()).as_ref().and_then(|it| first_rounded(&value, it))
    {
        Some(number) => Err(Failure::bad(format!(
            "the number {number:.60} would lose digits; send it as a string"
        ))),
        None => Ok(value),
    }
}

fn first_rounded<'w>(value: &Value, written: &'w Value) -> Option<&'w str> {
    match value {
        Value::Number(_) => written.as_str(),
        Value::Array(items) => {
            items.iter().zip(written.as_array()?).find_map(|(item, it)| first_rounded(item, it))
        }
        Value::Object(fields) => {
            fields.iter().find_map(|(key, field)| first_rounded(field, written.get(key)?))
        }
        _ => None,
    }
}
