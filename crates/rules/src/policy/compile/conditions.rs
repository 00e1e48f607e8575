//! A rule's `conditions`, and the warnings for those that nothing can meet.

use rustc_hash::FxHashMap;
use tollbar_plan::scope::{FILESYSTEM, MCP_TOOL, NETWORK, SHELL, TOOL};
use tollbar_read::{built_in_scope, canonical_tool_name};
use tollbar_text::diagnostic::Code;
use tollbar_text::read::At;
use tollbar_text::{excerpt, nearest};

use super::{Compiler, listed};
use crate::duration::HOUR;
use crate::outcome::Decision;
use crate::policy::document::{ConditionText, Document, Per, RuleText};
use crate::policy::rule::{Condition, Prior};
use crate::policy::rule_set::RuleSet;
use crate::policy::scope::USUAL_ACTIONS;

/// Each condition is compared with every rule, and a policy must load quickly all the same.
const MOST_CONDITIONS: usize = 200;
/// A check may look up each of them.
const MOST_MARKS: usize = 64;

/// A rule with its scope.
type Listed<'d> = (&'d str, Decision, &'d RuleText);

impl Compiler {
    pub(super) fn condition(&mut self, scope: &str, text: &At<ConditionText>) -> Option<Condition> {
        if let Some(name) = &text.marked {
            if text.require_prior.is_some() || text.time_window.is_some() || is_shared(text) {
                let message = "`marked` stands alone; give each condition its own item in the list";
                self.report.error(name.at, Code::InvalidValue, message.into());
            }
            return Some(Condition::Marked(name.value.clone()));
        }
        let Some(pattern) = text.require_prior.as_deref().filter(|pattern| !pattern.is_empty())
        else {
            let at = text.time_window.as_ref().map_or(text.at, |window| window.at);
            // Skipping it would make a conditional allow hold always.
            self.report.error(at, Code::InvalidValue, "a condition needs `require_prior`".into());
            return None;
        };
        let window = text.time_window.as_ref().map(|window| window.0).filter(|window| *window > 0);
        let is_per_session = text.per.as_deref() == Some(&Per::Session);
        let same: Vec<_> = text.same.iter().map(|path| self.request_path(path)).collect();
        let mut name = [pattern.as_str(), if is_per_session { "\0session" } else { "" }].concat();
        same.iter().for_each(|path| name.extend(["\0", path]));
        Some(Condition::Prior(Prior {
            name,
            glob: (self.front.prior)(pattern),
            window: window.unwrap_or(HOUR),
            scope: is_shared(text).then(|| scope_of(text, scope).into()),
            is_per_session,
            same,
        }))
    }

    /// The history to keep of the calls in `scope`, which has these `rules`.
    pub(super) fn watched(&self, scope: &str, rules: &RuleSet) -> Vec<Prior> {
        let own = of(rules).filter_map(|condition| match condition {
            Condition::Prior(prior) if prior.scope.is_none() => Some(prior),
            _ => None,
        });
        let shared = self.shared_priors.iter().filter(|it| it.scope.as_deref() == Some(scope));
        let mut places = FxHashMap::<&str, usize>::default();
        let mut all = Vec::<Prior>::new();
        for prior in own.chain(shared) {
            match places.get(&*prior.name).and_then(|place| all.get_mut(*place)) {
                Some(known) => known.window = known.window.max(prior.window),
                None => {
                    places.insert(&prior.name, all.len());
                    all.push(prior.clone());
                }
            }
        }
        all
    }

    /// Checks all conditions against all rules, notes the shared ones, and gives the policy's marks.
    pub(super) fn survey_conditions(&mut self, document: &Document) -> Vec<String> {
        let overrides = document.agents.0.iter().flat_map(|(_, agent)| &agent.r#override);
        let (mut rules, mut conditions) = (Vec::<Listed<'_>>::new(), Vec::new());
        let (mut scopes, mut marks) = (Vec::new(), Vec::new());
        for block in document.rules.iter().chain(overrides) {
            let scope = block.scope.as_ref().map_or("", |scope| scope);
            scopes.push(scope);
            for decision in [Decision::Deny, Decision::RequireApproval, Decision::Allow] {
                for rule in listed(block, decision) {
                    rules.push((scope, decision, rule));
                    for text in rule.unless.0.iter().chain([rule]) {
                        conditions.extend(text.conditions.iter().map(|it| (scope, it)));
                        let may_mark = decision != Decision::Deny && std::ptr::eq(text, rule);
                        text.mark.iter().for_each(|it| self.add_mark(&mut marks, it, may_mark));
                    }
                }
            }
        }
        let set = marks.clone();
        for (nth, (scope, text)) in conditions.into_iter().enumerate() {
            if let Some(name) = &text.marked {
                self.check_mark(name, &set);
                self.add_mark(&mut marks, name, true);
            } else if nth < MOST_CONDITIONS {
                self.check_prior(scope, text, document, &rules, &scopes);
            }
            if is_shared(text)
                && let Some(Condition::Prior(prior)) = self.condition(scope, text)
            {
                self.shared_priors.push(prior);
            }
        }
        marks.into_iter().map(String::from).collect()
    }

    fn add_mark<'d>(&mut self, marks: &mut Vec<&'d str>, name: &'d At<String>, may_mark: bool) {
        self.check_name(name);
        if !may_mark {
            let message = "only an allow or approval rule has `mark`; to ask about one, write `conditions: [{marked: …}]`";
            self.report.error(name.at, Code::InvalidValue, message.into());
        } else if !marks.contains(&name.as_str()) {
            match marks.len() < MOST_MARKS {
                true => marks.push(name),
                false => {
                    let message = "a policy has at most 64 marks".into();
                    self.report.error(name.at, Code::TooLarge, message);
                }
            }
        }
    }

    fn check_mark(&mut self, name: &At<String>, set: &[&str]) {
        if !set.contains(&name.as_str()) {
            let hint = nearest(name, set).map(|near| ["; did you mean `", near, "`?"].concat());
            let message = format!(
                "this is never met: no rule has `mark: {}`{}",
                excerpt(name),
                hint.unwrap_or_default()
            );
            self.report.warn(name.at, Code::UnmetCondition, message);
        }
    }

    fn check_prior(
        &mut self,
        own: &str,
        text: &ConditionText,
        document: &Document,
        rules: &[Listed<'_>],
        scopes: &[&str],
    ) {
        let Some(prior) = &text.require_prior else { return };
        let scope = scope_of(text, own);
        let message = if !scopes.contains(&scope) {
            format!("this is never met: no block of rules has `scope: {}`", excerpt(scope))
        } else if let Some(other) = other_scope(&canonical_tool_name(prior), scope, document, rules)
        {
            format!(
                "this is never met: it sees only calls in the `{}` scope, and `{}` is judged in `{}`{}",
                excerpt(scope),
                excerpt(prior),
                excerpt(other),
                if self.front.is_strict { "; give the condition that `scope`" } else { "" }
            )
        } else {
            return;
        };
        self.report.warn(prior.at, Code::UnmetCondition, message);
    }
}

/// Those of the rules in a set, and of their exceptions.
pub(super) fn of(set: &RuleSet) -> impl Iterator<Item = &Condition> {
    let exceptions = set.rules.iter().flat_map(|rule| &rule.unless).flat_map(|set| &set.rules);
    set.rules.iter().chain(exceptions).flat_map(|rule| &rule.conditions)
}

/// Whether it may be met by a call that other rules judge: another scope's, or another agent's.
fn is_shared(text: &ConditionText) -> bool {
    text.scope.is_some() || text.per.is_some() || !text.same.is_empty()
}

fn scope_of<'t>(text: &'t ConditionText, own: &'t str) -> &'t str {
    text.scope.as_ref().map_or(own, |scope| scope)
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
