//! Giving reviewers their other names and Slack accounts.

use maud::{Markup, html};
use serde::Deserialize;

use super::keys::listed;
use super::text::shown;
use super::visit::{Shown, Submitted};
use crate::access::{ADMIN, Access};
use crate::failure::Answer;

/// A part of the keys page.
pub(super) async fn section(access: &Access<ADMIN>) -> Answer<Markup> {
    let reviewers = access.store(|tenant| tenant.reviewers()).await?;
    Ok(html! { section #reviewers aria-labelledby="reviewers-title" {
        h2 #reviewers-title { "Reviewers" }
        p.faint { "A person with several names counts once, and can answer from Slack, if they are listed here." }
        form.filters method="post" action=(access.to("reviewers")) {
            (access.csrf_field())
            label { "Reviewer" input name="name" required maxlength="256"; }
            label { "Aliases" input name="aliases" placeholder="ana@example.com"; }
            label { "Slack member id" input name="slack_users" placeholder="U012AB3CD"; }
            button { "Add" }
        }
        @if !reviewers.is_empty() { ul.list.items { @for reviewer in &reviewers { li {
            div {
                strong { (shown(&reviewer.name)) }
                @if !reviewer.aliases.is_empty() { p { "Also " (shown(&reviewer.aliases.join(", "))) } }
                @if !reviewer.slack_users.is_empty() { p { "In Slack " (reviewer.slack_users.join(", ")) } }
            }
            details.confirm { summary { "Remove…" } form method="post" action=(access.to("reviewers/remove")) {
                (access.csrf_field())
                button.deny name="name" value=(reviewer.name) { "Remove the aliases and Slack ids" }
            } }
        } } } }
    } })
}

#[derive(Deserialize)]
pub(super) struct Entered {
    name: String,
    /// With commas between.
    #[serde(default)]
    aliases: String,
    /// Likewise.
    #[serde(default)]
    slack_users: String,
}

pub(super) async fn add(Submitted(access, form): Submitted<ADMIN, Entered>) -> Shown {
    let (Entered { name, aliases, slack_users }, author) = (form, access.author());
    access
        .store(move |tenant| {
            tenant.by(author).add_reviewer(&name, &listed(&aliases), &listed(&slack_users))
        })
        .await?;
    Ok(access.go_to("keys#reviewers"))
}

pub(super) async fn remove(Submitted(access, form): Submitted<ADMIN, Entered>) -> Shown {
    let author = access.author();
    access.store(move |tenant| tenant.by(author).remove_reviewer(&form.name)).await?;
    Ok(access.go_to("keys#reviewers"))
}
