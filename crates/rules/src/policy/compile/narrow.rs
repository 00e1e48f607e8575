//! Finds deny and approval rules that name one exact thing, where their author meant all of its kind.

use tollbar_plan::scope::{FILESYSTEM, SHELL};
use tollbar_read::path::{Resolver, is_relative};
use tollbar_read::{Argument, Invocation};
use tollbar_text::diagnostic::Code;
use tollbar_text::excerpt;
use tollbar_text::read::At;

use super::shell_pattern::Reading;
use super::strays::stray;
use super::{Compiler, listed};
use crate::matching::path_glob::PathGlob;
use crate::matching::shape::Spelled;
use crate::outcome::Decision;
use crate::policy::clause::{CommandDetail, Detail, Subject};
use crate::policy::document::Block;
use crate::policy::rule::Rule;
use crate::policy::scope::Scope;

/// Alone these print the environment or read a script from a pipe, and with arguments they do not.
const MEANT_ALONE: [&str; 8] = ["env", "set", "export", "declare", "sh", "bash", "zsh", "history"];

/// A name cannot tell a folder from a file, but these are known.
const FOLDERS: [&str; 9] =
    [".ssh", ".gnupg", ".aws", ".azure", ".kube", ".git", "etc", "secrets", "node_modules"];

/// Each doubtful path is compared with all others, and a report holds no more warnings than this.
const MOST_DOUBTFUL_PATHS: usize = 200;

impl Compiler {
    pub(super) fn find_narrow_rules(&mut self, scope: &Scope, blocks: &[&Block]) {
        if self.report.has_errors() {
            return;
        }
        let mut paths = Vec::new();
        for decision in [Decision::Deny, Decision::RequireApproval] {
            for text in blocks.iter().flat_map(|block| listed(block, decision)) {
                match (scope.name.as_str(), &text.pattern) {
                    (SHELL, Some(pattern)) => self.check_bare_command(scope, decision, pattern),
                    (FILESYSTEM, _) => paths.extend(text.paths.iter()),
                    _ => {}
                }
            }
        }
        let is_doubtful =
            |path: &&&At<String>| self.is_bare(path) || self.folder_of(path).is_some();
        let doubtful: Vec<_> = paths.iter().filter(is_doubtful).take(MOST_DOUBTFUL_PATHS).collect();
        let allows = blocks.iter().flat_map(|block| &block.allow);
        let mut globs = Unanchored::default();
        for path in doubtful {
            // Whoever also allows that very name knows where it lies.
            if !allows.clone().flat_map(|it| it.paths.iter()).any(|it| it.value == path.value) {
                self.check_path(path, &paths, &mut globs);
            }
        }
    }

    fn check_bare_command(&mut self, scope: &Scope, decision: Decision, pattern: &At<String>) {
        let (catalog, bare) = (&self.reader.catalog, pattern.trim());
        if bare.contains(['*', '?'])
            || stray(bare, true).is_some()
            || MEANT_ALONE.contains(&bare)
            || !matches!(Reading::of(bare, true, catalog), Reading::Plain)
        {
            return;
        }
        let longer = [bare, " § §"].concat();
        let words: Vec<_> = longer.split(' ').collect();
        let invocation = Invocation::read(&words, catalog);
        // One that names a file, a branch or the like may well be meant exactly.
        let is_own_operand =
            |it: &Argument<'_>| matches!(it, Argument::Operand { text, .. } if *text != "§");
        let spelled = Some(Spelled::new(&words, &invocation));
        let detail = Detail::Command(CommandDetail { spelled, ..CommandDetail::default() });
        let subject = Subject { command: &longer, detail: Some(&detail), ..Subject::default() };
        // Whoever gives `git push *` a milder rule knows the difference.
        let covers_rest = |rule: &Rule| {
            rule.decision >= decision || rule.label().strip_suffix(" *") == Some(bare)
        };
        if !invocation.arguments.iter().any(is_own_operand)
            && scope.first_hit(&subject, covers_rest).is_none()
        {
            let bare = excerpt(bare);
            let message =
                format!("this misses `{bare}` with further arguments; did you mean `{bare} *`?");
            self.report.warn(pattern.at, Code::NarrowRule, message);
        }
    }

    /// A name with no folder, which in a `.gitignore` would hold in every folder.
    fn is_bare(&self, path: &str) -> bool {
        let spans_folders =
            path.contains("**") || self.front.reads_as_vanzik && path.starts_with('*');
        let name = path.strip_prefix("*/").unwrap_or(path);
        // These have a warning already.
        let is_odd = path.starts_with('!') || stray(path, false).is_some();
        is_relative(path) && !is_odd && !name.contains(['/', '\\']) && !spans_folders && path != "."
    }

    /// `all` are the paths of the scope's deny and approval rules. One of them may cover the rest.
    fn check_path(&mut self, path: &At<String>, all: &[&At<String>], globs: &mut Unanchored) {
        let message = if let Some((folder, name)) = self.folder_of(path) {
            if all.iter().any(|it| it.contains(name) && it.ends_with("**")) {
                return;
            }
            format!("this misses files within the folder; did you mean `{}/**`?", excerpt(folder))
        } else {
            let elsewhere = ["/§/", path].concat();
            if all.iter().any(|it| it.strip_prefix("**/") == Some(path.as_str()))
                || globs.cover(&elsewhere, all, &self.reader.resolver)
            {
                return;
            }
            let (name, written) = (excerpt(path.trim_start_matches("*/")), excerpt(path));
            format!(
                "this misses `{name}` in other folders; write `**/{name}` for all, or `./{written}`"
            )
        };
        self.report.warn(path.at, Code::NarrowRule, message);
    }

    /// The path of a known folder and its last name, if `path` is that or only what lies directly in it.
    fn folder_of<'p>(&self, path: &'p str) -> Option<(&'p str, &'p str)> {
        let is_flat = self.front.reads_as_vanzik && !path.contains("**");
        let folder = path.strip_suffix("/*").filter(|_| !is_flat).unwrap_or(path);
        let name = folder.rsplit('/').next().filter(|name| FOLDERS.contains(name))?;
        Some((folder, name))
    }
}

/// The globs of those paths that start with `**/`, compiled only as far as they are needed.
#[derive(Default)]
struct Unanchored {
    globs: Vec<PathGlob>,
    paths_read: usize,
}

impl Unanchored {
    fn cover(&mut self, path: &str, all: &[&At<String>], resolver: &Resolver) -> bool {
        let matches = |glob: &PathGlob| glob.matches(path, false);
        let mut is_covered = self.globs.iter().any(matches);
        while !is_covered && let Some(written) = all.get(self.paths_read) {
            self.paths_read += 1;
            if written.starts_with("**/") {
                let more = PathGlob::all(written, resolver, true).unwrap_or_default();
                is_covered = more.iter().any(matches);
                self.globs.extend(more);
            }
        }
        is_covered
    }
}
