//! Finds each `require_prior` that names what happens in another scope, which its rule never sees.

use tollbar_plan::scope::{FILESYSTEM, MCP_TOOL, NETWORK, SHELL, TOOL};
use tollbar_read::{built_in_scope, canonical_tool_name};
use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;

use super::{Compiler, listed};
use crate::outcome::Decision;
use crate::policy::document::{Document, RuleText};
use crate::policy::scope::USUAL_ACTIONS;

/// Each condition is compared with every rule, and a policy must load quickly all the same.
const MOST_CONDITIONS: usize = 200;

/// A rule with its scope.
type Listed<'d> = (&'d str, Decision, &'d RuleText);

impl Compiler {
    pub(super) fn find_unmet_conditions(&mut self, document: &Document) {
        let overrides = document.agents.0.iter().flat_map(|(_, agent)| &agent.r#override);
        let (mut rules, mut priors) = (Vec::<Listed<'_>>::new(), Vec::new());
        for block in document.rules.iter().chain(overrides) {
            let scope = block.scope.as_ref().map_or("", |scope| scope);
            for decision in [Decision::Deny, Decision::RequireApproval, Decision::Allow] {
                for rule in listed(block, decision) {
                    rules.push((scope, decision, rule));
                    for text in rule.unless.0.iter().chain([rule]) {
                        let own = text.conditions.iter().filter_map(|it| it.require_prior.as_ref());
                        priors.extend(own.map(|prior| (scope, prior)));
                    }
                }
            }
        }
        for (scope, prior) in priors.into_iter().take(MOST_CONDITIONS) {
            if let Some(other) = other_scope(&canonical_tool_name(prior), scope, document, &rules) {
                let message = format!(
                    "this is never met: it sees only calls in the `{}` scope, and `{}` is judged in `{}`",
                    excerpt(scope),
                    excerpt(prior),
                    excerpt(other)
                );
                self.report.warn(prior.at, Code::UnmetCondition, message);
            }
        }
    }
}

/// The scope that `prior` belongs to, as far as the policy shows that it is not `own`.
fn other_scope<'d>(
    prior: &str,
    own: &str,
    document: &'d Document,
    rules: &[Listed<'d>],
) -> Option<&'d str> {
    let is_named_by = |rule: &RuleText| {
        let names = [&rule.pattern, &rule.action].into_iter().flatten();
        names.map(|name| canonical_tool_name(name)).any(|name| overlap(&name, prior))
    };
    let mapping = document.tool_scope_map.iter().find(|entry| {
        entry.pattern.as_ref().is_some_and(|it| overlap(&canonical_tool_name(it), prior))
    });
    let mapped = mapping.and_then(|entry| Some(entry.scope.as_ref()?.as_str()));
    let has_mcp_scope = || rules.iter().any(|(scope, ..)| *scope == MCP_TOOL);
    let by_tool = match prior.contains(':') {
        true => (own == TOOL && has_mcp_scope()).then_some(MCP_TOOL),
        // `ls` and `grep` are programs as well as tools.
        false => built_in_scope(prior).filter(|_| own == TOOL || prior.contains('_')),
    };
    if own == TOOL
        && let Some(scope) = mapped.or(by_tool)
    {
        return Some(scope).filter(|scope| *scope != TOOL);
    }
    let mut passing = rules.iter().filter(|(_, decision, _)| *decision != Decision::Deny);
    let starts_wild = |rule: &RuleText| {
        rule.pattern.as_ref().is_some_and(|it| it.len() > 1 && it.starts_with('*'))
    };
    let may_be_own =
        |rule: &RuleText| rule.regex.is_some() || starts_wild(rule) || is_named_by(rule);
    if passing.clone().any(|(scope, _, rule)| *scope == own && may_be_own(rule)) {
        return None;
    }
    let named = passing.find(|(.., rule)| is_named_by(rule)).map(|(scope, ..)| *scope);
    let by_form = match own {
        _ if USUAL_ACTIONS.contains(&prior) => Some(FILESYSTEM).filter(|_| own == SHELL),
        FILESYSTEM | NETWORK => prior.contains(' ').then_some(SHELL),
        TOOL | MCP_TOOL => prior.ends_with(" *").then_some(SHELL),
        _ => None,
    };
    let is_action = own == FILESYSTEM && USUAL_ACTIONS.contains(&prior);
    named.or(mapped).or(by_tool).or(by_form).filter(|scope| *scope != own && !is_action)
}

/// Whether two patterns start alike up to the first wildcard. `*` alone names nothing.
fn overlap(one: &str, other: &str) -> bool {
    let covers = |wide: &str, narrow: &str| {
        let start = wide.split_once(['*', '?']).map(|(start, _)| start);
        start.is_some_and(|start| {
            !start.is_empty() && (narrow.starts_with(start) || narrow == start.trim_end())
        })
    };
    one == other && one != "*" || covers(one, other) || covers(other, one)
}
