//! What an agent sends to its hook: who sent it, for which event, and from where.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use tollbar_core::{
    MAX_JSON_BYTES, check_json_size, json_outline, json_problem, with_numbers_as_written,
};

use super::Agent;
use super::dialect::{Event, Start};

/// Where the agents put one thing, as JSON pointers. The first that is there counts.
pub type Field = &'static [&'static str];

const EVENT: Field = &["/hook_event_name", "/hookEventName", "/agent_action_name"];
pub const TOOL: Field = &["/tool_name", "/toolName", "/tool_info/mcp_tool_name"];

/// In the errors of its methods, the text names the cause.
pub struct Input {
    /// Who sent it, which need not be the agent whose hook this is.
    pub agent: Agent,
    /// Why its call cannot be judged. Only the outline of the input is known then.
    pub problem: Option<String>,
    json: Value,
    /// The same with its numbers as they were written, if reading has changed one.
    written: Option<Value>,
}

/// An event, by when it comes.
#[derive(Clone, Copy)]
pub enum Moment {
    Before(&'static Event),
    After(&'static Event),
    /// It is not about a tool's call.
    Other,
}

impl Input {
    pub fn from_stdin(hook: Agent) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = io::stdin().take(MAX_JSON_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| format!("the hook's input cannot be read: {error}"))?;
        let problem = match check_json_size(&bytes) {
            Err(problem) => problem.to_owned(),
            Ok(()) => {
                let text = str::from_utf8(&bytes).map_err(|_| "the hook's input is not UTF-8")?;
                let text = text.trim_start_matches('\u{feff}');
                match serde_json::from_str(text) {
                    Ok(json) => {
                        let written = with_numbers_as_written(text.as_bytes());
                        return Ok(Self { written, ..Self::new(hook, json)? });
                    }
                    Err(error) if serde_json::from_str::<IgnoredAny>(text).is_ok() => {
                        json_problem(&error)
                    }
                    Err(error) => return Err(format!("the hook's input is not JSON: {error}")),
                }
            }
        };
        match Self::new(hook, json_outline(bytes.into_iter())) {
            Ok(input) => Ok(Self { problem: Some(problem), ..input }),
            Err(_) => Err(problem),
        }
    }

    pub fn new(hook: Agent, json: Value) -> Result<Self, String> {
        let fields = json.as_object().ok_or("the hook's input must be a JSON object")?;
        let has_all = |names: &&[&str]| names.iter().all(|name| fields.contains_key(*name));
        let mut senders = hook.dialect().run_by.iter().copied();
        let agent = senders.find(|it| it.dialect().known_by.iter().any(has_all)).unwrap_or(hook);
        Ok(Self { agent, problem: None, json, written: None })
    }

    /// A field that is JSON or holds it as text, with its numbers as they were written.
    pub fn written(&self, field: &[&str]) -> Option<Value> {
        match self.get(field)? {
            Value::String(text) => with_numbers_as_written(text.as_bytes()),
            _ => field
                .iter()
                .find_map(|pointer| {
                    self.written.as_ref()?.pointer(pointer).filter(|it| !it.is_null())
                })
                .cloned(),
        }
    }

    pub fn get(&self, field: &[&str]) -> Option<&Value> {
        field.iter().find_map(|pointer| self.json.pointer(pointer).filter(|it| !it.is_null()))
    }

    /// An empty text counts as none.
    pub fn text(&self, field: &[&str]) -> Result<Option<&str>, String> {
        let text = self.get(field).map(<&str>::deserialize).transpose();
        let text = text.map_err(|error| format!("the hook's input has an {error}"))?;
        Ok(text.filter(|text| !text.is_empty()))
    }

    pub fn moment(&self) -> Result<Moment, String> {
        // Copilot's own format names no event.
        let named = self.text(EVENT)?.or(self.get(&["/toolResult"]).map(|_| "postToolUse"));
        let among = |events: &'static [Event]| {
            events.iter().find(|it| named.is_none_or(|name| name.eq_ignore_ascii_case(it.name)))
        };
        let dialect = self.agent.dialect();
        if let Some(event) = among(dialect.before) {
            return Ok(Moment::Before(event));
        }
        if let Some(event) = among(dialect.after) {
            return Ok(Moment::After(event));
        }
        let mut agents = Agent::value_variants().iter();
        if let Some(other) = agents.find(|it| among(it.dialect().before).is_some()) {
            return Err(format!("this input is for `tollbar hook {}`", other.name()));
        }
        // A misspelt name must not let a tool through.
        let may_be_before = self.get(TOOL).is_some() && !named.is_some_and(is_other_event);
        Ok(dialect.before.first().filter(|_| may_be_before).map_or(Moment::Other, Moment::Before))
    }

    /// The folder in which the agent was started. Unlike a call's `cwd`, the model cannot move it.
    pub fn start(&self) -> PathBuf {
        start(self.agent, |pointer| self.text(&[pointer]).ok()?.map(PathBuf::from))
    }
}

/// The same, where `field` gives what the input has, if it could be read.
pub fn start(agent: Agent, field: impl Fn(&str) -> Option<PathBuf>) -> PathBuf {
    let real = |folder: &Path| dunce::canonicalize(folder).ok();
    let is_within = |it: &PathBuf| {
        real(it).zip(real(".".as_ref())).is_some_and(|(it, top)| it.starts_with(top))
    };
    let folder = match agent.dialect().start {
        Start::Variable(name) => std::env::var_os(name).filter(|it| !it.is_empty()).map(Into::into),
        Start::Field(pointer) => field(pointer),
        Start::FieldWithin(pointer) => field(pointer).filter(is_within),
        Start::WorkingFolder => None,
    };
    folder.unwrap_or_else(|| ".".into())
}

/// One that names a tool, but does not come before it.
fn is_other_event(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["post", "after", "permission"].iter().any(|start| name.starts_with(start))
}
