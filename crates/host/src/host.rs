//! An open store, with the threads that serve it.

use std::sync::{Arc, Mutex};

use crate::audit::{Checkpoint, SigningKey};
use crate::changes::Author;
use crate::error::{Error, Result};
use crate::notices::{Backlog, NoticeSender, Outbox};
use crate::options::{Clock, Options};
use crate::pool::Pool;
use crate::store::{self, Purpose, Store, schema};
use crate::tenant::Tenant;
use crate::writer::Writer;
use tollbar_core::Head;

/// A store of approvals, budgets and audit trails. Clones share it.
#[derive(Clone)]
pub struct Host(pub(crate) Arc<Shared>, pub(crate) Arc<Author>);

pub(crate) struct Shared {
    pub(crate) writer: Writer,
    pub(crate) pool: Arc<Pool>,
    pub(crate) clock: Clock,
    /// The readings by which the results of old calls are removed.
    pub(crate) dispatch_clock: Mutex<tollbar_core::Clock>,
    outbox: Arc<Outbox>,
    _sender: Option<NoticeSender>,
}

impl Host {
    /// Opens the SQLite file or `postgres://` URL at `location`, and brings its tables up to date.
    pub fn open(location: &str, options: Options) -> Result<Self> {
        Self::with_store(store::at(location, &options)?, options)
    }

    /// The same, on any [`Store`].
    #[doc(hidden)]
    pub fn with_store(store: Box<dyn Store>, options: Options) -> Result<Self> {
        if [options.session_ttl, options.approval_ttl, options.approval_validity]
            .iter()
            .any(|it| it.as_millis() == 0)
        {
            return Err(Error::Invalid("a time among the options must be above 0".into()));
        }
        let store: Arc<dyn Store> = store.into();
        let mut connection = store.connect()?;
        schema::migrate(&mut *connection, options.create)?;
        let pool = Arc::new(Pool::new(store.clone(), connection));
        let outbox = Arc::new(Outbox::new(pool.clone(), &options)?);
        let sender =
            options.sends_notices.then(|| NoticeSender::start(outbox.clone())).transpose()?;
        let bell = sender.as_ref().map(NoticeSender::bell);
        let writer =
            Writer::start(store, &options, Box::new(move || bell.iter().for_each(|ring| ring())))?;
        let shared = Shared {
            writer,
            pool,
            clock: options.clock,
            dispatch_clock: Mutex::default(),
            outbox,
            _sender: sender,
        };
        let host = Self(Arc::new(shared), Arc::default());
        host.catch_up().map(|()| host)
    }

    /// The approvals, budgets and trail under `name`, which need not exist yet.
    pub fn tenant(&self, name: &str) -> Result<Tenant> {
        let is_plain =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        match is_plain && (1..=64).contains(&name.len()) {
            true => Ok(Tenant { host: self.0.clone(), name: name.into(), author: self.1.clone() }),
            false => Err(Error::Invalid(
                "a tenant's name is 1 to 64 letters, digits, `.`, `_` and `-`".into(),
            )),
        }
    }

    /// The tenants that have a trail or a record, by name.
    pub fn tenants(&self) -> Result<Vec<String>> {
        // It steps from one tenant to the next, since DISTINCT would read every record.
        let next = "SELECT tenant FROM tollbar_records WHERE tenant > $1 ORDER BY tenant LIMIT 1";
        let mut names: Vec<_> = self.heads()?.into_iter().map(|(name, _)| name).collect();
        self.0.pool.with(Purpose::Read, |connection| {
            let mut last = String::new();
            while let Some(row) = connection.query(next, &[last.as_str().into()])?.pop() {
                last = row.text(0)?.into();
                names.push(last.clone());
            }
            Ok(())
        })?;
        names.sort();
        names.dedup();
        Ok(names)
    }

    /// Signs the end of every tenant's trail, as it is now.
    pub fn checkpoint(&self, key: &SigningKey) -> Result<Checkpoint> {
        Ok(key.sign(self.heads()?, (self.0.clock)()))
    }

    /// Tries once to send each notice that is due, and tells how many went.
    pub fn send_notices(&self) -> Result<usize> {
        self.0.outbox.send_due()
    }

    /// The notices that have not been delivered.
    pub fn backlog(&self) -> Result<Backlog> {
        self.0.outbox.backlog()
    }

    /// Removes the notices that have been given up, and tells how many there were.
    pub fn clear_given_up_notices(&self) -> Result<usize> {
        self.0.outbox.clear_given_up()
    }

    fn heads(&self) -> Result<Vec<(String, Head)>> {
        let rows = self.0.pool.query(
            Purpose::Read,
            "SELECT tenant, seq, hash FROM tollbar_chains",
            &[],
        )?;
        rows.iter()
            .map(|row| {
                Ok((row.text(0)?.into(), Head { seq: row.number(1)?, hash: row.text(2)?.into() }))
            })
            .collect()
    }
}
