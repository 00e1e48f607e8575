//! From a tool's name and arguments to the requests that the call makes.

mod arguments;
mod names;

use crate::policy::scope::{BROWSER, DATA, FILESYSTEM, MCP_TOOL, NETWORK, SHELL, TOOL, UNMAPPED};
use crate::policy::{Format, Policy};
use crate::request::Request;

pub(crate) use names::canonical;

/// One thing that a tool call does. Its agent, cost and arguments are the call's.
pub(crate) struct Step<'a> {
    pub(crate) request: Request<'a>,
    /// Otherwise it meets only deny and approval rules.
    pub(crate) needs_allow: bool,
}

impl Policy {
    /// What calling `tool` does, and what is wrong with the arguments if not all of that is clear.
    pub(crate) fn steps<'a>(
        &'a self,
        tool: &'a str,
        call: &'a Request<'a>,
    ) -> (Vec<Step<'a>>, Option<String>) {
        let name = names::canonical(tool);
        let bare_name = name.rsplit(':').next().unwrap_or_default();
        let is_mcp = bare_name.len() < name.len();
        let has = |scope: &&str| self.scope(&call.agent_id, scope).is_some();
        let own_format = self.format() == Format::Tollbar;

        let listed = self
            .tool_scopes
            .iter()
            .find(|(pattern, _)| pattern.matches(&name) || pattern.matches(tool));
        let listed = listed.map(|(_, scope)| scope.as_str());
        let in_mcp_scope = is_mcp && (!own_format || has(&MCP_TOOL));
        let (scope, is_mapped) = match (listed, names::built_in_scope(bare_name)) {
            (Some(scope), _) => (Some(scope), scope != TOOL),
            // A server's `delete_file` may not be about this machine, so its name earns it no allow.
            (None, built_in) if is_mcp => {
                (built_in.filter(|_| own_format).filter(has), in_mcp_scope)
            }
            (None, None) if !own_format => (Some(UNMAPPED), true),
            (None, built_in) => (built_in, built_in.is_some()),
        };

        let by_name = |scope: &'a str| Request {
            scope: scope.into(),
            command: name.clone(),
            ..Request::default()
        };
        let mut steps = Vec::new();
        steps.extend(own_format.then(|| Step { request: by_name(TOOL), needs_allow: !is_mapped }));
        let mut add = |request| steps.push(Step { request, needs_allow: true });
        if in_mcp_scope && scope != Some(MCP_TOOL) {
            add(by_name(MCP_TOOL));
        }
        let found = match scope {
            None => Ok(Vec::new()),
            Some(TOOL) if own_format => Ok(Vec::new()),
            Some(SHELL) => arguments::commands(call),
            Some(FILESYSTEM) => arguments::files(call, names::file_verb(bare_name)),
            Some(NETWORK) => arguments::hosts(call, NETWORK),
            // Such as a click, which only the tool's name describes.
            Some(BROWSER) if !arguments::has_host(call) => Ok(vec![by_name(BROWSER)]),
            Some(BROWSER) => arguments::hosts(call, BROWSER),
            Some(DATA) => arguments::inputs(call),
            Some(other) => Ok(vec![by_name(other)]),
        };
        let problem = found.map(|requests| requests.into_iter().for_each(add)).err();
        (steps, problem)
    }
}
