//! The guard as the corpus's runner wants it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::Value;
use tollbar_wasmtime::{Diagnostic, Error, Guard, Options, Outcome, PolicyError, Request};

use crate::MODULE;
use crate::run_case::{Native, Runtime, run_corpus};

#[derive(Default)]
pub struct Wasmtime {
    guard: Option<Guard>,
    now: Arc<AtomicU64>,
}

impl Wasmtime {
    pub fn guard(&self) -> &Guard {
        self.guard.as_ref().unwrap()
    }
}

fn code(error: Error) -> String {
    let Error::Refused { code, .. } = error else { panic!("{error}") };
    code
}

impl Runtime for Wasmtime {
    fn open(&mut self, given: &tollbar_embed::Options) {
        let (mut options, now) = (Options::default(), self.now.clone());
        (options.agent_id, options.session_id) = (given.agent_id.clone(), given.session_id.clone());
        (options.root, options.home) = (given.root.clone(), given.home.clone());
        options.clock = Arc::new(move || now.load(Relaxed));
        self.guard = Some(Guard::load(&MODULE, "tollbar: 1", options).unwrap());
    }

    fn set_time(&mut self, now: u64) {
        self.now.store(now, Relaxed);
    }

    fn load(&mut self, text: &str) -> Result<Vec<Diagnostic>, PolicyError> {
        match self.guard().reload(text) {
            Ok(()) => Ok(self.guard().warnings()),
            Err(Error::Policy(error)) => Err(*error),
            Err(error) => panic!("{error}"),
        }
    }

    fn validate(&mut self, text: &str) -> Vec<Diagnostic> {
        self.guard().validate(text).unwrap()
    }

    fn evaluate(&mut self, request: Request<'static>) -> Outcome {
        self.guard().evaluate(&request)
    }

    fn check(&mut self, request: &Value) -> Outcome {
        let json = request.to_string();
        match Request::from_json(json.as_bytes()) {
            Ok(request) => self.guard().check(&request),
            Err(_) => self.guard().check_json(json.as_bytes()),
        }
    }

    fn settle(&mut self, id: &str, cost: f64, failed: bool) -> Result<(), String> {
        let settle = if failed { Guard::settle_failed } else { Guard::settle };
        settle(self.guard(), id, cost).map_err(code)
    }

    fn resolve(&mut self, id: &str, approved: bool) -> Result<(), String> {
        let resolve = if approved { Guard::approve } else { Guard::deny };
        resolve(self.guard(), id, "ana", "").map(drop).map_err(code)
    }

    fn snapshot(&mut self) -> String {
        self.guard().snapshot().unwrap()
    }

    fn restore(&mut self, snapshot: &str) -> Result<(), String> {
        self.guard().restore(snapshot).map_err(code)
    }
}

#[test]
fn the_corpus_passes_with_the_same_answers_as_natively() {
    let (native, wasm) = (run_corpus(&mut Native::default()), run_corpus(&mut Wasmtime::default()));
    assert_eq!(native.len(), wasm.len());
    native.iter().zip(&wasm).for_each(|(native, wasm)| assert_eq!(native, wasm));
}
