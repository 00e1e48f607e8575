//! The tools that a request offers to the model.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::api::Api;
use super::call::qualified;
use super::json::{Object, Parsed};

/// Anthropic's own tools that the client runs. Their types end in a date.
const RUN_BY_CLIENT: [&str; 7] =
    ["bash", "browser_toolset", "computer", "computer_toolset", "memory", "text_editor", "wait"];

pub(super) enum Tool {
    /// The client runs it, so each call can be judged. A function's input is JSON.
    Client { name: String, is_function: bool },
    /// The provider runs it before the proxy sees a call. Its `settings` hold no credential.
    Provider { name: String, settings: Value },
}

/// Goes through a request's tools, and leaves out those that `keeps` does not.
pub(super) struct Offer<'a> {
    api: Api,
    keeps: &'a mut dyn FnMut(Tool) -> bool,
    /// As a `tool_choice` would name them.
    left_out: HashSet<String>,
    kept: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Screened {
    Unchanged,
    Changed,
    /// The request demands a call of this tool, which is left out.
    Demands(String),
}

impl<'a> Offer<'a> {
    pub fn new(api: Api, keeps: &'a mut dyn FnMut(Tool) -> bool) -> Self {
        Self { api, keeps, left_out: HashSet::new(), kept: 0 }
    }

    pub fn screen(mut self, body: &mut Object) -> Parsed<Screened> {
        self.screen_list(body, "tools", "")?;
        match self.api {
            Api::Chat => {
                self.screen_list(body, "functions", "")?;
                self.screen_option(body, "web_search_options", "web_search")?;
            }
            Api::Responses => {
                // The provider keeps it, with any tools that it has.
                self.screen_option(body, "prompt", "stored_prompt")?;
                self.screen_input(body)?;
            }
            Api::Messages => {
                self.screen_list(body, "mcp_servers", "")?;
                self.screen_additions(body)?;
            }
        }
        if self.left_out.is_empty() {
            return Ok(Screened::Unchanged);
        }
        self.mend_choice(body)
    }

    /// Gives whether any of the list is left.
    fn screen_list(&mut self, holder: &mut Object, key: &str, namespace: &str) -> Parsed<bool> {
        let (tools, mut kept, mut is_changed) = (holder.list(key)?, Vec::new(), false);
        for mut tool in tools {
            let stays = if tool.text("type")? == "namespace" {
                if !namespace.is_empty() || tool.text("name")?.is_empty() {
                    return Err("a namespace has no name, or lies in another".into());
                }
                let (name, size) = (tool.text("name")?, tool.raw("tools").map(str::len));
                let stays = self.screen_list(&mut tool, "tools", &name)?;
                is_changed |= size != tool.raw("tools").map(str::len);
                stays
            } else {
                self.admits(&tool, namespace)?
            };
            is_changed |= !stays;
            kept.extend(stays.then_some(tool));
        }
        match (is_changed, kept.is_empty()) {
            (true, true) => holder.remove(key),
            (true, false) => holder.set(key, &kept),
            _ => {}
        }
        Ok(!kept.is_empty())
    }

    fn admits(&mut self, tool: &Object, namespace: &str) -> Parsed<bool> {
        let stays = self.read(tool, namespace)?.is_none_or(&mut *self.keeps);
        self.kept += usize::from(stays);
        self.left_out.extend((!stays).then_some(name_of(tool)?));
        Ok(stays)
    }

    /// Nothing for a tool that stays in any case.
    fn read(&self, tool: &Object, namespace: &str) -> Parsed<Option<Tool>> {
        let kind = tool.text("type")?;
        let kind = kind.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        let client = |name: &str| Some(Tool::Client { name: name.into(), is_function: false });
        let is_local = || -> Parsed<bool> {
            Ok(matches!(&*tool.object("environment")?.text("type")?, "" | "local"))
        };
        Ok(match (self.api, kind) {
            // A later message may refer to it, and the model sees it only then.
            (Api::Messages, "" | "custom") if tool.is_true("defer_loading")? => None,
            // Its server is judged. The members of the others have names of their own.
            (Api::Messages, "mcp_toolset" | "browser_toolset" | "computer_toolset") => None,
            (_, "" | "function" | "custom") => Some(Tool::Client {
                name: qualified(namespace, &name_of(tool)?),
                is_function: kind != "custom" || self.api == Api::Messages,
            }),
            (Api::Messages, _) if RUN_BY_CLIENT.contains(&kind) => client(&name_of(tool)?),
            (Api::Messages, "url") => Some(provider("mcp", tool)),
            (Api::Responses, "computer" | "computer_use_preview") => client("computer"),
            (Api::Responses, "apply_patch" | "local_shell") => client(kind),
            (Api::Responses, "shell") if is_local()? => client(kind),
            (Api::Responses, _) if tool.text("execution")? == "client" => client(kind),
            _ => Some(provider(kind.trim_end_matches("_preview"), tool)),
        })
    }

    /// An option of the request that has the provider run a tool.
    fn screen_option(&mut self, body: &mut Object, key: &str, name: &str) -> Parsed<()> {
        if body.has(key) && !(self.keeps)(provider(name, &body.object(key)?)) {
            self.left_out.insert(name.into());
            body.remove(key);
        }
        Ok(())
    }

    /// Items of a response's input may add tools.
    fn screen_input(&mut self, body: &mut Object) -> Parsed<()> {
        const ADDING: [&str; 2] = ["additional_tools", "tool_search_output"];
        let input = body.raw("input").unwrap_or_default();
        if !input.starts_with('[') || !may_hold(input, &ADDING) {
            return Ok(());
        }
        let mut items = body.list("input")?;
        for item in &mut items {
            if ADDING.contains(&&*item.text("type")?) && !self.screen_list(item, "tools", "")? {
                item.set("tools", [(); 0]);
            }
        }
        body.set("input", items);
        Ok(())
    }

    /// So may blocks of a message. They are history, and stay as they are.
    fn screen_additions(&mut self, body: &Object) -> Parsed<()> {
        if !may_hold(body.raw("messages").unwrap_or_default(), &["tool_definition"]) {
            return Ok(());
        }
        for message in body.list("messages")? {
            let has_blocks = message.raw("content").is_some_and(|it| it.starts_with('['));
            for block in if has_blocks { message.list("content")? } else { Vec::new() } {
                if let Some(tool) = block.object("tool")?.get("definition")?
                    && let Some(tool @ Tool::Provider { .. }) = self.read(&tool, "")?
                    && !(self.keeps)(tool)
                {
                    return Err("a message adds a tool that is not allowed".into());
                }
            }
        }
        Ok(())
    }

    /// The provider refuses a choice among tools that are not there.
    fn mend_choice(&self, body: &mut Object) -> Parsed<Screened> {
        for key in ["tool_choice", "function_call"] {
            let Ok(Some(mut choice)) = body.get::<Object>(key) else { continue };
            let kind = choice.text("type")?;
            if kind != "allowed_tools" {
                let name = name_of(&choice)?;
                if !matches!(&*kind, "auto" | "any" | "none") && self.left_out.contains(&name) {
                    return Ok(Screened::Demands(name));
                }
                continue;
            }
            let mut inner = choice.get::<Object>(&kind)?;
            let holder = inner.as_mut().unwrap_or(&mut choice);
            let mut tools = holder.list("tools")?;
            tools.retain(|tool| !name_of(tool).is_ok_and(|name| self.left_out.contains(&name)));
            holder.set("tools", &tools);
            match inner {
                _ if tools.is_empty() => body.set(key, "none"),
                Some(inner) => body.set(key, choice.with(&kind, inner)),
                None => body.set(key, choice),
            }
        }
        if self.kept == 0 {
            for key in ["tool_choice", "function_call", "parallel_tool_calls"] {
                body.remove(key);
            }
        }
        Ok(Screened::Changed)
    }
}

/// Of a tool, or of a choice of one.
fn name_of(tool: &Object) -> Parsed<String> {
    let kind = tool.text("type")?;
    let inner = tool.object(if kind == "custom" { "custom" } else { "function" })?;
    Ok(inner.get("name")?.or(tool.get("name")?).unwrap_or(kind))
}

fn provider(name: &str, tool: &Object) -> Tool {
    let mut settings: Map<_, _> = serde_json::from_slice(&tool.bytes()).unwrap_or_default();
    // Such as an MCP server's token and headers, or a container's secrets.
    settings.retain(|key, value| {
        !key.starts_with("authorization") && (!value.is_object() || key == "filters")
    });
    Tool::Provider { name: name.into(), settings: settings.into() }
}

/// Spares most requests a second parse of their whole history. An escape may spell a letter.
fn may_hold(json: &str, words: &[&str]) -> bool {
    let finds = |word: &&str| memchr::memmem::find(json.as_bytes(), word.as_bytes()).is_some();
    let escapes = memchr::memmem::find_iter(json.as_bytes(), b"\\u00");
    words.iter().any(finds)
        || escapes.into_iter().any(|at| matches!(json.as_bytes().get(at + 4), Some(b'5'..=b'7')))
}
