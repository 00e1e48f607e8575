//! The durations in a policy.

use serde_json::{Value as Json, json};
use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::{Read, Reader};
use tollbar_text::yaml::Node;

use crate::duration::{self, Millis};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Duration(pub(crate) Millis);

impl Read for Duration {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let text = reader.scalar(node, key, "a duration")?;
        let millis = duration::parse(text);
        if millis.is_none() {
            let message = format!(
                "`{key}` cannot be `{}`: write a duration with its unit, as in 90s, 10m, 24h or 7d",
                excerpt(text)
            );
            reader.report.error(node.at, Code::InvalidDuration, message);
        }
        millis.map(Self)
    }

    fn schema() -> Json {
        json!({ "type": ["string", "integer", "null"], "maximum": 0, "pattern": r"^\s*\+?(0|([0-9.]+(ns|us|µs|μs|ms|s|m|h|d))+)\s*$" })
    }
}
