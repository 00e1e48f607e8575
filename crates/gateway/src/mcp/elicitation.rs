//! A question for the client's user, and its answer.

use serde_json::{Value, json};
use tollbar_core::{
    EXACT_KEYS, Outcome, Request, Resolution, Settings, masked_request, printable,
    with_exact_digits,
};

pub fn is_offered(capabilities: Option<&Value>) -> bool {
    let offer = capabilities.and_then(|it| it.get("elicitation")).filter(|it| it.is_object());
    offer.is_some_and(|offer| offer.get("form").is_some() || offer.get("url").is_none())
}

pub fn params(call: &Request<'_>, asked: &Outcome) -> Value {
    let excerpt = call.is_large().then(|| masked_request(call, &Settings::default()));
    let args = excerpt.as_ref().map_or(call.args.as_ref(), |it| it.get("args"));
    let note = call.meta.get(EXACT_KEYS[0]).map_or("", String::as_str);
    let args = args.map(|args| with_exact_digits(args, note).to_string()).unwrap_or_default();
    let parts: [&str; 5] = [&call.tool, &args, &call.action, &call.path, &call.url];
    let shown = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    json!({
        "message": format!("{}\n\n{}", printable(&asked.reason), printable(&shown)),
        "requestedSchema": {
            "type": "object",
            "properties": { "approved": { "type": "boolean", "title": "Allow this once", "default": false } },
            "required": ["approved"],
        },
    })
}

/// Only a plain yes approves.
pub fn answer(reply: Option<&Value>) -> Resolution {
    let at = |pointer| reply.and_then(|reply| reply.pointer(pointer));
    Resolution {
        approved: at("/action") == Some(&json!("accept"))
            && at("/content/approved") == Some(&json!(true)),
        by: "the MCP client's user".into(),
        ..Resolution::default()
    }
}
