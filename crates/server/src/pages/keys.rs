//! Making and revoking keys.

use maud::{Markup, html};
use serde::Deserialize;
use tollbar_host::{ApiKey, NewKey, Role, Tenant, time};

use super::text::{moment, shown};
use super::visit::{Shown, Submitted, Visit};
use crate::KEY_LAG;
use crate::access::{ADMIN, Access};
use crate::failure::{Answer, Failure};

/// The tenant's, and for an admin of all tenants those that count in all.
async fn keys(access: &Access<ADMIN>) -> Answer<Vec<ApiKey>> {
    let host = access.app.host.clone();
    let mut keys = access.store(move |_| host.keys()).await?;
    keys.retain(|key| {
        key.tenant.as_ref().map_or(access.is_everywhere(), |it| it == access.served.tenant.name())
    });
    Ok(keys)
}

pub(super) async fn page(Visit(access): Visit<ADMIN>) -> Shown {
    with_notice(&access, Markup::default()).await
}

async fn with_notice(access: &Access<ADMIN>, notice: Markup) -> Shown {
    let (keys, reviewers) = (keys(access).await?, super::reviewers::section(access).await?);
    Ok(access.page("keys", "Keys", html! {
        h1 { "Keys" }
        (notice)
        form.filters method="post" action=(access.to("keys")) {
            (access.csrf_field())
            label { "Role" select name="role" { @for role in [Role::Agent, Role::Reviewer, Role::Admin] { option { (role.name()) } } } }
            label { "Agent id, or person's name" input name="name" required maxlength="256"; }
            label { "May also act as" input name="may_act_as" placeholder="researcher, worker-*"; }
            label { "A reviewer's groups" input name="groups" placeholder="finance, legal"; }
            label { "Expires" input name="expires" placeholder="90d, or a date"; }
            button { "Make a key" }
        }
        @if keys.is_empty() { p.faint { "The tenant has no keys yet." } }
        ul.list.items { @for key in &keys { li {
            div {
                strong { (shown(&key.name)) } " " span.tag { (key.role.name()) }
                @if key.tenant.is_none() { " " span.tag { "all tenants" } }
                @if !key.may_act_as.is_empty() { p { "May also act as " (shown(&key.may_act_as.join(", "))) } }
                @if !key.groups.is_empty() { p { "In " (shown(&key.groups.join(", "))) } }
                @if !key.aliases.is_empty() { p { "Also " (shown(&key.aliases.join(", "))) } }
                p.faint {
                    (key.id) " · made " (moment(key.created_at))
                    @if let Some(issuer) = &key.issuer { " · signed in with " (shown(issuer)) }
                    @if let Some(at) = key.expires_at { (if at > time::now() { " · expires " } else { " · expired " }) (moment(at)) }
                }
            }
            @match key.revoked_at {
                Some(at) => span.faint { "Revoked " (moment(at)) },
                None => details.confirm { summary { "Revoke…" } form method="post" action=(access.to("keys/revoke")) {
                    (access.csrf_field())
                    button.deny name="id" value=(key.id) { @if key.issuer.is_some() { "End their sign-ins" } @else { "Revoke for good" } }
                } },
            }
        } } }
        (reviewers)
    }))
}

#[derive(Deserialize)]
pub(super) struct Entered {
    role: Role,
    name: String,
    /// With commas between.
    #[serde(default)]
    may_act_as: String,
    /// Likewise.
    #[serde(default)]
    groups: String,
    /// A lifetime or a time; nothing for never.
    #[serde(default)]
    expires: String,
}

pub(super) fn listed(text: &str) -> Vec<&str> {
    text.split(',').filter(|name| !name.trim().is_empty()).collect()
}

pub(super) async fn create(
    Submitted(access, Entered { role, name, may_act_as, groups, expires }): Submitted<
        ADMIN,
        Entered,
    >,
) -> Shown {
    let expires = Some(expires.trim()).filter(|it| !it.is_empty());
    let expires_at = expires.map(time::parse_future).transpose().map_err(Failure::bad)?;
    let host = access.app.host.by(access.author());
    let create = move |tenant: &Tenant| {
        let (others, groups) = (listed(&may_act_as), listed(&groups));
        let mut new = NewKey::new(role, name.trim(), Some(tenant.name()));
        (new.may_act_as, new.groups, new.expires_at) = (&others, &groups, expires_at);
        host.create_key_from(new)
    };
    let (key, secret) = access.store(create).await?;
    let notice = html! { p.notice.allow role="status" {
        "Copy the key of " (shown(&key.name)) " now; it is not shown again. " code #secret { (secret) }
    } };
    with_notice(&access, notice).await
}

#[derive(Deserialize)]
pub(super) struct Which {
    pub(super) id: String,
}

pub(super) async fn revoke(Submitted(access, Which { id }): Submitted<ADMIN, Which>) -> Shown {
    let key = keys(&access)
        .await?
        .into_iter()
        .find(|key| key.id == id)
        .ok_or_else(|| Failure::not_found("key"))?;
    let host = access.app.host.by(access.author());
    access.store(move |_| host.revoke_key(&key.id)).await?;
    tokio::time::sleep(KEY_LAG).await;
    Ok(access.go_to("keys"))
}
