//! `tollbar audit keygen` and `checkpoint`

use std::fs::OpenOptions;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use tollbar_host::SigningKey;

use super::verify::{self, Finding, State};
use crate::error::{Error, Result};
use crate::source::Source;
use crate::trail::TrailFlags;
use crate::{output, time};

#[derive(Args)]
pub struct Keygen {
    /// Where the private key goes; the public one gets `.pub` after that
    #[arg(default_value = "audit.key")]
    file: PathBuf,
}

#[derive(Args)]
pub struct Options {
    /// The private key, from `keygen`
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    #[command(flatten)]
    trail: TrailFlags,
}

pub fn keygen(Keygen { file }: &Keygen) -> Result<()> {
    let (key, public) = (SigningKey::generate()?, file.with_added_extension("pub"));
    if let Some(path) = [file, &public].into_iter().find(|path| path.exists()) {
        return Err(Error::cannot("write", path, "it exists, and checkpoints may depend on it"));
    }
    for (path, pem) in [(file, key.to_pem()?), (&public, key.public_pem()?)] {
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(
            &mut options,
            if path == file { 0o600 } else { 0o644 },
        );
        let written = options
            .write(true)
            .create_new(true)
            .open(path)
            .and_then(|mut it| it.write_all(pem.as_bytes()));
        written.map_err(|error| Error::cannot("write", path, error))?;
    }
    Ok(output::print(&format!(
        "Wrote {} and {}. Keep the first away from the store.\n",
        file.display(),
        public.display()
    ))?)
}

pub fn run(options: &Options) -> Result<()> {
    let key = SigningKey::from_pem(&Source::read(&options.key)?.text)?;
    let whole = |Finding { tenant, state }| match state {
        State::Whole { head, .. } => Ok((tenant, head)),
        State::Broken { fault, .. } => Err(tollbar_host::Error::Trail(fault).into()),
    };
    let findings = verify::of_trails(&options.trail, &Default::default())?;
    let heads = findings.into_iter().map(whole).collect::<Result<Vec<_>>>()?;
    Ok(output::print_json(&key.sign(heads, time::now()))?)
}
