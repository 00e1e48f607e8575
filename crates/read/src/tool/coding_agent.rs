//! The tools of the coding agents. No name means one thing to one of them and another to the next,
//! so they share a table.

use std::borrow::Cow;

use serde_json::Value;
use tollbar_plan::Request;
use tollbar_plan::scope::{FILESYSTEM, NETWORK};

use super::arguments::{self, entries, texts};
use super::names::{Verb, folded, is_among};
use super::{ToolRequest, Treatment, patch};
use crate::path::{braces, is_relative};
use crate::programs::filters::seeks_ordinary_word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Shell,
    PowerShell,
    /// It follows a command, or a socket.
    Monitor,
    Patch,
    File(Verb),
    /// It lists a folder.
    List,
    /// It lists the names that match a pattern.
    Glob,
    /// It reads all beneath a folder.
    Search,
    Fetch,
    /// It may upload files or download them, among other things that it does.
    Transfer,
}

/// Each name in its [`folded`] form.
const TOOLS: [(Kind, &str); 12] = [
    (
        Kind::Shell,
        "bash shell runshellcommand execcommand shellcommand localshell runinterminal sendtoterminal \
         createandruntask",
    ),
    (Kind::PowerShell, "powershell"),
    (Kind::Monitor, "monitor"),
    (Kind::Patch, "applypatch patch"),
    (Kind::File(Verb::Read), "read readfile notebookread viewimage lsp view readlints zoomimage"),
    (Kind::List, "ls list listdir listdirectory"),
    (
        Kind::File(Verb::Write),
        "write edit multiedit notebookedit writefile replace strreplace editnotebook create \
         createfile createdirectory editfiles editnotebookfile inserteditintofile \
         replacestringinfile multireplacestringinfile strreplaceeditor",
    ),
    (Kind::File(Verb::Delete), "delete"),
    (Kind::Glob, "glob find filesearch"),
    (Kind::Search, "grep rg grepsearch searchfilecontent readmanyfiles"),
    (Kind::Fetch, "webfetch fetch fetchwebpage"),
    (Kind::Transfer, "projects artifact fetchmcpresource"),
];

const FOLDERS: &str = "path dirpath filepath targetdirectory";

pub(super) fn kind_of(name: &str) -> Option<Kind> {
    let name = folded(name);
    TOOLS.iter().find(|(_, names)| is_among(&name, names)).map(|(kind, _)| *kind)
}

/// The error says what is wrong with the arguments.
pub(super) fn steps<'a>(
    kind: Kind,
    call: &'a Request<'a>,
    is_vanzik: bool,
) -> Result<Vec<ToolRequest<'a>>, String> {
    let mut found = Found { call, steps: Vec::new() };
    found.read(kind)?;
    // Pi would open the file that the URL names, while the rules would see a relative path.
    if found.steps.iter().any(|step| step.request.path.contains("file://")) {
        return Err("it names a file by a URL".into());
    }
    // A Vanzik file has no deletions, and matches a path as it is written.
    for ToolRequest { request, .. } in found.steps.iter_mut().filter(|_| is_vanzik) {
        if request.action == "delete" {
            request.action = "write".into();
        }
        if !request.path.is_empty() {
            request.path = within(&request.cwd, &request.path).into();
        }
    }
    Ok(found.steps)
}

struct Found<'a> {
    call: &'a Request<'a>,
    steps: Vec<ToolRequest<'a>>,
}

impl<'a> Found<'a> {
    fn read(&mut self, kind: Kind) -> Result<(), String> {
        let call = self.call;
        match kind {
            Kind::Shell => {
                let words = texts(call, "command cmd")?;
                for command in arguments::commands(call)? {
                    self.command(command, &words);
                }
            }
            Kind::PowerShell => self.add(arguments::commands(call)?, Treatment::PowerShell),
            Kind::Monitor => {
                for (_, socket) in entries(call, "ws") {
                    self.url(socket.get("url").and_then(Value::as_str).ok_or("it has no `url`")?);
                }
                if self.steps.is_empty() || entries(call, "command").next().is_some() {
                    return self.read(Kind::Shell);
                }
            }
            // Rules see the files of a patch, and not the lines that it adds.
            Kind::Patch => arguments::long_texts(call, "command patch patchtext input")?
                .into_iter()
                .for_each(|it| self.patch(it, &call.cwd)),
            Kind::File(verb) => self.add(arguments::files(call, verb)?, Treatment::Plain),
            Kind::List => self.add(arguments::files(call, Verb::Read)?, Treatment::List),
            Kind::Glob => {
                let mut folders = texts(call, "paths")?;
                if folders.is_empty() {
                    folders.push(self.folder()?);
                }
                for pattern in alternatives(texts(call, "pattern globpattern query")?)? {
                    let wild =
                        pattern.split_once(['*', '?', '[', '{']).map_or(&*pattern, |it| it.0);
                    let fixed = wild.rfind('/').and_then(|end| wild.get(..=end)).unwrap_or(".");
                    for folder in &folders {
                        self.file("read", within(folder, fixed).into(), Treatment::List);
                        if self.steps.len() > arguments::MAX_REQUESTS {
                            return Err(arguments::TOO_MANY.into());
                        }
                    }
                }
            }
            Kind::Search => {
                let sought = texts(call, "pattern query");
                // With nothing to seek, `include` names the files to read.
                let (named, filters) = match sought.as_deref() {
                    Ok([]) => ("include paths", "glob includepattern"),
                    _ => ("paths", "glob include includepattern"),
                };
                let (folder, named) = (self.folder()?, alternatives(texts(call, named)?)?);
                let tree = match sought.as_deref() {
                    Ok([pattern]) if seeks_ordinary_word(pattern) => Treatment::WordSearch,
                    _ => Treatment::Tree,
                };
                if named.is_empty() {
                    self.file("read", folder.into(), tree);
                }
                for path in named {
                    self.file("read", within(folder, &path).into(), tree);
                }
                let filters = alternatives(texts(call, filters)?)?;
                // VS Code searches wherever this one points.
                for path in
                    texts(call, "includepattern")?.into_iter().filter(|it| it.starts_with('/'))
                {
                    self.file("read", path.into(), tree);
                }
                // Claude Code takes several in one text.
                for filter in
                    filters.iter().flat_map(|it| it.split([',', ' '])).filter(|it| !it.is_empty())
                {
                    let name = filter.strip_prefix("**/").filter(|name| !name.contains('/'));
                    let treatment = if filter.starts_with('!') {
                        Treatment::Exclusion
                    } else {
                        Treatment::Filter
                    };
                    self.file(
                        "read",
                        [folder, "/", name.unwrap_or(filter)].concat().into(),
                        treatment,
                    );
                }
            }
            Kind::Fetch => {
                let urls = texts(call, "url urls")?;
                let prompts = if urls.is_empty() { texts(call, "prompt")? } else { Vec::new() };
                urls.into_iter()
                    .chain(prompts.into_iter().flat_map(urls_in))
                    .for_each(|url| self.url(url));
            }
            Kind::Transfer => {
                for (action, keys) in
                    [("read", "localpath filepath filepaths"), ("write", "outdir downloadpath")]
                {
                    for path in texts(call, keys)?.into_iter().filter(|it| !it.is_empty()) {
                        self.file(action, path.into(), Treatment::Plain);
                    }
                }
            }
        }
        match self.steps.len() {
            0 if kind != Kind::Transfer => Err("it names no file or URL".into()),
            0..=arguments::MAX_REQUESTS => Ok(()),
            _ => Err(arguments::TOO_MANY.into()),
        }
    }

    fn folder(&self) -> Result<&'a str, String> {
        match texts(self.call, FOLDERS)?[..] {
            [] | [""] => Ok("."),
            [folder] if folder.len() <= tollbar_plan::MAX_CONTEXT_BYTES => Ok(folder),
            _ => Err("it needs one folder, of at most 4,096 bytes".into()),
        }
    }

    /// `words` are those that the agent wrote: a line, or a program and its arguments.
    fn command(&mut self, command: Request<'a>, words: &[&'a str]) {
        let folder = match words {
            [program, patch] if patch::is_program(program) => {
                return self.patch(patch, &command.cwd);
            }
            [line] | ["bash" | "sh" | "zsh", "-c" | "-lc", line] => patch::folder_of_plain(line),
            _ => None,
        };
        let cwd = folder.filter(|it| !it.is_empty()).map(|it| within(&command.cwd, it));
        let cwd = cwd.unwrap_or_else(|| command.cwd.to_string());
        self.add(
            vec![command],
            if folder.is_some() { Treatment::Plain } else { Treatment::MayPatch },
        );
        for word in words.iter().filter(|it| folder.is_some() || it.contains("*** Begin Patch")) {
            self.patch(word, &cwd);
        }
    }

    fn patch(&mut self, patch: &'a str, cwd: &str) {
        for (action, path) in patch::files(patch).into_iter().take(arguments::MAX_REQUESTS + 1) {
            let (scope, action, path) = (FILESYSTEM.into(), action.into(), path.into());
            let cwd = String::from(cwd).into();
            self.add(
                vec![Request { scope, action, path, cwd, ..Request::default() }],
                Treatment::Plain,
            );
        }
    }

    fn file(&mut self, action: &'a str, path: Cow<'a, str>, treatment: Treatment) {
        let (scope, action, cwd) =
            (FILESYSTEM.into(), action.into(), self.call.cwd.as_ref().into());
        self.add(vec![Request { scope, action, path, cwd, ..Request::default() }], treatment);
    }

    fn url(&mut self, url: &'a str) {
        let request = Request { scope: NETWORK.into(), url: url.into(), ..Request::default() };
        self.add(vec![request], Treatment::Plain);
    }

    fn add(&mut self, requests: Vec<Request<'a>>, treatment: Treatment) {
        for request in requests {
            // One more than the limit is enough to refuse the call.
            if self.steps.len() <= arguments::MAX_REQUESTS {
                self.steps.push(ToolRequest { request, treatment });
            }
        }
    }
}

/// With each `{a,b}` written out.
fn alternatives(globs: Vec<&str>) -> Result<Vec<String>, String> {
    let mut all = Vec::new();
    for glob in globs {
        all.extend(braces::expand(glob, false)?);
        if all.len() > arguments::MAX_REQUESTS {
            return Err(arguments::TOO_MANY.into());
        }
    }
    Ok(all)
}

fn within(folder: &str, path: &str) -> String {
    let is_absolute = !is_relative(path) && !path.starts_with('*') || path.starts_with('\\');
    if is_absolute || folder.is_empty() { path.into() } else { [folder, "/", path].concat() }
}

/// Gemini CLI fetches each word with `://`, where words end as at JavaScript's `\s`.
fn urls_in(prompt: &str) -> impl Iterator<Item = &str> {
    let words = prompt.split(|c: char| c.is_whitespace() && c != '\u{85}' || c == '\u{feff}');
    words.filter(|word| word.contains("://")).map(|word| {
        let scheme = word.as_bytes().windows(4).position(|it| it.eq_ignore_ascii_case(b"http"));
        let url = scheme.and_then(|start| word.get(start..)).unwrap_or(word);
        url.trim_end_matches([',', ';', '!', ')', '>', '"', '\'', '`'])
    })
}
