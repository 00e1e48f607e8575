//! Judges a shell line: as a whole, and by each command, script, pipeline and file in it.

use tollbar_shell::{Access, File, Group, Part, Reach};

use super::{About, Judge, Need, PartKind};
use crate::policy::scope::{FILESYSTEM, SHELL, Scope};
use crate::policy::{Rule, Subject};
use crate::text::{has_controls, without_controls};
use crate::verdict::{Builtin, Decision};

/// What the parts of one line share.
#[derive(Clone, Copy)]
struct Line<'p, 'a> {
    scope: Option<&'p Scope>,
    /// The request's fields other than the command.
    subject: Subject<'a>,
    /// The approval rule that hit the stretch that the parts lie in.
    asked: Option<&'p Rule>,
    /// The allow rule that describes all of the stretch's commands.
    granted: Option<&'p Rule>,
}

impl<'p> Judge<'p, '_> {
    pub(super) fn shell_line(&mut self, scope: Option<&'p Scope>, subject: Subject<'_>) {
        let text = &*self.request.command;
        let line = Line { scope, subject, asked: None, granted: None };
        if tollbar_shell::is_plain(text) {
            let about = About::shell(PartKind::Command, text);
            self.subject(scope, Subject { command: text, ..subject }, Need::Allow, about);
            return;
        }
        self.reading(line, text);
        // To bash these are ordinary characters, but a terminal or a pipe on the way to it may
        // turn a carriage return into a line break and drop the others.
        let is_odd = |c: char| c.is_control() && c != '\n' && c != '\t';
        if has_controls(text) && text.contains(is_odd) {
            self.reading(line, &text.replace("\r\n", "\n").replace('\r', "\n").replace(is_odd, ""));
        }
    }

    fn reading(&mut self, line: Line<'p, '_>, text: &str) {
        let parts = tollbar_shell::read(text);
        let need = match &parts {
            // A line of comments has no part that could be allowed.
            Ok(parts) if parts.is_empty() => Need::Allow,
            _ => Need::NoObjection,
        };
        let hit = self.text(line, PartKind::Request, text, need);
        if let Some(scope) = line.scope.filter(|scope| scope.uses_ledger()) {
            self.watch(scope, Subject { command: &without_controls(text), ..line.subject });
        }
        match parts {
            Ok(parts) => self.stretch(line, hit, &parts, true),
            Err(error) => {
                let reason = format!("The command cannot be read: {error}");
                let cause = Builtin::deny("shell:unparseable_command", reason);
                self.record(About::shell(PartKind::Request, text), cause);
            }
        }
    }

    /// Judges the parts of a line, script or pipeline, whose own text met the rule `hit`.
    fn stretch(
        &mut self,
        mut line: Line<'p, '_>,
        hit: Option<&'p Rule>,
        parts: &[Part],
        is_script: bool,
    ) {
        line.asked = line.asked.or(hit.filter(|rule| rule.decision == Decision::RequireApproval));
        if let Some(scope) = line.scope.filter(|_| is_script && line.granted.is_none()) {
            line.granted = scope.rules.first_sequence_hit(parts, |rule| self.applies(scope, rule));
        }
        let mut rest = parts;
        while let Some((part, after)) = rest.split_first() {
            rest = after;
            match part {
                Part::Command(command) => {
                    let need = need(command.reach, line.asked.or(line.granted));
                    self.text(line, PartKind::Command, &command.text, need);
                }
                Part::File(file) => self.file(file, need(file.reach, line.asked)),
                Part::Pipeline(group) => rest = self.group(line, PartKind::Pipeline, group, rest),
                Part::Script(group) => rest = self.group(line, PartKind::Script, group, rest),
                Part::UnreadableScript(text) => {
                    self.text(line, PartKind::Script, text, Need::NoObjection);
                    let reason = "The script of an inner shell cannot be read".into();
                    let cause = Builtin::ask("shell:unparseable_script", reason);
                    self.record(About::shell(PartKind::Script, text), cause);
                }
            }
        }
    }

    /// Judges a group and the parts in it, and returns those after it.
    fn group<'a>(
        &mut self,
        line: Line<'p, '_>,
        kind: PartKind,
        group: &Group,
        rest: &'a [Part],
    ) -> &'a [Part] {
        let (inside, after) = rest.split_at_checked(group.len).unwrap_or((rest, &[]));
        let hit = self.text(line, kind, &group.text, Need::NoObjection);
        self.stretch(line, hit, inside, kind == PartKind::Script);
        after
    }

    fn text(
        &mut self,
        line: Line<'p, '_>,
        kind: PartKind,
        text: &str,
        need: Need<'p>,
    ) -> Option<&'p Rule> {
        let command = without_controls(text);
        // Such as the carriage return of a blank line.
        if command.is_empty() && !text.is_empty() {
            return None;
        }
        let subject = Subject { command: &command, ..line.subject };
        self.subject(line.scope, subject, need, About::shell(kind, text))
    }

    fn file(&mut self, file: &File, need: Need<'p>) {
        let action = match file.access {
            Access::Read => "read",
            Access::Write => "write",
        };
        let scope = self.enter(FILESYSTEM);
        let about = About { kind: PartKind::File, scope: FILESYSTEM, action, text: &file.path };
        self.with_path(scope, Subject { action, ..Subject::default() }, &file.path, need, about);
    }
}

fn need(reach: Reach, cover: Option<&Rule>) -> Need<'_> {
    match reach {
        Reach::Direct => cover.map_or(Need::Allow, Need::CoveredBy),
        Reach::Wrapped => Need::NoObjection,
    }
}

impl<'a> About<'a> {
    fn shell(kind: PartKind, text: &'a str) -> Self {
        Self { kind, scope: SHELL, action: "", text }
    }
}
