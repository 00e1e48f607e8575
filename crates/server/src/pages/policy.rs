//! The history of a tenant's policy, and rolling it back.

use maud::{Markup, html};
use tollbar_core::LOCAL_TENANT;
use tollbar_host::{Count, Role, Tenant};

use super::form::Form;
use super::paging::{Numbered, counted};
use super::text::{moment, shown};
use super::visit::{Shown, Submitted, Visit};
use crate::access::{ADMIN, Access, REVIEW};
use crate::failure::Answer;
use crate::input::Asked;
use crate::routes::policies::{Paging, Rollback};

/// A longer policy is shown in parts.
const PART_BYTES: usize = 128 << 10;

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
}

pub(super) fn digest(digest: &str) -> Markup {
    html! { code title=(digest) { (format!("{digest:.12}")) } }
}

pub(super) async fn page(Visit(access): Visit<REVIEW>, paging: Answer<Asked<Paging>>) -> Shown {
    let Asked(paging) = paging?;
    let (before, limit) = (paging.before, paging.limit());
    let read = move |tenant: &Tenant| {
        Ok((tenant.policy_versions(before, limit)?, tenant.policy_versions(None, 1)?.pop()))
    };
    let (versions, latest) = access.store(read).await?;
    let count = latest.map_or(0, |it| it.version);
    let link = |before: u64| format!("{}?before={before}&limit={limit}", access.to("policy"));
    let newer = before.filter(|it| *it <= count).map(|it| ("Newer versions", link(it + limit)));
    let older =
        versions.last().filter(|it| it.version > 1).map(|it| ("Older versions", link(it.version)));
    let live = access.served.digest();
    // A rollback repeats a digest, and only the latest with it is in force.
    let in_force = versions.iter().find(|it| newer.is_none() && it.digest == live);
    Ok(access.page("policy", "Policy", html! {
        h1 { "Policy" }
        p.row {
            strong #count { (counted(Count::Exactly(count), "version")) }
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
        (super::paging::paging(newer, &format!("{} on this page", versions.len()), older))
    }))
}

pub(super) async fn text(
    Visit(access): Visit<ADMIN>,
    which: Answer<Asked<Rollback>>,
    query: Answer<Asked<Form>>,
) -> Shown {
    let (Asked(Rollback { version }), Asked(query)) = (which?, query?);
    let (title, text) =
        (format!("Version {version} of the policy"), access.policy_text(version).await?);
    let parts = parts(text.trim_start_matches('\u{feff}'));
    let page = Numbered::of(&query, "page", 1).within(parts.len());
    Ok(access.page("policy", &title, html! {
        h1 { (title) }
        p.faint { "The URLs of notices are left out." }
        pre.card { @for line in page.items(&parts).flat_map(|it| it.lines()) { (shown(line)) "\n" } }
        (page.paging(Count::Exactly(parts.len() as u64), &query, &access.to("policy/text")))
    }))
}

/// Each ends with a line, unless that alone is too long.
fn parts(mut rest: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    while rest.len() > PART_BYTES {
        let most = rest.floor_char_boundary(PART_BYTES);
        let (part, after) =
            rest.split_at(rest.split_at(most).0.rfind('\n').map_or(most, |at| at + 1));
        parts.push(part);
        rest = after;
    }
    parts.push(rest);
    parts
}

pub(super) async fn roll_back(
    Submitted(access, Rollback { version }): Submitted<ADMIN, Rollback>,
) -> Shown {
    access.change_policy(move |tenant| tenant.roll_back(version)).await?;
    Ok(access.go_to("policy"))
}
