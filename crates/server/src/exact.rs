//! A payload is sent on as it was judged, so reading it must not change a number.

use serde_json::{Number, Value};

use crate::failure::{Answer, Failure};

pub(crate) fn value(json: &str) -> Answer<Value> {
    let value = serde_json::from_str(json)
        .map_err(|error| Failure::bad(format!("the payload is invalid: {error}")))?;
    let unescaped = json.replace("\\\\", "").replace("\\\"", "");
    let outside_strings = unescaped.split('"').step_by(2);
    let mut words = outside_strings
        .flat_map(|text| text.split(|c: char| c.is_whitespace() || ",:[]{}".contains(c)));
    match words.find(|word| word.parse().is_ok_and(|number| !is_kept(word, &number))) {
        Some(word) => Err(Failure::bad(format!(
            "the number {word:.60} would lose digits; send it as a string"
        ))),
        None => Ok(value),
    }
}

fn is_kept(written: &str, number: &Number) -> bool {
    let digits = |text: &str| {
        let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    };
    let is_whole = !written.contains(['.', 'e', 'E']) && written != "-0";
    if is_whole { !number.is_f64() } else { digits(written) == digits(&number.to_string()) }
}
