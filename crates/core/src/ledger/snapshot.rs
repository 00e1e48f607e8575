//! A ledger as text: `tollbar-snapshot VERSION DIGEST JSON`, on one line.
//!
//! The digest is the JSON's SHA-256. Users store these, so a released version is read for good.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use tollbar_plan::Money;
use tollbar_rules::digest::sha256;
use tollbar_rules::duration::Millis;

use super::clock::StoredClock;
use super::{Account, Booking, Clock, Entry, Key, KeyKind};
use crate::approval::Approval;
use crate::pause::Pause;

const MARK: &str = "tollbar-snapshot";
const VERSION: u32 = 1;

/// Why a snapshot was not taken or restored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SnapshotError {
    /// The text is something else.
    NotASnapshot,
    /// It was cut short or changed.
    Damaged,
    /// A later release wrote it, in the format with this number.
    TooNew(u32),
    /// It does not fit in the ledger.
    TooLarge,
    /// The ledger was lost, and an empty snapshot would hide that.
    LedgerLost,
}

impl SnapshotError {
    /// A stable name.
    pub fn code(self) -> &'static str {
        match self {
            Self::NotASnapshot | Self::Damaged => "invalid_snapshot",
            Self::TooNew(_) => "unsupported_snapshot",
            Self::TooLarge | Self::LedgerLost => "ledger_unavailable",
        }
    }
}

impl fmt::Display for SnapshotError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASnapshot => write!(f, "this is not a snapshot, which starts with `{MARK}`"),
            Self::Damaged => f.write_str("the snapshot is damaged: it was cut short or changed"),
            Self::TooNew(version) => write!(
                f,
                "the snapshot has format {version}, and this release reads up to {VERSION}"
            ),
            Self::TooLarge => {
                f.write_str("the snapshot does not fit in the ledger; raise its size limit")
            }
            Self::LedgerLost => f.write_str(
                "the ledger was lost when the engine failed; restore an earlier snapshot",
            ),
        }
    }
}

impl std::error::Error for SnapshotError {}

#[derive(Serialize, Deserialize)]
struct Stored<'a> {
    /// Each with its amount, start and expiry.
    entries: Vec<(StoredKey<'a>, u64, Millis, Millis)>,
    bookings: Vec<StoredBooking<'a>>,
    #[serde(default)]
    approvals: Vec<Approval>,
    clock: Option<StoredClock>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pauses: Vec<Pause>,
    /// What each quota among the bookings' accounts holds, in their order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    quotas: Vec<u64>,
}

/// Kind, owner, scope and detail.
type StoredKey<'a> = (Cow<'a, str>, Cow<'a, str>, Cow<'a, str>, Cow<'a, str>);

/// Id, cost, time, and each budget with its lifetime.
type StoredBooking<'a> = (Cow<'a, str>, u64, Millis, Vec<(StoredKey<'a>, Millis)>);

pub(super) struct Content {
    pub(super) entries: BTreeMap<Key, Entry>,
    pub(super) bookings: Vec<(String, Booking)>,
    pub(super) approvals: Vec<Approval>,
    pub(super) clock: Clock,
    pub(super) pauses: Vec<Pause>,
}

pub(super) fn write<'a>(
    entries: impl Iterator<Item = (&'a Key, &'a Entry)>,
    bookings: impl Iterator<Item = &'a (String, Booking)>,
    approvals: impl Iterator<Item = &'a Approval>,
    clock: &Clock,
    pauses: &[Pause],
) -> String {
    let mut quotas = Vec::new();
    let booking = |(id, booking): &'a (String, Booking)| {
        quotas.extend(booking.accounts.iter().filter(|it| it.is_quota()).map(|it| it.amount));
        let accounts =
            booking.accounts.iter().map(|account| (stored(&account.key), account.lifetime));
        (id.into(), booking.cost.0, booking.at, accounts.collect())
    };
    let content = Stored {
        entries: entries
            .map(|(key, entry)| (stored(key), entry.amount, entry.since, entry.expires))
            .collect(),
        bookings: bookings.map(booking).collect(),
        approvals: approvals.cloned().collect(),
        clock: clock.stored(),
        pauses: pauses.into(),
        quotas,
    };
    // These types cannot fail to serialise, and an empty text would be refused as damaged.
    let json = serde_json::to_string(&content).unwrap_or_default();
    format!("{MARK} {VERSION} {} {json}", digest(&json))
}

pub(super) fn read(text: &str) -> Result<Content, SnapshotError> {
    let mut fields = text.trim_start_matches('\u{feff}').trim().splitn(4, ' ');
    if fields.next() != Some(MARK) {
        return Err(SnapshotError::NotASnapshot);
    }
    match fields.next().and_then(|version| version.parse().ok()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(SnapshotError::TooNew(version)),
        _ => return Err(SnapshotError::Damaged),
    }
    let json = fields.next().zip(fields.next()).filter(|(stated, json)| *stated == digest(json));
    json.and_then(|(_, json)| content(json)).ok_or(SnapshotError::Damaged)
}

fn content(json: &str) -> Option<Content> {
    let Stored { entries, bookings, approvals, clock, pauses, quotas } =
        serde_json::from_slice(json.as_bytes()).ok()?;
    let mut by_key = BTreeMap::new();
    for (stored, amount, since, expires) in entries {
        by_key.insert(key(stored)?, Entry { amount, since, expires });
    }
    let mut quotas = quotas.into_iter();
    let booking = |(id, cost, at, accounts): StoredBooking<'_>| {
        let accounts = accounts.into_iter().map(|(stored, lifetime)| {
            let key = key(stored)?;
            let amount = if key.kind == KeyKind::Quota { quotas.next()? } else { 0 };
            Some(Account { key, lifetime, amount })
        });
        Some((
            id.into(),
            Booking { cost: Money(cost), at, accounts: accounts.collect::<Option<_>>()? },
        ))
    };
    Some(Content {
        entries: by_key,
        bookings: bookings.into_iter().map(booking).collect::<Option<_>>()?,
        approvals,
        clock: Clock::restored(clock),
        pauses,
    })
}

fn stored(key: &Key) -> StoredKey<'_> {
    (key.kind.name().into(), (&key.owner).into(), (&key.scope).into(), (&key.detail).into())
}

fn key((kind, owner, scope, detail): StoredKey<'_>) -> Option<Key> {
    Some(Key {
        kind: KeyKind::named(&kind)?,
        owner: owner.into(),
        scope: scope.into(),
        detail: detail.into(),
    })
}

fn digest(json: &str) -> String {
    sha256(&[json.as_bytes()])
}
