//! The routes for programs, and the OpenAPI document that is made from them.

pub(crate) mod approvals;
pub(crate) mod audit;
mod calls;
mod check;
mod feed;
mod guards;
mod health;
mod login;
mod metrics;
mod pauses;
pub(crate) mod policies;
mod runs;
pub(crate) mod sessions;
mod slack;
mod stream;

use std::sync::Arc;

use axum::routing::get;
use axum::{Json, Router};
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{ApiKey, ApiKeyValue, Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, Required, ResponseBuilder};
use utoipa::{OpenApi, PartialSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::app::App;
use crate::failure::Failure;
use crate::prefix;

#[derive(OpenApi)]
#[openapi(
    info(title = "Tollbar", description = "Decisions, approvals and the audit trail of AI agents' actions."),
    components(schemas(Failure, crate::time_text::Time)),
    security(("bearer" = []), ("api_key" = []))
)]
struct Document;

pub(crate) fn router() -> Router<Arc<App>> {
    let (router, document) = OpenApiRouter::with_openapi(Document::openapi())
        .routes(routes!(check::check))
        .routes(routes!(check::ran))
        .routes(routes!(approvals::approve))
        .routes(routes!(approvals::change))
        .routes(routes!(approvals::deny))
        .routes(routes!(approvals::withdraw))
        .routes(routes!(calls::questions))
        .routes(routes!(approvals::status))
        .routes(routes!(approvals::pending))
        .routes(routes!(audit::list, check::log_denial))
        .routes(routes!(audit::head))
        .routes(routes!(feed::feed))
        .routes(routes!(audit::stats))
        .routes(routes!(stream::stream))
        .routes(routes!(sessions::list_sessions))
        .routes(routes!(sessions::session))
        .routes(routes!(pauses::pause))
        .routes(routes!(pauses::resume))
        .routes(routes!(pauses::list_pauses))
        .routes(routes!(policies::policy_versions))
        .routes(routes!(policies::policy_version))
        .routes(routes!(policies::roll_back))
        .routes(routes!(policies::shadow, policies::start_shadow))
        .routes(routes!(policies::stop_shadow))
        .routes(routes!(policies::promote_shadow))
        .routes(routes!(policies::differences))
        .routes(routes!(runs::tool))
        .routes(routes!(runs::start))
        .routes(routes!(runs::invoke))
        .routes(routes!(runs::approval))
        .routes(routes!(runs::complete))
        .routes(routes!(guards::policy))
        .routes(routes!(guards::records))
        .routes(routes!(guards::settle))
        .routes(routes!(health::alive))
        .routes(routes!(health::ready))
        .routes(routes!(health::health))
        .routes(routes!(metrics::metrics))
        .routes(routes!(login::login))
        .routes(routes!(slack::slack_actions))
        .split_for_parts();
    let document = Json(completed(document));
    router
        .route("/openapi.json", get(async move || document))
        // A session's id often has slashes, which not every client escapes.
        .route("/v1/sessions/{id}/{*rest}", get(sessions::session))
}

/// Adds what all routes have in common: keys, errors and the tenants' forms.
fn completed(mut document: utoipa::openapi::OpenApi) -> utoipa::openapi::OpenApi {
    document.components.get_or_insert_default().add_security_schemes_from_iter([
        ("bearer", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer))),
        ("api_key", SecurityScheme::ApiKey(ApiKey::Header(ApiKeyValue::new("X-API-Key")))),
    ]);
    let failure = Content::new(Some(Ref::from_schema_name("Failure")));
    let failure =
        ResponseBuilder::new().description("An error").content("application/json", failure).build();
    let tenant = ParameterBuilder::new().name("tenant").parameter_in(ParameterIn::Path);
    let tenant = tenant.required(Required::True).schema(Some(String::schema())).build();
    for (path, mut item) in std::mem::take(&mut document.paths.paths) {
        for operation in item.get.iter_mut().chain(&mut item.post) {
            operation.responses.responses.insert("default".into(), failure.clone().into());
        }
        document.paths.paths.insert(path.clone(), item.clone());
        for operation in item.get.iter_mut().chain(&mut item.post) {
            operation.operation_id.iter_mut().for_each(|id| *id += "_in_tenant");
            operation.parameters.get_or_insert_default().push(tenant.clone().into());
        }
        document.paths.paths.extend(prefix::for_tenant(&path).map(|path| (path, item)));
    }
    document
}
