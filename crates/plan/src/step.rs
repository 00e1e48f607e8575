//! A request as the list of things that it would do.

use std::borrow::Cow;

use smallvec::SmallVec;

use crate::effect::Effects;
use crate::money::Money;
use crate::request::{Invalid, Request};
use crate::scope::SHELL;
use crate::shell::{Command, File, Group, Indirect, Link, Url};

/// All that one request would do. It only borrows, so a simple request's plan allocates nothing.
#[derive(Debug, Clone, Copy)]
pub struct Plan<'s, 'r> {
    /// What it was read from.
    pub request: &'r Request<'r>,
    /// The tool that is called; empty if there is none.
    pub tool: &'r str,
    /// What the request is expected to cost.
    pub cost: Money,
    /// The `cost` scope pays as well as the scopes of the steps.
    pub charges_cost_scope: bool,
    /// The request has more text than rules may read, so what they read of it must be measured.
    pub is_large: bool,
    /// In the order in which they are judged.
    pub steps: &'s [Step<'r>],
}

/// One thing that a request would do, or one stretch of a line that rules may describe as a whole.
#[derive(Debug, Clone, PartialEq)]
pub enum Step<'r> {
    /// A simple command.
    Command(Command),
    /// A file that a redirection opens or, in a traced line, that an argument names.
    File(File),
    /// A link through which the files after it may lead elsewhere.
    Link(Link),
    /// A place on the network that a traced line reaches.
    Url(Url),
    /// Two or more piped commands, without their wrappers, joined by ` | `.
    Pipeline(Group),
    /// The text that another shell or `eval` is given.
    Script(Group),
    /// Such a text that could not be read.
    UnreadableScript(String),
    /// A command's text with the SQL that it is given, on one line. No rule has to allow it.
    Statement(String),
    /// The command before it may run a task of the project.
    Task(Task),
    /// A file that a tool in a task's body reads for itself, as `dotenv` does.
    Loaded(File),
    /// The start of steps that meet fewer rules.
    Indirect(Indirect),
    /// A request's own fields, or a tool's name, or one of its files, hosts or inputs.
    Fields(Fields<'r>),
    /// The same, where the command is a shell line. The kinds of step above lie within it.
    Line(Fields<'r>, Line<'r>),
    /// The files that a tool searches or deletes, with the folder that it runs in.
    ToolFiles(File, &'r str),
    /// Files that a tool writes, and that only running it would show. The text describes them.
    UnknownFiles(&'static str),
    /// A line of PowerShell that is only split: as written, and then in lower case if that differs.
    PowerShell(Vec<PowerShell>),
    /// What keeps the request from being judged.
    Invalid(Invalid),
}

/// A task runner's call, with what was found of its tasks.
#[derive(Debug, Clone, PartialEq)]
pub struct Task {
    /// From the runner's name on, with the reader's marks for what the shell expands.
    pub words: Vec<String>,
    /// Each folder that it may start in, and whether only a failed `cd` leads there. An empty one
    /// is known only at run time.
    pub folders: Vec<(String, bool)>,
    /// Empty unless the request has the project's files.
    pub bodies: Vec<TaskBody>,
}

/// What one task would do, with the tasks that it depends on.
#[derive(Debug, Clone, PartialEq)]
pub struct TaskBody {
    /// The absolute folder that it runs in.
    pub folder: String,
    /// Those of its scripts, one after another.
    pub steps: Vec<Step<'static>>,
    /// They must be allowed as if typed, since the runner has their effects. If not, they only meet
    /// deny rules.
    pub needs_allow: bool,
}

impl Plan<'_, '_> {
    /// Whether it is a tool call in which no rule sees a file or command.
    #[inline]
    pub fn is_plain_call(&self) -> bool {
        let is_plain = |step: &Step<'_>| matches!(step, Step::Fields(it) if it.written.path.is_empty() && it.written.scope != SHELL);
        !self.tool.is_empty() && self.steps.iter().all(is_plain)
    }
}

impl Command {
    /// Its effects, with those of the commands that it passes on. `rest` are the steps after it.
    pub fn effects_with_inner(&self, rest: &[Step<'_>]) -> Effects {
        let inner = rest.iter().take(if self.passes_on { self.len } else { 0 });
        let inner = inner.filter_map(|step| match step {
            Step::Command(command) => Some(command.effects),
            _ => None,
        });
        (self.effects | inner.collect::<Effects>()).of_command()
    }
}

/// A scope with the command, action, path and hosts that its rules are to see.
#[derive(Debug, Clone, PartialEq)]
pub struct Fields<'r> {
    /// The request, or the one that this step of a tool call amounts to.
    pub written: &'r Request<'r>,
    /// A tool call stands for it.
    pub is_from_tool: bool,
    /// If not, only deny and approval rules apply.
    pub needs_allow: bool,
    /// The action, in the spelling that rules have.
    pub action: Cow<'r, str>,
    /// It names a file and no action, so it may read, write or delete.
    pub may_be_any_action: bool,
    /// It reads only the names in a folder.
    pub only_lists: bool,
    /// Its command is PowerShell, not bash.
    pub is_powershell: bool,
    /// Every host that it may reach; `None` if one of them cannot be read.
    pub hosts: Option<Hosts<'r>>,
}

/// What a bash line does.
#[derive(Debug, Clone, PartialEq)]
pub enum Line<'r> {
    /// It is one command, of which only the text is known.
    Text,
    /// It is one command of literal words, which has these effects and names these files and URLs.
    Plain(Effects, Vec<Step<'static>>),
    /// Any other line: as written, and then as a terminal would pass it on, if that differs.
    Parsed {
        /// The reader followed its variables, folders and arguments. If not, its commands are texts.
        is_traced: bool,
        /// One or two.
        readings: Vec<Reading<'r>>,
    },
}

/// One way to read a [`Line`].
#[derive(Debug, Clone, PartialEq)]
pub struct Reading<'r> {
    /// The line.
    pub text: Cow<'r, str>,
    /// Its steps, or why it cannot be read.
    pub steps: Result<Vec<Step<'static>>, String>,
}

/// What can be told of a PowerShell line without reading the language.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PowerShell {
    /// The line.
    pub text: String,
    /// The stretches that may be commands, with one space between their words.
    pub commands: Vec<String>,
}

/// A canonical host: lower case ASCII, no trailing dot, addresses in their shortest form.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Host<'a> {
    /// The name or address.
    pub name: Cow<'a, str>,
    /// As written, or else the scheme's.
    pub port: Option<u16>,
}

/// A URL has several hosts only where clients disagree on how to read it.
pub type Hosts<'a> = SmallVec<[Host<'a>; 1]>;
