//! From policy text to an immutable, indexed [`Policy`].

mod compile;
mod compile_rule;
mod diagnostic;
mod document;
mod read;
mod rule;
mod rule_set;
pub(crate) mod scope;
mod yaml;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use compile::Compiler;
use diagnostic::Report;
pub use diagnostic::{Code, Diagnostic, PolicyError, Severity};
use read::{Read, Reader};
pub(crate) use rule::{Condition, Rule, Subject};
use scope::{Scope, Scopes};
pub use yaml::MAX_POLICY_BYTES;

/// A loaded policy.
#[derive(Debug, Default)]
pub struct Policy {
    name: String,
    base: Scopes,
    /// Only the scopes that each agent overrides.
    agents: FxHashMap<String, Scopes>,
    has_conditions: bool,
    warnings: Vec<Diagnostic>,
}

impl Policy {
    /// Reads a policy from YAML or JSON.
    pub fn parse(text: &str) -> Result<Self, PolicyError> {
        let mut reader = Reader { report: Report::default() };
        let document = match yaml::parse(text)? {
            yaml::Node { value: yaml::Value::Null, .. } => Some(read::At::default()),
            tree => Read::read(&tree, "the policy", &mut reader),
        };
        let mut compiler = Compiler { report: reader.report.values_read(), rule_count: 0 };
        let policy = document.map(|document| compiler.policy(document)).unwrap_or_default();
        Ok(Self { warnings: compiler.report.finish()?, ..policy })
    }

    /// The policy's `name`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What loaded, but may not mean what it seems to; in file order.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether a rule has `conditions`. If none has, evaluating ignores the time.
    pub fn has_conditions(&self) -> bool {
        self.has_conditions
    }

    pub(crate) fn scope(&self, agent: &str, name: &str) -> Option<&Scope> {
        let overridden = self.agents.get(agent).and_then(|scopes| scopes.get(name));
        overridden.or_else(|| self.base.get(name)).map(Arc::as_ref)
    }
}
