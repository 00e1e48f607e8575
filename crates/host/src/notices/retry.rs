//! When a notice that failed is tried again.

use std::time::UNIX_EPOCH;

use tollbar_core::Millis;

/// The pause doubles from a second up to an hour, so these span about a day.
const MAX_ATTEMPTS: u64 = 35;
const MAX_PAUSE: Millis = 3_600_000;
/// When a notice is due that has been given up.
pub(super) const NEVER: Millis = i64::MAX as Millis;

/// Why an attempt failed, and what the recipient asked for.
#[derive(Default)]
pub(super) struct Undelivered {
    pub(super) cause: String,
    /// That header; empty if there was none.
    pub(super) retry_after: String,
    /// It answered 410.
    pub(super) is_gone: bool,
}

impl From<String> for Undelivered {
    fn from(cause: String) -> Self {
        Self { cause, ..Self::default() }
    }
}

impl Undelivered {
    pub(super) fn not_before(&self, now: Millis) -> Option<Millis> {
        retry_after(&self.retry_after, now).filter(|time| *time > now)
    }

    /// When to try again, after this many `attempts`.
    pub(super) fn next_attempt(&self, attempts: u64, now: Millis) -> Millis {
        if self.is_gone || attempts >= MAX_ATTEMPTS {
            return NEVER;
        }
        // With jitter, the notices that failed together do not come back together.
        let pause = (500 << attempts.min(20)).min(MAX_PAUSE);
        let pause = pause - getrandom::u64().unwrap_or_default() % (pause / 4);
        now.saturating_add(pause).max(self.not_before(now).unwrap_or_default())
    }
}

/// Reads the seconds or the date of a `Retry-After` header, as a time within the next hour.
fn retry_after(header: &str, now: Millis) -> Option<Millis> {
    let header = header.trim();
    let time = if !header.is_empty() && header.bytes().all(|byte| byte.is_ascii_digit()) {
        now.saturating_add(header.parse().unwrap_or(Millis::MAX).saturating_mul(1000))
    } else {
        httpdate::parse_http_date(header).ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs() * 1000
    };
    Some(time.min(now.saturating_add(MAX_PAUSE)))
}

/// No pause is this long, so what is due from then on was put off before the clock was set back.
pub(super) fn too_late(now: Millis) -> Millis {
    now.saturating_add(2 * MAX_PAUSE)
}

pub(super) fn is_due(time: Millis, now: Millis) -> bool {
    time <= now || time >= too_late(now)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::{MAX_PAUSE, NEVER, Undelivered, retry_after};

    #[test]
    fn retry_after_is_seconds_or_a_date_and_at_most_an_hour() {
        let now = 784_111_770_000;
        for (header, pause) in [
            (" 120 ", Some(120_000)),
            ("0", Some(0)),
            ("Sun, 06 Nov 1994 08:49:37 GMT", Some(7000)),
            ("Sunday, 06-Nov-94 08:49:37 GMT", Some(7000)),
            ("86400", Some(MAX_PAUSE)),
            ("99999999999999999999999", Some(MAX_PAUSE)),
            ("-1", None),
            ("soon", None),
            ("", None),
        ] {
            assert_eq!(retry_after(header, now), pause.map(|it| now + it), "{header}");
        }
    }

    #[test]
    fn pauses_differ_by_up_to_a_quarter_and_end() {
        let failure = Undelivered::default();
        let pauses: HashSet<_> = (0..100).map(|_| failure.next_attempt(4, 0)).collect();
        assert!(pauses.len() > 50 && pauses.iter().all(|it| (6000..=8000).contains(it)));
        assert!(failure.next_attempt(34, 0) <= MAX_PAUSE);
        assert_eq!(failure.next_attempt(35, 0), NEVER);
    }
}
