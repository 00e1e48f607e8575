//! A server's feed.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use tollbar_core::LOCAL_TENANT;
use tollbar_host::{FeedStart, http_client};

use super::{Feed, Reading};
use crate::checker::{api_key, base_url};
use crate::error::{Error, Result};

const WAIT_SECONDS: u64 = 25;
/// Beyond the wait.
const TIMEOUT: Duration = Duration::from_secs(30);
/// A page ends with the record that reaches 4 MiB, and no record has more than 64.
const MAX_PAGE_BYTES: u64 = 68 << 20;

pub(super) struct Server {
    url: String,
    bearer: String,
}

impl Server {
    pub(super) fn new(url: &str, tenant: Option<&str>, key_file: Option<&Path>) -> Result<Self> {
        let tenant: String =
            url::form_urlencoded::byte_serialize(tenant.unwrap_or(LOCAL_TENANT).as_bytes())
                .collect();
        let url = format!("{}/v1/t/{tenant}/audit/feed", base_url(url)?);
        Ok(Self { url, bearer: format!("Bearer {}", api_key(key_file)?) })
    }
}

impl Feed for Server {
    fn read(&mut self, start: FeedStart, may_wait: bool) -> Result<Reading> {
        let place = match start {
            FeedStart::After(seq) => format!("&after={seq}"),
            FeedStart::Last(count) => format!("&last={count}"),
            _ => String::new(),
        };
        let wait = if may_wait { WAIT_SECONDS } else { 0 };
        let request = http_client().get(format!("{}?wait={wait}{place}", self.url));
        let request = request.header("authorization", &self.bearer).config();
        let response =
            request.timeout_global(Some(TIMEOUT + Duration::from_secs(wait))).build().call();
        let answer = response.and_then(|response| {
            let (head, body) = response.into_parts();
            Ok((head, body.into_with_config().limit(MAX_PAGE_BYTES).read_to_string()?))
        });
        let (head, text) = match answer {
            Ok(answer) => answer,
            Err(error) => {
                return Ok(Reading::Unavailable(format!("the server cannot be reached: {error}")));
            }
        };
        let next = head.headers.get("x-next-cursor").and_then(|it| it.to_str().ok()?.parse().ok());
        if let Some(next) = next.filter(|_| head.status == 200) {
            let lines = text.lines().map(String::from).collect();
            return Ok(Reading::Page(lines, FeedStart::After(next)));
        }
        let json = serde_json::from_str::<Value>(&text).unwrap_or_default();
        let said = json.get("error").and_then(Value::as_str).unwrap_or(text.trim());
        let cause = format!("the server answered {}: {said:.200}", head.status);
        match head.status.is_server_error() || head.status == 429 {
            true => Ok(Reading::Unavailable(cause)),
            false => Err(Error::Message(cause)),
        }
    }
}
