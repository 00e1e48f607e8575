//! A tool call in a model's answer, and what becomes of it.

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Call {
    /// The provider's.
    pub id: String,
    /// The API's type for it.
    pub kind: String,
    /// As the policy knows the tool.
    pub name: String,
    pub input: Input,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Input {
    /// A function's arguments, as the model wrote them. Only these can be changed by a reviewer.
    Json(String),
    /// A custom tool's free text.
    Text(String),
    /// What a call of one of the API's own tools says, as JSON.
    Fields(String),
    /// The model stopped in the middle.
    Unfinished,
}

#[derive(Debug, Clone)]
pub(super) enum Ruling {
    /// With the JSON of other arguments, if a reviewer has changed them.
    Run(Option<String>),
    /// The client gets this text instead.
    Stop(String),
}

/// Gives the ruling on each call of an answer, in their order.
pub(super) type Rule<'a> = &'a mut dyn FnMut(Call) -> Ruling;

/// The policy's name for a tool of the Responses API. Codex puts an MCP server's in a namespace.
pub(super) fn qualified(namespace: &str, name: &str) -> String {
    match namespace.strip_prefix("mcp__") {
        Some(server) => format!("mcp__{}__{}", server.trim_end_matches('_'), name),
        None => name.into(),
    }
}
