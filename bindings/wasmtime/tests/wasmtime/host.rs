//! A host that decides through the wasm.

use std::sync::Arc;

use tollbar_host::{Evaluator, Host, Policy};
use tollbar_wasmtime::{Guard, Options, Request};

const POLICY: &str = "
tollbar: 1
notifications: {redaction: {extra_patterns: ['ACME-[0-9]+']}}
rules:
  - scope: shell
    require_approval: [{pattern: 'git push *'}]
    allow: [{pattern: 'make test *'}, {pattern: deploy, conditions: [{require_prior: 'make test *'}]}]
  - {scope: cost, limits: {max_per_agent: 3}}";

/// What the trail says of each of a few calls.
fn play(evaluator: Arc<dyn Evaluator>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let host =
        Host::open(folder.path().join("a.db").to_str().unwrap(), Default::default()).unwrap();
    let (tenant, mut said) = (host.tenant("local").unwrap(), Vec::new());
    for command in ["deploy", "make test ACME-1", "deploy", "git push", "deploy", "deploy"] {
        let request = Request {
            scope: "shell".into(),
            command: command.into(),
            est_cost: 1.0,
            ..Request::default()
        };
        tenant.check(evaluator.clone(), request).unwrap();
    }
    let keep = |line: &str| {
        let record = tollbar_host::Record::from_line(line).unwrap();
        said.push(format!(
            "{} {} {}",
            record.request["command"], record.matched_rule, record.policy_digest
        ));
        true
    };
    tenant.export(keep).unwrap();
    said
}

#[test]
fn it_stores_what_the_native_policy_does() {
    let guard = Arc::new(Guard::load(&crate::MODULE, "tollbar: 1", Options::default()).unwrap());
    play(guard.clone());
    guard.reload(POLICY).unwrap();
    let said = play(guard);
    assert_eq!(said, play(Arc::new(Policy::parse(POLICY).unwrap())));
    for (nth, part) in [(1, "[REDACTED]"), (2, "allow:shell:deploy"), (5, "max_per_agent")] {
        assert!(said[nth].contains(part), "{said:#?}");
    }
}
