//! Judges a tool without its arguments, so that one which can never run need not be offered.

use tollbar_plan::scope::COST;
use tollbar_plan::{Fields, Request, Step};

use crate::outcome::Decision;
use crate::policy::{Policy, Rule, Subject};

impl Policy {
    /// False if every call of `tool` by this agent, with no context, is denied whatever its arguments.
    pub fn may_allow_tool(&self, tool: &str, agent: &str) -> bool {
        self.may_allow(&Request { tool: tool.into(), agent_id: agent.into(), ..Request::default() })
    }

    /// False if every call of the request's `tool`, by its agent and with its context, is denied
    /// whatever its arguments and whatever came before it.
    pub fn may_allow(&self, request: &Request<'_>) -> bool {
        let call = Request {
            tool: request.tool.clone(),
            scope: request.scope.clone(),
            agent_id: request.agent_id.clone(),
            context: request.context.clone(),
            ..Request::default()
        };
        let may_pass = |step: &Step<'_>| {
            let Step::Fields(Fields { written, needs_allow, .. }) = step else { return true };
            let subject = Subject { command: &written.command, ..Subject::default() };
            let may_decide = |rule: &Rule| match rule.decision {
                Decision::Deny => applies(rule, &subject, &call) == Some(true),
                _ => applies(rule, &subject, &call) != Some(false),
            };
            let scope = self.scope(&call.agent_id, &written.scope);
            match scope.and_then(|scope| scope.first_hit(&subject, may_decide)) {
                _ if written.command.is_empty() => true,
                Some(rule) => rule.decision != Decision::Deny,
                None => !needs_allow || self.asks_otherwise(scope) || written.scope == COST,
            }
        };
        let mut may_allow = self.observes;
        self.reader.read(&call, self, |plan, _| may_allow |= plan.steps.iter().all(may_pass));
        may_allow
    }
}

/// Whether a rule that hits the tool's name applies to `call`; `None` if arguments or history decide.
fn applies(rule: &Rule, subject: &Subject<'_>, call: &Request<'_>) -> Option<bool> {
    let mut is_certain = rule.conditions.is_empty() && !rule.has_effect;
    for test in &rule.when {
        match test.holds_for_all(call, rule.decision != Decision::Allow) {
            Some(false) => return Some(false),
            holds => is_certain &= holds.is_some(),
        }
    }
    if let Some(unless) = &rule.unless {
        let has_one = |answer| {
            unless.first_hit(subject, &|it| applies(it, subject, call) == answer).is_some()
        };
        if has_one(Some(true)) {
            return Some(false);
        }
        is_certain &= !has_one(None);
    }
    is_certain.then_some(true)
}
