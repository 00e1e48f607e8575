//! Lets the pages of the origins that the operator has named call the routes.

use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Method, header};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

const PREFLIGHT_LASTS: Duration = Duration::from_secs(600);

/// Credentials are not allowed, so such a page needs a key, and cannot use a reviewer's cookie.
pub(crate) fn allow<S: Clone + Send + Sync + 'static>(
    routes: Router<S>,
    origins: &[String],
) -> Router<S> {
    if origins.is_empty() {
        return routes;
    }
    let origins = origins.iter().filter_map(|origin| HeaderValue::try_from(origin).ok());
    routes.layer(
        CorsLayer::new()
            .allow_origin(AllowOrigin::list(origins))
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers([header::ETAG, header::RETRY_AFTER])
            .max_age(PREFLIGHT_LASTS),
    )
}
