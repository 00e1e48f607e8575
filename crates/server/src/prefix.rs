//! A tenant's name in a path. It is taken out before routing, so each route is written once.

use axum::http::{Request, Uri};
use tollbar_core::LOCAL_TENANT;

/// What the request named before its path was shortened.
#[derive(Debug, Clone)]
pub(crate) struct Named {
    pub(crate) tenant: String,
    pub(crate) uri: Uri,
}

/// `/v1/t/T/X` is `/v1/X`, `/v1/t/T/api/X` is `/api/X`, and the page `/t/T/X` is `/X`.
pub(crate) fn take_tenant<B>(request: &mut Request<B>) {
    let uri = request.uri().clone();
    let shortened = || {
        let target = uri.path_and_query()?.as_str();
        let (start, rest) = target
            .strip_prefix("/v1/t/")
            .map(|rest| ("/v1/", rest))
            .or_else(|| Some(("/", target.strip_prefix("/t/")?)))?;
        let (tenant, rest) = rest.split_once('/').filter(|(tenant, _)| !tenant.contains('?'))?;
        let start = if rest.starts_with("api/") { "/" } else { start };
        Some((tenant, [start, rest].concat().parse().ok()?))
    };
    let (tenant, short) = shortened().unwrap_or_else(|| (LOCAL_TENANT, uri.clone()));
    let tenant = tenant.into();
    *request.uri_mut() = short;
    request.extensions_mut().insert(Named { tenant, uri });
}

/// The tenant's form of a route's path, if it has one.
pub(crate) fn for_tenant(path: &str) -> Option<String> {
    let rest = path.strip_prefix("/v1").or(path.starts_with("/api/").then_some(path))?;
    Some(["/v1/t/{tenant}", rest].concat())
}
