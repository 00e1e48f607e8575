//! A policy of several layers.
//!
//! They are merged, so that an allow in one takes effect among the rules of all. Each also judges
//! by itself, so that no key of another can undo what it denies.

use std::sync::Arc;

use tollbar_core::{
    Assessment, Cause, Code, Decision, Diagnostic, Explanation, Facts, Folders, MemoryLedger,
    Millis, Outcome, Policy, Request, Severity, sha256,
};
use tollbar_text::yaml::{self, Node};

use super::layers::plain_text;
use super::numbering::{LINES_PER_LAYER, numbered, of_layer, with_files};
use super::{Layers, merge, stricter};
use crate::error::{Error, Result};
use crate::source::Source;

pub struct LayeredPolicy {
    pub merged: Arc<Policy>,
    /// Each layer by itself, with the mildest of its decisions that stands.
    alone: Vec<(Policy, Decision)>,
    /// It is a few rules of the user's, outside any project. All else is left to the agent.
    is_fragment: bool,
    /// The layers' files, as the policies' line numbers count them.
    files: Vec<String>,
}

/// The YAML of a [`LayeredPolicy`].
struct Trees<'s> {
    merged: Node<'s>,
    alone: Vec<(Node<'s>, Decision)>,
    is_fragment: bool,
}

impl LayeredPolicy {
    pub fn new(layers: &Layers, folders: &Folders) -> Result<Self> {
        let files: Vec<_> = layers.sources().map(|it| it.name.clone()).collect();
        if let (Some(source), [_], []) = (&layers.project, &*files, &*layers.worktrees) {
            let policy = Policy::parse_in(&source.text, folders)
                .map_err(|error| Error::Invalid(source.clone(), error.diagnostics))?;
            return Ok(Self::of(policy.into(), source.name.clone()));
        }
        let trees = Trees::new(layers)?;
        let compile = |tree: &Node<'_>| {
            Policy::from_tree(tree, folders, false).map_err(|error| {
                let nth = (error.first.line / LINES_PER_LAYER) as usize;
                let source = layers.sources().nth(nth).cloned().unwrap_or_default();
                Error::Invalid(source, of_layer(&files, nth, &error.diagnostics))
            })
        };
        let alone = trees.alone.iter().map(|(tree, mildest)| Ok((compile(tree)?, *mildest)));
        let (alone, mut merged) = (alone.collect::<Result<_>>()?, compile(&trees.merged)?);
        let texts: Vec<_> = layers.sources().map(|it| plain_text(&it.text)).collect();
        merged.set_digest(sha256(&[texts.join("\n---\n").as_bytes()]));
        Ok(Self { merged: merged.into(), alone, is_fragment: trees.is_fragment, files })
    }

    pub fn of(merged: Arc<Policy>, file: String) -> Self {
        Self { merged, alone: Vec::new(), is_fragment: false, files: vec![file] }
    }

    /// Every error and warning in each of the `layers`, in their order.
    pub fn validate(layers: &Layers, folders: &Folders) -> Vec<Vec<Diagnostic>> {
        let files: Vec<_> = layers.sources().map(|it| it.name.clone()).collect();
        let layers = Layers { worktrees: Vec::new(), ..layers.clone() };
        let together = Trees::new(&layers).map(|it| Policy::validate_tree(&it.merged, folders));
        let together = together.unwrap_or_default();
        let of_personal = |nth: usize, tree: Node<'_>| {
            let mut found = Policy::validate_tree(&merge::completed(&tree), folders);
            if found.iter().all(|it| it.severity == Severity::Warning) {
                let is_new = |it: &Diagnostic| {
                    matches!(it.code, Code::ShadowedRule | Code::BroadAllow)
                        || it.severity == Severity::Error
                };
                found.extend(of_layer(&files, nth, &together).into_iter().filter(is_new));
            }
            found.extend(merge::get(&tree, "mode").map(|mode| {
                let message = "only the `mode` of a project's tollbar.yaml counts".into();
                mode.at.diagnostic(Severity::Warning, Code::MisplacedField, message)
            }));
            found.sort();
            found.dedup_by_key(|it| (it.line, it.column, it.code));
            found
        };
        let examine = |(nth, source): (usize, &Source)| match nth == 0 && layers.project.is_some() {
            true => Policy::validate(&source.text, folders),
            false => {
                yaml::parse(&source.text).map_or_else(|it| vec![it], |it| of_personal(nth, it))
            }
        };
        layers.sources().enumerate().map(examine).collect()
    }

    /// The first layer's file.
    pub fn file(&self) -> &str {
        self.place(0).0
    }

    /// The file that a rule's `line` lies in, and the line there.
    pub fn place(&self, line: u32) -> (&str, u32) {
        let file = self.files.get((line / LINES_PER_LAYER) as usize);
        (file.map_or("", String::as_str), line % LINES_PER_LAYER)
    }

    /// Whether [`Self::merged`] alone gives its answers.
    pub fn is_plain(&self) -> bool {
        self.files.len() == 1 && !self.is_fragment
    }

    pub fn policies(&self) -> impl Iterator<Item = &Policy> {
        [&*self.merged].into_iter().chain(self.alone.iter().map(|(policy, _)| policy))
    }

    /// What loaded, but may not mean what it seems to, a line for each.
    pub fn warnings(&self, layers: &Layers) -> Vec<String> {
        let own = self.alone.iter().flat_map(|(policy, _)| policy.warnings());
        let mut all: Vec<_> = own.cloned().collect();
        if all.is_empty() && self.files.len() == 1 {
            all = self.merged.warnings().into();
        }
        let lines = |(nth, source): (usize, &Source)| -> Vec<_> {
            of_layer(&self.files, nth, &all).iter().map(|it| source.one_line(it)).collect()
        };
        layers.sources().enumerate().flat_map(lines).collect()
    }

    pub fn assess(&self, request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Assessment {
        self.decide(request, facts, now).0
    }

    /// By the policy whose answer stands. [`Self::place`] tells what its lines mean.
    pub fn explain(&self, request: &Request<'_>, now: Millis) -> Explanation {
        let facts = MemoryLedger::default();
        let (assessment, policy) = self.decide(request, &facts, now);
        let outcome = assessment.outcome.in_mode(assessment.observes);
        let Some(policy) = policy else { return outcome.into() };
        let mut explained = policy.explain(request, &facts, now);
        if !std::ptr::eq(policy, &*self.merged) {
            explained
                .parts
                .retain(|it| it.decision == outcome.observed.unwrap_or(outcome.decision));
        }
        for part in &mut explained.parts {
            part.reason = with_files(&self.files, &part.reason, 1);
        }
        explained.outcome = outcome;
        explained
    }

    fn decide(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
    ) -> (Assessment, Option<&Policy>) {
        let assess = |policy: &Policy| policy.evaluate_to_record(request, facts, now).assessment();
        let (mut standing, mut by) = match self.is_fragment {
            true => (unopposed().into(), None),
            false => (assess(&self.merged), Some(&*self.merged)),
        };
        for (policy, mildest) in &self.alone {
            let mut own = assess(policy);
            let is_limit = matches!(own.outcome.cause, Cause::CostLimit | Cause::Quota);
            let is_listed = is_limit || matches!(own.outcome.cause, Cause::Rule | Cause::Effect);
            let mildest = if is_limit { ASKS } else { *mildest };
            if !is_listed || own.outcome.decision < mildest {
                own.outcome = unopposed();
            }
            if stricter(&mut standing, own) {
                by = Some(policy);
            }
        }
        standing.outcome.reason = with_files(&self.files, &standing.outcome.reason, 1);
        (standing, by)
    }
}

const ASKS: Decision = Decision::RequireApproval;

impl<'s> Trees<'s> {
    fn new(layers: &'s Layers) -> Result<Self> {
        let mut personal = Vec::new();
        for (nth, source) in (0..).zip(layers.sources()) {
            let tree = yaml::parse(&source.text);
            let tree = tree.map_err(|error| Error::Invalid(source.clone(), vec![error]))?;
            personal.push(if nth == 0 { tree } else { numbered(&tree, nth) });
        }
        let widened = |tree: &Node<'s>| merge::in_worktrees(tree, &layers.worktrees);
        let mut personal = personal.iter();
        let first = personal.next().ok_or_else(|| Error::Message("there is no policy".into()))?;
        if layers.project.is_none() {
            let merged = widened(&merge::completed(first));
            let is_fragment = merge::get(first, "otherwise").is_none();
            let alone = is_fragment.then(|| (merge::objections(&merged), ASKS));
            return Ok(Self { merged, alone: alone.into_iter().collect(), is_fragment });
        }
        // A Vanzik file's rules mean something else, so nothing is merged into it.
        let is_mergeable = merge::get(first, "tollbar").is_some();
        let project = if is_mergeable { widened(first) } else { first.clone() };
        let personal: Vec<_> = personal.map(|it| widened(&merge::completed(it))).collect();
        let mut alone: Vec<_> = personal.iter().map(|it| (merge::objections(it), ASKS)).collect();
        let mut merged = project.clone();
        if !personal.is_empty() {
            alone.insert(0, (project, Decision::Deny));
        }
        if is_mergeable {
            // The local layer comes last, so that its `effects` beat the user's.
            merged = personal.iter().rev().fold(merged, |base, it| merge::merged(&base, it));
        }
        Ok(Self { merged, alone, is_fragment: false })
    }
}

fn unopposed() -> Outcome {
    let reason = "No rule of your own policy is against this";
    Outcome::built_in(Decision::Allow, Cause::Unopposed, "tool:unopposed", reason)
}
