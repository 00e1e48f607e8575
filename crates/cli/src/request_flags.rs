//! A request given as flags.

use std::borrow::Cow;

use clap::{ArgGroup, Args};
use serde_json::{Value, json};
use tollbar_core::{CODING_AGENT, Request, check_context, unrounded, with_numbers_as_written};

/// The flags that can make up a request by themselves.
pub fn subject() -> ArgGroup {
    let flags = ["line", "command", "scope", "path", "domain", "url", "tool", "est_cost"];
    ArgGroup::new("subject").args(flags).multiple(true).required(true)
}

#[derive(Args)]
#[command(next_help_heading = "Request")]
#[command(group = ArgGroup::new("purpose").args(["action", "scope"]).multiple(true))]
pub struct RequestFlags {
    /// A shell line, quoted as one argument. It is judged, never run
    #[arg(conflicts_with = "command")]
    line: Option<String>,
    /// Read the line as PowerShell, as a coding agent's call of that tool
    #[arg(long, requires = "line", conflicts_with_all = ["scope", "action", "path", "domain", "url", "args"])]
    powershell: bool,
    /// Which rules apply [default: shell, filesystem, network or cost, by the other flags]
    #[arg(long)]
    scope: Option<String>,
    /// What is done, such as read, write or delete
    #[arg(long)]
    action: Option<String>,
    /// A shell line, or other text for patterns to match
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    command: Option<String>,
    /// The file; needs --action or --scope
    #[arg(long, requires = "purpose")]
    path: Option<String>,
    /// The host, with or without a port
    #[arg(long, value_name = "HOST")]
    domain: Option<String>,
    /// The URL
    #[arg(long)]
    url: Option<String>,
    /// The folder that the action runs in [default: the root]
    #[arg(long, value_name = "FOLDER")]
    cwd: Option<String>,
    /// The tool that is called; `server:tool` for MCP
    #[arg(long, value_name = "NAME")]
    #[arg(conflicts_with_all = ["line", "scope", "action", "command", "path", "domain", "url"])]
    tool: Option<String>,
    /// The tool's arguments
    #[arg(long, value_name = "JSON", value_parser = json)]
    args: Option<Json>,
    /// What the program knows of the call, such as its user: a JSON object
    #[arg(long, value_name = "JSON", value_parser = request_context)]
    context: Option<Json>,
    /// Who acts
    #[arg(long, visible_alias = "agent", value_name = "ID")]
    agent_id: Option<String>,
    /// The session whose budget pays
    #[arg(long, visible_alias = "session", value_name = "ID")]
    session_id: Option<String>,
    /// The session that started this one
    #[arg(long, value_name = "ID")]
    parent_session_id: Option<String>,
    /// The expected cost
    #[arg(long, visible_alias = "cost", value_name = "DOLLARS", allow_negative_numbers = true, value_parser = dollars)]
    est_cost: Option<f64>,
    /// The approval to use; needs --store
    #[arg(long, value_name = "ID")]
    approval_id: Option<String>,
    /// Names one tool call, so that checking it again books and records nothing more
    #[arg(long, value_name = "ID")]
    call_id: Option<String>,
    /// A note that no rule reads; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    meta: Vec<(String, String)>,
}

impl RequestFlags {
    pub fn has_approval(&self) -> bool {
        self.approval_id.is_some()
    }

    pub fn into_request(mut self) -> Request<'static> {
        if self.powershell {
            (self.scope, self.tool) = (Some(CODING_AGENT.into()), Some("PowerShell".into()));
            self.args = Some(Json { value: json!({ "command": self.line.take() }), written: None });
        }
        let text = |flag: Option<String>| Cow::from(flag.unwrap_or_default());
        let implied_scope = self.implied_scope();
        let [(args, written_args), (context, written_context)] =
            [self.args, self.context].map(|json| json.map(|it| (it.value, it.written)).unzip());
        let mut request = Request {
            scope: self.scope.map_or(implied_scope.into(), Cow::from),
            action: text(self.action),
            command: text(self.line.or(self.command)),
            path: text(self.path),
            domain: text(self.domain),
            url: text(self.url),
            cwd: text(self.cwd),
            tool: text(self.tool),
            args,
            context,
            agent_id: text(self.agent_id),
            session_id: text(self.session_id),
            parent_session_id: text(self.parent_session_id),
            approval_id: text(self.approval_id),
            call_id: text(self.call_id),
            est_cost: self.est_cost.unwrap_or_default(),
            meta: self.meta.into_iter().collect(),
            ..Request::default()
        };
        request.note_exact_numbers(
            written_args.flatten().as_ref(),
            written_context.flatten().as_ref(),
        );
        request
    }

    fn implied_scope(&self) -> &'static str {
        if self.tool.is_some() {
            ""
        } else if self.line.is_some() || self.command.is_some() {
            "shell"
        } else if self.path.is_some() {
            "filesystem"
        } else if self.url.is_some() || self.domain.is_some() {
            "network"
        } else {
            "cost"
        }
    }
}

#[derive(Clone)]
struct Json {
    value: Value,
    /// With its numbers as they were written, if reading has changed one.
    written: Option<Value>,
}

fn json(text: &str) -> serde_json::Result<Json> {
    Ok(Json {
        value: serde_json::from_str(text)?,
        written: with_numbers_as_written(text.as_bytes()),
    })
}

fn request_context(text: &str) -> Result<Json, String> {
    let context = json(text).map_err(|error| error.to_string())?;
    check_context(&context.value)?;
    Ok(context)
}

/// One for many requests.
pub fn context(text: &str) -> Result<Value, String> {
    Ok(unrounded(request_context(text)?.value, text.as_bytes()))
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.into(), value.into()))
}

fn dollars(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.trim().trim_start_matches('$');
    number.parse().map_err(|_| "write dollars as in 0.25 or '$1000.50', with no comma")
}
