//! The items of a response: which are calls for the client to run, and the events of one.

use serde_json::{Value, json};
use tollbar_core::sha256;

use crate::proxy::call::{Call, Input, Rule, Ruling, qualified};
use crate::proxy::json::{Object, Parsed};

/// The provider has run these by the time that they are reported.
const HOSTED: [&str; 6] = [
    "clock_call",
    "code_interpreter_call",
    "file_search_call",
    "image_generation_call",
    "mcp_call",
    "web_search_call",
];

/// A kind of call that is not known here is taken to be one.
pub(super) fn is_call(item: &Object) -> Parsed<bool> {
    let kind = item.text("type")?;
    Ok(match kind.as_str() {
        // A client would overlook a field that says that the provider runs one of these.
        "function_call" | "custom_tool_call" | "mcp_approval_request" => true,
        "shell_call" => !item.object("environment")?.text("type")?.starts_with("container"),
        kind => {
            kind.ends_with("_call")
                && !HOSTED.contains(&kind)
                && item.text("execution")? != "server"
        }
    })
}

/// What its result refers to.
pub(super) fn call_id(item: &Object) -> Parsed<String> {
    item.text(if item.has("call_id") { "call_id" } else { "id" })
}

/// The item as it may go on, or the message that takes its place.
pub(super) fn ruled(item: Object, is_whole: bool, rule: Rule<'_>) -> Parsed<Object> {
    if !is_call(&item)? {
        return Ok(item);
    }
    let (name, input) = read(&item)?;
    let (id, is_whole) = (call_id(&item)?, is_whole && item.text("status")? != "incomplete");
    let input = if is_whole { input } else { Input::Unfinished };
    Ok(match rule(Call { id: id.clone(), kind: item.text("type")?, name, input }) {
        Ruling::Run(None) => item,
        Ruling::Run(Some(changed)) => item.with("arguments", changed),
        Ruling::Stop(notice) => {
            let digest = sha256(&[item.text("id")?.as_bytes(), id.as_bytes()]);
            Object::of_type("message")
                .with("id", format!("msg_{digest:.48}"))
                .with("role", "assistant")
                .with("status", "completed")
                .with("content", [text_part(&notice)])
        }
    })
}

/// The tool's name and input, in the forms that the policy reads.
fn read(item: &Object) -> Parsed<(String, Input)> {
    let (kind, own_name) = (item.text("type")?, item.text("name")?);
    let name = qualified(&item.text("namespace")?, &own_name);
    let field = |key| item.raw(key).unwrap_or_default().to_owned();
    let (name, fields) = match kind.as_str() {
        "function_call" => return Ok((name, Input::Json(item.text("arguments")?))),
        "custom_tool_call" => return Ok((name, Input::Text(item.text("input")?))),
        "apply_patch_call" => {
            let patch = patch(&item.object("operation")?)?;
            return Ok(("apply_patch".into(), Input::Text(patch)));
        }
        "shell_call" => ("shell".into(), field("action")),
        "local_shell_call" => {
            ("local_shell".into(), local_command(&item.object("action")?)?.to_string())
        }
        "tool_search_call" => ("tool_search".into(), field("arguments")),
        "mcp_approval_request" => {
            (format!("{}:{own_name}", item.text("server_label")?), item.text("arguments")?)
        }
        other => {
            let fields = item.clone().without(&["type", "id", "call_id", "status"]);
            let fields = String::from_utf8(fields.bytes()).unwrap_or_default();
            (other.trim_end_matches("_call").into(), fields)
        }
    };
    Ok((name, Input::Fields(fields)))
}

fn patch(operation: &Object) -> Parsed<String> {
    let verb = match operation.text("type")?.as_str() {
        "create_file" => "Add",
        "update_file" => "Update",
        "delete_file" => "Delete",
        _ => return Err("a patch has an unknown operation".into()),
    };
    let (path, diff) = (operation.text("path")?, operation.text("diff")?);
    // A patch's header would not hold it as it is.
    if path.trim() != path || path.contains(char::is_control) {
        return Err("a patch's path has a line break, or a space at its end".into());
    }
    Ok(format!("*** Begin Patch\n*** {verb} File: {path}\n{diff}\n*** End Patch"))
}

/// Its variables and user are part of what it does, so the rules must see them.
fn local_command(action: &Object) -> Parsed<Value> {
    let variables: std::collections::BTreeMap<String, String> =
        action.get("env")?.unwrap_or_default();
    let mut words = Vec::new();
    if action.has("user") {
        words.extend(["sudo".into(), "-u".into(), action.text("user")?]);
    }
    words.extend((!variables.is_empty()).then(|| String::from("env")));
    words.extend(variables.iter().map(|(name, value)| format!("{name}={value}")));
    words.extend(action.get::<Vec<String>>("command")?.unwrap_or_default());
    Ok(match action.get::<String>("working_directory")? {
        Some(folder) => json!({ "command": words, "workdir": folder }),
        None => json!({ "command": words }),
    })
}

fn text_part(text: &str) -> Value {
    json!({ "type": "output_text", "text": text, "annotations": [], "logprobs": [] })
}

/// All that a stream says of a finished item, but for the numbers.
pub(super) fn events_of(item: &Object) -> Parsed<Vec<Object>> {
    let (id, mut begun, mut events) = (item.text("id")?, item.clone(), Vec::new());
    let event = |name: &str| Object::of_type(&["response.", name].concat()).with("item_id", &id);
    let mut spell = |name: &str, key: &str| -> Parsed<()> {
        let text = item.text(key)?;
        begun.set(key, "");
        events.push(event(&[name, ".delta"].concat()).with("delta", &text));
        events.push(
            event(&[name, ".done"].concat()).with(key, text).with("name", item.text("name")?),
        );
        Ok(())
    };
    match item.text("type")?.as_str() {
        "function_call" => spell("function_call_arguments", "arguments")?,
        "custom_tool_call" => spell("custom_tool_call_input", "input")?,
        "message" => {
            begun.set("content", json!([]));
            for (nth, part) in item.list("content")?.iter().enumerate() {
                let (text, event) =
                    (part.text("text")?, |name| event(name).with("content_index", nth));
                let of_text = |name, key| event(name).with(key, &text).with("logprobs", json!([]));
                events.extend([
                    event("content_part.added").with("part", text_part("")),
                    of_text("output_text.delta", "delta"),
                    of_text("output_text.done", "text"),
                    event("content_part.done").with("part", part),
                ]);
            }
        }
        _ => {}
    }
    if begun.has("status") {
        begun.set("status", "in_progress");
    }
    events.insert(0, Object::of_type("response.output_item.added").with("item", begun));
    events.push(Object::of_type("response.output_item.done").with("item", item));
    Ok(events)
}
