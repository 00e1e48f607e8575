//! From a tool's name and arguments to the requests that the call makes.

mod arguments;
mod coding_agent;
mod names;
pub(crate) mod patch;

pub(crate) use arguments::{MAX_REQUESTS, TOO_MANY};
use coding_agent::Kind;
pub use names::{built_in_scope, canonical_tool_name};
use tollbar_plan::scope::{BROWSER, DATA, FILESYSTEM, MCP_TOOL, NETWORK, SHELL, TOOL, UNMAPPED};
use tollbar_plan::{CODING_AGENT, MAX_REQUEST_BYTES, Request, TOO_LARGE_TO_READ};

/// What a policy says of the scopes that tools may fall in.
pub trait ToolScopes {
    /// The first entry of `tool_scope_map` that matches either spelling of a name.
    fn mapped(&self, names: [&str; 2]) -> Option<&ToolMapping>;
    /// Whether this agent has rules in `scope`.
    fn exists(&self, agent: &str, scope: &str) -> bool;
}

/// What an entry of `tool_scope_map` says of its tools.
#[derive(Debug, Clone)]
pub struct ToolMapping {
    /// The scope in which they are judged.
    pub scope: String,
    /// They take SQL, and so the scope is `shell`.
    pub sql: Option<SqlArgument>,
}

/// Where a tool takes SQL, and of which kind.
#[derive(Debug, Clone)]
pub struct SqlArgument {
    /// The argument, with dots between nested keys.
    pub path: String,
    /// A subcommand of `sql:` in the catalog, or empty if the dialect may be any.
    pub dialect: &'static str,
}

/// One thing that a tool call does. Its agent, cost and arguments are the call's.
pub(crate) struct ToolRequest<'a> {
    pub(crate) request: Request<'a>,
    pub(crate) treatment: Treatment,
}

/// How it meets the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Treatment {
    Plain,
    /// Only deny and approval rules apply.
    NoObjection,
    /// It reads only names.
    List,
    /// Its command is not bash.
    PowerShell,
    /// Its path may have wildcards, and all beneath it is read.
    Tree,
    /// The same, but only the lines that hold an ordinary word are shown.
    WordSearch,
    /// Its path is a wildcard that narrows a search.
    Filter,
    /// The same, with a `!` before what the search leaves out.
    Exclusion,
    /// Its line may apply a patch whose files only running it would show.
    MayPatch,
}

impl Treatment {
    pub(crate) fn is_filter(self) -> bool {
        matches!(self, Self::Filter | Self::Exclusion)
    }
}

/// Every scope that [`agent_tool_scope`] gives.
pub const AGENT_TOOL_SCOPES: [&str; 4] = [SHELL, FILESYSTEM, NETWORK, TOOL];

/// The scope that a coding agent's tool is mainly judged in, by its name alone.
pub fn agent_tool_scope(tool: &str) -> &'static str {
    match coding_agent::kind_of(tool).filter(|_| !canonical_tool_name(tool).contains(':')) {
        Some(Kind::Shell | Kind::PowerShell | Kind::Monitor) => SHELL,
        Some(Kind::Patch | Kind::File(_) | Kind::List | Kind::Glob | Kind::Search) => FILESYSTEM,
        Some(Kind::Fetch) => NETWORK,
        Some(Kind::Transfer) | None => TOOL,
    }
}

/// Whether a call in which no rule sees a file or command may still depend on its folder.
pub fn names_place(call: &Request<'_>) -> bool {
    // A coding agent's own tools all work on its project.
    call.scope == CODING_AGENT && !canonical_tool_name(&call.tool).contains(':')
        || !call.path.is_empty()
        || call.args.as_ref().is_some_and(arguments::names_place)
}

/// Whether the rules would have to read too much of a large call, of which [`requests`] said this.
#[cold]
pub(crate) fn is_too_large(requests: &[ToolRequest<'_>], problem: Option<&str>) -> bool {
    let bytes = |it: &ToolRequest<'_>| it.request.field_bytes() - it.request.cwd.len();
    problem.is_some_and(|it| it.starts_with(TOO_LARGE_TO_READ))
        || requests.iter().map(bytes).fold(0, usize::saturating_add) > MAX_REQUEST_BYTES
}

/// What calling `tool` does, and what is wrong with the arguments if not all of that is clear.
pub(crate) fn requests<'a>(
    tool: &'a str,
    call: &'a Request<'a>,
    scopes: &'a dyn ToolScopes,
    is_vanzik: bool,
) -> (Vec<ToolRequest<'a>>, Option<String>) {
    let name = canonical_tool_name(tool);
    let bare_name = name.rsplit(':').next().unwrap_or_default();
    let is_mcp = bare_name.len() < name.len();
    let has = |scope: &&str| scopes.exists(&call.agent_id, scope);
    let own_format = !is_vanzik;

    let is_agents = call.scope == CODING_AGENT;
    let by_name = |scope: &'a str| Request {
        scope: scope.into(),
        command: name.clone(),
        ..Request::default()
    };
    let unopposed = || ToolRequest { request: by_name(TOOL), treatment: Treatment::NoObjection };

    // Vanzik's hooks do without the map.
    let mapping = scopes.mapped([&name, tool]).filter(|_| own_format || !is_agents);
    let listed = mapping.map(|mapping| mapping.scope.as_str());
    let kind = coding_agent::kind_of(tool).filter(|_| is_agents);
    if is_agents && !is_mcp && (kind.is_some() || listed.is_none()) {
        let found = kind.map(|kind| coding_agent::steps(kind, call, is_vanzik)).transpose();
        let mut steps = vec![unopposed()];
        let problem = found.map(|more| steps.extend(more.unwrap_or_default())).err();
        return (steps, problem);
    }
    let in_mcp_scope = is_mcp && (!own_format || has(&MCP_TOOL));
    let (scope, is_mapped) = match (listed, built_in_scope(bare_name)) {
        (Some(scope), _) => (Some(scope), scope != TOOL),
        // A server's `delete_file` may not be about this machine, so its name earns it no allow.
        (None, built_in) if is_mcp => (built_in.filter(|_| own_format).filter(has), in_mcp_scope),
        (None, None) if !own_format => (Some(UNMAPPED), true),
        (None, built_in) => (built_in, built_in.is_some()),
    };

    let mut steps = Vec::new();
    steps.extend((is_mapped && (own_format || is_agents)).then(unopposed));
    let mut add = |request| steps.push(ToolRequest { request, treatment: Treatment::Plain });
    if own_format && !is_mapped {
        add(by_name(TOOL));
    }
    if in_mcp_scope && scope != Some(MCP_TOOL) {
        add(by_name(MCP_TOOL));
    }
    let found = match scope {
        None => Ok(Vec::new()),
        Some(TOOL) if own_format => Ok(Vec::new()),
        Some(SHELL) => match mapping.and_then(|mapping| mapping.sql.as_ref()) {
            Some(sql) => arguments::statements(call, sql),
            None => arguments::commands(call),
        },
        Some(FILESYSTEM) => arguments::files(call, names::file_verb(bare_name)),
        Some(NETWORK) => arguments::hosts(call, NETWORK),
        // Such as a click, which only the tool's name describes.
        Some(BROWSER) if !arguments::has_host(call) => Ok(vec![by_name(BROWSER)]),
        Some(BROWSER) => arguments::hosts(call, BROWSER),
        Some(DATA) => arguments::inputs(call),
        Some(other) => Ok(vec![by_name(other)]),
    };
    let mut problem = found.map(|requests| requests.into_iter().for_each(add)).err();
    if let Some(problem) = problem.as_mut().filter(|_| in_mcp_scope && listed.is_none()) {
        *problem += "; if its name misleads, map it to `mcp_tool` in `tool_scope_map`";
    }
    // An agent that a program runs has the same searches, with their globs.
    let is_search = |kind: &Kind| matches!(kind, Kind::Glob | Kind::Search);
    if own_format
        && listed.is_none()
        && scope == Some(FILESYSTEM)
        && let Some(kind) = coding_agent::kind_of(tool).filter(is_search)
    {
        let more = match coding_agent::steps(kind, call, is_vanzik) {
            Err(cause) if cause == TOO_LARGE_TO_READ => return (steps, Some(cause)),
            more => more.unwrap_or_default(),
        };
        let adds =
            |it: &ToolRequest<'_>| !is_vanzik || kind == Kind::Glob || it.treatment.is_filter();
        steps.extend(more.into_iter().filter(adds));
    }
    (steps, problem)
}
