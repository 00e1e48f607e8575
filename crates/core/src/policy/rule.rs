//! Rules in the form that is matched.

use super::diagnostic::Position;
use crate::duration::Millis;
use crate::matching::glob::Glob;
use crate::matching::host::Host;
use crate::verdict::Decision;

/// A listed rule. What it matches is in its [`Clause`]s.
#[derive(Debug)]
pub(crate) struct Rule {
    /// Unique in the policy.
    pub(crate) number: u32,
    pub(crate) decision: Decision,
    /// Its `matched_rule`.
    pub(crate) name: String,
    pub(crate) message: Option<String>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) at: Position,
}

impl Rule {
    pub(crate) fn reason(&self) -> String {
        self.message.clone().unwrap_or_else(|| {
            let verb = match self.decision {
                Decision::Allow => "Allowed",
                Decision::RequireApproval => "Approval is required",
                Decision::Deny => "Denied",
            };
            format!("{verb} by the rule on line {}", self.at.line)
        })
    }
}

/// Something that must have been allowed within `window`.
#[derive(Debug, Clone)]
pub(crate) struct Condition {
    pub(crate) pattern: String,
    pub(crate) glob: Glob,
    pub(crate) window: Millis,
}

/// One way for a rule to hit: every test that it has must pass.
#[derive(Debug, Default)]
pub(crate) struct Clause {
    pub(crate) command: Option<Glob>,
    pub(crate) action: Option<String>,
    pub(crate) path: Option<Glob>,
    pub(crate) host: Option<HostGlob>,
}

#[derive(Debug)]
pub(crate) struct HostGlob {
    pub(crate) name: Glob,
    pub(crate) port: Option<u16>,
}

/// The canonical fields of a request, or of one part of it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Subject<'a> {
    pub(crate) command: &'a str,
    pub(crate) action: &'a str,
    pub(crate) path: &'a str,
    pub(crate) host: Option<&'a Host<'a>>,
}

impl Clause {
    pub(crate) fn matches(&self, subject: &Subject<'_>) -> bool {
        let Subject { command, action, path, host } = *subject;
        self.action.as_ref().is_none_or(|wanted| wanted == action)
            && self.command.as_ref().is_none_or(|glob| !command.is_empty() && glob.matches(command))
            && self.path.as_ref().is_none_or(|glob| glob.matches(path))
            && self.host.as_ref().is_none_or(|glob| host.is_some_and(|host| glob.matches(host)))
    }
}

impl HostGlob {
    fn matches(&self, host: &Host<'_>) -> bool {
        (self.port.is_none() || self.port == host.port) && self.name.matches(&host.name)
    }
}
