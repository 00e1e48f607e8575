//! One instance of `tollbar.wasm`, and the calls into it. See docs/abi.md.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use tollbar_core::{Millis, Outcome, Settings};
use tollbar_embed::{ABI_VERSION, Answer, Command, Operation, RESERVE, Reply};
use wasmtime::{Memory, ResourceLimiter, Store, StoreLimits, StoreLimitsBuilder, TypedFunc};

use crate::audit::Trail;
use crate::error::Error;
use crate::module::Module;

/// The offsets of the mailbox's fields. The call's own three come first.
const RESULT: usize = 16;
const ANSWER: usize = 20;
const BUFFER: usize = 28;

const REFUSED: i32 = -2;

const LARGE_FRAME_BYTES: usize = 4 << 20;
/// About what it takes to read, hash and record a large text.
const MEMORY_PER_FRAME_BYTE: usize = 5;

/// After an [`Error::Engine`] it must not be used again.
pub(crate) struct Instance {
    store: Store<StoreLimits>,
    memory: Memory,
    run: TypedFunc<(), ()>,
    mailbox: usize,
    /// Each rule's answer, by stock number. The wasm still decides every request.
    stock: Vec<Option<Outcome>>,
    /// Those of its policy, once a host has asked for them.
    pub(crate) settings: Option<Arc<Settings>>,
    /// The line of the audit trail that its next record follows, once it records.
    followed: Option<String>,
    /// The line that came with the last answer, until it is stored.
    line: Option<String>,
}

impl Instance {
    pub(crate) fn new(module: &Module, max_memory_bytes: usize) -> Result<Self, Error> {
        let limits = StoreLimitsBuilder::new().memory_size(max_memory_bytes).build();
        let mut store = Store::new(module.0.engine(), limits);
        store.limiter(|limits| limits);
        let instance =
            wasmtime::Instance::new(&mut store, &module.0, &[]).map_err(Error::engine)?;
        let lacks = |name: &str| {
            Error::ForeignModule(format!("it has no export `{name}` of the right type"))
        };
        let mut number = |name| {
            let function =
                instance.get_typed_func::<(), u32>(&mut store, name).map_err(|_| lacks(name))?;
            function.call(&mut store, ()).map_err(Error::engine)
        };
        match number("tollbar_abi_version")? {
            ABI_VERSION => {}
            other => return Err(Error::WrongVersion(other)),
        }
        let mailbox = number("tollbar_mailbox")? as usize;
        let run =
            instance.get_typed_func(&mut store, "tollbar_run").map_err(|_| lacks("tollbar_run"))?;
        let memory = instance.get_memory(&mut store, "memory").ok_or_else(|| lacks("memory"))?;
        Ok(Self {
            store,
            memory,
            run,
            mailbox,
            stock: Vec::new(),
            settings: None,
            followed: None,
            line: None,
        })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        self.memory.data_size(&self.store)
    }

    /// For [`Operation::Evaluate`] and [`Operation::Check`].
    pub(crate) fn decide(
        &mut self,
        call: Operation,
        frame: &[u8],
        now: Millis,
    ) -> Result<Outcome, Error> {
        if let Ok(number) = usize::try_from(self.send(call as u32, frame, now)?) {
            return self
                .stock
                .get(number)
                .cloned()
                .flatten()
                .ok_or_else(|| Error::engine("an unknown stock number"));
        }
        let Answer { result, stock } = self.answer()?;
        if let Some(number) = stock.map(|number| number as usize) {
            self.stock.resize(self.stock.len().max(number + 1), None);
            self.stock.get_mut(number).into_iter().for_each(|slot| *slot = Some(result.clone()));
        }
        Ok(result)
    }

    /// For the calls that always answer in JSON.
    pub(crate) fn ask<T: DeserializeOwned>(
        &mut self,
        call: Operation,
        frame: &[u8],
        now: Millis,
    ) -> Result<T, Error> {
        self.send(call as u32, frame, now)?;
        self.answer()
    }

    pub(crate) fn command<T: DeserializeOwned>(
        &mut self,
        command: Command,
        text: &str,
        now: Millis,
    ) -> Result<T, Error> {
        self.send(command as u32, text.as_bytes(), now)?;
        match self.answer()? {
            Reply::Ok(value) => Ok(value),
            Reply::Error(failure) => Err(failure.into()),
        }
    }

    /// Makes its next record follow the end of `trail`, which another guard may have added to.
    pub(crate) fn follow(&mut self, trail: &Trail) -> Result<(), Error> {
        if self.followed.as_ref() != Some(&trail.last_line) {
            self.command::<()>(Command::Follow, &trail.last_line, 0)?;
            self.followed = Some(trail.last_line.clone());
        }
        Ok(())
    }

    /// Adds the last step's line, if it has one, to `trail`. If that fails, it takes the step back.
    pub(crate) fn store_line(&mut self, trail: &mut Trail) -> Result<(), Error> {
        let Some(line) = self.line.take() else { return Ok(()) };
        if let Err(error) = trail.add(&line) {
            self.command::<()>(Command::Undo, "", 0)?;
            return Err(error);
        }
        self.followed = Some(line);
        Ok(())
    }

    fn send(&mut self, operation: u32, input: &[u8], now: Millis) -> Result<i32, Error> {
        // A trap would lose the ledger.
        let may_trap =
            operation <= Operation::MayAllow as u32 && input.len() > LARGE_FRAME_BYTES && {
                let needed = input.len().saturating_mul(MEMORY_PER_FRAME_BYTE);
                !self.store.data_mut().memory_growing(0, needed, None).map_err(Error::engine)?
            };
        if may_trap
            || self.span(BUFFER)?.1 < input.len() && self.run(RESERVE, input.len(), 0)? == REFUSED
        {
            let message = "the engine has no room for this input; raise `max_memory_bytes`".into();
            return Err(Error::Refused { code: "too_large".into(), message });
        }
        let (address, _) = self.span(BUFFER)?;
        self.memory.write(&mut self.store, address, input).map_err(Error::engine)?;
        self.run(operation, input.len(), now)
    }

    fn run(&mut self, operation: u32, length: usize, now: Millis) -> Result<i32, Error> {
        let length = u32::try_from(length).unwrap_or(u32::MAX);
        let call = u128::from(operation) | u128::from(length) << 32 | u128::from(now) << 64;
        self.memory
            .write(&mut self.store, self.mailbox, &call.to_le_bytes())
            .map_err(Error::engine)?;
        self.run.call(&mut self.store, ()).map_err(Error::engine)?;
        Ok(i32::from_le_bytes(self.field(RESULT)?))
    }

    fn answer<T: DeserializeOwned>(&mut self) -> Result<T, Error> {
        let (address, length) = self.span(ANSWER)?;
        let text = self.memory.data(&self.store).get(address..address + length).unwrap_or_default();
        let mut lines = text.splitn(2, |byte| *byte == b'\n');
        let json = lines.next().unwrap_or_default();
        self.line = lines.next().map(|line| String::from_utf8_lossy(line).into());
        serde_json::from_slice(json).map_err(Error::engine)
    }

    /// An address and a length.
    fn span(&self, offset: usize) -> Result<(usize, usize), Error> {
        let both = u64::from_le_bytes(self.field(offset)?);
        Ok((both as u32 as usize, (both >> 32) as usize))
    }

    fn field<const N: usize>(&self, offset: usize) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.memory.read(&self.store, self.mailbox + offset, &mut bytes).map_err(Error::engine)?;
        Ok(bytes)
    }
}
