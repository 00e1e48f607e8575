//! How the core's values lie in rows.

use serde::Serialize;
use tollbar_core::{Approval, Head, Record, RecordKind};

use crate::audit::category;
use crate::error::Result;
use crate::store::{Cell, Connection, Table};

const MAX_LABEL_BYTES: usize = 256;

/// The audit trail.
pub const RECORDS: Table = Table {
    name: "tollbar_records",
    columns: "tenant, seq, id, at, agent_id, session_id, parent_session_id, decision, scope, line, transport, subagent, category",
    on_conflict: "",
};

pub(crate) const LEDGER: Table = Table {
    name: "tollbar_ledger",
    columns: "tenant, name, expires, body",
    on_conflict: "ON CONFLICT (tenant, name) DO UPDATE SET expires = excluded.expires, body = excluded.body",
};

pub(crate) const APPROVALS: Table = Table {
    name: "tollbar_approvals",
    columns: "tenant, id, digest, agent_id, state, expires, body, created_at",
    on_conflict: "ON CONFLICT (tenant, id) DO UPDATE SET state = excluded.state, expires = excluded.expires, body = excluded.body, created_at = excluded.created_at",
};

pub(crate) const OUTBOX: Table = Table {
    name: "tollbar_outbox",
    columns: "id, due, attempts, recipient, body, last_error, queue",
    on_conflict: "",
};

/// The core's values cannot fail to serialise, and an empty text would be read as damage.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(crate) fn record_row(record: &Record, seq: u64, line: String) -> Vec<Cell> {
    let decision = decision_column(record);
    let transport = label(record.transport());
    vec![
        record.tenant.as_str().into(),
        seq.into(),
        record.id.as_str().into(),
        record.at.into(),
        record.agent_id.as_str().into(),
        record.session_id.as_str().into(),
        record.parent_session_id.as_str().into(),
        decision.into(),
        record.scope().into(),
        line.into(),
        transport.into(),
        label(record.meta("subagent")).into(),
        category::of(record, decision, transport).into(),
    ]
}

/// What a change has in the column `decision`, whose index then finds it. No request can say so.
pub(crate) const CHANGE: &str = "change";

pub(crate) fn decision_column(record: &Record) -> &'static str {
    match record.kind {
        RecordKind::Change => CHANGE,
        _ => record.real_decision().map_or("", |decision| decision.keyword()),
    }
}

pub(crate) fn is_rejection(record: &Record) -> bool {
    record.kind == RecordKind::Resolution
        && record.resolution.as_ref().is_some_and(|it| !it.approved)
}

fn label(text: &str) -> &str {
    text.split_at(text.floor_char_boundary(MAX_LABEL_BYTES)).0
}

pub(crate) fn approval_row(tenant: &str, approval: &Approval) -> Vec<Cell> {
    let Approval { id, digest, agent_id, state, expires_at, created_at, .. } = approval;
    let texts = [tenant, id, digest, agent_id, state.name()].map(Cell::from);
    texts
        .into_iter()
        .chain([(*expires_at).into(), json(approval).into(), (*created_at).into()])
        .collect()
}

/// The approvals of the tenant `$1` that meet `condition`, as they were last written.
pub(crate) fn approvals(
    connection: &mut dyn Connection,
    condition: &str,
    parameters: &[Cell],
) -> Result<Vec<Approval>> {
    let sql = format!("SELECT body FROM tollbar_approvals WHERE tenant = $1 AND {condition}");
    connection.query(&sql, parameters)?.iter().map(|row| row.json(0)).collect()
}

/// `lock` is [`Connection::for_update`], or nothing.
pub(crate) fn head(
    connection: &mut dyn Connection,
    tenant: &str,
    lock: &str,
) -> Result<Option<Head>> {
    let sql = format!("SELECT seq, hash FROM tollbar_chains WHERE tenant = $1{lock}");
    let rows = connection.query(&sql, &[tenant.into()])?;
    rows.first().map(|row| Ok(Head { seq: row.number(0)?, hash: row.text(1)?.into() })).transpose()
}
