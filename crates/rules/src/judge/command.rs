//! Judges one command of a traced line: strictly for an allow, and in every spelling otherwise.

use smallvec::SmallVec;
use tollbar_plan::{Command, Effect, Effects, Form, Step};
use tollbar_read::{Invocation, steering_assignments};
use tollbar_text::without_controls;

use super::effects::CommandEffects;
use super::shell::Context;
use super::{About, Judge, Need, PartKind};
use crate::matching::shape::Spelled;
use crate::outcome::Decision;
use crate::policy::{CommandDetail, Detail, Rule, Subject};

/// Enough to get from `yarn workspace web deploy` to `yarn run deploy`.
const MAX_RESPELLINGS: usize = 2;

type Words<'a> = SmallVec<[&'a str; 8]>;

/// Which allow rules count for a spelling.
#[derive(Clone, Copy)]
enum Allows {
    All,
    /// The command is known only at run time, so no wildcard may stand for it.
    NamingExpansion,
    None,
}

impl<'p> Judge<'p, '_> {
    /// Judges a command that has no quotes or assignments.
    pub(super) fn plain_command<'w>(
        &mut self,
        line: &Context<'p, '_>,
        text: &str,
        words: &[&'w str],
        invocation: &Invocation<'w>,
    ) {
        let detail = CommandDetail {
            spelled: Some(Spelled::new(words, invocation)),
            ..CommandDetail::default()
        };
        let is_excepted =
            |rule: &Rule| self.is_command_excepted(line, rule, text, detail, Allows::All);
        let spelling = &Context { is_excepted: &is_excepted, ..*line };
        let hit = self.hit_on_text(spelling, text, detail, Allows::All);
        let hit = severer(hit, self.hit_by_other_name(spelling, words, invocation));
        self.watch(line.scope, Subject { command: text, ..line.subject });
        let does = CommandEffects { own: line.subject.effects, all: line.subject.effects };
        self.rule_on_command(hit, Need::Allow, does, About::shell(PartKind::Command, text));
    }

    /// Returns the rule that counted. `rest` are the steps after the command.
    pub(super) fn traced_command(
        &mut self,
        line: &Context<'p, '_>,
        command: &Command,
        rest: &[Step<'_>],
        need: Need<'p>,
    ) -> Option<&'p Rule> {
        let written = command.all_words();
        if !line.has_odd_controls {
            return self.words(line, command, rest, &written.collect::<Words<'_>>(), need);
        }
        let cleaned: Vec<_> =
            written.map(without_controls).filter(|word| !word.is_empty()).collect();
        // Such as the carriage return of a blank line.
        cleaned.first()?;
        self.words(
            line,
            command,
            rest,
            &cleaned.iter().map(|word| &**word).collect::<Words<'_>>(),
            need,
        )
    }

    fn words(
        &mut self,
        line: &Context<'p, '_>,
        command: &Command,
        rest: &[Step<'_>],
        all: &[&str],
        need: Need<'p>,
    ) -> Option<&'p Rule> {
        let (assignments, words) = all.split_at_checked(command.assignments).unwrap_or((all, &[]));
        let is_only_text = |name: &&str| {
            command.has_one_name
                && !line.has_odd_controls
                && !line.scope.is_some_and(|scope| scope.may_read_arguments(name))
        };
        let read;
        let invocation = if words.first().is_none_or(is_only_text) {
            None
        } else {
            read = Invocation::read(words, self.policy.catalog());
            Some(&read)
        };
        let spelled = invocation.map(|invocation| Spelled::new(words, invocation));
        let allows = if command.unknown { Allows::NamingExpansion } else { Allows::All };
        let is_harmless = |assignment: &&str| self.policy.is_harmless(assignment);

        let text = if line.has_odd_controls { &all.join(" ") } else { &command.text };
        let detail = CommandDetail { words: all, assignments: assignments.len(), spelled };
        let mut does = CommandEffects { own: Effects::NONE, all: Effects::NONE };
        if self.policy.catalog().has_effects() {
            let is_steered = steering_assignments(command).any(|word| !is_harmless(&word));
            let doubt =
                if is_steered || command.unknown { Effects::UNKNOWN } else { Effects::NONE };
            does = CommandEffects {
                own: command.effects | doubt,
                all: command.effects_with_inner(rest) | doubt,
            };
        }

        let line = &line.with_effects(does.own);
        let kept: Words<'_> =
            assignments.iter().copied().filter(|word| !is_harmless(word)).collect();
        let is_excepted = |rule: &Rule| {
            self.is_command_excepted(line, rule, text, detail, allows)
                || kept.len() < assignments.len()
                    && with_text(&kept, words, spelled, |text, detail| {
                        self.is_command_excepted(line, rule, text, detail, allows)
                    })
        };
        let spelling = &Context { is_excepted: &is_excepted, ..*line };
        let mut hit = self.hit_on_text(spelling, text, detail, allows);
        if !assignments.is_empty() {
            hit = severer(hit, self.hit_on_words(spelling, &kept, words, spelled, allows));
            hit = severer(hit, self.hit_on_words(spelling, &[], words, None, Allows::None));
        }
        hit = severer(hit, invocation.and_then(|it| self.hit_by_other_name(spelling, words, it)));
        if let Some((alias, (_, arguments))) = command.alias.as_deref().zip(words.split_first()) {
            // To allow `rm` is not to allow `Remove-Item`, whose options deny rules would not know.
            let words = &[&[alias], arguments].concat();
            let invocation = Invocation::read(words, self.policy.catalog());
            let spelled = Some(Spelled::new(words, &invocation));
            hit = severer(hit, self.hit_on_words(spelling, &[], words, spelled, Allows::None));
        }

        let is_idle = match command.form {
            // In `sh`, what is assigned before `:` stays; before `read`, as with `IFS=`, it does not.
            Form::Inert | Form::Test => {
                matches!(words, [] | ["read", ..]) || assignments.iter().all(is_harmless)
            }
            Form::Export => assignments.iter().chain(words.iter().skip(1)).all(is_harmless),
            Form::Simple | Form::Timed => words.is_empty() && assignments.iter().all(is_harmless),
        };
        let about = About::shell(PartKind::Command, &command.text);
        if self.demands.is_some() {
            self.watch(line.scope, Subject { command: &words.join(" "), ..line.subject });
        }
        if command.unknown && hit.is_none() {
            self.ask_about_unknown(about, "command");
            return None;
        }
        let is_idle = is_idle && !command.effects.meets(Effect::Secret);
        self.rule_on_command(hit, if is_idle { Need::Optional } else { need }, does, about)
    }

    /// The deny or approval rule that hits the same command under another name.
    #[inline]
    fn hit_by_other_name<'w>(
        &self,
        line: &Context<'p, '_>,
        words: &[&'w str],
        invocation: &Invocation<'w>,
    ) -> Option<&'p Rule> {
        let hit = self.hit_by_usual_name(line, words, invocation);
        if !invocation.has_equivalents() {
            return hit;
        }
        severer(hit, self.hit_on_equivalents(line, words, invocation, MAX_RESPELLINGS))
    }

    fn hit_on_equivalents<'w>(
        &self,
        line: &Context<'p, '_>,
        words: &[&'w str],
        invocation: &Invocation<'w>,
        respellings: usize,
    ) -> Option<&'p Rule> {
        let respellings = respellings.checked_sub(1)?;
        invocation.equivalents(words).iter().filter(|words| !words.is_empty()).fold(
            None,
            |hit, words| {
                let invocation = Invocation::read(words, self.policy.catalog());
                let spelled = Some(Spelled::new(words, &invocation));
                let hit = severer(hit, self.hit_on_words(line, &[], words, spelled, Allows::None));
                severer(hit, self.hit_on_equivalents(line, words, &invocation, respellings))
            },
        )
    }

    /// Tries the text with no folder before the program, and with the program's usual name.
    #[inline]
    fn hit_by_usual_name(
        &self,
        line: &Context<'p, '_>,
        words: &[&str],
        invocation: &Invocation<'_>,
    ) -> Option<&'p Rule> {
        let (name, arguments) =
            words.split_first().filter(|(name, _)| **name != invocation.program)?;
        let base_name = name.rsplit(['/', '\\']).next().filter(|base_name| base_name != name);
        let hit =
            |name| self.hit_on_words(line, &[], &[&[name], arguments].concat(), None, Allows::None);
        severer(base_name.and_then(hit), hit(&invocation.program))
    }

    fn hit_on_words(
        &self,
        line: &Context<'p, '_>,
        assignments: &[&str],
        words: &[&str],
        spelled: Option<Spelled<'_>>,
        allows: Allows,
    ) -> Option<&'p Rule> {
        with_text(assignments, words, spelled, |text, detail| {
            self.hit_on_text(line, text, detail, allows)
        })
    }

    /// Exceptions see the command as it is written, whichever of its spellings the rule has hit.
    fn is_command_excepted(
        &self,
        line: &Context<'p, '_>,
        rule: &Rule,
        text: &str,
        detail: CommandDetail<'_>,
        allows: Allows,
    ) -> bool {
        let subject =
            Subject { command: text, detail: Some(&Detail::Command(detail)), ..line.subject };
        line.scope.is_some_and(|scope| {
            self.meets_exception(scope, rule, &subject, &|it| allows.counts(it))
        })
    }

    fn hit_on_text(
        &self,
        line: &Context<'p, '_>,
        text: &str,
        detail: CommandDetail<'_>,
        allows: Allows,
    ) -> Option<&'p Rule> {
        let scope = line.scope?;
        let subject =
            Subject { command: text, detail: Some(&Detail::Command(detail)), ..line.subject };
        if !scope.counted.is_empty() {
            self.note_counts(scope, &subject);
        }
        self.hit_in(scope, &subject, |rule| {
            allows.counts(rule)
                && self.applies(scope, rule)
                && !(rule.unless.is_some() && (line.is_excepted)(rule))
        })
    }
}

impl Allows {
    fn counts(self, rule: &Rule) -> bool {
        match self {
            Self::All => true,
            Self::NamingExpansion => rule.decision != Decision::Allow || rule.names_expansion,
            Self::None => rule.decision != Decision::Allow,
        }
    }
}

/// Calls `then` with the text of a command of these words.
fn with_text<T>(
    assignments: &[&str],
    words: &[&str],
    spelled: Option<Spelled<'_>>,
    then: impl FnOnce(&str, CommandDetail<'_>) -> T,
) -> T {
    let all = [assignments, words].concat();
    then(&all.join(" "), CommandDetail { words: &all, assignments: assignments.len(), spelled })
}

/// Of two equals, the first.
fn severer<'p>(first: Option<&'p Rule>, second: Option<&'p Rule>) -> Option<&'p Rule> {
    if second.map(|rule| rule.decision) > first.map(|rule| rule.decision) { second } else { first }
}
