//! Giving reviewers their other names and Slack accounts.

use maud::{Markup, html};
use tollbar_host::{Count, Tenant};

use super::form::Form;
use super::keys::{self, PAGE_SIZE, State, names};
use super::paging::{Numbered, counted};
use super::text::shown;
use super::visit::{Shown, Submitted};
use crate::access::{ADMIN, Access};
use crate::failure::Answer;

/// A part of the keys page.
pub(super) async fn section(access: &Access<ADMIN>, query: &Form, form: &Form) -> Answer<Markup> {
    let reviewers = access.store(|tenant| tenant.reviewers()).await?;
    let page = Numbered::of(query, "reviewers", PAGE_SIZE).within(reviewers.len());
    let count = Count::Exactly(reviewers.len() as u64);
    Ok(html! { section #reviewers aria-labelledby="reviewers-title" {
        h2 #reviewers-title { "Reviewers" }
        p.faint { "A person with several names counts once, and can answer from Slack, if they are listed here." }
        (form.problem())
        form.filters method="post" action=(access.to("reviewers#reviewers")) {
            (access.csrf_field())
            (form.required("Reviewer", "name", 256))
            (form.input("Aliases", "aliases", "ana@example.com"))
            (form.input("Slack member id", "slack_users", "U012AB3CD"))
            button { "Add" }
        }
        @if !reviewers.is_empty() {
            p { strong { (counted(count, "reviewer")) } }
            ul.list.items { @for reviewer in page.items(&reviewers) { li {
                div {
                    strong { (shown(&reviewer.name)) }
                    (names("Also ", &reviewer.aliases))
                    (names("In Slack ", &reviewer.slack_users))
                }
                (access.confirmed("reviewers/remove", ["Remove…", "Remove the aliases and Slack ids"], ["name", &reviewer.name]))
            } } }
            (page.paging(count, query, &access.to("keys")))
        }
    } })
}

pub(super) async fn add(Submitted(access, form): Submitted<ADMIN, Form>) -> Shown {
    let (sent, author) = (form.clone(), access.author());
    let add = move |tenant: &Tenant| {
        tenant.by(author).add_reviewer(
            sent.get("name"),
            &sent.list("aliases"),
            &sent.list("slack_users"),
        )
    };
    let Err(failure) = access.store(add).await else { return Ok(access.go_to("keys#reviewers")) };
    let state = State { new_reviewer: form.refused(failure), ..State::default() };
    Ok(keys::render(&access, &state).await?)
}

pub(super) async fn remove(Submitted(access, form): Submitted<ADMIN, Form>) -> Shown {
    let author = access.author();
    access.store(move |tenant| tenant.by(author).remove_reviewer(form.get("name"))).await?;
    Ok(access.go_to("keys#reviewers"))
}
