//! Reads the file beside an audit file that names its one writer.

use serde_json::Value;

use crate::value::{at, parsed, text};

/// A process's start is known only roughly.
const SAME_START_MS: f64 = 500.0;
/// A lock that still names nobody after this long was left half written.
const WRITING_MS: f64 = 5000.0;

/// Who holds the lock whose `text` and `age_ms` are given, with the caller's own `host`, `pid` and
/// `started`: nothing, or a name. If it comes with a process id, it holds only while that runs.
pub(crate) fn holder(order: &Value) -> Option<(String, Option<u64>)> {
    let held = parsed(text(order, "text").as_bytes());
    let number = |of: &Value, name: &str| at(of, name).as_f64().unwrap_or_default();
    let pid = at(&held, "pid").as_u64().filter(|pid| *pid > 0);
    let Some((pid, host)) = pid.zip(at(&held, "host").as_str()) else {
        return (number(order, "age_ms") < WRITING_MS).then(|| ("another process".into(), None));
    };
    let name = format!("process {pid} on {host}");
    if at(order, "host").as_str() != Some(host) {
        Some((name, None))
    } else if at(order, "pid").as_u64() != Some(pid) {
        Some((name, Some(pid)))
    } else {
        // An earlier process may have had our id, as in a restarted container.
        let apart = number(&held, "started") - number(order, "started");
        (apart.abs() < SAME_START_MS).then_some((name, None))
    }
}
