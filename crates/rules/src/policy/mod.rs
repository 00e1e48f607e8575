//! From policy text to an immutable, indexed [`Policy`].

mod clause;
mod compile;
pub(crate) mod counted;
mod document;
pub(crate) mod effects;
mod format;
mod operand;
mod prices;
mod rule;
mod rule_set;
mod scalars;
pub(crate) mod scope;
mod settings;
mod withhold;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub(crate) use clause::{CommandDetail, Detail, Subject};
pub(crate) use document::Otherwise;
use document::{Document, RuleText, Tests};
use effects::EffectRules;
pub use format::Format;
pub use prices::Price;
pub(crate) use rule::{Condition, Prior, Rule};
use rustc_hash::FxHashMap;
use scope::{Scope, Scopes};
pub use settings::{Recipient, Settings};
use tollbar_plan::Money;
use tollbar_read::path::Folders;
use tollbar_read::{RequestReader, ToolMapping, ToolScopes};
use tollbar_text::diagnostic::{Diagnostic, PolicyError};
use tollbar_text::read::Read;
use tollbar_text::yaml::Node;

use crate::digest::sha256;
use crate::matching::glob::{Glob, Wildcard};

/// A loaded policy. The default one denies everything.
#[derive(Debug, Default)]
pub struct Policy {
    name: String,
    format: Format,
    base: Scopes,
    /// Only the scopes that each agent overrides.
    agents: FxHashMap<String, Scopes>,
    pub(crate) reader: RequestReader,
    /// Beyond the built-in ones.
    pub(crate) harmless_variables: Vec<Wildcard>,
    tool_scopes: Vec<(Glob, ToolMapping)>,
    pub(crate) observes: bool,
    /// `None` if nothing in the policy goes by a command's effects.
    pub(crate) effects: Option<EffectRules>,
    otherwise: Option<Otherwise>,
    has_conditions: bool,
    /// Those that a rule sets or asks about.
    pub(crate) marks: Vec<String>,
    /// Some rule has `approvers` or `timeout`.
    pub(crate) has_approval_terms: bool,
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    prices: prices::Prices,
    warnings: Vec<Diagnostic>,
    /// Hashing it would slow the start of a guard that records nothing.
    text: String,
    written_settings: Settings,
    settings: OnceLock<Arc<Settings>>,
}

impl Policy {
    /// Reads a policy from YAML or JSON, with no root or home folder.
    pub fn parse(text: &str) -> Result<Self, PolicyError> {
        Self::parse_in(text, &Folders::default())
    }

    /// Reads a policy whose relative paths and `~` lie in `folders`.
    pub fn parse_in(text: &str, folders: &Folders) -> Result<Self, PolicyError> {
        let mut policy = Self { text: text.into(), ..compile::load(text, folders, false)? };
        policy.written_settings.root.clone_from(&folders.root);
        Ok(policy)
    }

    /// Compiles YAML that was put together from several texts, so it needs [`Policy::set_digest`].
    #[doc(hidden)]
    pub fn from_tree(
        tree: &Node<'_>,
        folders: &Folders,
        validates: bool,
    ) -> Result<Self, PolicyError> {
        let mut policy = compile::of_tree(tree, folders, validates)?;
        policy.written_settings.root.clone_from(&folders.root);
        Ok(policy)
    }

    /// Loads `text`, and also warns of the rules that can never decide.
    pub(crate) fn parse_to_validate(text: &str, folders: &Folders) -> Result<Self, PolicyError> {
        compile::load(text, folders, true)
    }

    /// The JSON Schema of a `tollbar: 1` file, for editors.
    pub fn schema() -> serde_json::Value {
        let mut schema = Document::schema();
        if let Some(schema) = schema.as_object_mut() {
            schema.insert("$schema".into(), "http://json-schema.org/draft-07/schema#".into());
            let definitions = [
                ("program", tollbar_catalog::ProgramsText::definition()),
                ("rule", RuleText::schema()),
                ("tests", Tests::definition()),
            ];
            schema.insert("definitions".into(), definitions.into_iter().collect());
            schema.insert("title".into(), "Tollbar policy".into());
            schema.insert("required".into(), ["tollbar"].as_slice().into());
        }
        schema
    }

    /// The format that its text has.
    pub fn format(&self) -> Format {
        self.format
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
    #[doc(hidden)]
    pub fn has_conditions(&self) -> bool {
        self.has_conditions
    }

    /// Whether `agents` has an entry for this id, in any case.
    #[doc(hidden)]
    pub fn has_agent(&self, id: &str) -> bool {
        self.agents.iter().any(|(agent, _)| agent.eq_ignore_ascii_case(id))
    }

    /// What it says besides its rules.
    #[doc(hidden)]
    pub fn settings(&self) -> &Arc<Settings> {
        self.settings.get_or_init(|| {
            let text = self.text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            let mut settings = self.written_settings.clone();
            settings.policy_digest = sha256(&[text.as_bytes()]);
            Arc::new(settings)
        })
    }

    /// The names of its marks.
    #[doc(hidden)]
    pub fn marks(&self) -> &[String] {
        &self.marks
    }

    /// Makes its records name `digest`, that of the text which this one was derived from.
    #[doc(hidden)]
    pub fn set_digest(&mut self, digest: String) {
        let mut settings = self.written_settings.clone();
        settings.policy_digest = digest;
        self.settings = Arc::new(settings).into();
    }

    /// Each scope in which this agent's sessions have spend, with the most that one may spend.
    #[doc(hidden)]
    pub fn session_budgets(&self, agent: &str) -> BTreeMap<&str, Option<Money>> {
        let overrides = self.agents.get(agent).into_iter().flat_map(Scopes::values);
        let budget = |scope: &Arc<Scope>| {
            let scope = self.scope(agent, &scope.name)?;
            Some((scope.name.as_str(), scope.limits?.max_per_session))
        };
        self.base.values().chain(overrides).filter_map(budget).collect()
    }

    /// The programs that its commands are read with.
    #[doc(hidden)]
    pub fn catalog(&self) -> &tollbar_read::Catalog {
        &self.reader.catalog
    }

    /// Calls `then` with the plan that it would judge `request` by.
    #[doc(hidden)]
    pub fn read_plan(
        &self,
        request: &tollbar_plan::Request<'_>,
        mut then: impl FnMut(&tollbar_plan::Plan<'_, '_>),
    ) {
        self.reader.read(request, self, |plan, _| then(plan));
    }

    /// Whether a person is asked about what nothing else in `scope` decides.
    pub(crate) fn asks_otherwise(&self, scope: Option<&Scope>) -> bool {
        scope.and_then(|scope| scope.otherwise).or(self.otherwise)
            == Some(Otherwise::RequireApproval)
    }

    /// The `shell` scope of the base rules, whose agent is empty, and of each override.
    pub(crate) fn shell_scopes(&self) -> impl Iterator<Item = (&str, &Scope)> {
        let all = self.agents.iter().map(|(agent, scopes)| (agent.as_str(), scopes));
        [("", &self.base)]
            .into_iter()
            .chain(all)
            .filter_map(|(agent, scopes)| Some((agent, &**scopes.get(tollbar_plan::scope::SHELL)?)))
    }

    #[inline(always)]
    pub(crate) fn scope(&self, agent: &str, name: &str) -> Option<&Scope> {
        let overridden = self.agents.get(agent).and_then(|scopes| scopes.get(name));
        overridden.or_else(|| self.base.get(name)).map(Arc::as_ref)
    }
}

#[doc(hidden)]
impl ToolScopes for Policy {
    fn mapped(&self, names: [&str; 2]) -> Option<&ToolMapping> {
        let hits = |pattern: &Glob| names.iter().any(|name| pattern.matches(name));
        self.tool_scopes.iter().find(|(pattern, _)| hits(pattern)).map(|(_, mapping)| mapping)
    }

    fn exists(&self, agent: &str, scope: &str) -> bool {
        self.scope(agent, scope).is_some()
    }
}
