//! `tollbar audit verify`

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use tollbar_core::{Fault, Head, LOCAL_TENANT, Record, Verifier};
use tollbar_host::{Checkpoint, Tenant};

use crate::error::{Error, Result};
use crate::source::Source;
use crate::status::Status;
use crate::store::StoreFlags;
use crate::text::{BAD, GOOD, counted, printable};
use crate::trail::{self, TrailFlags};
use crate::{output, progress};

#[derive(Args)]
pub struct CheckpointFlags {
    /// A checkpoint that the trail must pass through, which also shows a cut or rewritten tail
    #[arg(long, value_name = "FILE", requires = "public_key")]
    checkpoint: Option<PathBuf>,
    /// The public key of the checkpoint's signer
    #[arg(long, value_name = "FILE", requires = "checkpoint")]
    public_key: Option<PathBuf>,
}

impl CheckpointFlags {
    /// The signed end of each tenant's trail.
    pub fn heads(&self) -> Result<Heads> {
        let Some((checkpoint, key)) = self.checkpoint.as_deref().zip(self.public_key.as_deref())
        else {
            return Ok(Heads::new());
        };
        Ok(Checkpoint::open(&Source::read(checkpoint)?.text, &Source::read(key)?.text)?
            .heads()
            .clone())
    }
}

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    signed: CheckpointFlags,
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    trail: TrailFlags,
}

#[derive(Serialize)]
pub struct Finding {
    pub tenant: String,
    #[serde(flatten)]
    pub state: State,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum State {
    Whole {
        records: u64,
        head: Head,
    },
    Broken {
        fault: Fault,
        #[serde(skip_serializing_if = "Option::is_none")]
        line: Option<u64>,
    },
}

type Heads = BTreeMap<String, Head>;

pub fn run(options: &Options) -> Result<Status> {
    let heads = options.signed.heads()?;
    let findings = of_trails(&options.trail, &heads)?;
    let is_whole = findings.iter().all(|it| matches!(it.state, State::Whole { .. }));
    if options.json {
        output::print_json(&serde_json::json!({ "valid": is_whole, "trails": findings }))?;
    } else if findings.is_empty() {
        output::print("The store has no records.\n")?;
    }
    for Finding { tenant, state } in findings.iter().filter(|_| !options.json) {
        let said = match state {
            State::Whole { records, .. } => {
                let proof = match (heads.get(tenant), &options.signed.checkpoint) {
                    (Some(head), _) => format!(", signed up to record {}", head.seq),
                    (None, Some(_)) => ", not in the checkpoint".into(),
                    (None, None) => String::new(),
                };
                format!("{GOOD}whole{GOOD:#}, {}{proof}", counted(*records as usize, "record"))
            }
            State::Broken { fault, line } => {
                let line = line.map(|line| format!("line {line}, ")).unwrap_or_default();
                format!("{BAD}broken{BAD:#} at {line}{}", printable(&fault.to_string()))
            }
        };
        output::print(&format!("{}: {said}\n", printable(tenant)))?;
    }
    Ok(if is_whole { Status::Success } else { Status::Failure })
}

pub fn of_trails(trail: &TrailFlags, heads: &Heads) -> Result<Vec<Finding>> {
    match trail.file() {
        Some(path) => Ok(vec![of_file(path, heads)?]),
        None => of_store(&trail.store, heads),
    }
}

/// Of the one tenant that the flags mean.
pub fn of_trail(trail: &TrailFlags, heads: &Heads) -> Result<Finding> {
    match trail.file() {
        Some(path) => of_file(path, heads),
        None => of_tenant(&trail.store.tenant()?, heads),
    }
}

fn of_store(flags: &StoreFlags, heads: &Heads) -> Result<Vec<Finding>> {
    let host = flags.host()?;
    let names = match &flags.tenant {
        Some(name) if heads.contains_key(name) => BTreeSet::from([name.clone()]),
        Some(_) => BTreeSet::from([flags.tenant()?.name().into()]),
        None => host.tenants()?.into_iter().chain(heads.keys().cloned()).collect(),
    };
    names.iter().map(|name| of_tenant(&host.tenant(name)?, heads)).collect()
}

fn of_tenant(tenant: &Tenant, heads: &Heads) -> Result<Finding> {
    let name = tenant.name();
    let bar = progress::bar(&format!("Verifying {name}"), tenant.head()?.seq);
    let state = match tenant.verify(heads.get(name).cloned(), |seq| bar.set_position(seq)) {
        Ok(verified) => State::Whole { records: verified.records, head: verified.head },
        Err(tollbar_host::Error::Trail(fault)) => State::Broken { fault, line: None },
        Err(error) => return Err(error.into()),
    };
    Ok(Finding { tenant: name.into(), state })
}

fn of_file(path: &Path, heads: &Heads) -> Result<Finding> {
    let mut tenant = None;
    let (mut verifier, mut broken) = (None, None);
    trail::file_lines(path, "Verifying", |number, line| {
        let tenant = tenant.get_or_insert_with(|| {
            Record::from_line(line).map_or(LOCAL_TENANT.into(), |it| it.tenant)
        });
        let verifier = verifier.get_or_insert_with(|| Verifier::new(heads.get(tenant).cloned()));
        broken = verifier.take(line).err().map(|fault| State::Broken { fault, line: Some(number) });
        Ok(broken.is_none())
    })?;
    let tenant = tenant.or_else(|| heads.keys().next().cloned()).unwrap_or(LOCAL_TENANT.into());
    if broken.is_none() && !heads.is_empty() && !heads.contains_key(&tenant) {
        return Err(Error::Message(format!(
            "the checkpoint says nothing of this file's tenant, `{tenant}`"
        )));
    }
    let verifier = verifier.unwrap_or_else(|| Verifier::new(heads.get(&tenant).cloned()));
    let state = broken.unwrap_or_else(|| match verifier.finish() {
        Ok(records) => State::Whole { records, head: verifier.head() },
        Err(fault) => State::Broken { fault, line: None },
    });
    Ok(Finding { tenant, state })
}
