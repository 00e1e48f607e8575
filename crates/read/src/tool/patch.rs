//! Codex's patches: the files in one, and how one stands in a shell line.

use tollbar_plan::{Line, MAX_CONTEXT_BYTES, Step};

use super::MAX_REQUESTS;

const HEADINGS: [(&str, &str); 4] = [
    ("*** Add File:", "write"),
    ("*** Update File:", "write"),
    ("*** Move to:", "write"),
    ("*** Delete File:", "delete"),
];

pub(super) fn is_program(word: &str) -> bool {
    word.ends_with("patch") && matches!(word.rsplit('/').next(), Some("apply_patch" | "applypatch"))
}

/// Whether the first word of `line` applies a patch.
pub(crate) fn starts(line: &str) -> bool {
    line.get(..line.bytes().take_while(|byte| *byte != b' ').count()).is_some_and(is_program)
}

/// Each action with its path, until there are too many.
pub(super) fn files(patch: &str) -> Vec<(&'static str, &str)> {
    let mut files = Vec::<(_, &str)>::new();
    for line in patch.lines().map(str::trim) {
        for (heading, action) in HEADINGS {
            let Some(path) = line.strip_prefix(heading).map(str::trim) else { continue };
            let moved = files.last().filter(|_| heading.contains("Move")).map(|(_, from)| *from);
            files.extend(moved.map(|from| ("delete", from)));
            files.push((action, path));
        }
        if files.len() > MAX_REQUESTS {
            break;
        }
    }
    files
}

/// The folder that `line` moves to, if it is `[cd FOLDER &&] apply_patch <<TAG`, a literal patch,
/// and nothing else.
pub(super) fn folder_of_plain(line: &str) -> Option<&str> {
    let (first, rest) = line.trim().split_once('\n')?;
    let (command, tag) = first.split_once("<<")?;
    let (folder, program) = match command.split_once("&&") {
        Some((cd, program)) => (cd.strip_prefix("cd ")?.trim(), program),
        None => ("", command),
    };
    let is_plain = |c: char| c.is_alphanumeric() || "/._".contains(c);
    let bare = tag.trim().trim_matches(['\'', '"']);
    let is_literal = bare.len() < tag.trim().len() || !rest.contains(['$', '`', '\\']);
    let ends_there = rest.split('\n').position(|it| it == bare) == Some(rest.matches('\n').count());
    (program.trim() == "apply_patch"
        && folder.chars().enumerate().all(|(nth, c)| is_plain(c) || nth > 0 && c == '-')
        && folder.len() <= MAX_CONTEXT_BYTES
        && bare.chars().all(is_plain)
        && is_literal
        && ends_there)
        .then_some(folder)
}

/// Whether a command of `line`, whose text is `text`, applies a patch.
pub(crate) fn is_applied_by(text: &str, line: &Line<'_>) -> bool {
    let applies = |step: &Step<'_>| matches!(step, Step::Command(it) if it.invoked_words().next().is_some_and(is_program));
    match line {
        Line::Plain(..) => starts(text),
        Line::Parsed { is_traced: true, readings } => {
            readings.iter().take(1).flat_map(|reading| &reading.steps).flatten().any(applies)
        }
        Line::Parsed { .. } | Line::Text => false,
    }
}
