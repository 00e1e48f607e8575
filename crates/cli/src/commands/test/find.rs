//! Finds test files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::error::{Error, Result};

/// These hold other people's files, or copies.
const SKIPPED_FOLDERS: [&str; 2] = ["node_modules", "target"];

pub fn test_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if paths.is_empty() {
        search(Path::new("."), &mut files)?;
    }
    for path in paths {
        if path.is_dir() {
            search(path, &mut files)?;
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

/// Links to folders are not followed, since they may form a loop.
fn search(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    let mut entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
        .map_err(|error| Error::cannot("search", folder, error))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if entry.file_type()?.is_dir() {
            if !name.starts_with('.') && !SKIPPED_FOLDERS.contains(&name.as_str()) {
                search(&path, files)?;
            }
        } else if name.ends_with("_test.yaml") || name.ends_with("_test.yml") {
            files.push(path.strip_prefix(".").unwrap_or(&path).into());
        }
    }
    Ok(())
}
