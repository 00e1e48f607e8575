//! The requests that a rule is about, and those that two rules are both about.

use serde::Serialize;
use serde_json::{Map, Value, json};
use tollbar_core::{CODING_AGENT, Decision, Request};

use super::arguments::{self, Arguments};
use super::template::{Template, Templates};
use super::written::{Rule, one_or_more, texts};

/// A request to try on both policies.
#[derive(Clone, Default, Serialize)]
pub struct Witness {
    pub request: Request<'static>,
    /// What counts as just allowed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub prior: Vec<Request<'static>>,
}

impl From<Request<'static>> for Witness {
    fn from(request: Request<'static>) -> Self {
        Self { request, prior: Vec::new() }
    }
}

pub fn shell(line: impl Into<String>) -> Witness {
    Request { scope: "shell".into(), command: line.into().into(), ..Request::default() }.into()
}

/// A field is empty if the rule does not test it.
#[derive(Clone, Default)]
pub struct Sketch {
    pub scope: String,
    pub commands: Vec<Template>,
    pub paths: Vec<Template>,
    pub hosts: Vec<Template>,
    action: String,
    arguments: Vec<Arguments>,
    prior: Vec<String>,
    pub is_partial: bool,
}

impl Sketch {
    /// Of what no rule names.
    pub fn blank(scope: &str) -> Self {
        Self { scope: scope.into(), ..Self::default() }
    }

    /// The rule's own, then one for each of its exceptions.
    pub fn all(rule: &Rule) -> Vec<Self> {
        let own = Self::of(&rule.scope, &rule.fields, rule.decision != Decision::Allow);
        let unless = rule.fields.get("unless").into_iter().flat_map(one_or_more);
        let exceptions =
            unless.filter_map(Value::as_object).map(|it| Self::of(&rule.scope, it, false));
        let within: Vec<_> = exceptions.map(|it| own.common(&it).unwrap_or(it)).collect();
        [vec![own], within].concat()
    }

    pub fn of(scope: &str, fields: &Map<String, Value>, broadly: bool) -> Self {
        let mut is_partial = false;
        let mut templates = |key, make: &dyn Fn(&str) -> Templates| {
            let made: Vec<_> = fields.get(key).into_iter().flat_map(texts).map(make).collect();
            is_partial |= made.iter().any(|it| it.is_partial);
            made.into_iter().flat_map(|it| it.all).collect::<Vec<_>>()
        };
        let mut commands = templates("pattern", &Templates::of_pattern);
        commands.extend(templates("regex", &|regex| Templates::of_regex(regex, broadly)));
        let paths = templates("paths", &Templates::of_path);
        let hosts = templates("domain", &Templates::of_pattern);
        let conditions = fields.get("conditions").into_iter().flat_map(one_or_more);
        let prior = conditions.filter_map(|it| it.get("require_prior")?.as_str());
        let example = |pattern| Some(Templates::of_pattern(pattern).all.first()?.fill("x", "x"));
        Self {
            scope: scope.into(),
            commands,
            paths,
            hosts,
            action: fields.get("action").and_then(Value::as_str).unwrap_or_default().to_lowercase(),
            arguments: arguments::of_rule(fields),
            prior: prior.filter_map(example).collect(),
            is_partial,
        }
    }

    /// How many pairs of texts [`Sketch::common`] compares.
    pub fn pairs_with(&self, other: &Self) -> usize {
        let count = |it: &Self| it.commands.len() + it.paths.len() + it.hosts.len();
        count(self).max(1) * count(other).max(1)
    }

    /// What both are about. Its arguments vary as this one's do.
    pub fn common(&self, other: &Self) -> Option<Self> {
        let action = match (self.action.as_str(), other.action.as_str()) {
            (action, "") | ("", action) => action,
            (mine, theirs) => (mine == theirs).then_some(mine)?,
        };
        let with_theirs = |mine: &Arguments| {
            other.arguments.first().into_iter().flatten().chain(mine).map(clone_pair).collect()
        };
        Some(Self {
            commands: common(&self.commands, &other.commands)?,
            paths: common(&self.paths, &other.paths)?,
            hosts: common(&self.hosts, &other.hosts)?,
            scope: self.scope.clone(),
            action: action.into(),
            arguments: match self.arguments.is_empty() {
                true => other.arguments.clone(),
                false => self.arguments.iter().map(with_theirs).collect(),
            },
            prior: [&*self.prior, &*other.prior].concat(),
            is_partial: false,
        })
    }

    pub fn witnesses(&self) -> Vec<Witness> {
        let scope = self.scope.as_str();
        let blank = |applies, texts| if applies { texts } else { &[""][..] };
        let is_tool = matches!(scope, "tool" | "mcp_tool");
        let is_about_text = !matches!(scope, "filesystem" | "network" | "cost");
        let commands = filled(&self.commands, "x y", blank(is_about_text, &["x", "x:x"]));
        let paths = filled(&self.paths, "x/y", blank(scope == "filesystem", &["./x", "~/x", "/x"]));
        let hosts = filled(&self.hosts, "x.y", blank(scope == "network", &["x.example"]));
        let actions = match self.action.as_str() {
            "" if scope == "filesystem" => vec!["read", "write", "delete"],
            action => vec![action],
        };
        let mut requests = vec![Request { scope: self.scope.clone().into(), ..Request::default() }];
        vary(&mut requests, commands, |it, command| it.command = command.into());
        vary(&mut requests, paths, |it, path| it.path = path.replace("//", "/").into());
        vary(&mut requests, hosts, |it, host| it.domain = host.into());
        vary(&mut requests, actions, |it, action| it.action = String::from(action).into());
        if is_tool {
            // A coding agent's own tools need no allow, so they meet other rules.
            vary(&mut requests, vec!["", CODING_AGENT], |it, scope| {
                let name = std::mem::take(&mut it.command);
                let is_server = name.strip_prefix("mcp__").is_some_and(|it| !it.contains("__"));
                it.tool = if is_server { name + "__x" } else { name };
                (it.scope, it.args) = (scope.into(), Some(json!({})));
            });
        }
        if !self.arguments.is_empty() {
            vary(&mut requests, self.arguments.iter().collect(), arguments::fill);
        }
        let earlier = |text: &String| match is_tool {
            true => Request { tool: text.clone().into(), ..Request::default() },
            false => Request {
                scope: self.scope.clone().into(),
                command: text.clone().into(),
                ..Request::default()
            },
        };
        let prior: Vec<_> = self.prior.iter().map(earlier).collect();
        let mut witnesses: Vec<_> = requests.into_iter().map(by_command).collect();
        if !prior.is_empty() {
            vary(&mut witnesses, vec![Vec::new(), prior], |it, prior| it.prior = prior);
        }
        witnesses
    }
}

fn clone_pair((key, value): (&String, &Value)) -> (String, Value) {
    (key.clone(), value.clone())
}

/// Only a command lists or moves a file.
fn by_command(request: Request<'static>) -> Witness {
    let path = request.path.replace(' ', "\\ ");
    match (&*request.scope, &*request.action) {
        ("filesystem", "list") => shell(format!("ls {path}")),
        ("filesystem", "move") => shell(format!("mv {path} x")),
        _ => request.into(),
    }
}

fn common(mine: &[Template], theirs: &[Template]) -> Option<Vec<Template>> {
    if mine.is_empty() || theirs.is_empty() {
        return Some([mine, theirs].concat());
    }
    let pairs = mine.iter().flat_map(|a| theirs.iter().map(move |b| (a, b)));
    let all: Vec<_> =
        pairs.filter(|(a, b)| a.may_meet(b)).filter_map(|(a, b)| a.common(b)).collect();
    (!all.is_empty()).then_some(all)
}

/// Each template with short text in its gaps, then with long text, with other text, and with none.
fn filled(templates: &[Template], long: &str, blank: &[&str]) -> Vec<String> {
    if templates.is_empty() {
        return blank.iter().copied().map(String::from).collect();
    }
    // A command that takes a URL would otherwise be stopped for its host.
    let url = if long.contains(' ') { "http://localhost/" } else { "" };
    let fillers = [("x", "x"), ("x", long), ("7", "7"), ("", ""), (url, "")];
    let texts =
        fillers.iter().flat_map(|(filler, last)| templates.iter().map(|it| it.fill(filler, last)));
    let mut seen = std::collections::HashSet::from([String::new()]);
    texts.map(|text| text.trim().to_owned()).filter(|text| seen.insert(text.clone())).collect()
}

/// Replaces each item by a copy for each value.
fn vary<T: Clone, V: Clone>(items: &mut Vec<T>, values: Vec<V>, set: impl Fn(&mut T, V)) {
    let copy = |(item, value): (&T, &V)| {
        let mut item = item.clone();
        set(&mut item, value.clone());
        item
    };
    let pairs = items.iter().flat_map(|item| values.iter().map(move |value| (item, value)));
    *items = pairs.take(super::MAX_REQUESTS).map(copy).collect();
}
