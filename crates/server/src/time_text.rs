//! Times on the wire.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tollbar_core::Millis;
use tollbar_host::time;
use utoipa::ToSchema;

/// RFC 3339. A query also takes a day in UTC, or an age such as `24h`.
#[derive(Debug, Clone, Copy, Default, ToSchema)]
#[schema(value_type = String, format = DateTime)]
pub(crate) struct Time(pub(crate) Millis);

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&time::exact(self.0))
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // A zone's `+` that was not escaped arrives as a space.
        let text = String::deserialize(deserializer)?.trim().replace(' ', "+");
        time::parse(&text).map(Self).map_err(de::Error::custom)
    }
}
