//! The entries that mark a session, and that join it to its parent's.

use tollbar_plan::Request;
use tollbar_rules::duration::{HOUR, Millis};
use tollbar_rules::{Lineage, SESSION_LIFE};

use super::{Entry, EntryWrite, Fact, Facts, Key};

/// A live session's entries are written again at most this often.
const PROLONG_EVERY: Millis = HOUR;

/// What to write whatever is decided, and what to write if the call runs. `marks` are those of
/// [`Demands`](tollbar_rules::Demands). `None` if the ledger cannot tell.
pub(super) fn writes(
    request: &Request<'_>,
    marks: &[(String, bool)],
    facts: &dyn Facts,
    now: Millis,
    session_ttl: Millis,
) -> Option<[Vec<EntryWrite>; 2]> {
    let needed = now.saturating_add(session_ttl.max(SESSION_LIFE));
    let expires = needed.saturating_add(PROLONG_EVERY);
    let fresh = |key: Key, amount| EntryWrite { key, entry: Entry { amount, since: now, expires } };
    let prolonged = |key: Key, entry: Entry| {
        (entry.expires < needed).then_some(EntryWrite { key, entry: Entry { expires, ..entry } })
    };
    let (lineage, mut kept, mut new) = (Lineage::of(request, facts, now)?, Vec::new(), Vec::new());
    for (session, link) in lineage.0.iter().flatten() {
        kept.extend(link.and_then(|link| prolonged(session.link(), link)));
    }
    // The shorter path joins the longer one, so that paths stay short.
    let [own, above] = &lineage.0;
    let (shorter, longer) = if own.len() <= above.len() { (own, above) } else { (above, own) };
    let (holder, _) = *longer.last()?;
    if let Some((end, _)) = shorter.last().filter(|(end, _)| *end != holder) {
        kept.push(fresh(end.link(), holder.0));
    }
    for (name, sets) in marks {
        let key = holder.mark(name);
        match facts.get(&key).live_at(now) {
            Fact::Unknown => return None,
            Fact::Known(entry) => kept.extend(prolonged(key, entry)),
            Fact::Absent if lineage.has_mark(name, facts, now)? => kept.push(fresh(key, 1)),
            Fact::Absent => new.extend(sets.then(|| fresh(key, 1))),
        }
    }
    Some([kept, new])
}
