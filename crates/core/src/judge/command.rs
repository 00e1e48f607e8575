//! Judges one command of a traced line: strictly for an allow, and in every spelling otherwise.

use std::borrow::Cow;

use smallvec::SmallVec;
use tollbar_shell::{Command, Form, Invocation};

use super::shell::Line;
use super::{About, Judge, Need, PartKind};
use crate::matching::shape::Spelled;
use crate::policy::{CommandDetail, Detail, Rule, Subject};
use crate::text::without_controls;
use crate::verdict::Decision;

type Words<'a> = SmallVec<[&'a str; 8]>;

impl<'p> Judge<'p, '_> {
    /// Returns the rule that counted.
    pub(super) fn traced_command(
        &mut self,
        line: Line<'p, '_>,
        command: &Command,
        need: Need<'p>,
    ) -> Option<&'p Rule> {
        let written = command.words.iter().filter_map(|word| command.text.get(word.range.clone()));
        if !line.has_odd_controls {
            return self.words(
                line,
                command,
                &written.collect::<Words<'_>>(),
                Some(&command.text),
                need,
            );
        }
        let cleaned: Vec<_> =
            written.map(without_controls).filter(|word| !word.is_empty()).collect();
        // Such as the carriage return of a blank line.
        cleaned.first()?;
        self.words(
            line,
            command,
            &cleaned.iter().map(|word| &**word).collect::<Words<'_>>(),
            None,
            need,
        )
    }

    /// `text` is `all` joined, if that is at hand.
    fn words(
        &mut self,
        line: Line<'p, '_>,
        command: &Command,
        all: &[&str],
        text: Option<&str>,
        need: Need<'p>,
    ) -> Option<&'p Rule> {
        let (assignments, words) = all.split_at_checked(command.assignments).unwrap_or((all, &[]));
        let invocation = Invocation::read(words);
        let spelled = Some(Spelled::new(words, &invocation)).filter(|_| !words.is_empty());
        let hit_on = |spelling: &Spelling<'_>, may_allow: bool| {
            let scope = line.scope?;
            let detail = CommandDetail {
                quoted_spaces: &spelling.quoted_spaces,
                assignments: spelling.assignments,
                spelled,
            };
            let subject = Subject {
                command: &spelling.text,
                detail: Some(&Detail::Command(detail)),
                ..line.subject
            };
            let counts = |rule: &Rule| {
                rule.decision != Decision::Allow
                    || (may_allow && (!command.unknown || rule.names_expansion))
            };
            scope.first_hit(&subject, |rule| counts(rule) && self.applies(scope, rule))
        };

        let as_written = Spelling::new(all, assignments.len(), text);
        let mut hit = hit_on(&as_written, true);
        let mut consider = |other: Option<&'p Rule>| {
            if other.map(|rule| rule.decision) > hit.map(|rule| rule.decision) {
                hit = other;
            }
        };
        let is_harmless = |assignment: &&str| self.policy.is_harmless(assignment);
        let mut bare = None;
        if !assignments.is_empty() {
            let kept: Words<'_> =
                assignments.iter().copied().filter(|word| !is_harmless(word)).collect();
            consider(hit_on(&Spelling::new(&[&kept, words].concat(), kept.len(), None), true));
            consider(hit_on(bare.insert(Spelling::new(words, 0, None)), false));
        }
        if let Some((name, arguments)) =
            words.split_first().filter(|(name, _)| **name != invocation.program)
        {
            let base_name = name.rsplit(['/', '\\']).next().unwrap_or_default();
            for name in [base_name, &invocation.program] {
                consider(hit_on(&Spelling::new(&[&[name], arguments].concat(), 0, None), false));
            }
        }

        let is_idle = match command.form {
            Form::Inert | Form::Test => assignments.iter().all(is_harmless) || words.is_empty(),
            Form::Export => assignments.iter().chain(words.iter().skip(1)).all(is_harmless),
            Form::Simple | Form::Timed => words.is_empty() && assignments.iter().all(is_harmless),
        };
        let about = About::shell(PartKind::Command, &command.text);
        self.watch(
            line.scope,
            Subject { command: &bare.as_ref().unwrap_or(&as_written).text, ..line.subject },
        );
        if command.unknown && hit.is_none() {
            self.ask_about_unknown(about, "command");
            return None;
        }
        self.rule_on(hit, if is_idle { Need::Optional } else { need }, about)
    }
}

/// Words as one text for patterns.
struct Spelling<'a> {
    text: Cow<'a, str>,
    quoted_spaces: Vec<usize>,
    assignments: usize,
}

impl<'a> Spelling<'a> {
    fn new(words: &[&str], assignments: usize, joined: Option<&'a str>) -> Self {
        let text = joined.map_or_else(|| words.join(" ").into(), Cow::from);
        let mut quoted_spaces = Vec::new();
        if text.bytes().filter(|byte| *byte == b' ').count() >= words.len() {
            let mut start = 0;
            for word in words {
                quoted_spaces.extend(word.match_indices(' ').map(|(at, _)| start + at));
                start += word.len() + 1;
            }
        }
        Self { text, quoted_spaces, assignments }
    }
}
