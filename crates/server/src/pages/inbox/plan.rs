//! What a request would do, in plain words: "pushes to origin; deletes 2 files".

use std::collections::BTreeSet;

use tollbar_core::{Effect, Policy, Request};
use tollbar_plan::scope::{COST, TOOL};
use tollbar_plan::{Access, CODING_AGENT, Command, Effects, Fields, File, Form, Step};
use tollbar_read::{Argument, Catalog, Invocation, host, trace, trace_powershell};

const MAX_PHRASES: usize = 8;
const MAX_NAME_CHARS: usize = 60;
const MAX_SOURCES: usize = 100;
const UNKNOWN: &str = "runs a command that Tollbar cannot read";

/// What may do harm comes first, so that it is not what is left out.
pub(super) fn in_words(policy: &Policy, request: &Request<'_>) -> String {
    // A policy that uses no effects has a catalog without them.
    let catalog = Some(policy.catalog()).filter(|it| it.has_effects()).unwrap_or(Catalog::WHOLE);
    let mut summary = Summary::default();
    policy.read_plan(request, |plan| {
        if !plan.tool.is_empty() && (request.scope != CODING_AGENT || plan.is_plain_call()) {
            summary.risky.push(calls(&name(plan.tool)));
        }
        plan.steps.iter().for_each(|step| summary.add(step, catalog));
        if plan.cost.0 > 0 {
            summary.risky.push(format!("costs about {}", plan.cost));
        }
    });
    let (mut phrases, mut seen) = (summary.phrases(), BTreeSet::new());
    phrases.retain(|phrase| seen.insert(phrase.clone()));
    if phrases.len() > MAX_PHRASES {
        let rest = phrases.split_off(MAX_PHRASES - 1);
        phrases.push(format!("does {} more things", rest.len()));
    }
    if phrases.is_empty() { "asks to act".into() } else { phrases.join("; ") }
}

pub(super) fn calls(tool: &str) -> String {
    format!("calls the tool {tool}")
}

#[derive(Default)]
struct Summary {
    risky: Vec<String>,
    routine: Vec<String>,
    /// Each with its verb.
    files: BTreeSet<(&'static str, Extent, String)>,
    hosts: BTreeSet<String>,
    looks: bool,
}

/// How much a path stands for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    File,
    Tree,
    Pattern,
    Unknown,
}

impl Summary {
    fn add(&mut self, step: &Step<'_>, catalog: &Catalog) {
        match step {
            Step::Line(Fields { written, is_powershell, .. }, _) => {
                let read = if *is_powershell { trace_powershell } else { trace };
                match read(&written.command, catalog) {
                    Ok(steps) => steps.iter().for_each(|step| self.add(step, catalog)),
                    Err(_) => self.risky.push(UNKNOWN.into()),
                }
            }
            Step::Command(command) => self.add_command(command, catalog),
            Step::File(file) | Step::ToolFiles(file, _) => self.add_file(file),
            Step::Url(url) => match host::of_request("", &url.text).filter(|_| !url.dynamic) {
                Some(hosts) => self.hosts.extend(hosts.iter().map(|it| name(&it.name))),
                None => self.risky.push("reaches a host that is known only at run time".into()),
            },
            Step::Fields(fields) => self.add_fields(fields),
            Step::UnknownFiles(_) => {
                self.risky.push("writes files that are known only at run time".into())
            }
            Step::UnreadableScript(_) => self.risky.push(UNKNOWN.into()),
            Step::PowerShell(_) => self.risky.push("runs PowerShell".into()),
            _ => {}
        }
    }

    fn add_command(&mut self, command: &Command, catalog: &Catalog) {
        let words: Vec<_> = command.invoked_words().collect();
        let effects = command.effects.of_command();
        if words.is_empty()
            || command.form != Form::Simple && effects.without(Effects::MILD).is_empty()
        {
            return;
        }
        let invocation = Invocation::read(&words, catalog);
        let subcommands = invocation.arguments.iter().filter_map(|it| match it {
            Argument::Subcommand { name, .. } => Some(*name),
            _ => None,
        });
        let program: Vec<_> =
            [&*invocation.program].into_iter().chain(subcommands).map(name).collect();
        let program = program.join(" ");
        let is_push = program == "git push";
        if is_push {
            let remote = invocation.arguments.iter().find_map(|it| match it {
                Argument::Operand { text, .. } => Some(name(text)),
                _ => None,
            });
            self.risky.push(format!("pushes to {}", remote.as_deref().unwrap_or("a remote")));
        }
        for effect in effects.iter().rev() {
            let phrase = format!("{} ({program})", effect.description());
            match effect {
                Effect::Destroy if is_push => {
                    self.risky.push("overwrites or deletes there, with no way back".into())
                }
                Effect::Publish if is_push || effects.meets(Effect::Destroy) => {}
                Effect::Inspect => self.looks = true,
                // Its files say what it does.
                Effect::Edit if command.len > 0 => {}
                _ if Effects::MILD.meets(effect) => self.routine.push(phrase),
                _ => self.risky.push(phrase),
            }
        }
        if command.unknown || effects.meets(Effects::UNKNOWN) {
            self.risky.push(format!("runs {program}, whose effects Tollbar cannot tell"));
        }
    }

    fn add_file(&mut self, file: &File) {
        let verb = match file.access {
            Access::Delete => "deletes",
            Access::Move => "moves",
            Access::Write => "writes",
            Access::Read if !file.doubtful => "reads",
            Access::Read | Access::List | Access::Work => return,
        };
        let extent = match file {
            File { dynamic: true, .. } => Extent::Unknown,
            File { glob: true, .. } => Extent::Pattern,
            // Such a file may be a branch's name.
            File { doubtful: true, .. } => return,
            File { tree: true, .. } => Extent::Tree,
            _ => Extent::File,
        };
        if file.path != "/dev/null" {
            self.files.insert((verb, extent, file.path.clone()));
        }
    }

    fn add_fields(&mut self, Fields { written, action, hosts, .. }: &Fields<'_>) {
        let hosts: Vec<_> = hosts.iter().flatten().map(|it| name(&it.name)).collect();
        if !written.path.is_empty() {
            let verb = match &**action {
                "delete" => "deletes",
                "write" => "writes",
                "read" => "reads",
                _ => "acts on",
            };
            self.files.insert((verb, Extent::File, written.path.to_string()));
        } else if hosts.is_empty() && ![TOOL, COST].contains(&&*written.scope) {
            self.risky.push(format!("acts in the scope {}", name(&written.scope)));
        }
        self.hosts.extend(hosts);
    }

    /// `mv a b` is read as reading and moving `a`, and as writing `b` or `b/a`. Each counts once.
    fn merge_files(&mut self) {
        let has = |verb, path: &str| {
            [Extent::File, Extent::Tree]
                .into_iter()
                .any(|extent| self.files.contains(&(verb, extent, path.into())))
        };
        let is_repeat = |(verb, _, path): &(&str, Extent, String)| match *verb {
            "reads" => has("moves", path) || has("writes", path),
            "writes" => path.rsplit_once('/').is_some_and(|(folder, name)| {
                let is_source = |it: &(&str, Extent, String)| {
                    it.0 != "writes" && it.2.rsplit('/').next() == Some(name)
                };
                has("writes", folder) && self.files.iter().take(MAX_SOURCES).any(is_source)
            }),
            _ => false,
        };
        self.files = self.files.iter().filter(|it| !is_repeat(it)).cloned().collect();
    }

    fn phrases(mut self) -> Vec<String> {
        self.merge_files();
        let files = |verb: &str| {
            let extents = [Extent::File, Extent::Tree, Extent::Pattern, Extent::Unknown];
            let phrase = |extent| {
                let same = self.files.iter().filter(|it| it.0 == verb && it.1 == extent);
                let what = match (extent, &same.map(|it| &it.2).collect::<Vec<_>>()[..]) {
                    (_, []) => return None,
                    (Extent::File, [path]) => name(path),
                    (Extent::File, all) => format!("{} files", all.len()),
                    (Extent::Tree, [path]) => format!("{} and all in it", name(path)),
                    (Extent::Tree, all) => format!("{} paths and all in them", all.len()),
                    (Extent::Pattern, [path]) => format!("what matches {}", name(path)),
                    (Extent::Pattern, all) => format!("what matches {} patterns", all.len()),
                    (Extent::Unknown, _) => "files that are known only at run time".into(),
                };
                Some(format!("{verb} {what}"))
            };
            extents.into_iter().filter_map(phrase).collect::<Vec<_>>()
        };
        let mut phrases = self.risky.clone();
        phrases.extend(["deletes", "moves", "writes", "acts on"].into_iter().flat_map(files));
        match self.hosts.first() {
            Some(host) if self.hosts.len() == 1 => phrases.push(format!("reaches {host}")),
            Some(_) => phrases.push(format!("reaches {} hosts", self.hosts.len())),
            None => {}
        }
        phrases.extend(self.routine.iter().cloned().chain(files("reads")));
        if phrases.is_empty() && self.looks {
            phrases.push(Effect::Inspect.description().into());
        }
        phrases
    }
}

/// An agent chose it, so it is in quotes unless it is one word that cannot pass for ours.
fn name(text: &str) -> String {
    let mut start: String = text.chars().take(MAX_NAME_CHARS).collect();
    if start.len() < text.len() {
        start.push('…');
    }
    if start.contains([' ', ';']) { format!("“{start}”") } else { start }
}
