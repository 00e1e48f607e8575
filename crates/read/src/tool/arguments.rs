//! The commands, SQL, files, hosts and input among a tool's arguments, found by their keys.

use std::borrow::Cow;

use serde_json::Value;
use tollbar_plan::scope::{DATA, FILESYSTEM, SHELL};
use tollbar_plan::{MAX_CONTEXT_BYTES, MAX_REQUEST_BYTES, Request, TOO_LARGE_TO_READ, json_text};
use tollbar_text::excerpt;

use super::SqlArgument;
use super::names::{Verb, folded, is_among};
use crate::path::is_relative;

pub(crate) const MAX_REQUESTS: usize = 10_000;
pub(crate) const TOO_MANY: &str = "it does more than 10,000 things";

const COMMANDS: &str = "command cmd script commands";
const COMMAND_ARGUMENTS: &str = "args arguments argv";
const FOLDERS: &str = "cwd workdir workingdir workingdirectory directory dirpath";
/// Beside these, every key that ends in `path` or `paths`.
const FILES: &str = "file files filename dir directory folder src source sourcefile dst dest destination target targetfile targetdirectory";
/// Those that only a file or folder goes by, unlike a `source` or `target`.
const PLACES: &str = "file filename dir folder sourcefile targetfile targetdirectory";
const SOURCES: [&str; 4] = ["src", "source", "old", "from"];
const DESTINATIONS: [&str; 6] = ["dst", "dest", "target", "new", "to", "out"];
const URLS: &str = "url urls uri";
const HOSTS: &str = "domain host hostname";
const INPUTS: &str = "value content text data";

/// The error says what is wrong with the arguments.
type Found<'a> = Result<Vec<Request<'a>>, String>;

pub(super) fn commands<'a>(call: &'a Request<'a>) -> Found<'a> {
    let cwd = cwd(call, FOLDERS)?;
    let more: Vec<_> = texts(call, COMMAND_ARGUMENTS)?.into_iter().map(quoted).collect();
    let mut lines = Vec::<Cow<'_, str>>::new();
    let mut room = MAX_REQUEST_BYTES;
    for (key, value) in entries(call, COMMANDS) {
        let words = fitting(text_list(key, value)?, &mut room)?;
        match value.is_array() && !key.ends_with('s') {
            true => lines.push(words.into_iter().map(quoted).collect::<Vec<_>>().join(" ").into()),
            false => lines.extend(words.into_iter().map(Cow::from)),
        }
    }
    if !more.is_empty() && lines.len() > 1 {
        return Err("it has several commands, and `args` as well".into());
    }
    let request = |line: Cow<'a, str>| {
        let command =
            if more.is_empty() { line } else { [&line, " ", &more.join(" ")].concat().into() };
        Request { scope: SHELL.into(), command, cwd: cwd.clone(), ..Request::default() }
    };
    counted(lines.into_iter().map(request), "command")
}

/// Each text becomes a command of the catalog's `sql:`, and so meets all that a client's SQL does.
pub(super) fn statements<'a>(call: &'a Request<'a>, sql: &SqlArgument) -> Found<'a> {
    let value = sql.path.split('.').fold(call.args.as_ref(), |value, key| value?.get(key));
    let mut room = MAX_REQUEST_BYTES;
    let texts = fitting(text_list(&sql.path, value.unwrap_or(&Value::Null))?, &mut room)?;
    let request = |text| {
        let gap = if sql.dialect.is_empty() { "" } else { " " };
        let command = ["sql: ", sql.dialect, gap, &quoted(text)].concat().into();
        Request {
            scope: SHELL.into(),
            command,
            cwd: call.cwd.as_ref().into(),
            ..Request::default()
        }
    };
    counted(texts.into_iter().map(request), &sql.path)
}

pub(super) fn files<'a>(call: &'a Request<'a>, verb: Verb) -> Found<'a> {
    let cwd = cwd(call, "cwd")?;
    let mut paths = Vec::new();
    call.args.iter().try_for_each(|arguments| find_paths(arguments, &mut paths))?;
    if paths.is_empty() && verb == Verb::Search {
        paths.push((Role::Either, "."));
    }
    let requests = paths
        .into_iter()
        .flat_map(|(role, path)| actions(verb, role).iter().map(move |action| (*action, path)));
    let request = |(action, path): (&'a str, &'a str)| Request {
        scope: FILESYSTEM.into(),
        action: action.into(),
        path: if path.is_empty() { "." } else { path }.into(),
        cwd: cwd.clone(),
        ..Request::default()
    };
    counted(requests.map(request), "path")
}

#[derive(Clone, Copy)]
enum Role {
    Source,
    Destination,
    Either,
}

fn actions(verb: Verb, role: Role) -> &'static [&'static str] {
    match (verb, role) {
        (Verb::Search | Verb::Read, _) | (Verb::Copy, Role::Source) => &["read"],
        (Verb::Write, Role::Source) | (Verb::Copy, Role::Either) | (Verb::Unknown, _) => {
            &["read", "write"]
        }
        (Verb::Write, _) | (Verb::Copy | Verb::Move, Role::Destination) => &["write"],
        (Verb::Delete, _) => &["delete"],
        (Verb::Move, Role::Source) => &["read", "delete"],
        (Verb::Move, Role::Either) => &["read", "write", "delete"],
    }
}

/// Also within lists and objects, as in `{files: [{path}]}`, but not in a file's own content.
fn find_paths<'a>(value: &'a Value, paths: &mut Vec<(Role, &'a str)>) -> Result<(), String> {
    let Value::Object(fields) = value else {
        return value.as_array().into_iter().flatten().try_for_each(|item| find_paths(item, paths));
    };
    for (key, value) in fields {
        let name = folded(key);
        let is_nested = value.is_object()
            || value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
        let is_path = is_among(&name, FILES)
            || matches!(&*name, "from" | "to") && value.is_string()
            || name.trim_end_matches('s').ends_with("path");
        if is_path && !(is_nested && name.ends_with('s')) {
            let is_one_of = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
            let role = match (is_one_of(&SOURCES), is_one_of(&DESTINATIONS)) {
                (true, _) => Role::Source,
                (_, true) => Role::Destination,
                _ => Role::Either,
            };
            paths.extend(text_list(key, value)?.into_iter().map(|path| (role, path)));
        } else if !is_among(&name, INPUTS) {
            find_paths(value, paths)?;
        }
    }
    Ok(())
}

/// Whether a key at any depth is that of a command, or of a path that is not absolute.
pub(super) fn names_place(value: &Value) -> bool {
    let Value::Object(fields) = value else {
        return value.as_array().is_some_and(|items| items.iter().any(names_place));
    };
    fields.iter().filter(|(_, value)| !value.is_null()).any(|(key, value)| {
        let name = folded(key);
        let one = name.trim_end_matches('s');
        let is_path = one.ends_with("path") || is_among(one, PLACES) || is_among(one, FOLDERS);
        is_path && !value.as_str().is_some_and(|path| path.starts_with('/'))
            || is_among(&name, COMMANDS)
            || names_place(value)
    })
}

pub(super) fn has_host(call: &Request<'_>) -> bool {
    entries(call, URLS).chain(entries(call, HOSTS)).next().is_some()
}

pub(super) fn hosts<'a>(call: &'a Request<'a>, scope: &'a str) -> Found<'a> {
    let request = || Request { scope: scope.into(), ..Request::default() };
    let urls = texts(call, URLS)?;
    match urls.is_empty() {
        true => counted(
            texts(call, HOSTS)?
                .into_iter()
                .map(|host| Request { domain: host.into(), ..request() }),
            "url",
        ),
        false => {
            counted(urls.into_iter().map(|url| Request { url: url.into(), ..request() }), "url")
        }
    }
}

pub(super) fn inputs<'a>(call: &'a Request<'a>) -> Found<'a> {
    let url = texts(call, URLS)?.first().copied().unwrap_or_default();
    if url.len() > MAX_CONTEXT_BYTES {
        return Err("its `url` is longer than 4,096 bytes".into());
    }
    let request = |(_, value): (_, &'a Value)| Request {
        scope: DATA.into(),
        action: "form_input".into(),
        command: value.as_str().map_or_else(|| json_text(value).into(), Cow::from),
        url: url.into(),
        ..Request::default()
    };
    counted(entries(call, INPUTS).map(request), "value")
}

/// The call's folder, or the one that its arguments move to.
fn cwd<'a>(call: &'a Request<'a>, keys: &'static str) -> Result<Cow<'a, str>, String> {
    match texts(call, keys)?[..] {
        [] | [""] => Ok(call.cwd.as_ref().into()),
        [folder] if folder.len() > MAX_CONTEXT_BYTES => {
            Err("its folder is longer than 4,096 bytes".into())
        }
        [folder] if is_relative(folder) && !call.cwd.is_empty() => {
            Ok([&call.cwd, "/", folder].concat().into())
        }
        [folder] => Ok(folder.into()),
        _ => Err("it names several working folders".into()),
    }
}

fn counted<'a>(requests: impl Iterator<Item = Request<'a>>, key: &str) -> Found<'a> {
    let requests: Vec<_> = requests.take(MAX_REQUESTS + 1).collect();
    match requests.len() {
        0 => Err(format!("it has no `{key}` argument")),
        1..=MAX_REQUESTS => Ok(requests),
        _ => Err(TOO_MANY.into()),
    }
}

pub(super) fn entries<'a>(
    call: &'a Request<'_>,
    keys: &'static str,
) -> impl Iterator<Item = (&'a String, &'a Value)> {
    let fields = call.args.as_ref().and_then(Value::as_object).into_iter().flatten();
    fields.filter(move |(key, value)| !value.is_null() && is_among(&folded(key), keys))
}

pub(super) fn texts<'a>(call: &'a Request<'_>, keys: &'static str) -> Result<Vec<&'a str>, String> {
    let mut room = MAX_REQUEST_BYTES;
    fitting(long_texts(call, keys)?, &mut room)
}

/// Takes `texts` out of the `room` that is left for what rules read.
fn fitting<'a>(texts: Vec<&'a str>, room: &mut usize) -> Result<Vec<&'a str>, String> {
    let bytes = texts.iter().map(|text| text.len()).sum();
    *room = room.checked_sub(bytes).ok_or(TOO_LARGE_TO_READ)?;
    Ok(texts)
}

/// Of any length, for a caller that only scans them once.
pub(super) fn long_texts<'a>(
    call: &'a Request<'_>,
    keys: &'static str,
) -> Result<Vec<&'a str>, String> {
    let lists = entries(call, keys).map(|(key, value)| text_list(key, value));
    Ok(lists.collect::<Result<Vec<_>, _>>()?.concat())
}

fn text_list<'a>(key: &str, value: &'a Value) -> Result<Vec<&'a str>, String> {
    let texts = match value {
        Value::Null => Some(Vec::new()),
        Value::Array(items) => items.iter().map(Value::as_str).collect(),
        _ => value.as_str().map(|text| vec![text]),
    };
    texts.ok_or_else(|| format!("its `{}` is not text or a list of texts", excerpt(key)))
}

/// `word` as one word of a shell line.
fn quoted(word: &str) -> Cow<'_, str> {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "@%+=:,./_-".contains(c);
    match !word.is_empty() && word.chars().all(is_safe) {
        true => word.into(),
        false => ["'", &word.replace('\'', r"'\''"), "'"].concat().into(),
    }
}
