//! A JSON list of any size. It is sent as it is read, so it takes little memory.

use std::io;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tollbar_host::{Error, Result, Tenant};

use crate::access::Access;

/// What is around a list that is the whole answer.
pub(crate) const BRACKETS: [&str; 2] = ["[", "]"];

impl<const WHO: u8> Access<WHO> {
    /// `take` removes some of `left` each time and reads those, and `item` gives what is sent of each.
    /// A failure breaks the connection, so that a part does not pass for the whole.
    pub(crate) fn listing<K: Send + 'static, R: 'static, T: Serialize>(
        self,
        around: [&str; 2],
        left: Vec<K>,
        take: fn(&Tenant, &mut Vec<K>) -> Result<Vec<R>>,
        item: impl Fn(&Self, R) -> Option<T> + Send + 'static,
    ) -> Response {
        let state = (self, left, item, "");
        let items =
            stream::try_unfold(state, move |(access, mut left, item, mut comma)| async move {
                if left.is_empty() {
                    return Ok(None);
                }
                let own = access.clone();
                let read = access.store(move |tenant| {
                    let mut json = Vec::new();
                    for item in take(tenant, &mut left)?.into_iter().filter_map(|it| item(&own, it))
                    {
                        json.extend(std::mem::replace(&mut comma, ",").bytes());
                        serde_json::to_writer(&mut json, &item)
                            .map_err(|error| Error::Engine(error.to_string()))?;
                    }
                    Ok(Some((json, (own, left, item, comma))))
                });
                read.await.map_err(|failure| io::Error::other(failure.error))
            });
        let [before, after] = around.map(|text| stream::iter([Ok(Vec::from(text))]));
        let body = Body::from_stream(before.chain(items).chain(after));
        ([(CONTENT_TYPE, "application/json")], body).into_response()
    }
}
