//! The calls on an audit trail.

use tollbar_core::{Cause, Record, Request};

use super::History;

pub(super) fn take(record: Record, history: &mut History) {
    // Whoever changed a call's arguments did not want it as it was.
    if record.resolution.as_ref().is_some_and(|it| !it.approved || it.args.is_some()) {
        return history.refuse(&record.approval_id);
    }
    // The check that uses an approval repeats the one that opened it.
    if record.cause().is_none_or(|cause| cause == Cause::InvalidRequest)
        || history.places.contains_key(&record.approval_id)
    {
        return;
    }
    let Ok(mut request) = serde_json::from_value::<Request<'_>>(record.request) else { return };
    let id = std::mem::take(&mut request.call_id);
    request.approval_id = "".into();
    history.add(&id, request);
    if !record.approval_id.is_empty() {
        let place = history.places.get(&*id).and_then(|places| places.last().copied());
        let place = place.unwrap_or(history.calls.len().saturating_sub(1));
        history.places.insert(record.approval_id, vec![place]);
    }
}
