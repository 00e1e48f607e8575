//! What a tool's name says of it.

use std::borrow::Cow;

use tollbar_plan::scope::{BROWSER, FILESYSTEM, NETWORK, SHELL};

/// Each name in its [`folded`] form.
const BUILT_IN: [(&str, &str); 4] = [
    (
        SHELL,
        "bash sh zsh shell terminal exec runcommand runshell runshellcommand runterminalcmd \
         runterminalcommand runbash executecommand executeshell executeshellcommand executebash \
         execcommand shellcommand shellexec localshell",
    ),
    (
        FILESYSTEM,
        "read write edit multiedit notebookedit notebookread glob grep ls readfile readfiles \
         readtextfile readmediafile readmultiplefiles writefile editfile createfile appendfile \
         deletefile removefile movefile renamefile copyfile fileread filewrite filedelete \
         listdirectory listdirectorywithsizes listdir listfiles directorytree createdirectory \
         deletedirectory searchfiles getfileinfo",
    ),
    (NETWORK, "fetch fetchurl webfetch httprequest httpget httppost httpput httppatch httpdelete"),
    (BROWSER, "navigate click gotourl"),
];

const BROWSER_PREFIXES: [&str; 3] = ["browser_", "playwright_", "puppeteer_"];

/// What a file tool does to the paths that it is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Verb {
    /// It reads, and with no path it reads the working folder.
    Search,
    Read,
    Write,
    Copy,
    Delete,
    Move,
    /// Taken to read and write.
    Unknown,
}

const VERBS: [(Verb, &str); 6] = [
    (Verb::Search, "glob grep ls list search find tree"),
    (Verb::Read, "read get view cat open stat load show"),
    (Verb::Write, "write edit create append save update put patch replace insert mkdir touch"),
    (Verb::Copy, "copy cp"),
    (Verb::Delete, "delete remove rm rmdir unlink trash"),
    (Verb::Move, "move mv rename"),
];

/// `server:tool` for `mcp__server__tool`.
pub fn canonical_tool_name(tool: &str) -> Cow<'_, str> {
    let parts = tool.strip_prefix("mcp__").and_then(|rest| rest.split_once("__"));
    parts.map_or(tool.into(), |(server, tool)| [server, ":", tool].concat().into())
}

/// One form for `read_file`, `readFile` and `ReadFile`.
pub(super) fn folded(name: &str) -> String {
    name.replace(['_', '-'], "").to_ascii_lowercase()
}

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The scope in which a tool of this name is judged, unless a policy maps it.
pub fn built_in_scope(name: &str) -> Option<&'static str> {
    if BROWSER_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) {
        return Some(BROWSER);
    }
    let name = folded(name);
    BUILT_IN.iter().find(|(_, names)| is_among(&name, names)).map(|(scope, _)| *scope)
}

/// The furthest-reaching verb among the name's words.
pub(super) fn file_verb(name: &str) -> Verb {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let spaced = spaced.to_lowercase();
    let verb = |word| VERBS.iter().find(|(_, words)| is_among(word, words)).map(|(verb, _)| *verb);
    spaced.split(|c: char| !c.is_alphanumeric()).filter_map(verb).max().unwrap_or(Verb::Unknown)
}
