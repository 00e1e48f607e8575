//! From a request to a [`Verdict`]: each part meets the rules, and the most severe part wins.

mod cost;
mod explain;
mod shell;

use std::borrow::Cow;

use crate::duration::Millis;
use crate::ledger::{Fact, Facts, Key, Needs};
use crate::matching::{host, path};
use crate::policy::scope::{FILESYSTEM, SHELL, Scope};
use crate::policy::{Condition, Policy, Rule, Subject};
use crate::request::Request;
use crate::text::{excerpt, without_controls};
use crate::verdict::{Builtin, Cause, Decision, Verdict};

pub use explain::{ExplainedPart, Explanation, PartKind};

impl Policy {
    /// Decides by the rules alone, with no side effect. Rate limits and budgets are left to
    /// [`Verdict::apply_limits`]; `facts` and `now` serve only the rules' `conditions`.
    pub fn evaluate(&self, request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Verdict<'_> {
        let mut judge = Judge::new(self, request, facts, now);
        judge.request();
        judge.verdict()
    }

    /// As [`Policy::evaluate`], with each part of the request and the rule that decided it.
    pub fn explain(&self, request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Explanation {
        let mut judge = Judge { trace: Some(Vec::new()), ..Judge::new(self, request, facts, now) };
        judge.request();
        let parts = judge.trace.take().unwrap_or_default();
        Explanation::new(&judge.verdict(), parts)
    }
}

/// What a part must meet.
#[derive(Debug, Clone, Copy)]
enum Need<'p> {
    /// An allow rule; without one it is denied.
    Allow,
    /// Only deny and approval rules.
    NoObjection,
    /// The same, because the scope's cost limits stand in for an allow rule.
    WithinLimits,
    /// As `Allow`, but this rule, which hit a longer stretch of the line, stands in for one.
    CoveredBy(&'p Rule),
}

/// What a ruling is about.
#[derive(Debug, Clone, Copy)]
struct About<'a> {
    kind: PartKind,
    scope: &'a str,
    action: &'a str,
    text: &'a str,
}

struct Judge<'p, 'r> {
    policy: &'p Policy,
    request: &'r Request<'r>,
    facts: &'r dyn Facts,
    now: Millis,
    /// The first of the most severe rulings so far, and the part that it is about.
    worst: Option<(Cause<'p>, Option<String>)>,
    needs: Option<Box<Needs<'p>>>,
    trace: Option<Vec<ExplainedPart>>,
}

impl<'p, 'r> Judge<'p, 'r> {
    fn new(
        policy: &'p Policy,
        request: &'r Request<'r>,
        facts: &'r dyn Facts,
        now: Millis,
    ) -> Self {
        Self { policy, request, facts, now, worst: None, needs: None, trace: None }
    }

    fn verdict(&mut self) -> Verdict<'p> {
        let (cause, part) = self.worst.take().unwrap_or((Cause::NoRule, None));
        Verdict { cause, part, needs: self.needs.take() }
    }

    fn request(&mut self) {
        let request = self.request;
        let about = About::whole(request);
        let cost = match request.validate() {
            Ok(cost) => cost,
            Err(cause) => return self.record(about, cause),
        };
        let scope = self.enter(&request.scope);
        if let Some(needs) = &mut self.needs {
            needs.cost = cost;
        }
        let Some(hosts) = host::of_request(&request.domain, &request.url) else {
            let label = format!("{}:invalid_host", request.scope);
            return self.record(about, Builtin::deny(&label, "The host cannot be read".into()));
        };
        let need = if cost::stands_in_for_allow(scope) { Need::WithinLimits } else { Need::Allow };
        let action = without_controls(&request.action);
        for nth in 0..hosts.len().max(1) {
            let subject = Subject { action: &action, host: hosts.get(nth), ..Subject::default() };
            let about = match subject.host {
                Some(host) if hosts.len() > 1 => {
                    About { kind: PartKind::Host, text: &host.name, ..about }
                }
                _ => about,
            };
            if request.scope == SHELL && !request.command.is_empty() {
                let path = if request.path.is_empty() {
                    ".".into()
                } else {
                    path::canonical(&request.path)
                };
                self.shell_line(scope, Subject { path: &path, ..subject });
            } else {
                let command = without_controls(&request.command);
                self.with_path(
                    scope,
                    Subject { command: &command, ..subject },
                    &request.path,
                    need,
                    about,
                );
            }
        }
        self.cost_limits(scope, cost, about);
    }

    /// The rules of scope `name` for this agent, noting that its limits apply to the request.
    fn enter(&mut self, name: &str) -> Option<&'p Scope> {
        let scope = self.policy.scope(&self.request.agent_id, name)?;
        if scope.uses_ledger() {
            self.needs.get_or_insert_default().add_scope(scope);
        }
        Some(scope)
    }

    /// Judges `subject` with `written` as its path, in each spelling.
    fn with_path(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        written: &str,
        need: Need<'p>,
        about: About<'_>,
    ) {
        if written.is_empty() {
            self.subject(scope, Subject { path: ".", ..subject }, need, about);
            return;
        }
        let mut spelling = |path: &str, need| {
            if about.scope == FILESYSTEM && path::escapes(path) {
                let reason = "The path leads out of the working folder".into();
                self.record(about, Builtin::deny("filesystem:path_traversal", reason));
            } else {
                self.subject(scope, Subject { path, ..subject }, need, about);
            }
        };
        let canonical = path::canonical(written);
        spelling(&canonical, need);
        if matches!(canonical, Cow::Borrowed(_)) {
            return;
        }
        for other in path::other_spellings(written).iter().filter(|other| **other != canonical) {
            spelling(other, Need::NoObjection);
        }
    }

    /// Judges one subject, and returns the rule that counted.
    fn subject(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) -> Option<&'p Rule> {
        let hit =
            scope.and_then(|scope| scope.first_hit(&subject, |rule| self.applies(scope, rule)));
        if let Some(scope) = scope
            && !matches!(need, Need::NoObjection)
        {
            self.watch(scope, subject);
        }
        let rule = match need {
            Need::Allow => hit,
            Need::CoveredBy(cover) => hit.or(Some(cover)),
            Need::NoObjection | Need::WithinLimits => {
                Some(hit.filter(|rule| rule.decision != Decision::Allow)?)
            }
        };
        self.record(about, rule.map_or(Cause::NoRule, Cause::Rule));
        rule
    }

    /// Notes which conditions this subject will meet for later calls, should it be allowed.
    fn watch(&mut self, scope: &'p Scope, subject: Subject<'_>) {
        let Some(needs) = &mut self.needs else { return };
        for condition in scope.watched() {
            let meets = |text: &str| !text.is_empty() && condition.glob.matches(text);
            if meets(subject.command) || meets(subject.action) {
                needs.add_met_condition(scope, condition);
            }
        }
    }

    fn applies(&self, scope: &Scope, rule: &Rule) -> bool {
        // Where history is out of reach, the stricter reading holds.
        let holds =
            |condition| self.holds(scope, condition).unwrap_or(rule.decision != Decision::Allow);
        rule.conditions.iter().all(holds)
    }

    fn holds(&self, scope: &Scope, condition: &Condition) -> Option<bool> {
        let key = Key::history(&scope.name, &self.request.agent_id, &condition.pattern);
        match self.facts.get(&key).live_at(self.now) {
            Fact::Known(entry) => Some(self.now < entry.since.saturating_add(condition.window)),
            Fact::Absent => Some(false),
            Fact::Unknown => None,
        }
    }

    fn record(&mut self, about: About<'_>, cause: Cause<'p>) {
        if let Some(trace) = &mut self.trace {
            trace.push(ExplainedPart::new(about, &cause));
        }
        if self.worst.as_ref().is_none_or(|(worst, _)| cause.weight() > worst.weight()) {
            let is_whole = about.kind == PartKind::Request || about.text == self.request.command;
            // Every part of an allowed line was allowed, so none stands out.
            let named = !is_whole && cause.decision() != Decision::Allow;
            self.worst = Some((cause, named.then(|| about.label())));
        }
    }
}

impl<'a> About<'a> {
    fn whole(request: &'a Request<'_>) -> Self {
        let fields = [&request.command, &request.path, &request.url, &request.domain];
        let text = fields.into_iter().find(|text| !text.is_empty()).map_or("", |text| text);
        Self { kind: PartKind::Request, scope: &request.scope, action: &request.action, text }
    }

    fn label(&self) -> String {
        match self.kind {
            PartKind::File => [self.action, " ", &excerpt(self.text)].concat(),
            _ => excerpt(self.text),
        }
    }
}
