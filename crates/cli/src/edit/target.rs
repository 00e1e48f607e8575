//! The file that a command adds rules to: how a change is tried, shown and written.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use similar::{ChangeTag, TextDiff};
use tollbar_core::{Folders, Format};

use super::Change;
use crate::engine::{Engine, named_policy, read_policy};
use crate::error::{Error, Result};
use crate::folders::FolderFlags;
use crate::output;
use crate::project::{self, Layer, LayeredPolicy, Layers, Project};
use crate::source::Source;
use crate::text::{BAD, FAINT, GOOD, printable};

#[derive(Args)]
#[command(next_help_heading = "Policy")]
pub struct WriteFlags {
    /// Make the change in tollbar.yaml without asking
    #[arg(long)]
    write: bool,
    /// Make it in tollbar.local.yaml, which git ignores, without asking
    #[arg(long, conflicts_with = "policy")]
    local: bool,
    /// The file to change, with no other layer [default: $TOLLBAR_POLICY, or the project's]
    #[arg(short, long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    pub folders: FolderFlags,
}

pub struct Target {
    pub project: Project,
    pub folders: Folders,
    /// The policy as it is now.
    pub engine: Engine,
    layers: Layers,
    layer: Layer,
    path: PathBuf,
    /// Empty if there is no such file yet.
    source: Source,
    asks: bool,
}

impl WriteFlags {
    /// It fails unless there is a policy that loads.
    pub fn target(&self) -> Result<Target> {
        let project = Project::current()?;
        let named = self.policy.clone().or_else(named_policy);
        let (layers, path, root) = match named {
            Some(_) if self.local => {
                let message = "$TOLLBAR_POLICY names a policy, which has no local layer";
                return Err(Error::Message(message.into()));
            }
            Some(path) => (Layers::of(read_policy(&path)?), path, Path::new(".")),
            None if !project.has_policy => {
                return Err(project::no_policy(&project::shown(&project.policy)));
            }
            None => {
                let path = if self.local { &project.local_policy } else { &project.policy };
                (project.layers()?, project::shown(path), &*project.root)
            }
        };
        let folders = self.folders.resolve(root)?;
        let engine = Engine::new(&layers, &folders)?;
        engine.show_warnings();
        if engine.policy.format() == Format::Vanzik {
            let cause =
                "it is in Vanzik's format; `tollbar validate --upgrade` shows how to move on";
            return Err(Error::cannot("add rules to", engine.layered.file().as_ref(), cause));
        }
        let (layer, source) = if self.local {
            (Layer::Local, &layers.local)
        } else {
            (Layer::Project, &layers.project)
        };
        let empty = || Source { name: path.display().to_string(), text: String::new() };
        let (source, asks) = (source.clone().unwrap_or_else(empty), !self.write && !self.local);
        Ok(Target { project, folders, engine, layers, layer, path, source, asks })
    }
}

impl Target {
    pub fn layers_with(&self, change: &Change) -> Result<Layers> {
        Ok(self.layers.clone().with(self.layer, &change.apply(&self.source)?))
    }

    /// The policy as it would be.
    pub fn engine_with(&self, change: &Change) -> Result<Engine> {
        Engine::new(&self.layers_with(change)?, &self.folders)
    }

    /// Such as that a new allow rule lets a forced push in. It fails if the policy would not load.
    fn new_warnings(&self, change: &Change) -> Result<String> {
        self.engine_with(change)?;
        let (old, layers) = (
            LayeredPolicy::validate(&self.layers, &self.folders).concat(),
            self.layers_with(change)?,
        );
        let mut shown = String::new();
        for (source, found) in layers.sources().zip(LayeredPolicy::validate(&layers, &self.folders))
        {
            // Their lines move.
            let new = found.iter().filter(|it| old.iter().all(|known| known.message != it.message));
            shown.extend(new.map(|it| source.one_line(it) + "\n"));
        }
        Ok(shown)
    }

    /// Shows the change, and makes it if a flag or a person says so. Gives whether the file has it.
    pub fn offer(&self, change: &Change) -> Result<bool> {
        let (text, name) = (change.apply(&self.source)?, printable(&self.source.name));
        if text == self.source.text {
            output::print(&format!("There is nothing to add to {name}.\n"))?;
            return Ok(true);
        }
        let warnings = self.new_warnings(change)?;
        output::print(&format!("{}\n", difference(&name, &self.source.text, &text)))?;
        output::note(&warnings);
        if self.asks && !agrees(&name)? {
            return Ok(false);
        }
        // The question may have been open for long.
        let now = self.path.exists().then(|| Source::read(&self.path)).transpose()?;
        if now.map(|it| it.text).unwrap_or_default() != self.source.text {
            return Err(Error::cannot("write", &self.path, "it has changed meanwhile; try again"));
        }
        project::write_policy(&self.path, &text)?;
        output::print(&format!("Wrote {name}.\n"))?;
        Ok(true)
    }
}

fn agrees(name: &str) -> Result<bool> {
    let mut answer = String::new();
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        output::print(&format!("Write this to {name}? [y/N] "))?;
        io::stdin().read_line(&mut answer)?;
    }
    let agrees = matches!(&*answer.trim().to_lowercase(), "y" | "yes");
    if !agrees {
        output::print("Nothing was written. Add --write, or --local to keep it to yourself.\n")?;
    }
    Ok(agrees)
}

fn difference(name: &str, old: &str, new: &str) -> String {
    let [old, new]: [Vec<_>; 2] =
        [old, new].map(|it| it.trim_start_matches('\u{feff}').lines().collect());
    let (diff, mut shown) = (TextDiff::from_slices(&old, &new), String::new());
    for hunk in diff.grouped_ops(1) {
        let line = hunk.first().map_or(0, |it| it.new_range().start) + 1;
        shown += &format!("{FAINT}{name}:{line}{FAINT:#}\n");
        for change in hunk.iter().flat_map(|it| diff.iter_changes(it)) {
            let style = match change.tag() {
                ChangeTag::Insert => GOOD,
                ChangeTag::Delete => BAD,
                ChangeTag::Equal => FAINT,
            };
            let line = format!("{} {}", change.tag(), printable(change.value()));
            shown += &format!("{style}{}{style:#}\n", line.trim_end());
        }
    }
    shown
}
