//! What would change in a Vanzik file if `tollbar: 1` were added.

use tollbar_plan::scope::{FILESYSTEM, NETWORK, SHELL, TOOL, UNMAPPED};
use tollbar_read::path::{Folders, after_home, has_drive, is_relative};
use tollbar_read::{Reach, Step};
use tollbar_text::diagnostic::{Code, Diagnostic, PolicyError, Position, Severity};
use tollbar_text::{excerpt, yaml};

use crate::matching::glob::is_segmented;
use crate::policy::compile::Compiler;
use crate::policy::compile::front::TOLLBAR;
use crate::policy::document::{Block, Document, RuleText};
use crate::policy::{Format, Policy};

impl Policy {
    /// What adding `tollbar: 1` to a Vanzik file would change, in file order: a warning for each
    /// rule that would mean something else, and an error for what would no longer load.
    pub fn upgrade_notes(text: &str) -> Result<Vec<Diagnostic>, PolicyError> {
        let current = Self::parse(text)?;
        if current.format == Format::Tollbar {
            return Ok(Vec::new());
        }
        let (document, compiler) =
            Compiler::read(&yaml::parse(text)?, &TOLLBAR, &Folders::default());
        let mut notes = changes(&document);
        let errors =
            compiler.finish(document).err().into_iter().flat_map(|error| error.diagnostics);
        notes.extend(errors.filter(|diagnostic| diagnostic.severity == Severity::Error));
        // Those that are no error are keys of `tollbar: 1`, and will take effect.
        for mut key in
            current.warnings.into_iter().filter(|warning| warning.code == Code::UnknownKey)
        {
            if !notes
                .iter()
                .any(|note| (note.line, note.column, note.code) == (key.line, key.column, key.code))
            {
                key.code = Code::MeaningChanges;
                notes.push(key);
            }
        }
        notes.sort();
        Ok(notes)
    }
}

/// `document` is read with the keys of `tollbar: 1`.
fn changes(document: &Document) -> Vec<Diagnostic> {
    let overrides = document.agents.0.iter().flat_map(|(_, agent)| &agent.r#override);
    let mut changes = Vec::new();
    let mut add = |at: Position, notes: Vec<String>| {
        if !notes.is_empty() {
            changes.push(at.diagnostic(Severity::Warning, Code::MeaningChanges, notes.join("; ")));
        }
    };
    for block in document.rules.iter().chain(overrides) {
        let Some(scope) = &block.scope else { continue };
        add(scope.at, of_scope(scope).into_iter().map(String::from).collect());
        for (at, note) in of_limits(block) {
            add(at, vec![note.into()]);
        }
        for (rules, is_allow) in
            [(&block.deny, false), (&block.require_approval, false), (&block.allow, true)]
        {
            for rule in rules {
                let notes = of_fields(rule).into_iter().chain(of_pattern(rule, scope, is_allow));
                add(rule.at, notes.map(String::from).chain(of_paths(rule)).collect());
            }
        }
    }
    changes
}

fn of_scope(scope: &str) -> Option<&'static str> {
    Some(match scope {
        FILESYSTEM => {
            "these rules will also judge the files that a command's arguments name, as in `cat .env`"
        }
        NETWORK => {
            "these rules will also judge the URLs that a command's arguments name, as in `curl URL`"
        }
        TOOL => "these rules will judge every tool call",
        UNMAPPED => "tools with no mapped scope will need an allow in `scope: tool` instead",
        _ => return None,
    })
}

fn of_limits(block: &Block) -> Vec<(Position, &'static str)> {
    const ZERO: &str = "a limit of 0 will be zero, not no limit";
    let mut notes = Vec::new();
    notes.extend(
        block
            .rate_limit
            .iter()
            .filter(|limit| *limit.max_requests == Some(0))
            .map(|limit| (limit.at, ZERO)),
    );
    if let Some(limits) = &*block.limits {
        let amounts = [*limits.max_per_action, *limits.max_per_session, *limits.alert_threshold];
        notes.extend(
            amounts.iter().flatten().any(|amount| amount.0 == 0).then_some((limits.at, ZERO)),
        );
        let shared = "an agent's requests with no session will share one, under `max_per_session`";
        notes.extend(limits.max_per_session.map(|_| (limits.at, shared)));
    }
    notes
}

fn of_fields(rule: &RuleText) -> Option<&'static str> {
    let has_paths = !rule.paths.is_empty();
    let tests = [rule.pattern.is_some(), rule.action.is_some() || has_paths, rule.domain.is_some()];
    if tests.into_iter().filter(|has| *has).count() > 1 {
        Some("all of this rule's fields will have to hit, not just one")
    } else if has_paths && rule.action.is_none() {
        Some("`paths` alone will cover every action, where now it never hits")
    } else {
        None
    }
}

fn of_pattern(rule: &RuleText, scope: &str, is_allow: bool) -> Vec<&'static str> {
    let Some(pattern) = &rule.pattern else { return Vec::new() };
    let is_shell = scope == SHELL;
    let starts_wild = pattern.starts_with('*');
    let notes = [
        (pattern.ends_with(" *"), "the closing ` *` will also match no argument"),
        (is_segmented(pattern), "`**` will be any text, as `*` is"),
        (
            is_shell && !is_allow && !starts_wild,
            "it will also hit other spellings of the command, such as its path or flags in another order",
        ),
        (
            is_shell && !is_allow && pattern.trim_end_matches('*').contains('*'),
            "it will be tried on the commands of a line, not on the line's text with its comments and heredocs",
        ),
        (
            is_shell && is_allow && starts_wild,
            "a command named only at run time, such as `$cmd`, will ask",
        ),
        (
            is_shell && is_allow && starts_others(pattern),
            "the command that it starts will need an allow of its own",
        ),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect()
}

/// Whether some command that `pattern` allows starts another.
fn starts_others(pattern: &str) -> bool {
    ["a b c", r". -exec a \;", "run a b", "exec a b"].iter().any(|words| {
        let is_wrapped =
            |step: &Step<'_>| matches!(step, Step::Command(command) if command.reach == Reach::Wrapped);
        !pattern.starts_with('*')
            && tollbar_read::read(&pattern.replace('*', words), tollbar_read::Catalog::FIRST_RELEASE)
                .is_ok_and(|steps| steps.iter().any(is_wrapped))
    })
}

fn of_paths(rule: &RuleText) -> impl Iterator<Item = String> {
    rule.paths.iter().flat_map(|path| {
        let notes = [
            (is_relative(path), "will lie in the guard's root"),
            (after_home(path).is_some(), "will lie in the home folder"),
            (has_drive(path), "will match in any letter case"),
            (
                path.contains(['*', '?']) && !is_segmented(path),
                "will have wildcards that stay in one folder",
            ),
            (path.contains(['[', '{']), "will have `[…]` and `{…}` as wildcards"),
            (path.len() > 1 && path.ends_with('/'), "will cover all that lies in it"),
        ];
        notes
            .into_iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, note)| format!("`{}` {note}", excerpt(path)))
    })
}
