//! A rule's `approvers` and `timeout`, and the notices that go by group.

use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::At;

use super::Compiler;
use crate::approvers::Approvers;
use crate::duration::{HOUR, Millis};
use crate::outcome::Decision;
use crate::policy::document::{Notifications, RuleText};
use crate::policy::rule::ApprovalTerms;

const MAX_COUNT: u64 = 100;
const MAX_TIMEOUT: Millis = 30 * 24 * HOUR;

impl Compiler {
    pub(super) fn approval_terms(
        &mut self,
        decision: Decision,
        text: &At<RuleText>,
    ) -> Option<Box<ApprovalTerms>> {
        let (written, timeout) = (text.approvers.as_deref(), text.timeout.as_deref());
        let at = written.map(|it| it.at).or(timeout.map(|it| it.at))?;
        let count = written.and_then(|it| it.count.as_deref()).map_or(1, |it| it.value);
        let named = written.and_then(|it| it.group.as_deref());
        let group = named.map(|it| it.trim().to_lowercase()).unwrap_or_default();
        let timeout = timeout.map(|it| it.value.0);
        let fault = if decision != Decision::RequireApproval {
            "only a rule under `require_approval` has `approvers` or `timeout`"
        } else if !(1..=MAX_COUNT).contains(&count) {
            "the `count` of approvers is from 1 to 100"
        } else if named.is_some() && (group.is_empty() || group.contains(',')) {
            "`group` is the name of one group; for two, write the rule twice"
        } else if timeout.is_some_and(|it| !(1..=MAX_TIMEOUT).contains(&it)) {
            "a rule's `timeout` is above 0, and at most 30d"
        } else {
            self.groups.push(group.clone());
            let count = count as u32;
            let approvers = written.map(|_| Approvers { group, count, missing: count });
            return Some(Box::new(ApprovalTerms { approvers, timeout }));
        };
        self.report.error(at, Code::InvalidValue, fault.into());
        None
    }

    /// Once all rules are compiled.
    pub(super) fn check_notice_groups(&mut self, notifications: &Notifications) {
        for group in notifications.on_deny.iter().filter_map(|it| it.group.as_deref()) {
            let message = "only a notice under `approval_required` or `on_answer` has a `group`";
            self.report.error(group.at, Code::InvalidValue, message.into());
        }
        let of_approvals = notifications.approval_required.iter().chain(&notifications.on_answer);
        for group in of_approvals.filter_map(|it| it.group.as_deref()) {
            if !self.groups.contains(&group.trim().to_lowercase()) {
                let message = format!(
                    "no rule's `approvers` has the group `{}`, so this notice is never sent",
                    excerpt(group)
                );
                self.report.warn(group.at, Code::InvalidValue, message);
            }
        }
    }
}
