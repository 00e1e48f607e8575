//! A JSON list of records of any size. It is sent as it is read, so it takes little memory.

use std::io;

use axum::body::Body;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tollbar_host::{Error, Found};

use crate::access::Access;

impl<const WHO: u8> Access<WHO> {
    /// What `item` makes of each record and its line, between the texts `before` and `after`.
    /// A failure breaks the connection, so that a part does not pass for the whole.
    pub(crate) fn listing<T: Serialize>(
        self,
        [before, after]: [String; 2],
        found: Vec<Found>,
        item: impl Fn(&Self, &Found, &str) -> Option<T> + Send + 'static,
    ) -> Response {
        let state = (self, found, item, "");
        let items = stream::try_unfold(state, |(access, mut found, item, mut comma)| async move {
            if found.is_empty() {
                return Ok(None);
            }
            let own = access.clone();
            let read = access.scan(move |tenant| {
                let mut json = Vec::new();
                for (record, line) in tenant.take_lines(&mut found)? {
                    let Some(item) = item(&own, &record, &line) else { continue };
                    json.extend(std::mem::replace(&mut comma, ",").bytes());
                    serde_json::to_writer(&mut json, &item)
                        .map_err(|error| Error::Engine(error.to_string()))?;
                }
                Ok(Some((json, (own, found, item, comma))))
            });
            read.await.map_err(|failure| io::Error::other(failure.error))
        });
        let [before, after] = [before, after].map(|text| stream::iter([Ok(text.into_bytes())]));
        let body = Body::from_stream(before.chain(items).chain(after));
        ([(CONTENT_TYPE, "application/json")], body).into_response()
    }
}
