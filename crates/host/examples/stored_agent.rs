//! A scripted agent whose approval and audit trail are stored. Nothing is really run.
//!
//! `cargo run -p tollbar-host --example stored_agent FILE_OR_POSTGRES_URL`

use std::error::Error;
use std::sync::Arc;

use tollbar_host::{Host, Options, Policy, Request};

const POLICY: &str = r#"
tollbar: 1
rules:
  - scope: shell
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "git *" }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let store = std::env::args().nth(1).ok_or("give a file or a postgres:// URL")?;
    let tenant = Host::open(&store, Options::default())?.tenant("local")?;
    let policy = Arc::new(Policy::parse(POLICY)?);

    let mut push =
        Request { scope: "shell".into(), command: "git push".into(), ..Request::default() };
    let id = tenant.check(policy.clone(), push.clone())?.approval_id.ok_or("it did not ask")?;
    // A real agent calls `wait_for_approval` here, while a person runs `tollbar approvals approve`.
    tenant.approve(&id, "ana", "the release is due")?;
    push.approval_id = id.into();
    for attempt in ["first", "second"] {
        println!("{attempt} use: {:?}", tenant.check(policy.clone(), push.clone())?.decision);
    }
    println!("{} records verify", tenant.verify(None, |_| ())?.records);
    Ok(())
}
