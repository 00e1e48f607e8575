//! `tollbar.wasm`, compiled.

use std::path::Path;

use wasmtime::{Cache, CacheConfig, Config, Engine};

use crate::error::Error;
use crate::instance::Instance;

/// Enough for a shell line that is nested as deep as the reader takes.
const STACK_BYTES: usize = 1 << 20;

/// The compiled engine, which all guards can share. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct Module(pub(crate) wasmtime::Module);

impl Module {
    /// Compiles the bytes of `tollbar.wasm`.
    pub fn new(wasm: &[u8]) -> Result<Self, Error> {
        Self::compile(wasm, None)
    }

    /// The same, and keeps the compiled code in `folder` for the next start.
    ///
    /// What is found there is run as native code, so only this user may be able to write to it.
    pub fn cached(wasm: &[u8], folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder =
            std::path::absolute(folder).map_err(|cause| Error::Cache(cause.to_string()))?;
        let mut config = CacheConfig::new();
        // A folder of its own, since wasmtime removes files that it does not know.
        config.with_directory(folder.join("tollbar-wasmtime"));
        let cache = Cache::new(config).map_err(|cause| Error::Cache(format!("{cause:#}")))?;
        Self::compile(wasm, Some(cache))
    }

    fn compile(wasm: &[u8], cache: Option<Cache>) -> Result<Self, Error> {
        let mut config = Config::new();
        config.cache(cache).max_wasm_stack(STACK_BYTES).wasm_backtrace_max_frames(None);
        let engine = Engine::new(&config).map_err(Error::engine)?;
        let foreign = |cause: wasmtime::Error| Error::ForeignModule(cause.root_cause().to_string());
        if !wasm.starts_with(b"\0asm") {
            return Err(Error::ForeignModule("it is not WebAssembly".into()));
        }
        let module = Self(wasmtime::Module::new(&engine, wasm).map_err(foreign)?);
        if let Some(import) = module.0.imports().next() {
            return Err(Error::ForeignModule(format!("it imports `{}`", import.name())));
        }
        // An instance shows whether the exports and the version fit.
        Instance::new(&module, usize::MAX)?;
        Ok(module)
    }
}
