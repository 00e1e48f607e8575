//! `tollbar trust`

use clap::Args;

use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::folders::FolderFlags;
use crate::output;
use crate::project::trust::text_of;
use crate::project::{self, Layers, Project};
use crate::status::Status;
use crate::text::{self, printable};

#[derive(Args)]
pub struct Options {
    /// Show the change, accept nothing, and exit 1 if there is one
    #[arg(long)]
    dry_run: bool,
    /// Stop guarding a project whose policy was deleted
    #[arg(long, conflicts_with = "dry_run")]
    forget: bool,
}

pub fn run(options: &Options) -> Result<Status> {
    let project = Project::current()?;
    let name = printable(&project::shown(&project.policy).to_string_lossy());
    if !project.has_policy {
        return Err(project::no_policy(&project::shown(&project.policy)));
    }
    let trusted = project.trusted()?;
    if project.has_lost_policy() {
        if !options.forget {
            output::print(&format!("{name} {}.\n", project::GONE))?;
            return Ok(Status::Failure);
        }
        project.forget()?;
        output::print(&format!(
            "The last trusted copy of {name} no longer decides. The next policy here is trusted as a first one.\n"
        ))?;
        return Ok(Status::Success);
    }
    if options.forget {
        return Err(Error::Message(format!("{name} is still there; delete it first")));
    }
    // What is shown is what is kept, whatever happens to the files meanwhile.
    let live = project.layers()?;
    Engine::new(&live, &FolderFlags::default().resolve(&project.root)?)?.show_warnings();
    if let Some(trusted) = &trusted {
        if trusted.agrees_with(&live) {
            if !options.dry_run {
                project.mark_reviewed()?;
            }
            output::print(&format!("{name} is trusted already.\n"))?;
            return Ok(Status::Success);
        }
        output::print(&change(&project, &trusted.layers, &live))?;
    }
    if options.dry_run {
        output::print(&format!("{name} is not trusted yet.\n"))?;
        return Ok(Status::Failure);
    }
    project.trust(&live)?;
    output::print(&format!("{name} is trusted.\n"))?;
    Ok(Status::Success)
}

fn change(project: &Project, old: &Layers, new: &Layers) -> String {
    let files = [
        (&project.policy, &old.project, &new.project),
        (&project.local_policy, &old.local, &new.local),
    ];
    let mut shown = String::new();
    for (path, old, new) in files {
        let (name, old, new) = (project::shown(path), text_of(old), text_of(new));
        let name = name.to_string_lossy();
        shown += &text::diff([&format!("{name} (trusted)"), &name], &old, &new);
    }
    shown
}
