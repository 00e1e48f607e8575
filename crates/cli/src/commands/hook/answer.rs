//! A decision in an agent's dialect.

use serde_json::{Value, json};

use super::dialect::Answer::{Claude, Codex, Copilot, Cursor, ExitCode, Gemini, Plugin, Qwen};
use super::dialect::Dialect;
use crate::output;
use crate::status::Status;
use crate::text::printable;

pub enum Reply {
    /// The agent's own permissions decide.
    Silence,
    /// The same, but as hooks without `--skip-prompts` say it: "allow", where that skips nothing.
    NoObjection,
    /// The agent need not ask, for this reason.
    Allow(String),
    /// For Claude Code: a reviewer has approved the call with these arguments. If it `asks`, the
    /// agent's own prompt still has a say.
    Changed {
        args: Value,
        asks: bool,
    },
    /// The `advice` is for the person alone, and may be empty.
    Ask {
        reason: String,
        advice: String,
    },
    Deny(String),
}

/// A denial is given in both ways that an agent knows, so that either is enough. The `notice` is
/// for the user.
pub fn give(dialect: &Dialect, event: &str, reply: &Reply, notice: Option<&str>) -> Status {
    let (mut json, advice) = spoken(dialect, event, reply);
    let aside = lines(&[&advice, notice.unwrap_or_default()]);
    let mut progress = None;
    match dialect.answer {
        _ if aside.is_empty() => {}
        Claude | Codex | Gemini | Plugin | Qwen => {
            let fields = json.get_or_insert_with(|| json!({})).as_object_mut();
            fields.map(|fields| fields.insert("systemMessage".into(), aside.into()));
        }
        Copilot => progress = Some(json!({ "type": "progress", "message": aside })),
        Cursor | ExitCode => output::note(&(printable(&aside) + "\n")),
    }
    let is_printed = progress.iter().chain(&json).all(|line| output::print_json(line).is_ok());
    let reason = match reply {
        // Gemini CLI would also warn its user that the hook has failed.
        Reply::Deny(reason) if !matches!(dialect.answer, Gemini | Plugin) => reason,
        _ if is_printed => return Status::Success,
        _ => "Tollbar could not give its answer",
    };
    output::note(&(printable(reason) + "\n"));
    Status::Blocked
}

/// The answer, and what is left to be said to the user aside, where the model does not read it.
fn spoken(dialect: &Dialect, event: &str, reply: &Reply) -> (Option<Value>, String) {
    let plain = |json| (json, String::new());
    let (word, reason, advice) = match (reply, dialect.answer) {
        (Reply::Changed { args, asks }, _) => {
            return plain(Some(json!({ "hookSpecificOutput": {
                "hookEventName": event,
                "permissionDecision": if *asks { "ask" } else { "allow" },
                "permissionDecisionReason": "Tollbar: a reviewer approved it with changed arguments",
                "updatedInput": args,
            } })));
        }
        (Reply::Deny(reason), _) => ("deny", reason.as_str(), ""),
        (Reply::Ask { reason, advice }, _) => ("ask", reason.as_str(), advice.as_str()),
        (Reply::Allow(reason), Claude | Copilot | Qwen) => ("allow", reason.as_str(), ""),
        (Reply::Silence, Cursor | Gemini) => return plain(Some(json!({}))),
        (_, Cursor) => return plain(Some(json!({ "permission": "allow" }))),
        (_, Gemini | Plugin) => return plain(Some(json!({ "decision": "allow" }))),
        (_, Claude | Codex | Copilot | ExitCode | Qwen) => return plain(None),
    };
    let for_person = lines(&[reason, advice]);
    let claude = |reason: &str| {
        Some(json!({ "hookSpecificOutput": {
            "hookEventName": event,
            "permissionDecision": word,
            "permissionDecisionReason": reason,
        } }))
    };
    let is_unattended =
        dialect.attended_variable.and_then(std::env::var_os).is_some_and(|it| it == "0");
    match dialect.answer {
        Claude if !is_unattended => plain(claude(&for_person)),
        Claude | Codex | Qwen => (claude(reason), advice.into()),
        Copilot => {
            let json = json!({ "permissionDecision": word, "permissionDecisionReason": reason });
            (Some(json), advice.into())
        }
        Cursor => plain(Some(
            json!({ "permission": word, "user_message": for_person, "agent_message": reason }),
        )),
        Gemini => (Some(json!({ "decision": word, "reason": reason })), for_person),
        Plugin => plain(Some(json!({ "decision": word, "reason": for_person }))),
        ExitCode => plain(None),
    }
}

fn lines(texts: &[&str]) -> String {
    texts.join("\n").trim().into()
}
