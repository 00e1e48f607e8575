//! Who must approve, who has, and how it ended.

use maud::{Markup, html};
use tollbar_core::{Approval, ApprovalState, Approvers, Resolution};

use super::standing::Standing;
use crate::access::{Access, REVIEW};
use crate::pages::text::{moment, prose, sentence, shown};

/// How every mask starts.
const MASK: &str = "[REDACTED";

pub(super) fn approvers(access: &Access<REVIEW>, approval: &Approval) -> Markup {
    let Approval { approvers, approved_by, state, .. } = approval;
    let names: Vec<_> = approved_by.iter().map(|it| it.by.as_str()).collect();
    let viewer =
        access.identity.as_ref().map(|it| it.key.signed(Resolution::default())).unwrap_or_default();
    let is_in = |it: &Approvers| {
        it.group.is_empty() || viewer.groups.iter().any(|own| own.trim().to_lowercase() == it.group)
    };
    let is_pending = *state == ApprovalState::Pending;
    html! { @if !approvers.is_empty() {
        h3 { "Who must approve" }
        p {
            @for Approvers { group, count, missing, .. } in approvers {
                "Needs " (count) " from " b { @if group.is_empty() { "any group" } @else { (shown(group)) } } ": " (missing) " missing. "
            }
            @if !names.is_empty() { "Approved by " (shown(&names.join(", "))) "." }
        }
        @for yes in approved_by.iter().filter(|yes| approval.resolution.as_ref().is_none_or(|it| !it.approved) && !yes.comment.is_empty()) {
            p.comment { (shown(&yes.by)) " wrote: " (prose(&yes.comment)) }
        }
        @if is_pending && names.iter().any(|name| name.to_lowercase() == viewer.by.to_lowercase()) {
            p.faint { "Your yes is counted." }
        } @else if is_pending && (viewer.is_unverified || !approvers.iter().any(is_in)) {
            p.faint { "Your yes would not count here, but you can deny." }
        }
    } }
}

pub(super) fn outcome(Standing { approval, call, is_paused, .. }: &Standing) -> Markup {
    let mut answers = approval.resolution.iter().chain(&approval.approved_by);
    html! {
        @match (&approval.resolution, approval.state) {
            (_, ApprovalState::Pending) => p.faint { "Lapses " (moment(approval.expires_at)) },
            (Some(answer), state) => p.comment.notice.(if answer.approved { "allow" } else { "deny" }) {
                (prose(&approval.answer_in_words()))
                @match state {
                    ApprovalState::Approved => " · not used yet",
                    ApprovalState::Used => " · used",
                    ApprovalState::Expired => " · lapsed unused",
                    _ => {}
                }
            },
            (None, _) => p.notice { "Nobody answered in time." },
        }
        @if answers.any(|it| it.comment.contains(MASK)) {
            p.notice.require_approval { "Part of a comment looked like a secret or a card number, so it was masked. The agent is told the masked text." }
        }
        @if *is_paused { p.notice.require_approval { "Its agent or session is paused, so it cannot run for now." } }
        @if let Some(call) = call {
            p.call.notice.(if call.error.is_some() { "deny" } else { "allow" }) {
                "The server's call: " (call.state.name().replace('_', " ")) "."
                @if let Some(error) = &call.error { " " (sentence(error)) }
            }
        }
    }
}
