//! The action that an agent wants to take.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use crate::context::{check_context, is_empty_context, value_at};
use crate::exact::{EXACT_KEYS, rounded_numbers, with_numbers_as_written};
use crate::json::{self, CALL_TOO_LARGE, MAX_CALL_BYTES};
use crate::money::Money;
use crate::scope::SHELL;

/// The most text of one request that rules read.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;

/// The cause of a refusal for that.
pub const TOO_LARGE_TO_READ: &str = "what the rules must read of it is larger than 1 MiB";

/// The longest id or scope, since these become ledger keys.
pub const MAX_ID_BYTES: usize = 1024;

/// The `scope` of a call of a coding agent's own tool.
pub const CODING_AGENT: &str = "coding_agent";

/// For what is read again with each part of a shell line.
pub const MAX_CONTEXT_BYTES: usize = 4096;

/// An action to decide on. An empty field is an absent one.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Request<'a> {
    /// Which rules apply: `shell`, `filesystem`, `network`, `cost`, or any other name.
    #[serde(skip_serializing_if = "is_absent")]
    pub scope: Cow<'a, str>,
    /// What is done, such as `read` or `write`.
    #[serde(skip_serializing_if = "is_absent")]
    pub action: Cow<'a, str>,
    /// A shell line, a tool's name, or other text for patterns to match.
    #[serde(skip_serializing_if = "is_absent")]
    pub command: Cow<'a, str>,
    /// The file.
    #[serde(skip_serializing_if = "is_absent")]
    pub path: Cow<'a, str>,
    /// The host, with or without a port.
    #[serde(skip_serializing_if = "is_absent")]
    pub domain: Cow<'a, str>,
    /// The URL.
    #[serde(skip_serializing_if = "is_absent")]
    pub url: Cow<'a, str>,
    /// The folder that the action runs in.
    #[serde(skip_serializing_if = "is_absent")]
    pub cwd: Cow<'a, str>,
    /// The name of the tool that is called with `args`, in place of `scope` and the fields above
    /// other than `cwd`. An MCP tool is `server:tool` or `mcp__server__tool`. The one `scope` that it
    /// may have is [`CODING_AGENT`].
    #[serde(skip_serializing_if = "is_absent")]
    pub tool: Cow<'a, str>,
    /// A tool call's arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub args: Option<serde_json::Value>,
    /// What the program knows of the call, such as its user: a JSON object of up to 64 KiB that
    /// rules can test. Never fill it with what a model wrote.
    #[serde(skip_serializing_if = "is_empty_context")]
    pub context: Option<serde_json::Value>,
    /// Who acts. It selects overrides, and owns rate counts and history.
    #[serde(skip_serializing_if = "is_absent")]
    pub agent_id: Cow<'a, str>,
    /// The session whose budget pays.
    #[serde(skip_serializing_if = "is_absent")]
    pub session_id: Cow<'a, str>,
    /// The session that started this one.
    #[serde(skip_serializing_if = "is_absent")]
    pub parent_session_id: Cow<'a, str>,
    /// The expected cost in dollars.
    #[serde(skip_serializing_if = "is_absent")]
    pub est_cost: f64,
    /// The caller's own notes. No rule reads them. In JSON, a value that is no string stands for
    /// its JSON text, and `null` for no note.
    #[serde(skip_serializing_if = "is_absent")]
    pub meta: BTreeMap<String, String>,
    /// The approval to use for this action.
    #[serde(skip_serializing_if = "is_absent")]
    pub approval_id: Cow<'a, str>,
    /// Names one tool call, so that checking it again books and records nothing more.
    #[serde(skip_serializing_if = "is_absent")]
    pub call_id: Cow<'a, str>,
    /// Where those of `Policy::paths` lead that pass through a link. Each
    /// is judged as well, so this can only make a decision stricter.
    #[serde(skip)]
    pub real_paths: BTreeMap<String, String>,
    /// The text of each file that `Policy::lookups` asked for, by its path: empty if there is no
    /// such file, and [`UNREADABLE_TASK_FILE`] if it cannot be read. A request's JSON cannot set them.
    #[serde(skip)]
    pub task_files: BTreeMap<String, String>,
}

/// The size of the largest file that is read into [`Request::task_files`].
pub const MAX_TASK_FILE_BYTES: u64 = 256 << 10;

/// The text of a task file that is too large, is no regular file, or cannot be opened.
pub const UNREADABLE_TASK_FILE: &str = "\0";

/// Why a request cannot be judged.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Invalid {
    /// It is malformed, in this way.
    Request(&'static str),
    /// Its cost is below zero.
    NegativeCost,
    /// Its tool's arguments do not show all that the call does, for this reason.
    Arguments(String),
}

/// The [`Request::meta`] that `json` stands for. The error names the cause.
pub fn read_meta(mut json: Value) -> Result<BTreeMap<String, String>, &'static str> {
    json.sort_all_objects();
    let mut notes = BTreeMap::new();
    let Value::Object(fields) = json else {
        return json.is_null().then_some(notes).ok_or("`meta` must be an object");
    };
    for (key, value) in fields {
        match value {
            Value::Null => None,
            Value::String(text) => notes.insert(key, text),
            other => notes.insert(key, json::json_text(&other)),
        };
    }
    Ok(notes)
}

fn is_absent<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Request<'_> {
    /// The same request, borrowing nothing.
    pub fn into_owned(self) -> Request<'static> {
        let own = |text: Cow<'_, str>| Cow::Owned(text.into_owned());
        Request {
            scope: own(self.scope),
            action: own(self.action),
            command: own(self.command),
            path: own(self.path),
            domain: own(self.domain),
            url: own(self.url),
            cwd: own(self.cwd),
            tool: own(self.tool),
            agent_id: own(self.agent_id),
            session_id: own(self.session_id),
            parent_session_id: own(self.parent_session_id),
            approval_id: own(self.approval_id),
            call_id: own(self.call_id),
            args: self.args,
            context: self.context,
            est_cost: self.est_cost,
            meta: self.meta,
            real_paths: self.real_paths,
            task_files: self.task_files,
        }
    }

    /// The value at a path that starts with `args.` or `context.`, unless it is missing or null.
    #[doc(hidden)]
    pub fn value_at(&self, path: &str) -> Option<&Value> {
        match path.split_once('.')? {
            ("args", below) => value_at(self.args.as_ref()?, below),
            ("context", below) => value_at(self.context.as_ref()?, below),
            _ => None,
        }
    }

    /// Reads a request from JSON with the wire's field names. The error names the cause.
    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        json::check_json_size(json)?;
        // Serde would also fill a struct from a list, by position.
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err("it must be a JSON object".into());
        }
        let mut request: Self =
            serde_json::from_slice(json).map_err(|error| json::json_problem(&error))?;
        if let Some(written) = with_numbers_as_written(json) {
            request.meta = read_meta(written.get("meta").cloned().unwrap_or_default())?;
            request.note_exact_numbers(written.get("args"), written.get("context"));
        }
        Ok(request)
    }

    /// Notes the numbers that were rounded. It is given `args` and `context` as
    /// [`with_numbers_as_written`] has them.
    #[doc(hidden)]
    pub fn note_exact_numbers(&mut self, args: Option<&Value>, context: Option<&Value>) {
        let fields = [(&mut self.args, args), (&mut self.context, context)];
        for (key, (value, written)) in EXACT_KEYS.into_iter().zip(fields) {
            if let (Some(value), Some(written)) = (value, written)
                && let Some(numbers) = rounded_numbers(value, written)
            {
                self.meta.insert(key.into(), json::json_text(&numbers));
            }
        }
    }

    /// What a record can keep of a request that cannot be read, from its [`json::json_outline`].
    #[doc(hidden)]
    pub fn from_outline(outline: &Value) -> Request<'static> {
        let mut request = Request { args: outline.get("args").cloned(), ..Request::default() };
        let fields = [
            ("scope", &mut request.scope),
            ("action", &mut request.action),
            ("command", &mut request.command),
            ("path", &mut request.path),
            ("domain", &mut request.domain),
            ("url", &mut request.url),
            ("cwd", &mut request.cwd),
            ("tool", &mut request.tool),
            ("agent_id", &mut request.agent_id),
            ("session_id", &mut request.session_id),
        ];
        for (name, field) in fields {
            *field =
                outline.get(name).and_then(Value::as_str).unwrap_or_default().to_owned().into();
        }
        request
    }

    /// Whether it has more text than rules may read.
    #[doc(hidden)]
    pub fn is_large(&self) -> bool {
        let arguments = self.args.as_ref().map_or(0, json::json_bytes);
        self.field_bytes() + self.meta_bytes() + arguments > MAX_REQUEST_BYTES
    }

    /// The text of the fields that say what is done, which rules always read.
    #[doc(hidden)]
    #[inline]
    pub fn field_bytes(&self) -> usize {
        self.action.len()
            + self.command.len()
            + self.path.len()
            + self.domain.len()
            + self.url.len()
            + self.cwd.len()
            + self.tool.len()
    }

    fn meta_bytes(&self) -> usize {
        self.meta.iter().map(|(key, value)| key.len() + value.len()).sum()
    }

    /// The cost and [`Request::is_large`], if the request is well formed.
    #[doc(hidden)]
    #[inline]
    pub fn validate(&self) -> Result<(Money, bool), Invalid> {
        let id_bytes = (self.scope.len().max(self.agent_id.len()))
            .max(self.session_id.len().max(self.parent_session_id.len()))
            .max(self.approval_id.len().max(self.call_id.len()));
        if id_bytes > MAX_ID_BYTES {
            return Err(Invalid::Request("an id or scope is longer than 1,024 bytes"));
        }
        let (bytes, mut is_large) = (self.field_bytes(), false);
        if bytes > MAX_REQUEST_BYTES {
            return Err(Invalid::Request(TOO_LARGE_TO_READ));
        }
        if !self.meta.is_empty() || self.args.is_some() {
            let arguments = self.args.as_ref().map_or(Ok(0), json::measure);
            let whole = bytes + self.meta_bytes() + arguments.map_err(Invalid::Request)?;
            if whole > MAX_CALL_BYTES {
                return Err(Invalid::Request(CALL_TOO_LARGE));
            }
            is_large = whole > MAX_REQUEST_BYTES;
        }
        if let Some(context) = &self.context {
            check_context(context).map_err(Invalid::Request)?;
        }
        if bytes > MAX_CONTEXT_BYTES || !self.tool.is_empty() {
            self.check_rare_faults().map_err(Invalid::Request)?;
        }
        if self.est_cost == 0.0 {
            return Ok((Money(0), is_large));
        }
        if self.est_cost < 0.0 {
            return Err(Invalid::NegativeCost);
        }
        Money::from_dollars(self.est_cost)
            .map(|cost| (cost, is_large))
            .ok_or(Invalid::Request("the cost must be a number of dollars up to 1,000,000,000"))
    }

    #[cold]
    fn check_rare_faults(&self) -> Result<(), &'static str> {
        let is_long = |text: &str| text.len() > MAX_CONTEXT_BYTES;
        let scope = if self.scope == CODING_AGENT { "" } else { &self.scope };
        let described = [scope, &self.action, &self.command, &self.path, &self.domain, &self.url];
        if is_long(&self.cwd) || is_long(&self.tool) {
            Err("`cwd` or a tool's name is longer than 4,096 bytes")
        } else if self.scope == SHELL && (is_long(&self.action) || is_long(&self.path)) {
            Err("the `action` or `path` of a shell line is longer than 4,096 bytes")
        } else if !self.tool.is_empty() && described.iter().any(|field| !field.is_empty()) {
            Err("a tool call has no `scope`, `action`, `command`, `path`, `domain` or `url`")
        } else {
            Ok(())
        }
    }
}
