//! The history of a tenant's policy, and its shadow policy.

use axum::Json;
use axum::body::Body;
use axum::extract::Path;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tollbar_core::{Decision, MAX_POLICY_BYTES, Policy};
use tollbar_host::{
    Difference, DifferenceKind, Error, PolicyVersion, Replacement, ShadowCounts, Tenant,
};
use utoipa::{IntoParams, ToSchema};

use super::audit::{Entry, MAX_LIMIT};
use crate::access::{ADMIN, Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::{self, Asked, Sent};
use crate::listing::BRACKETS;
use crate::time_text::Time;

const USUAL_LIMIT: u64 = 50;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The `version` or `seq` that the page before ended in.
    pub(crate) before: Option<u64>,
    /// 50 by default, and at most 1,000.
    limit: Option<u64>,
}

impl Paging {
    pub(crate) fn limit(&self) -> u64 {
        self.limit.filter(|limit| *limit > 0).unwrap_or(USUAL_LIMIT).min(MAX_LIMIT as u64)
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct OfKind {
    /// `looser`, `stricter` or `inconclusive`. The default is the first two.
    #[param(value_type = Option<String>)]
    pub(crate) kind: Option<DifferenceKind>,
}

impl Access<ADMIN> {
    /// A policy is the operator's limit on a tenant, so that tenant's own admin cannot change it.
    pub(crate) async fn change_policy<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Tenant) -> tollbar_host::Result<T> + Send + 'static,
    ) -> Answer<T> {
        if self.identity.as_ref().is_none_or(|it| it.key.tenant.is_some()) {
            return Err(Failure::forbidden("only an admin of all tenants can change a policy"));
        }
        let (author, app) = (self.author(), self.app.clone());
        self.store(move |tenant| {
            let changed = change(&tenant.by(author))?;
            // So that the caller's next request meets it. If this fails, upkeep tries again.
            let _ = app.tenants.follow_store();
            Ok(changed)
        })
        .await
    }

    /// Without the URLs of its notices, which may be secrets.
    pub(crate) async fn policy_text(&self, version: u64) -> Answer<String> {
        self.store(move |tenant| match Policy::parse(&tenant.policy_text(version)?) {
            Ok(policy) => Ok(policy.text_without_notice_urls()),
            Err(_) => Err(Error::Conflict("this release cannot load that version".into())),
        })
        .await
    }
}

/// A policy that was put in force.
#[derive(Serialize, ToSchema)]
pub(super) struct Version {
    version: u64,
    /// The `policy_digest` of its decisions.
    digest: String,
    /// Null for a policy that was stored before the history began.
    at: Option<Time>,
    by: String,
    note: String,
}

impl From<PolicyVersion> for Version {
    fn from(PolicyVersion { version, digest, at, by, note, .. }: PolicyVersion) -> Self {
        Self { version, digest, at: at.map(Time), by, note }
    }
}

/// The history of the tenant's policy
#[utoipa::path(get, path = "/v1/policy/versions", params(Paging),
    responses((status = 200, description = "Newest first", body = [Version])))]
pub(super) async fn policy_versions(
    access: Access<REVIEW>,
    Asked(paging): Asked<Paging>,
) -> Answer<Json<Vec<Version>>> {
    let versions =
        access.store(move |it| it.policy_versions(paging.before, paging.limit())).await?;
    Ok(Json(versions.into_iter().map(Version::from).collect()))
}

#[derive(Serialize, ToSchema)]
pub(super) struct PolicyText {
    /// YAML or JSON, without the URLs of its notices.
    policy: String,
}

/// The text of one version
#[utoipa::path(get, path = "/v1/policy/versions/{version}", params(("version" = u64, Path)),
    responses((status = 200, description = "The policy", body = PolicyText)))]
pub(super) async fn policy_version(
    access: Access<ADMIN>,
    Path(version): Path<String>,
) -> Answer<Json<PolicyText>> {
    let version = version.parse().map_err(|_| Failure::not_found("version"))?;
    Ok(Json(PolicyText { policy: access.policy_text(version).await? }))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Rollback {
    pub(crate) version: u64,
}

/// Put an earlier version in force again
///
/// It needs an admin of all tenants. It gives 409 for `local`, whose policy is a file, and for a policy that is in force already.
#[utoipa::path(post, path = "/v1/policy/rollback", request_body = Rollback,
    responses((status = 200, description = "The new version", body = Version)))]
pub(super) async fn roll_back(
    access: Access<ADMIN>,
    Sent(Rollback { version }): Sent<Rollback>,
) -> Answer<Json<Version>> {
    Ok(Json(access.change_policy(move |tenant| tenant.roll_back(version)).await?.into()))
}

/// A policy that judges the recorded calls again, and decides nothing.
#[derive(Serialize, ToSchema)]
pub(super) struct Shadow {
    digest: String,
    at: Time,
    by: String,
    /// How many records it has not been given yet.
    behind: u64,
    /// How many decisions it has judged.
    compared: u64,
    looser: u64,
    stricter: u64,
    /// Differences whose records lack something that the live decision rested on.
    inconclusive: u64,
}

fn shadow_of(tenant: &Tenant) -> tollbar_host::Result<Json<Shadow>> {
    let tollbar_host::Shadow { digest, at, by, behind, counts, .. } =
        tenant.shadow()?.ok_or_else(|| tenant.has_no_shadow())?;
    let ShadowCounts { compared, looser, stricter, inconclusive, .. } = counts;
    Ok(Json(Shadow { digest, at: Time(at), by, behind, compared, looser, stricter, inconclusive }))
}

/// The tenant's shadow policy
#[utoipa::path(get, path = "/v1/policy/shadow", responses((status = 200, description = "What it has found", body = Shadow)))]
pub(super) async fn shadow(access: Access<REVIEW>) -> Answer<Json<Shadow>> {
    access.store(shadow_of).await
}

/// Start a shadow policy, in place of any other
///
/// It needs an admin of all tenants.
#[utoipa::path(post, path = "/v1/policy/shadow",
    request_body(content = String, content_type = "application/yaml", description = "The policy's text, as YAML or JSON"),
    responses((status = 200, description = "It runs", body = Shadow)))]
pub(super) async fn start_shadow(access: Access<ADMIN>, body: Body) -> Answer<Json<Shadow>> {
    let text = String::from_utf8(input::bytes(body, MAX_POLICY_BYTES).await?.into())
        .map_err(|_| Failure::bad("the policy is not UTF-8 text"))?;
    access.change_policy(move |it| it.start_shadow(&text).and_then(|()| shadow_of(it))).await
}

/// Drop the shadow policy, with what it has found
///
/// It needs an admin of all tenants.
#[utoipa::path(post, path = "/v1/policy/shadow/stop", responses((status = 200, description = "It is gone", body = Object)))]
pub(super) async fn stop_shadow(access: Access<ADMIN>) -> Answer<Json<Value>> {
    access.change_policy(Tenant::stop_shadow).await.map(|()| Json(json!({})))
}

#[derive(Deserialize, ToSchema)]
pub(crate) struct Promotion {
    /// That of the shadow policy that was reviewed.
    pub(crate) digest: String,
}

/// Put the shadow policy in force
///
/// It needs an admin of all tenants. It gives 409 for `local`, whose policy is a file, and if the shadow policy has been replaced.
#[utoipa::path(post, path = "/v1/policy/shadow/promote", request_body = Promotion,
    responses((status = 200, description = "The new version", body = Version)))]
pub(super) async fn promote_shadow(
    access: Access<ADMIN>,
    Sent(Promotion { digest }): Sent<Promotion>,
) -> Answer<Json<Version>> {
    let promote = |tenant: &Tenant| tenant.replace_policy(&Replacement::Shadow(digest), None);
    Ok(Json(access.change_policy(promote).await?.into()))
}

/// What the shadow policy would have made of a recorded call.
#[derive(Serialize, ToSchema)]
pub(super) struct ShadowDifference {
    seq: u64,
    /// `looser`, `stricter` or `inconclusive`.
    kind: &'static str,
    #[schema(value_type = String, pattern = "^(ALLOW|DENY|REQUIRE_APPROVAL)$")]
    decision: Decision,
    matched_rule: String,
    reason: String,
    /// The call, with the live decision.
    record: Entry,
}

/// Where the shadow policy and the live one differ
#[utoipa::path(get, path = "/v1/policy/shadow/differences", params(OfKind, Paging),
    responses((status = 200, description = "Newest first", body = [ShadowDifference])))]
pub(super) async fn differences(
    access: Access<REVIEW>,
    Asked(OfKind { kind }): Asked<OfKind>,
    Asked(paging): Asked<Paging>,
) -> Answer<Response> {
    let found = access.store(move |it| it.differences(kind, paging.before, paging.limit())).await?;
    let records = found.iter().map(|(_, record)| *record).collect();
    Ok(access.listing(BRACKETS, records, Tenant::take_lines, move |access, read| {
        let (difference, _) = found.iter().find(|(_, it)| *it == read.0)?;
        let Difference { seq, kind, decision, matched_rule, reason, .. } = difference.clone();
        let record = access.found_entry(read);
        Some(ShadowDifference { seq, kind: kind.name(), decision, matched_rule, reason, record })
    }))
}
