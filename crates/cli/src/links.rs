//! Finds where paths really lead.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Linux follows no more in one path, and a loop must end.
const MAX_LINKS: usize = 40;

/// A longer path cannot be opened.
const MAX_PATH_BYTES: usize = 4096;

/// Those of `paths` that lead elsewhere, with where.
pub fn real_paths(paths: impl IntoIterator<Item = String>) -> BTreeMap<String, String> {
    let lead = |path: String| {
        let real = real_path(Path::new(&path))?.to_string_lossy().into_owned();
        (real != path).then_some((path, real))
    };
    paths.into_iter().filter_map(lead).collect()
}

/// Also where the last names do not exist yet, or a link points at nothing.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    if !path.is_absolute() {
        return None;
    }
    dunce::canonicalize(path).ok().or_else(|| {
        let (mut real, mut links) = (PathBuf::new(), 0);
        walk(&mut real, path, &mut links)?;
        Some(real)
    })
}

/// Moves `real` along `path` a name at a time, so that `..` leaves a link's target.
fn walk(real: &mut PathBuf, path: &Path, links: &mut usize) -> Option<()> {
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = real.pop(),
            Component::Prefix(_) | Component::RootDir => real.push(component),
            Component::Normal(name) => {
                real.push(name);
                if real.as_os_str().len() <= MAX_PATH_BYTES
                    && let Ok(target) = fs::read_link(&real)
                {
                    *links = Some(*links + 1).filter(|links| *links <= MAX_LINKS)?;
                    real.pop();
                    walk(real, &target, links)?;
                }
            }
        }
    }
    Some(())
}
