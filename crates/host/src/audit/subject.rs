//! What a prompt was about, in few enough words that like prompts fall together.

use serde_json::Value;
use tollbar_core::{Cause, Record};
use tollbar_read::{Argument, Catalog, Invocation, host};

/// Subcommands come early, and a commit waits for this.
const MAX_WORDS: usize = 256;

/// A program with its subcommands, an action with its folder, a host, or a tool.
pub fn of(record: &Record) -> String {
    let field = |name| record.request.get(name).and_then(Value::as_str).unwrap_or_default();
    let argument = |name| record.request.get("args")?.get(name)?.as_str();
    // A reason quotes the step that decided, unless that is the whole request.
    let quoted = record.reason.split_once(": `").and_then(|(_, rest)| rest.split('`').next());
    let is_line = record.is_in_scope("shell");
    let step = match quoted.filter(|it| !it.trim().is_empty()) {
        Some(step) => step.into(),
        None if !field("tool").is_empty() => {
            argument("command").filter(|_| is_line).unwrap_or(field("tool")).into()
        }
        None if !field("command").is_empty() => field("command").into(),
        None => ["action", "path", "url", "domain"].map(field).join(" "),
    };
    let subject = match step.trim().split_once(' ').unwrap_or((step.trim(), "")) {
        (action @ ("read" | "write" | "delete"), path) if !path.is_empty() => {
            format!("{action} {}", folder(path))
        }
        (url, "") if url.contains("://") => host_of(url),
        _ if is_line => command(&step, record.cause() == Some(Cause::Otherwise)),
        (first, _) => first.into(),
    };
    if subject.is_empty() { record.scope().into() } else { subject }
}

/// A name with no folder stands for itself.
fn folder(path: &str) -> &str {
    path.rfind(['/', '\\']).and_then(|end| path.get(..=end)).unwrap_or(path)
}

fn host_of(url: &str) -> String {
    let hosts = host::of_request("", url).unwrap_or_default();
    hosts.first().map_or(url, |host| &host.name).into()
}

/// `git push` for `git -C app push origin`. If the command `is_unknown`, a plain first word is taken
/// for its subcommand.
fn command(line: &str, is_unknown: bool) -> String {
    let words: Vec<_> =
        line.split_whitespace().skip_while(|word| word.contains('=')).take(MAX_WORDS).collect();
    let invocation = Invocation::read(&words, Catalog::WHOLE);
    // A script is told from others by its path.
    let script = words.first().filter(|it| it.contains('/') && !it.starts_with('/'));
    let mut names = vec![script.map_or(&*invocation.program, |it| it)];
    for argument in &invocation.arguments {
        if let Argument::Subcommand { name, skippable: false, .. } = argument {
            // Code that a program is given can pass for one.
            names.extend(Some(*name).filter(|it| it.contains(char::is_alphanumeric)));
        }
    }
    if is_unknown && names.len() == 1 {
        names.extend(words.get(1).filter(|word| is_plain(word)));
    }
    names.join(" ")
}

fn is_plain(word: &str) -> bool {
    word.split('-').all(|it| !it.is_empty() && it.bytes().all(|byte| byte.is_ascii_lowercase()))
}
