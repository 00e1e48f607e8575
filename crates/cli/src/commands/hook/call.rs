//! From an agent's hook input to a request.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tollbar_core::{CODING_AGENT, Request, check_json_size};

use super::Agent;
use super::dialect::{Event, McpNames, Tool};
use super::input::{Field, Input, Moment, TOOL};

const ARGUMENTS: Field = &["/tool_input", "/toolArgs", "/tool_info/mcp_tool_arguments"];
const SESSION: Field = &["/session_id", "/sessionId", "/conversation_id", "/trajectory_id"];
const CWD: Field = &["/cwd", "/tool_info/cwd"];
const MCP_SERVER: Field =
    &["/mcp_server_name", "/mcp_context/server_name", "/tool_info/mcp_server_name"];

/// The tools whose arguments lie one level down, where, and the key beside them that has their folder.
const NESTED: [(&str, &str, &str); 1] = [("create_and_run_task", "task", "workspaceFolder")];

pub struct HookRequest {
    pub request: Request<'static>,
}

impl HookRequest {
    /// Gives nothing for an event that comes before no tool. The error names the cause.
    pub fn read(agent: Agent, input: Value) -> Result<Option<Self>, String> {
        let input = Input::new(agent, input)?;
        let Moment::Before(event) = input.moment()? else { return Ok(None) };
        Ok(Some(Self { request: request(&input, event)? }))
    }
}

pub(super) fn request(input: &Input, event: &Event) -> Result<Request<'static>, String> {
    let dialect = input.agent.dialect();
    let (tool, args) = match event.tool {
        Tool::Fixed { name, argument, at } => {
            (name.into(), Some(json!({ argument: input.get(&[at]) })))
        }
        Tool::Named | Tool::Mcp => named_call(input, event)?,
    };
    let is_powershell = cfg!(windows) && dialect.windows_shells.contains(&&*tool);
    let text = |field| input.text(field).map(|it| it.unwrap_or_default().to_owned());
    let notes = [
        ("transport", dialect.transport.to_owned()),
        ("subagent", text(&["/agent_type"])?),
        ("turn_id", text(&["/turn_id"])?),
    ];
    let notes = notes.into_iter().filter(|(_, note)| !note.is_empty());
    let mut written = input.written(ARGUMENTS);
    if let Some((_, key, _)) = NESTED.iter().find(|(name, ..)| *name == tool) {
        written = written.map(|it| it.get(key).filter(|it| it.is_object()).cloned().unwrap_or(it));
    }
    let mut request = Request {
        scope: CODING_AGENT.into(),
        tool: if is_powershell { "PowerShell".into() } else { tool.into() },
        args,
        cwd: text(CWD)?.into(),
        agent_id: dialect.name.into(),
        session_id: text(SESSION)?.into(),
        call_id: text(&["/tool_use_id"])?.into(),
        meta: notes.map(|(key, note)| (key.into(), note)).collect::<BTreeMap<_, _>>(),
        ..Request::default()
    };
    request.note_exact_numbers(written.as_ref(), None);
    Ok(request)
}

fn named_call(input: &Input, event: &Event) -> Result<(String, Option<Value>), String> {
    let name = input.text(TOOL)?.ok_or("the hook's input has no `tool_name`")?;
    let args = match input.get(ARGUMENTS) {
        // In Claude Code's format, Copilot calls a patch `Edit`.
        Some(Value::String(text))
            if name == "apply_patch" || name == "Edit" && !text.trim_start().starts_with('{') =>
        {
            return Ok(("apply_patch".into(), Some(json!({ "command": text }))));
        }
        Some(Value::String(text)) if text.is_empty() => None,
        Some(Value::String(text)) => {
            check_json_size(text.as_bytes())?;
            let args = serde_json::from_str(text);
            Some(args.map_err(|error| format!("its `tool_input` is not JSON: {error}"))?)
        }
        args => args.cloned(),
    };
    let nested = NESTED.iter().find(|(tool, ..)| *tool == name).and_then(|(_, key, folder)| {
        let mut inner = args.as_ref()?.get(key)?.as_object()?.clone();
        inner.extend(args.as_ref()?.get(folder).map(|it| ("cwd".into(), it.clone())));
        Some(inner.into())
    });
    let args = nested.or(args);
    let server = input.text(MCP_SERVER)?.unwrap_or("mcp");
    let mcp = match input.text(&["/mcp_context/tool_name"])? {
        Some(tool) => Some((server, tool)),
        None if event.tool == Tool::Mcp => Some((server, name)),
        None => server_and_tool(input.agent.dialect().mcp_names, name, server),
    };
    Ok((mcp.map_or_else(|| name.into(), |(server, tool)| format!("{server}:{tool}")), args))
}

/// `server` stands in if the name has none. Without one, it would pass for the agent's own tool.
fn server_and_tool<'a>(
    names: McpNames,
    name: &'a str,
    server: &'a str,
) -> Option<(&'a str, &'a str)> {
    match names {
        // The core reads this form itself, and a policy may name a tool by it.
        _ if name.strip_prefix("mcp__").is_some_and(|rest| rest.contains("__")) => None,
        McpNames::Prefixed { prefix, separator } => {
            name.strip_prefix(prefix).map(|it| it.split_once(separator).unwrap_or((server, it)))
        }
        McpNames::Serverless(prefix) => name.strip_prefix(prefix).map(|tool| (server, tool)),
        McpNames::Joined { own, .. } if own.contains(&name) => None,
        McpNames::Joined { separator, is_last: true, .. } => name.rsplit_once(separator),
        McpNames::Joined { separator, .. } => name.split_once(separator),
    }
}
