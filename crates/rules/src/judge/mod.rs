//! From a plan to a [`Verdict`]: each step meets the rules, and the most severe one wins.

mod approvers;
mod command;
mod conditions;
mod cost;
mod counted;
mod effects;
mod exceptions;
mod explain;
mod fields;
mod file;
mod links;
mod mac;
mod made_links;
mod powershell;
mod shell;
mod tasks;
mod tools;
mod values;
mod variables;

use std::cell::{Cell, RefCell};

pub use explain::{ExplainedPart, Explanation, PartKind};
pub use links::Lookups;
use tollbar_plan::scope::{COST, FILESYSTEM, SHELL, TOOL};
use tollbar_plan::{
    CODING_AGENT, Invalid, Judged, MAX_REQUEST_BYTES, Plan, Request, Step, TOO_LARGE_TO_READ,
};
use tollbar_read::PlainCommand;
use tollbar_text::excerpt;

use crate::approvers::Approvers;
use crate::cause::Cause;
use crate::demands::Demands;
use crate::duration::Millis;
use crate::facts::Facts;
use crate::matching::argument::ArgumentTest;
use crate::outcome::{Decision, Outcome};
use crate::policy::counted::Count;
use crate::policy::scope::Scope;
use crate::policy::{Detail, Policy, Rule, Subject};
use crate::verdict::{Ruling, StepEffects, Verdict};

impl Policy {
    /// Decides by the rules alone, with no side effect. Rate limits and budgets are left to
    /// a ledger; `facts` and `now` serve only the rules' `conditions`.
    pub fn evaluate(&self, request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Verdict<'_> {
        self.judge(request, facts, now, None, false)
    }

    /// As [`Policy::evaluate`], keeping the effects of each command for the audit record.
    #[doc(hidden)]
    pub fn evaluate_to_record(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
    ) -> Verdict<'_> {
        self.judge(request, facts, now, None, true)
    }

    /// As [`Policy::evaluate`], with each part of the request and the rule that decided it.
    pub fn explain(&self, request: &Request<'_>, facts: &dyn Facts, now: Millis) -> Explanation {
        let mut parts = Vec::new();
        let verdict = self.judge(request, facts, now, Some(&mut parts), false);
        Explanation::new(&verdict, parts)
    }

    fn judge(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
        trace: Option<&mut Vec<ExplainedPart>>,
        keeps_steps: bool,
    ) -> Verdict<'_> {
        let steps = (keeps_steps && self.catalog().has_effects()).then(Vec::new);
        let mut judge = Judge {
            policy: self,
            request,
            facts,
            now,
            worst: None,
            demands: None,
            counts: RefCell::default(),
            trace,
            steps,
            indirect: None,
            is_in_powershell: false,
            is_large: false,
            is_plain_call: false,
            links: made_links::Links::default(),
            terms: Cell::default(),
        };
        if request.task_files.is_empty() {
            self.reader.read(request, self, |plan, plain| judge.plan(plan, plain));
        } else {
            self.reader.read_with_tasks(request, self, &mut |plan| judge.plan(plan, None));
        }
        if !self.marks.is_empty() || !judge.counts.get_mut().is_empty() {
            judge.demand_counts();
        }
        let (ruling, part) =
            judge.worst.take().unwrap_or_else(|| (judge.otherwise(About::idle(request)), None));
        Verdict {
            approvers: judge.approvers(ruling.decision()),
            ruling,
            part,
            demands: judge.demands,
            observes: self.observes,
            is_plain_call: judge.is_plain_call,
            steps: judge.steps.unwrap_or_default(),
        }
    }
}

/// What a step must meet.
#[derive(Debug, Clone, Copy)]
enum Need<'p> {
    /// An allow rule; without one, `otherwise` decides.
    Allow,
    /// Only deny and approval rules.
    NoObjection,
    /// The same, but an allow rule counts: a request of such steps alone still needs one.
    Optional,
    /// Only deny and approval rules, because the scope's cost limits stand in for an allow rule.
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
    /// The first of the most severe rulings so far, and the step that it is about.
    worst: Option<(Ruling<'p>, Option<String>)>,
    demands: Option<Box<Demands>>,
    /// The marking rules and quotas that have hit so far.
    counts: RefCell<Vec<&'p Count>>,
    trace: Option<&'r mut Vec<ExplainedPart>>,
    steps: Option<Vec<StepEffects>>,
    /// How the steps at hand are judged, if they lie within [`Step::Indirect`].
    indirect: Option<Judged>,
    /// The last line was PowerShell.
    is_in_powershell: bool,
    /// As its plan says.
    is_large: bool,
    is_plain_call: bool,
    links: made_links::Links,
    /// The approvers and the shortest timeout of the approval rules that have hit.
    terms: Cell<(Vec<Approvers>, Option<Millis>)>,
}

impl<'p> Judge<'p, '_> {
    fn plan(&mut self, plan: &Plan<'_, '_>, plain: Option<PlainCommand<'_, '_>>) {
        let tool = || About { kind: PartKind::Request, scope: TOOL, action: "", text: plan.tool };
        (self.is_large, self.is_plain_call) = (plan.is_large, plan.is_plain_call());
        for step in plan.steps {
            match step {
                Step::Fields(fields) => self.fields(fields, None, plan.cost),
                Step::Line(fields, line) => self.fields(fields, Some((line, plain)), plan.cost),
                Step::ToolFiles(file, cwd) => self.file(file, cwd, Need::Allow),
                Step::UnknownFiles(text) => {
                    let about =
                        About { kind: PartKind::File, scope: FILESYSTEM, action: "write", text };
                    self.ask_about_unknown(about, "path");
                }
                Step::PowerShell(spellings) => self.powershell(spellings),
                Step::Invalid(Invalid::Request(problem)) => {
                    self.record(
                        About::whole(plan.request),
                        Outcome::invalid_request(problem).into(),
                    );
                }
                Step::Invalid(Invalid::NegativeCost) => {
                    let (about, reason) = (About::whole(plan.request), "The cost is negative");
                    self.deny(about, Cause::InvalidRequest, "cost:negative_value", reason);
                }
                Step::Invalid(Invalid::Arguments(problem)) => {
                    let reason = format!("The tool call cannot be judged: {problem}");
                    self.deny(tool(), Cause::InvalidArguments, "tool:invalid_arguments", &reason);
                }
                // The other kinds lie within a line.
                _ => self.record(About::whole(plan.request), Ruling::NoRule),
            }
        }
        if self.worst.is_none() && !plan.tool.is_empty() && plan.request.scope == CODING_AGENT {
            let reason = "No rule is against this tool of the agent's";
            let outcome =
                Outcome::built_in(Decision::Allow, Cause::Unopposed, "tool:unopposed", reason);
            self.record(tool(), outcome.into());
        }
        if plan.charges_cost_scope {
            let about = About { scope: COST, ..About::whole(plan.request) };
            self.cost_limits(
                self.policy.scope(&plan.request.agent_id, COST),
                plan.cost,
                false,
                about,
            );
        }
    }

    /// The rules of scope `name` for this agent, noting that its limits apply to the request.
    #[inline(always)]
    fn enter(&mut self, name: &str) -> Option<&'p Scope> {
        let scope = self.policy.scope(&self.request.agent_id, name)?;
        if scope.uses_ledger() {
            self.demands.get_or_insert_default().add_rate(scope);
        }
        Some(scope)
    }

    /// Judges one subject, and returns the rule that counted.
    fn subject(
        &mut self,
        scope: Option<&'p Scope>,
        subject: Subject<'_>,
        need: Need<'p>,
        about: About<'_>,
    ) -> Option<&'p Rule> {
        let hit = self.first_hit(scope, &subject);
        if !matches!(need, Need::NoObjection) {
            self.watch(scope, subject);
        }
        self.rule_on(hit, need, about)
    }

    #[inline(always)]
    fn first_hit(&self, scope: Option<&'p Scope>, subject: &Subject<'_>) -> Option<&'p Rule> {
        let path = match subject.detail {
            Some(Detail::Files(spread)) => spread.path,
            _ => subject.path,
        };
        if self.policy.reader.may_be_on_mac(&self.request.cwd, path) {
            return self.first_hit_on_mac(scope?, subject, path);
        }
        self.first_hit_as_written(scope?, subject)
    }

    #[inline(always)]
    fn first_hit_as_written(&self, scope: &'p Scope, subject: &Subject<'_>) -> Option<&'p Rule> {
        if !scope.counted.is_empty() {
            self.note_counts(scope, subject);
        }
        self.hit_in(scope, subject, |rule| {
            self.applies(scope, rule) && !self.is_excepted(scope, rule, subject)
        })
    }

    /// Records what `hit` means for a step with this `need`, and returns the rule that counted.
    #[inline(always)]
    fn rule_on(
        &mut self,
        hit: Option<&'p Rule>,
        need: Need<'p>,
        about: About<'_>,
    ) -> Option<&'p Rule> {
        let rule = match need {
            Need::Allow => hit,
            Need::CoveredBy(cover) => hit.or(Some(cover)),
            Need::Optional => Some(hit?),
            Need::NoObjection | Need::WithinLimits => {
                Some(hit.filter(|rule| rule.decision != Decision::Allow)?)
            }
        };
        self.record(about, rule.map_or_else(|| self.otherwise(about), Ruling::Rule));
        rule
    }

    #[inline(always)]
    fn applies(&self, scope: &Scope, rule: &Rule) -> bool {
        !rule.is_conditional() || self.meets_conditions(scope, rule)
    }

    fn meets_conditions(&self, scope: &Scope, rule: &Rule) -> bool {
        // Where history is out of reach or a value has the wrong type, the stricter reading holds.
        let broadly = rule.decision != Decision::Allow;
        // The rule hits without what is too large to read, and `record` then refuses the call.
        let holds =
            |test: &ArgumentTest| self.reads_too_much(test) || test.holds(self.request, broadly);
        rule.when.iter().all(holds)
            && rule
                .conditions
                .iter()
                .all(|condition| self.holds(scope, condition).unwrap_or(broadly))
    }

    /// The request, unless a rule may hit it for being too large to read, which no index knows.
    #[inline(always)]
    fn indexed(&self) -> Option<&Request<'_>> {
        (!self.is_large).then_some(self.request)
    }

    fn reads_too_much(&self, test: &ArgumentTest) -> bool {
        self.is_large
            && self.request.args.as_ref().is_some_and(|it| test.bytes_read(it) > MAX_REQUEST_BYTES)
    }

    fn record(&mut self, about: About<'_>, ruling: Ruling<'p>) {
        if self.indirect.is_some_and(|judged| !counts(judged, about, &ruling)) {
            return;
        }
        let ruling = match ruling {
            Ruling::Rule(rule)
                if self.is_large && rule.when.iter().any(|test| self.reads_too_much(test)) =>
            {
                Outcome::invalid_request(TOO_LARGE_TO_READ).into()
            }
            ruling => ruling,
        };
        if let Some(trace) = &mut self.trace {
            trace.push(ExplainedPart::new(about, &ruling));
        }
        if self.worst.as_ref().is_none_or(|(worst, _)| ruling.weight() > worst.weight()) {
            let is_whole = about.kind == PartKind::Request || about.text == self.request.command;
            // Every step of an allowed line was allowed, so none stands out.
            let named = !is_whole && ruling.decision() != Decision::Allow;
            self.worst = Some((ruling, named.then(|| about.label())));
        }
    }

    /// Asks, because only running the line would show what `about` is.
    fn ask_about_unknown(&mut self, about: About<'_>, what: &str) {
        let reason = format!("The {what} is known only at run time");
        self.ask(about, Cause::UnknownTarget, &[about.scope, ":unknown_", what].concat(), &reason);
    }

    fn ask(&mut self, about: About<'_>, cause: Cause, label: &str, reason: &str) {
        self.record(
            about,
            Outcome::built_in(Decision::RequireApproval, cause, label, reason).into(),
        );
    }

    fn deny(&mut self, about: About<'_>, cause: Cause, label: &str, reason: &str) {
        self.record(about, Outcome::denial(cause, label, reason).into());
    }

    fn deny_unreadable_host(&mut self, about: About<'_>) {
        let label = [about.scope, ":invalid_host"].concat();
        self.deny(about, Cause::Unreadable, &label, "The host cannot be read");
    }
}

/// Whether `ruling`, which is about an indirect step, has a say.
fn counts(judged: Judged, about: About<'_>, ruling: &Ruling<'_>) -> bool {
    let is_listed = matches!(ruling, Ruling::Rule(_) | Ruling::Effect(_));
    match judged {
        Judged::ByDenyOnly => is_listed && ruling.decision() == Decision::Deny,
        Judged::WithoutAllow if about.scope != SHELL => true,
        Judged::WithoutAllow => {
            !matches!(ruling, Ruling::NoRule | Ruling::Otherwise(..))
                && ruling.decision() != Decision::Allow
        }
    }
}

impl<'a> About<'a> {
    #[inline(always)]
    fn whole(request: &'a Request<'_>) -> Self {
        let fields =
            [&request.command, &request.path, &request.url, &request.domain, &request.tool];
        let text = fields.into_iter().find(|text| !text.is_empty()).map_or("", |text| text);
        Self { kind: PartKind::Request, scope: &request.scope, action: &request.action, text }
    }

    /// A request none of whose steps needed an allow, such as the line `true`.
    fn idle(request: &'a Request<'_>) -> Self {
        let is_line = request.scope == CODING_AGENT || !request.tool.is_empty();
        Self { scope: if is_line { SHELL } else { &request.scope }, ..Self::whole(request) }
    }

    fn label(&self) -> String {
        match self.kind {
            PartKind::File => [self.action, " ", &excerpt(self.text)].concat(),
            _ => excerpt(self.text),
        }
    }
}
