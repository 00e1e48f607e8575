//! Writes a policy file.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path};

use super::layers::read_if_there;
use super::trust::{self, text_of};
use super::{LOCAL_POLICY_FILE, POLICY_FILE, Project};
use crate::error::{Error, Result};
use crate::{links, output};

/// Writes `text` whole or not at all. A project's file stays trusted if it was; if it was not,
/// an edit must not vouch for the rest of it. Git is told to ignore a new local layer.
pub fn write_policy(path: &Path, text: &str) -> Result<()> {
    let write = || replace_file(path, text).map_err(|error| Error::cannot("write", path, error));
    let is_local = path.ends_with(LOCAL_POLICY_FILE);
    if !is_local && !path.ends_with(POLICY_FILE) {
        return write();
    }
    let absolute = path::absolute(path)?;
    let folder = absolute.parent().unwrap_or(&absolute);
    let (before, trusted) = (read_if_there(path)?, Project::find(folder)?.trusted()?);
    write()?;
    let project = Project::find(folder)?;
    if is_local && before.is_none() {
        ignore_local_policy(&project)?;
    }
    match trusted {
        None if project.has_policy => project.trust(&project.layers()?),
        None => Ok(()),
        Some(trusted) => {
            let copy = if is_local { &trusted.layers.local } else { &trusted.layers.project };
            let is_new = before.is_none() && !is_local;
            if is_new || (trusted.outer_root.is_none() && text_of(copy) == text_of(&before)) {
                let real = links::real_path(folder).unwrap_or_else(|| folder.into());
                trust::keep(&real.join(path.file_name().unwrap_or_default()), text)?;
            }
            if project.awaits_trust()? {
                output::note(
                    "The policy has other changes that are not trusted yet. `tollbar trust` shows them.\n",
                );
            }
            Ok(())
        }
    }
}

fn ignore_local_policy(project: &Project) -> Result<()> {
    let Some(file) = project.repository.as_ref().map(|it| it.exclude_file()) else { return Ok(()) };
    let known = fs::read(&file).unwrap_or_default();
    if String::from_utf8_lossy(&known).lines().any(|line| line == LOCAL_POLICY_FILE) {
        return Ok(());
    }
    let gap = if known.is_empty() || known.ends_with(b"\n") { "" } else { "\n" };
    let append = || {
        fs::create_dir_all(file.parent().unwrap_or(&file))?;
        let mut opened = fs::OpenOptions::new().append(true).create(true).open(&file)?;
        writeln!(opened, "{gap}{LOCAL_POLICY_FILE}")
    };
    append().map_err(|error| Error::cannot("write", &file, error))
}

/// Whole or not at all. A link stays a link, and the file keeps its permissions and, where that is
/// allowed, its owner.
pub fn replace_file(file: &Path, text: &str) -> io::Result<()> {
    let file = path::absolute(file)?;
    let file = links::real_path(&file).unwrap_or(file);
    let folder = file.parent().unwrap_or(&file);
    fs::create_dir_all(folder)?;
    let before = match fs::OpenOptions::new().append(true).open(&file) {
        Ok(opened) => Some(opened.metadata()?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let create = |path: &Path| fs::File::create_new(path);
    let mut draft = tempfile::Builder::new().make_in(folder, create)?;
    if let Some(before) = before {
        // After an edit by root, a server that runs as another user must still read it.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(draft.as_file(), Some(before.uid()), Some(before.gid()));
        }
        draft.as_file().set_permissions(before.permissions())?;
    }
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(file).map(drop)?)
}
