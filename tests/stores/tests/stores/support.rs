use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use serde_json::{Value, json};
use tollbar_host::{Options, Outcome, Record, Tenant};
use tollbar_store_tests::{POLICY, policy, request};

pub fn check(tenant: &Tenant, fields: Value) -> Outcome {
    tenant.check(policy(POLICY), request(fields)).unwrap()
}

pub fn shell(command: &str) -> Value {
    json!({ "scope": "shell", "command": command })
}

pub fn with(mut fields: Value, key: &str, value: impl Into<Value>) -> Value {
    fields[key] = value.into();
    fields
}

pub fn records(tenant: &Tenant) -> Vec<Record> {
    let mut all = Vec::new();
    let keep = |line: &str| {
        all.push(Record::from_line(line).unwrap());
        true
    };
    tenant.export(keep).unwrap();
    all
}

/// Options with a clock that stands at 1,000, and what sets it.
pub fn on_a_clock() -> (Options, impl Fn(u64)) {
    let (mut options, now) = (Options::default(), Arc::new(AtomicU64::new(1000)));
    let read = now.clone();
    options.clock = Arc::new(move || read.load(SeqCst));
    (options, move |time| now.store(time, SeqCst))
}

/// A process of `src/bin/agent.rs`, which ignores the signal for a file that is too large.
pub struct Agent {
    pub child: Child,
    pub lines: Option<Lines<BufReader<ChildStdout>>>,
}

impl Agent {
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_program(env!("CARGO_BIN_EXE_agent"), arguments)
    }

    pub fn start_program(program: &str, arguments: &[&str]) -> Self {
        let mut command = Command::new("sh");
        command.args(["-c", r#"trap '' XFSZ; exec "$@""#, "sh", program]).args(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "ready");
        Self { child, lines: Some(lines) }
    }

    pub fn send(&mut self, request: &Value) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{request}").unwrap();
    }

    pub fn answer(&mut self) -> Value {
        serde_json::from_str(&self.lines.as_mut().unwrap().next().unwrap().unwrap()).unwrap()
    }

    pub fn check(&mut self, request: &Value) -> Value {
        self.send(request);
        self.answer()
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
