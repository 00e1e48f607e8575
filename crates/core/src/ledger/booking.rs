//! A cost that was charged, kept so that its estimate can be corrected.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use tollbar_plan::Money;
use tollbar_rules::duration::Millis;

use super::quotas::Count;
use super::{Entry, EntryWrite, Fact, Facts, Key, KeyKind};

/// What one allowed call was charged, and to which budgets and quotas.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Booking {
    /// The cost as it stands in the ledger.
    pub cost: Money,
    /// When the call was allowed.
    pub at: Millis,
    /// The budgets and quotas.
    pub accounts: Vec<Account>,
}

/// One budget or quota of a [`Booking`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// Its entry.
    pub key: Key,
    /// How long a new entry lasts.
    pub lifetime: Millis,
    /// What a quota holds of the call, in millionths. A budget holds the booking's `cost`.
    #[serde(default)]
    pub amount: u64,
}

impl Account {
    pub(super) fn is_quota(&self) -> bool {
        self.key.kind == KeyKind::Quota
    }
}

/// Why a cost was not corrected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettleError {
    /// The cost is negative, not a number, or above a billion dollars.
    InvalidCost,
    /// The ledger has no such booking, or has it no longer.
    UnknownId,
    /// The ledger cannot be read, or is full.
    LedgerUnavailable,
}

impl SettleError {
    /// A stable name.
    pub fn code(self) -> &'static str {
        match self {
            Self::InvalidCost => "invalid_argument",
            Self::UnknownId => "unknown_id",
            Self::LedgerUnavailable => "ledger_unavailable",
        }
    }
}

impl fmt::Display for SettleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InvalidCost => "the cost must be a number of dollars from 0 to 1,000,000,000",
            Self::UnknownId => {
                "there is no booking with that id: no budget or quota paid for the call, or it is too old"
            }
            Self::LedgerUnavailable => "the ledger is full or not available",
        })
    }
}

impl std::error::Error for SettleError {}

impl Booking {
    /// From this time on it need not be kept.
    pub fn expires(&self) -> Millis {
        let longest = self.accounts.iter().map(|account| account.lifetime).max();
        self.at.saturating_add(longest.unwrap_or_default())
    }

    /// What its budgets surely hold of it, now that the entries in `taken` are a snapshot's and
    /// the others this ledger's own. Settling must not refund more.
    pub(super) fn least_held(
        &self,
        own: Money,
        theirs: Money,
        taken: &BTreeMap<Key, Entry>,
    ) -> Money {
        let held = |account: &Account| if taken.contains_key(&account.key) { theirs } else { own };
        self.budgets().map(held).min().unwrap_or_default()
    }

    fn budgets(&self) -> impl Iterator<Item = &Account> {
        self.accounts.iter().filter(|account| !account.is_quota())
    }

    pub(super) fn holds_quota(&self) -> bool {
        self.accounts.iter().any(|account| account.amount > 0)
    }

    /// From now on it has nothing to give back to quotas.
    pub(super) fn forget_quotas(&mut self) {
        self.accounts.iter_mut().for_each(|account| account.amount = 0);
    }

    /// The entries that give back what the call took from quotas.
    pub(super) fn give_back(
        &mut self,
        facts: &dyn Facts,
        now: Millis,
    ) -> Result<Vec<EntryWrite>, SettleError> {
        let mut writes = Vec::new();
        for Account { key, lifetime, amount } in &self.accounts {
            if *amount > 0 && now < self.at.saturating_add(*lifetime) {
                let count = Count::read(&key.owner, facts, now);
                let count = count.ok_or(SettleError::LedgerUnavailable)?;
                writes.extend(count.give_back(*amount, self.at));
            }
        }
        self.forget_quotas();
        Ok(writes)
    }

    /// The entries that put `cost` in place of the booked one. The money is spent already, so no
    /// limit refuses it.
    pub(super) fn settle(
        &self,
        cost: Money,
        facts: &dyn Facts,
        now: Millis,
    ) -> Result<Vec<EntryWrite>, SettleError> {
        let mut writes = Vec::new();
        let (extra, refund) =
            (cost.0.saturating_sub(self.cost.0), self.cost.0.saturating_sub(cost.0));
        for Account { key, lifetime, .. } in self.budgets() {
            let entry = match facts.get(key).live_at(now) {
                Fact::Unknown => return Err(SettleError::LedgerUnavailable),
                // A budget that began later never held the estimate, so it gets no refund.
                Fact::Known(entry) if extra > 0 || entry.since <= self.at => entry,
                Fact::Absent if extra > 0 => {
                    Entry { amount: 0, since: now, expires: now.saturating_add(*lifetime) }
                }
                Fact::Known(_) | Fact::Absent => continue,
            };
            let amount = entry.amount.saturating_add(extra).saturating_sub(refund);
            writes.push(EntryWrite { key: key.clone(), entry: Entry { amount, ..entry } });
        }
        Ok(writes)
    }
}
