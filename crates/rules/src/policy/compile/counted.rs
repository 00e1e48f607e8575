//! A scope's `quotas`, and the `mark` of its rules.

use std::sync::Arc;

use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::{At, Filled};

use super::{Compiler, listed};
use crate::amount::Amount;
use crate::cause::Cause;
use crate::lineage::SESSION_LIFE;
use crate::outcome::{Decision, Outcome};
use crate::policy::counted::{Count, Counted, QuotaRule};
use crate::policy::document::{Block, Otherwise, QuotaText, RuleText};

impl Compiler {
    pub(super) fn counted(&mut self, scope: &str, blocks: &[&Block]) -> Option<Arc<Counted>> {
        let mut counted = Counted::default();
        for block in blocks {
            let passing = listed(block, Decision::RequireApproval).chain(&block.allow);
            for text in passing.filter(|text| !text.mark.is_empty()) {
                let names = text.mark.iter().map(|name| name.value.clone()).collect();
                self.add_count(&mut counted, scope, text, Count::Marks(names), false);
            }
            for text in block.quotas.iter() {
                let quota = Count::Quota(self.quota(scope, text));
                let pattern = text.pattern.as_deref().cloned().map(Filled);
                let is_checked = pattern.is_some();
                let rule = At { value: RuleText { pattern, ..RuleText::default() }, at: text.at };
                self.add_count(&mut counted, scope, &rule, quota, is_checked);
            }
        }
        (!counted.counts.is_empty()).then(|| Arc::new(counted))
    }

    /// Unless `text` `is_checked` here, it has been already, or is a quota's with no pattern.
    fn add_count(
        &mut self,
        counted: &mut Counted,
        scope: &str,
        text: &At<RuleText>,
        count: Count,
        is_checked: bool,
    ) {
        let report = (!is_checked).then(|| std::mem::take(&mut self.report));
        self.add_rule(&mut counted.rules, scope, Decision::RequireApproval, text);
        counted.counts.push((self.rule_count.saturating_sub(1), count));
        if let Some(report) = report {
            let own = std::mem::replace(&mut self.report, report).finish();
            // Read broadly, a rule may be too large although it was not before.
            if let Some(error) = own.err().filter(|it| it.first.code == Code::TooLarge) {
                self.report.error(text.at, Code::TooLarge, error.first.message);
            }
        }
    }

    fn quota(&mut self, scope: &str, text: &At<QuotaText>) -> QuotaRule {
        let mut per = Vec::<String>::new();
        for written in text.per.iter() {
            let is_id = matches!(written.as_str(), "agent" | "session");
            if !is_id && !has_root(written) {
                let message = format!(
                    "`per` takes `agent`, `session`, `args.…` or `context.…`; did you mean `args.{}`?",
                    excerpt(written)
                );
                self.report.error(written.at, Code::InvalidValue, message);
            }
            let name = if is_id { written.value.clone() } else { self.request_path(written) };
            per.insert(per.partition_point(|known| *known < name), name);
        }
        let max = text.max.as_ref().and_then(|max| {
            let amount = Amount::of_number(max).filter(|amount| *amount <= Amount::MAX);
            if amount.is_none() {
                let message = "`max` is a number from 0 to 1,000,000,000,000";
                self.report.error(max.at, Code::InvalidValue, message.into());
            }
            amount
        });
        if text.max.is_none() {
            self.report.missing_key(text.at, "a quota needs `max`".into());
        }
        match &text.window {
            Some(window) => self.check_window(window.0, window.at),
            None if per.iter().any(|name| name == "session") => {}
            None => {
                let message = "a quota needs `window`, unless it is `per: session`";
                self.report.missing_key(text.at, message.into());
            }
        }
        let decision = match text.over {
            Some(Otherwise::RequireApproval) => Decision::RequireApproval,
            Some(Otherwise::Deny) | None => Decision::Deny,
        };
        let name = [scope, text.pattern.as_ref().map_or("*", |it| it.as_str())].join(":");
        let message = text.message.as_deref().filter(|message| !message.is_empty());
        let reason = message.unwrap_or("This is over a quota");
        QuotaRule {
            over: Outcome::built_in(decision, Cause::Quota, &["quota:", &name].concat(), reason),
            name,
            sum: text.sum.as_ref().map(|sum| self.request_path(sum)),
            per,
            max: max.unwrap_or(Amount(0)),
            window: text.window.as_ref().map_or(SESSION_LIFE, |window| window.0),
        }
    }

    /// The path to one value of a request. It is an argument's, unless it starts with `context.`.
    pub(super) fn request_path(&mut self, written: &At<String>) -> String {
        if written.split('.').any(|step| step.is_empty() || step.contains(['*', '[', ',', '$'])) {
            let message = format!(
                "`{}` is not a path to one value; write it as in `args.order.id`",
                excerpt(written)
            );
            self.report.error(written.at, Code::InvalidValue, message);
        }
        self.check_name(written);
        [if has_root(written) { "" } else { "args." }, written].concat()
    }
}

fn has_root(path: &str) -> bool {
    path.starts_with("args.") || path.starts_with("context.")
}
