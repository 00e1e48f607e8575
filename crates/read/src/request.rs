//! From a request to its [`Plan`].

use std::borrow::Cow;

use tollbar_plan::scope::{FILESYSTEM, SHELL, TOOL};
use tollbar_plan::{
    Access, CODING_AGENT, Fields, File, Filter, FilterKind, Invalid, Line, Money, Plan, Reach,
    Reading, Request, Step, TOO_LARGE_TO_READ,
};
use tollbar_text::{has_controls, without_controls};
use tollbar_windows::powershell;

use crate::bash::plain::is_plain;
use crate::bash::walk::{read, trace, trace_plain, trace_powershell};
use crate::host;
use crate::path::{self, PathReading, Resolver};
use crate::programs::{Catalog, Invocation};
use crate::tool::{self, ToolRequest, ToolScopes, Treatment, patch};

const PATCHED: &str = "the files of a patch";

/// What reading a request needs to know of its policy.
#[derive(Debug, Clone)]
pub struct RequestReader {
    /// Read as Vanzik does: lines are split but not traced, and paths are matched as text.
    pub is_vanzik: bool,
    /// Knows the root and home folders.
    pub resolver: Resolver,
    /// Knows the programs.
    pub catalog: Catalog,
}

impl Default for RequestReader {
    /// That of a policy which names no format.
    fn default() -> Self {
        Self { is_vanzik: true, resolver: Resolver::default(), catalog: Catalog::default() }
    }
}

/// The words of a request that is one [`Line::Plain`], so that they need not be sorted twice.
#[derive(Debug, Clone, Copy)]
pub struct PlainCommand<'a, 'w> {
    /// From the program's name on.
    pub words: &'a [&'w str],
    /// What they mean.
    pub invocation: &'a Invocation<'w>,
}

impl RequestReader {
    /// Calls `then` with the plan of `request`. It is lent, not returned, so that the plan of a
    /// simple request can stay on the stack.
    #[inline(always)]
    pub fn read(
        &self,
        request: &Request<'_>,
        scopes: &dyn ToolScopes,
        mut then: impl FnMut(&Plan<'_, '_>, Option<PlainCommand<'_, '_>>),
    ) {
        let tool = match &*request.tool {
            "" if !self.is_vanzik && request.scope == TOOL => &request.command,
            tool => tool,
        };
        let refused = Plan {
            request,
            tool,
            cost: Money(0),
            charges_cost_scope: false,
            is_large: false,
            steps: &[],
        };
        let (cost, is_large) = match request.validate() {
            Ok(measures) => measures,
            Err(invalid) => {
                return then(&Plan { steps: &[Step::Invalid(invalid)], ..refused }, None);
            }
        };
        let charges_cost_scope = cost.0 > 0 && (!self.is_vanzik || !tool.is_empty());
        let plan = Plan { cost, charges_cost_scope, is_large, ..refused };
        if !tool.is_empty() {
            let (requests, problem) = tool::requests(tool, request, scopes, self.is_vanzik);
            if is_large && tool::is_too_large(&requests, problem.as_deref()) {
                let steps = &[Step::Invalid(Invalid::Request(TOO_LARGE_TO_READ))];
                return then(&Plan { steps, ..refused }, None);
            }
            let steps = &self.tool_steps(&requests, request.scope == CODING_AGENT, problem);
            return then(&Plan { steps, ..plan }, None);
        }
        let step = if is_line(request) {
            let trace_it = || {
                trace_plain(&request.command, &self.catalog, |words, invocation, effects, named| {
                    let steps = &[Step::Line(
                        self.fields(request, false, true),
                        Line::Plain(effects, named),
                    )];
                    then(&Plan { steps, ..plan }, Some(PlainCommand { words, invocation }));
                })
            };
            // Only a coding agent's call has its patch read, so here `edit` could reach any file.
            let may_patch = self.catalog.has_effects();
            let is_patch = may_patch && patch::starts(&request.command);
            if (!self.is_vanzik && !is_patch).then(trace_it).flatten().is_some() {
                return;
            }
            let line = self.line(&request.command, false);
            if may_patch && patch::is_applied_by(&request.command, &line) {
                let steps = &[
                    Step::Line(self.fields(request, false, true), line),
                    Step::UnknownFiles(PATCHED),
                ];
                return then(&Plan { steps, ..plan }, None);
            }
            Step::Line(self.fields(request, false, true), line)
        } else {
            Step::Fields(self.fields(request, false, true))
        };
        let steps = std::slice::from_ref(&step);
        then(&Plan { steps, ..plan }, None)
    }

    /// The main reading of a request's `path`, which may be absent.
    #[inline(always)]
    pub fn path<'a>(&self, cwd: &str, written: &'a str) -> Cow<'a, str> {
        match (self.is_vanzik, written) {
            (true, "") => ".".into(),
            (true, _) => path::as_text(written),
            (false, "") => "".into(),
            (false, _) => self.resolver.resolve(cwd, written),
        }
    }

    /// Whether a Mac's other names for the resolved `path` are to meet the rules too.
    #[inline(always)]
    pub fn may_be_on_mac(&self, cwd: &str, path: &str) -> bool {
        !path.is_empty()
            && !self.is_vanzik
            && (self.resolver.is_on_mac(cwd) || path::mac::is_on_mac(path))
    }

    /// Gives every reading of a step's path, the main one first.
    #[inline]
    pub fn path_readings(&self, cwd: &str, written: &str, visit: impl FnMut(PathReading<'_>)) {
        match self.is_vanzik {
            true => path::readings_as_text(written, visit),
            false => path::resolved_readings(&self.resolver, cwd, written, visit),
        }
    }

    #[inline(always)]
    fn fields<'r>(
        &self,
        written: &'r Request<'r>,
        is_from_tool: bool,
        needs_allow: bool,
    ) -> Fields<'r> {
        let mut action = without_controls(&written.action);
        if !self.is_vanzik && action.bytes().any(|byte| !byte.is_ascii_lowercase()) {
            action = action.trim().to_lowercase().into();
        }
        Fields {
            may_be_any_action: !self.is_vanzik && action.is_empty() && written.scope == FILESYSTEM,
            hosts: host::of_request(&written.domain, &written.url),
            only_lists: false,
            is_powershell: false,
            written,
            is_from_tool,
            needs_allow,
            action,
        }
    }

    /// A line that is not [`Line::Plain`].
    #[inline]
    fn line<'r>(&self, text: &'r str, is_powershell: bool) -> Line<'r> {
        if self.is_vanzik && is_plain(text, &self.catalog) {
            return Line::Text;
        }
        let mut readings = vec![self.reading(text.into(), is_powershell)];
        // To bash these are ordinary characters, but a terminal or a pipe on the way to it may
        // turn a carriage return into a line break and drop the others.
        let is_odd = |c: char| c.is_control() && c != '\n' && c != '\t';
        if has_controls(text) && text.contains(is_odd) {
            let passed_on = text.replace("\r\n", "\n").replace('\r', "\n").replace(is_odd, "");
            readings.push(self.reading(passed_on.into(), is_powershell));
        }
        Line::Parsed { is_traced: !self.is_vanzik, readings }
    }

    fn reading<'r>(&self, text: Cow<'r, str>, is_powershell: bool) -> Reading<'r> {
        if is_powershell {
            let steps = trace_powershell(&text, &self.catalog);
            return Reading { steps: steps.map_err(|error| error.to_string()), text };
        }
        let mut steps = (if self.is_vanzik { read } else { trace })(&text, &self.catalog);
        for step in steps.iter_mut().filter(|_| self.is_vanzik).flatten() {
            // To Vanzik, `$x` in a path is text like any other.
            if let Step::File(file) = step {
                file.dynamic = false;
            }
        }
        let hint = || match text.contains("\r\n") {
            true => " (bash takes the CR of a CRLF as text)",
            false => "",
        };
        Reading { steps: steps.map_err(|error| format!("{error}{}", hint())), text }
    }

    fn tool_steps<'r>(
        &self,
        requests: &'r [ToolRequest<'r>],
        is_agents: bool,
        mut problem: Option<String>,
    ) -> Vec<Step<'r>> {
        let mut steps = Vec::with_capacity(requests.len());
        // A line's unknown files follow the files that its patch does name.
        let (mut unknown, mut count) = (None, requests.len());
        for ToolRequest { request, treatment } in requests {
            let files =
                |access| Step::ToolFiles(tool_file(request, access, *treatment), &request.cwd);
            let needs_allow = *treatment != Treatment::NoObjection && !treatment.is_filter();
            match treatment {
                // Words that were given apart have been joined with bash's quoting.
                Treatment::PowerShell
                    if self.is_vanzik || matches!(request.command, Cow::Owned(_)) =>
                {
                    steps.push(Step::PowerShell(powershell::split(&request.command)))
                }
                Treatment::Tree | Treatment::WordSearch if !self.is_vanzik => {
                    let mut file = tool_file(request, Access::Read, Treatment::Tree);
                    file.filters = filters(requests, &request.path);
                    if *treatment == Treatment::WordSearch {
                        file.filters.push(Filter { glob: String::new(), kind: FilterKind::Word });
                    }
                    steps.push(Step::ToolFiles(file, &request.cwd));
                }
                Treatment::Filter if !self.is_vanzik => steps.push(files(Access::Read)),
                Treatment::Exclusion if !self.is_vanzik => {}
                _ if is_line(request) => {
                    let text = &*request.command;
                    let plain = || {
                        trace_plain(text, &self.catalog, |_, _, effects, named| {
                            Line::Plain(effects, named)
                        })
                    };
                    let is_powershell = *treatment == Treatment::PowerShell;
                    let line = if self.is_vanzik || is_powershell { None } else { plain() };
                    let line = line.unwrap_or_else(|| self.line(text, is_powershell));
                    steps.extend(unknown.take());
                    let may_patch = *treatment == Treatment::MayPatch
                        || is_powershell
                        || !is_agents && self.catalog.has_effects();
                    if may_patch && patch::is_applied_by(text, &line) {
                        unknown = Some(Step::UnknownFiles(PATCHED));
                        count += 1;
                    }
                    let fields =
                        Fields { is_powershell, ..self.fields(request, true, needs_allow) };
                    steps.push(Step::Line(fields, line));
                }
                _ => {
                    let only_lists = *treatment == Treatment::List && self.catalog.has_effects();
                    steps.push(Step::Fields(Fields {
                        only_lists,
                        ..self.fields(request, true, needs_allow)
                    }));
                    if !self.is_vanzik && request.action == "delete" {
                        steps.push(files(Access::Delete));
                    }
                }
            }
        }
        steps.extend(unknown);
        // The tool's name is no thing that it does.
        if count > requests.len().max(tool::MAX_REQUESTS + 1) {
            steps.truncate(1);
            problem = Some(tool::TOO_MANY.into());
        }
        steps.extend(problem.map(|problem| Step::Invalid(Invalid::Arguments(problem))));
        steps
    }
}

#[inline(always)]
fn is_line(request: &Request<'_>) -> bool {
    request.scope == SHELL && !request.command.is_empty()
}

/// The filters of a tool's search in `folder`.
fn filters(requests: &[ToolRequest<'_>], folder: &str) -> Vec<Filter> {
    let paths = requests.iter().filter(|it| it.treatment.is_filter());
    let globs = paths.filter_map(|it| it.request.path.strip_prefix(folder)?.strip_prefix('/'));
    globs.map(Filter::of_glob).collect()
}

/// As the file of `grep -r` or `rm -r`.
fn tool_file(request: &Request<'_>, access: Access, treatment: Treatment) -> File {
    File {
        path: request.path.to_string(),
        access,
        dynamic: false,
        glob: treatment != Treatment::Plain && request.path.contains(['*', '?', '[']),
        tree: treatment != Treatment::Filter,
        is_argument: false,
        filters: Vec::new(),
        doubtful: treatment != Treatment::Tree,
        reach: Reach::Direct,
    }
}
