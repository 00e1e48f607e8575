//! A handler gets at a tenant only through an [`Access`], whose type says who may call it.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use tollbar_core::KeyAgents;
use tollbar_host::{Author, Role, Tenant};

use crate::app::App;
use crate::failure::{Answer, Failure};
use crate::identity::{Identity, confirm_active};
use crate::prefix::Named;
use crate::tenants::Served;

const KEYLESS: u8 = 1;
const AGENT: u8 = 2;
const REVIEWER: u8 = 4;
pub(crate) const ADMIN: u8 = 8;

pub(crate) const ACT: u8 = AGENT | ADMIN;
pub(crate) const CHECK: u8 = KEYLESS | ACT;
pub(crate) const REVIEW: u8 = REVIEWER | ADMIN;
pub(crate) const READ: u8 = AGENT | REVIEW;
pub(crate) const POLL: u8 = KEYLESS | READ;

#[derive(Clone)]
pub(crate) struct Access<const WHO: u8> {
    pub(crate) app: Arc<App>,
    pub(crate) served: Arc<Served>,
    pub(crate) identity: Option<Identity>,
}

impl<const WHO: u8> FromRequestParts<Arc<App>> for Access<WHO> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        let identity = app.identify(&parts.headers).await?;
        if let Some(browser) =
            identity.as_ref().filter(|it| it.session.is_some() && !parts.method.is_safe())
        {
            app.same_origin(&parts.headers)?;
            browser.confirm(
                parts
                    .headers
                    .get("x-csrf-token")
                    .and_then(|it| it.to_str().ok())
                    .unwrap_or_default(),
            )?;
        }
        Self::admit(parts, app, identity).await
    }
}

pub(crate) async fn served(parts: &Parts, app: &Arc<App>) -> Answer<Arc<Served>> {
    let named = parts.extensions.get::<Named>().map_or("", |named| &named.tenant);
    app.tenant(named).await?.ok_or_else(|| Failure::not_found("tenant"))
}

impl<const WHO: u8> Access<WHO> {
    pub(crate) async fn admit(
        parts: &Parts,
        app: &Arc<App>,
        identity: Option<Identity>,
    ) -> Answer<Self> {
        match &identity {
            None if WHO & KEYLESS == 0 => return Err(Failure::unauthorized("this needs a key")),
            None => app.admit_keyless(&parts.headers)?,
            Some(_) => {}
        }
        let served = served(parts, app).await?;
        if let Some(Identity { key, .. }) = &identity {
            if let Some(own) = key.tenant.as_ref().filter(|own| *own != served.tenant.name()) {
                return Err(Failure::forbidden(format!("the key is for the tenant `{own}`")));
            }
            let role = match key.role {
                Role::Agent => AGENT,
                Role::Reviewer => REVIEWER,
                Role::Admin => ADMIN,
            };
            if WHO & role == 0 {
                return Err(Failure::forbidden(format!(
                    "a key with the role `{}` cannot do this",
                    key.role.name()
                )));
            }
        }
        Ok(Self { app: app.clone(), served, identity })
    }

    /// The agents that the caller's key is tied to.
    pub(crate) fn agents(&self) -> Option<KeyAgents> {
        self.identity.as_ref()?.key.agents()
    }

    /// Whom the caller's changes are recorded under.
    pub(crate) fn author(&self) -> Author {
        self.identity.as_ref().map(|it| Author::new(&it.key.name, &it.key.id)).unwrap_or_default()
    }

    /// Whether the caller may know of this agent's ids.
    pub(crate) fn sees(&self, agent: &str) -> bool {
        self.agents().is_none_or(|agents| agents.includes(agent))
    }

    /// The agent that the caller speaks for, when it names this one or none.
    pub(crate) fn agent(&self, named: &str) -> Answer<String> {
        let Some(agents) = self.agents() else { return Ok(named.into()) };
        agents.resolve(named, &self.served.policy).map(String::from).ok_or_else(|| {
            Failure::forbidden(format!(
                "the key is for the agent `{}`; make one with --may-act-as to act as this one too",
                agents.own
            ))
        })
    }

    /// After a wait, during which the caller's key may have ended.
    pub(crate) async fn confirm_key(&self) -> Answer<()> {
        let Some(id) = self.identity.as_ref().map(|it| it.key.id.clone()) else { return Ok(()) };
        let host = self.app.host.clone();
        self.app.store.run(move || host.key(&id)).await?.iter().try_for_each(confirm_active)
    }

    /// A short use of the store.
    pub(crate) async fn store<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Tenant) -> tollbar_host::Result<T> + Send + 'static,
    ) -> Answer<T> {
        let tenant = self.served.tenant.clone();
        Ok(self.app.store.run(move || work(&tenant)).await?)
    }

    /// One that may read much of the trail.
    pub(crate) async fn scan<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Tenant) -> tollbar_host::Result<T> + Send + 'static,
    ) -> Answer<T> {
        let tenant = self.served.tenant.clone();
        Ok(self.app.scans.run(move || work(&tenant)).await?)
    }
}
