//! Times as people type and read them.

use std::time::UNIX_EPOCH;

use jiff::Timestamp;
use tollbar_core::{Millis, parse_duration};

/// By the system's clock.
pub fn now() -> Millis {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis().try_into().unwrap_or_default()
}

/// Reads `2026-03-01T09:00:00+01:00`, `2026-03-01` in UTC, or `90m` before now.
pub fn parse(text: &str) -> Result<Millis, &'static str> {
    stated(text.trim())
        .or_else(|| Some(now().saturating_sub(parse_duration(&text.trim().to_lowercase())?)))
        .ok_or("write a day in UTC (2026-03-01), a time with its zone (2026-03-01T09:00:00Z), or an age (90m, 30d)")
}

/// The same for the end of a stretch of time, so a day is its end.
pub fn parse_end(text: &str) -> Result<Millis, &'static str> {
    let day = stated(&format!("{}T23:59:59.999Z", text.trim()));
    day.map_or_else(|| parse(text), |last| Ok(last + 1))
}

/// As [`parse`], but `90d` is after now.
pub fn parse_future(text: &str) -> Result<Millis, &'static str> {
    stated(text.trim())
        .or_else(|| Some(now().saturating_add(parse_duration(text.trim())?)))
        .ok_or("write a lifetime such as 12h or 90d, a day in UTC (2027-03-01), or a time with its zone (2027-03-01T09:00:00Z)")
}

fn stated(text: &str) -> Option<Millis> {
    let stated = text.parse::<Timestamp>().or_else(|_| format!("{text}T00:00Z").parse());
    stated.ok().map(|time| time.as_millisecond().try_into().unwrap_or_default())
}

/// In UTC, to the second.
pub fn shown(time: Millis) -> String {
    exact(time - time % 1000)
}

/// In UTC, as RFC 3339 has it.
pub fn exact(time: Millis) -> String {
    let time = i64::try_from(time).ok().and_then(|time| Timestamp::from_millisecond(time).ok());
    time.unwrap_or(Timestamp::MAX).to_string()
}
