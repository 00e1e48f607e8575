//! The history of a tenant's policy, and rolling it back.

use maud::{Markup, html};
use tollbar_core::LOCAL_TENANT;
use tollbar_host::Role;

use super::text::{moment, shown};
use super::visit::{Shown, Submitted, Visit};
use crate::access::{ADMIN, Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;
use crate::routes::policies::{Paging, Rollback};

impl<const WHO: u8> Access<WHO> {
    fn is_admin(&self) -> bool {
        self.identity.as_ref().is_some_and(|it| it.key.role == Role::Admin)
    }

    pub(super) fn may_change_policy(&self) -> bool {
        self.is_admin() && self.is_everywhere()
    }

    pub(super) fn has_policy_file(&self) -> bool {
        self.served.tenant.name() == LOCAL_TENANT
    }

    /// A button that shows only after a first click, and posts one field.
    pub(super) fn confirmed(
        &self,
        page: &str,
        [first, then]: [&str; 2],
        [name, value]: [&str; 2],
    ) -> Markup {
        html! { details.confirm { summary { (first) } form method="post" action=(self.to(page)) {
            (self.csrf_field())
            button.deny name=(name) value=(value) { (then) }
        } } }
    }
}

pub(super) fn digest(digest: &str) -> Markup {
    html! { code title=(digest) { (format!("{digest:.12}")) } }
}

pub(super) async fn page(Visit(access): Visit<REVIEW>, paging: Answer<Asked<Paging>>) -> Shown {
    let Asked(paging) = paging?;
    let (before, limit) = (paging.before, paging.limit());
    let versions = access.store(move |tenant| tenant.policy_versions(before, limit)).await?;
    let live = access.served.digest();
    // A rollback repeats a digest, and only the latest with it is in force.
    let in_force = versions.iter().find(|it| before.is_none() && it.digest == live);
    Ok(access.page("policy", "Policy", html! {
        h1 { "Policy" }
        p.row {
            a href=(access.to("shadow")) { "Shadow policy" }
            a href=(access.to("audit?changes=true")) { "All changes of keys, tools and policies" }
        }
        @if access.has_policy_file() {
            p.faint { "This tenant's policy is a file. To go back, run " code { "tollbar policy rollback VERSION" } " where it lies." }
        }
        ul.list.items { @for version in &versions { li {
            @let number = version.version.to_string();
            div {
                strong {
                    @if access.is_admin() {
                        a href={ (access.to("policy/text")) "?version=" (number) } { "Version " (number) }
                    } @else { "Version " (number) }
                }
                " " (digest(&version.digest))
                @if in_force == Some(version) { " " span.tag { "in force" } }
                p.faint {
                    (version.note)
                    @if let Some(at) = version.at { " · " (shown(&version.by)) " · " (moment(at)) }
                }
            }
            @if version.digest != live && access.may_change_policy() && !access.has_policy_file() {
                (access.confirmed("policy/rollback", ["Roll back…", &format!("Put version {number} in force")], ["version", &number]))
            }
        } } }
        @if let Some(last) = versions.last().filter(|it| it.version > 1) {
            p { a href={ (access.to("policy")) "?before=" (last.version) } { "Older versions" } }
        }
    }))
}

pub(super) async fn text(Visit(access): Visit<ADMIN>, which: Answer<Asked<Rollback>>) -> Shown {
    let Asked(Rollback { version }) = which?;
    let (title, text) =
        (format!("Version {version} of the policy"), access.policy_text(version).await?);
    Ok(access.page("policy", &title, html! {
        h1 { (title) }
        p.faint { "The URLs of notices are left out." }
        pre.card { @for line in text.trim_start_matches('\u{feff}').lines() { (shown(line)) "\n" } }
    }))
}

pub(super) async fn roll_back(
    Submitted(access, Rollback { version }): Submitted<ADMIN, Rollback>,
) -> Shown {
    access.change_policy(move |tenant| tenant.roll_back(version)).await?;
    Ok(access.go_to("policy"))
}
