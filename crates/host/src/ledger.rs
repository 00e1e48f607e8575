//! Answers the core's questions from a store.

use std::cell::RefCell;
use std::collections::HashMap;

use serde::de::DeserializeOwned;
use tollbar_core::{
    Approval, Booking, Clock, Entry, EntryWrite, Fact, Facts, Key, KnownCall, LedgerView, Millis,
    Pause, sha256,
};

use crate::error::{Error, Result};
use crate::store::{Cell, Connection};
use crate::tables::{self, json};

/// The core's questions cannot fail, so the first failure is kept, and then ends the transaction.
pub(crate) struct StoredLedger<'a> {
    pub(crate) tenant: &'a str,
    pub(crate) connection: RefCell<&'a mut dyn Connection>,
    /// The bodies of `tollbar_ledger` that were read or are to be written, by name.
    pub(crate) known: RefCell<HashMap<String, Option<String>>>,
    failure: RefCell<Option<Error>>,
}

/// The name of the tenant's [`Clock`] in `tollbar_ledger`.
pub(crate) const CLOCK: &str = "clock";
/// That of the list of its pauses.
pub(crate) const PAUSES: &str = "pauses";

/// A key can be longer than PostgreSQL indexes.
fn entry_name(key: &Key) -> String {
    format!("entry:{}", sha256(&[json(key).as_bytes()]))
}

/// Its name and body.
pub(crate) fn entry_row(EntryWrite { key, entry }: &EntryWrite) -> (String, String) {
    (entry_name(key), json(&(entry.amount, entry.since, entry.expires, key)))
}

impl<'a> StoredLedger<'a> {
    pub(crate) fn new(connection: &'a mut dyn Connection, tenant: &'a str) -> Self {
        Self {
            tenant,
            connection: connection.into(),
            known: RefCell::default(),
            failure: RefCell::default(),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.failure.borrow().clone().map_or(Ok(()), Err)
    }

    /// Reads the rows that every step needs, in one trip to the store.
    pub(crate) fn prefetch(&self) -> Result<()> {
        self.read_all(vec![CLOCK.into(), PAUSES.into()])
    }

    /// As the last commit left it.
    pub(crate) fn clock(&self) -> Result<Clock> {
        let clock = Clock::restored(self.stored(CLOCK.into()));
        self.check().map(|()| clock)
    }

    fn noting<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| _ = self.failure.borrow_mut().get_or_insert(error)).ok()
    }

    pub(crate) fn stored<T: DeserializeOwned>(&self, name: String) -> Option<T> {
        let mut known = self.known.borrow_mut();
        if !known.contains_key(&name) {
            let sql = "SELECT body FROM tollbar_ledger WHERE tenant = $1 AND name = $2";
            let rows = self.noting(
                self.connection
                    .borrow_mut()
                    .query(sql, &[self.tenant.into(), name.as_str().into()]),
            )?;
            let body =
                self.noting(rows.first().map(|row| row.text(0).map(String::from)).transpose())?;
            known.insert(name.clone(), body);
        }
        self.noting(serde_json::from_str(known.get(&name)?.as_ref()?).map_err(Error::damaged))
    }

    fn read_all(&self, names: Vec<String>) -> Result<()> {
        let places: Vec<_> = (2..).zip(&names).map(|(place, _)| format!("${place}")).collect();
        let sql = format!(
            "SELECT name, body FROM tollbar_ledger WHERE tenant = $1 AND name IN ({})",
            places.join(", ")
        );
        let parameters = [self.tenant].into_iter().chain(names.iter().map(String::as_str));
        let parameters: Vec<_> = parameters.map(Cell::from).collect();
        let mut known = self.known.borrow_mut();
        // What this transaction has written is newer than the rows.
        for row in self.connection.borrow_mut().query(&sql, &parameters)? {
            known.entry(row.text(0)?.into()).or_insert(Some(row.text(1)?.into()));
        }
        names.into_iter().for_each(|name| _ = known.entry(name).or_default());
        Ok(())
    }

    fn approvals(&self, condition: &str, parameters: &[Cell]) -> Option<Approval> {
        let parameters = [&[self.tenant.into()], parameters].concat();
        self.noting(tables::approvals(*self.connection.borrow_mut(), condition, &parameters))?.pop()
    }
}

impl Facts for StoredLedger<'_> {
    fn get(&self, key: &Key) -> Fact {
        match self.stored::<(_, _, _, Key)>(entry_name(key)) {
            Some((amount, since, expires, _)) => Fact::Known(Entry { amount, since, expires }),
            None if self.check().is_ok() => Fact::Absent,
            None => Fact::Unknown,
        }
    }

    fn prefetch(&self, keys: &[Key]) {
        let names: Vec<_> = keys.iter().map(entry_name).collect();
        if !names.iter().all(|name| self.known.borrow().contains_key(name)) {
            self.noting(self.read_all(names));
        }
    }
}

impl LedgerView for StoredLedger<'_> {
    fn approval(&self, id: &str) -> Option<Approval> {
        self.approvals("id = $2", &[id.into()])
    }

    fn open_approval(&self, digest: &str, now: Millis) -> Option<Approval> {
        let unindexed = self.connection.borrow().unindexed();
        let condition =
            format!("digest = $2 AND expires > $3 AND {unindexed}state IN ('pending', 'approved')");
        self.approvals(&condition, &[digest.into(), now.into()])
    }

    fn pending_count(&self, agent: &str, now: Millis) -> usize {
        let sql = "SELECT count(*) FROM tollbar_approvals WHERE tenant = $1 AND state = 'pending' AND expires > $2 AND agent_id = $3";
        let rows = self
            .connection
            .borrow_mut()
            .query(sql, &[self.tenant.into(), now.into(), agent.into()]);
        let count = rows.and_then(|rows| rows.first().map_or(Ok(0), |row| row.number(0)));
        self.noting(count).map_or(usize::MAX, |count| count as usize)
    }

    fn call(&self, key: &str) -> Option<KnownCall> {
        self.stored(format!("call:{key}"))
    }

    fn booking(&self, id: &str) -> Option<Booking> {
        self.stored(format!("booking:{id}"))
    }

    fn pauses(&self) -> Vec<Pause> {
        self.stored(PAUSES.into()).unwrap_or_default()
    }

    fn children(&self, session: &str, limit: usize) -> Vec<String> {
        let sql = "SELECT DISTINCT session_id FROM tollbar_records
            WHERE tenant = $1 AND parent_session_id <> '' AND parent_session_id = $2 LIMIT $3";
        let parameters = [self.tenant.into(), session.into(), (limit as u64).into()];
        let rows = self.connection.borrow_mut().query(sql, &parameters);
        let ids = rows.and_then(|rows| rows.iter().map(|it| it.text(0).map(Into::into)).collect());
        self.noting(ids).unwrap_or_default()
    }
}
