//! Reads the files in which a project defines its tasks. The core parses them.

use std::fs::{self, File};

use tollbar_core::{Policy, Request, task_file_text};

/// Adds to `request` the files that `policy` asks for, and gives the paths that it then involves.
pub fn read(policy: &Policy, request: &mut Request<'_>) -> Vec<String> {
    loop {
        let lookups = policy.lookups(request);
        if lookups.files.is_empty() {
            return lookups.paths;
        }
        for path in lookups.files {
            let size = fs::metadata(&path).map(|it| it.is_file().then_some(it.len()));
            let text = task_file_text(size, || File::open(&path));
            request.task_files.insert(path, text);
        }
    }
}
