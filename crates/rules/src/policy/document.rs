//! The keys of a policy file.

use serde_json::{Number, Value as Json, json};
use tollbar_catalog::ProgramsText;
use tollbar_plan::Effect;
use tollbar_plan::Money;
use tollbar_text::read::{At, Expected, Filled, Named, OneOrMore, Read, Reader};
use tollbar_text::yaml::Node;
use tollbar_text::{choices, section};

use super::operand::Operand;
use super::prices::Prices;
use super::scalars::Duration;
use crate::sensitive::Content;

section! {
    /// A policy: which actions of an AI agent are allowed, denied or need approval.
    Document {
        /// The policy's own version.
        version: Option<String>,
        /// The policy's name.
        name: Option<String>,
        /// The rules, in blocks of one scope each.
        rules: Vec<At<Block>>,
        /// What the policy is for.
        description: Option<String>,
        /// Different rules for some agents, by agent id.
        agents: Named<Agent>,
        /// The scope in which each tool is judged. The first hit wins.
        tool_scope_map: Vec<At<ToolScope>>,
        /// Whom to tell of approvals and denials.
        notifications: Notifications,
        /// Settings of the host.
        proxy: Proxy,
    } + {
        /// The format: `1`.
        tollbar: Option<u64>,
        /// `observe` lets everything run, and reports what would have been decided.
        mode: Mode,
        /// More variables that a command may be given without losing its allow. `*` is any text.
        env: Vec<String>,
        /// What a command may do, if no rule hits it.
        effects: Expected<Option<EffectsText>>,
        /// The answer for all that no rule or effect decides. `deny` by default.
        otherwise: Option<At<Otherwise>>,
        /// Programs of your own, or more subcommands of known ones, in the catalog's form.
        programs: ProgramsText,
        /// What models cost behind `tollbar proxy`, by name. `*` is any text.
        prices: Prices,
    }
}

section! {
    /// The rules and limits of one scope.
    Block {
        /// `shell`, `filesystem`, `network`, `browser`, `data`, `cost`, `tool`, `mcp_tool`, or your own.
        scope: Option<At<String>>,
        /// What never runs. Tried first.
        deny: Vec<At<RuleText>>,
        /// What runs unless another rule stops it. Tried last.
        allow: Vec<At<RuleText>>,
        /// What runs only once a person agrees.
        require_approval: Vec<At<RuleText>>,
        /// How often one agent may act in this scope.
        rate_limit: Expected<Option<At<RateLimitText>>>,
        /// How much may be spent.
        limits: Expected<Option<At<LimitsText>>>,
    } + {
        /// The same as `require_approval`.
        ask: Vec<At<RuleText>>,
        /// The answer in this scope for what nothing else decides.
        otherwise: Expected<Option<At<Otherwise>>>,
        /// Limits on what calls add up to over time.
        quotas: Expected<Vec<At<QuotaText>>>,
    }
}

section! {
    /// One rule. All its fields must hit.
    RuleText {
        /// Matches the command: `*` is any text, `?` one character.
        pattern: Option<Filled<At<String>>>,
        /// Equals the action, such as `read`, `write` or `delete`.
        action: Option<Filled<At<String>>>,
        /// Matches the host, with an optional port.
        domain: Option<Filled<At<String>>>,
        /// One of these matches the path.
        paths: Filled<Vec<At<String>>>,
        /// The reason to give when this rule decides.
        message: Option<String>,
        /// What must have happened earlier. All must hold.
        conditions: Expected<Vec<At<ConditionText>>>,
    } + {
        /// A regular expression for the command, in place of `pattern`.
        regex: Option<Filled<At<String>>>,
        /// Tests of the call's arguments, by dotted path; `*` stands for a list's items.
        when: Filled<Tests>,
        /// Tests of the context that the program gives the call, such as `user.role`.
        context: Filled<Tests>,
        /// A deny or approval rule needs one of the command's effects here, and an allow rule all.
        effect: Filled<OneOrMore<At<EffectName>>>,
        /// Where one of these matches, as strictly as an allow would, the rule does not hit.
        unless: Exceptions,
        /// Once a call that this rule hits is allowed, its session has this mark.
        mark: Filled<OneOrMore<Filled<At<String>>>>,
        /// For an approval rule: who must agree. By default, any one answer will do.
        approvers: Option<Filled<At<ApproversText>>>,
        /// For an approval rule: how long its question waits for an answer.
        timeout: Option<Filled<At<Duration>>>,
    }
}

section! {
    /// Who must agree.
    ApproversText {
        /// The group that they belong to. By default, any reviewer.
        group: Option<Filled<At<String>>>,
        /// How many different people. One by default.
        count: Option<Filled<At<u64>>>,
    }
}

section! {
    /// What a command may do. One with several effects takes the most severe answer.
    EffectsText {
        /// What runs unasked.
        allow: OneOrMore<At<EffectName>>,
        /// What runs only once a person agrees.
        require_approval: OneOrMore<At<EffectName>>,
        /// What never runs.
        deny: OneOrMore<At<EffectName>>,
        /// The same as `require_approval`.
        ask: OneOrMore<At<EffectName>>,
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct EffectName(pub(crate) Effect);

impl Read for EffectName {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        let choices: Vec<_> =
            Effect::ALL.iter().map(|effect| (effect.name(), Self(*effect))).collect();
        reader.choice(node, key, &choices)
    }

    fn schema() -> Json {
        json!({ "enum": Effect::ALL })
    }
}

/// The answer for what nothing else decides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Otherwise {
    Deny,
    RequireApproval,
}

choices!(Otherwise { "deny": Deny, "require_approval": RequireApproval, "ask": RequireApproval });

/// The tests under `when` or `context`, by their paths.
#[derive(Debug, Default)]
pub(crate) struct Tests(pub(crate) Vec<(At<String>, Filled<TestText>)>);

impl Tests {
    /// What each place in the schema refers to.
    pub(crate) fn definition() -> Json {
        Named::<Filled<TestText>>::schema()
    }
}

impl Read for Tests {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        Named::read(node, key, reader).map(|tests| Self(tests.0))
    }

    fn schema() -> Json {
        json!({ "$ref": "#/definitions/tests" })
    }
}

/// The rules under `unless`.
#[derive(Debug, Default)]
pub(crate) struct Exceptions(pub(crate) Vec<At<RuleText>>);

impl Read for Exceptions {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        OneOrMore::read(node, key, reader).map(|rules| Self(rules.0))
    }

    fn schema() -> Json {
        let rule = json!({ "$ref": "#/definitions/rule" });
        json!({ "anyOf": [rule, { "type": "array", "items": rule }] })
    }
}

section! {
    /// What is asked of one value. All must hold. `{ $context: PATH }` stands for a value of the context.
    TestText {
        /// It is this value.
        equals: Option<At<Json>>,
        /// It is one of these.
        r#in: Option<Filled<Operand<Vec<At<Json>>>>>,
        /// It is none of these.
        not_in: Option<Filled<Operand<Vec<At<Json>>>>>,
        /// It is text that matches: `*` is any text, `?` one character.
        glob: Option<Filled<Operand<At<String>>>>,
        /// It is text that matches this regular expression.
        regex: Option<Filled<Operand<At<String>>>>,
        /// It is a number above this.
        gt: Option<Filled<Operand<Number>>>,
        /// It is at least this number.
        gte: Option<Filled<Operand<Number>>>,
        /// It is a number below this.
        lt: Option<Filled<Operand<Number>>>,
        /// It is at most this number.
        lte: Option<Filled<Operand<Number>>>,
        /// Whether it is there, and not null.
        exists: Option<Filled<bool>>,
        /// It holds one of these, at any depth.
        contains: Option<Filled<OneOrMore<Content>>>,
    }
}

section! {
    /// Something that was allowed earlier, or a mark that the session has.
    ConditionText {
        /// Matches the earlier command or action.
        require_prior: Option<At<String>>,
        /// How long ago at most. One hour by default.
        time_window: Expected<Option<At<Duration>>>,
    } + {
        /// The scope of the earlier call. By default it is the rule's own.
        scope: Option<Filled<At<String>>>,
        /// Whose calls count: the `agent`'s, by default, or those of this `session`.
        per: Option<Filled<Per>>,
        /// The arguments that must be equal in both calls.
        same: Filled<OneOrMore<At<String>>>,
        /// In place of `require_prior`: a mark that the session has.
        marked: Option<Filled<At<String>>>,
    }
}

/// Whose earlier calls a condition looks at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Per {
    Agent,
    Session,
}

choices!(Per { "agent": Agent, "session": Session });

section! {
    /// A limit on what calls add up to in any stretch of `window`.
    QuotaText {
        /// Matches the command or tool, as in a deny rule. By default every call in the scope counts.
        pattern: Option<Filled<At<String>>>,
        /// The argument to add up. By default calls are counted.
        sum: Option<Filled<At<String>>>,
        /// `agent`, `session`, `args.…` or `context.…`. Each value has its own count.
        per: Filled<OneOrMore<At<String>>>,
        /// The most that a count may reach.
        max: Option<At<Number>>,
        /// How long a call counts. With `per: session` it is the session's life by default.
        window: Option<At<Duration>>,
        /// The answer for a call that is over. `deny` by default.
        over: Option<Otherwise>,
        /// The reason to give then.
        message: Option<String>,
    }
}

section! {
    /// A fixed window per agent and scope.
    RateLimitText {
        /// How many calls one window takes.
        max_requests: Expected<Option<u64>>,
        /// How long a window lasts.
        window: Option<Duration>,
    }
}

section! {
    /// Limits in dollars.
    LimitsText {
        /// A dearer action is denied.
        max_per_action: Expected<Option<Money>>,
        /// An action that would take its session past this is denied.
        max_per_session: Expected<Option<Money>>,
        /// A dearer action needs approval.
        alert_threshold: Expected<Option<Money>>,
    } + {
        /// An action that would take its agent past this, within `window`, is denied.
        max_per_agent: Expected<Option<Money>>,
        /// How long an agent's budget lasts, from its first cost. A day by default.
        window: Expected<Option<At<Duration>>>,
    }
}

section! {
    /// One agent's own rules.
    Agent {
        /// Blocks that take effect for this agent alone.
        r#override: Vec<At<Block>>,
        /// What becomes of the base rules of those scopes.
        override_mode: OverrideMode,
        /// Reserved; it has no effect.
        extends: Option<String>,
    }
}

/// What an agent's block does to the base rules of its scope.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum OverrideMode {
    /// The base deny and approval rules stay; the allow rules are the agent's alone.
    #[default]
    Merge,
    /// Only the agent's block counts.
    Replace,
}

impl Read for OverrideMode {
    fn read(node: &Node<'_>, key: &str, reader: &mut Reader) -> Option<Self> {
        if node.text() == Some("") {
            return None;
        }
        reader.choice(node, key, &[("merge", Self::Merge), ("replace", Self::Replace)])
    }

    fn schema() -> Json {
        json!({ "enum": ["merge", "replace"] })
    }
}

/// Whether decisions take effect.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Enforce,
    Observe,
}

choices!(Mode { "enforce": Enforce, "observe": Observe });

section! {
    /// Puts tools in a scope.
    ToolScope {
        /// Matches the tool's name; `server:tool` for MCP.
        pattern: Option<At<String>>,
        /// The scope.
        scope: Option<At<String>>,
    } + {
        /// In place of `scope`: the argument that holds SQL, which is judged as a database client's is.
        sql: Option<String>,
        /// The database that runs it. By default the SQL is read by the rules of each.
        dialect: Option<SqlDialect>,
    }
}

/// A database whose SQL Tollbar tells apart.
#[derive(Debug, Clone, Copy)]
pub(crate) enum SqlDialect {
    Postgres,
    Mysql,
    Sqlite,
    Duckdb,
}

choices!(SqlDialect { "postgres": Postgres, "mysql": Mysql, "sqlite": Sqlite, "duckdb": Duckdb });

section! {
    /// Whom to tell.
    Notifications {
        /// Told when an action needs approval.
        approval_required: Vec<At<Target>>,
        /// Told when an action is denied.
        on_deny: Vec<At<Target>>,
        /// How long one notice may take.
        dispatch_timeout: Option<Duration>,
        /// What to mask.
        redaction: Redaction,
    } + {
        /// Told when an approval is given or rejected.
        on_answer: Vec<At<Target>>,
    }
}

section! {
    /// Where a notice goes.
    Target {
        /// `webhook`, `slack`, `console` or `log`.
        r#type: Option<String>,
        /// Where a webhook or Slack notice is posted.
        url: Option<String>,
        /// The level of a log notice.
        level: Option<String>,
        /// How long this notice may take.
        timeout: Option<Duration>,
    } + {
        /// It is told only of approvals that need this group.
        group: Option<Filled<At<String>>>,
        /// A webhook's `Authorization` header, or `$TOLLBAR_WEBHOOK_AUTH…` for a variable that has it.
        authorization: Option<String>,
    }
}

section! {
    /// What to mask.
    Redaction {
        /// Regular expressions for secrets of your own.
        extra_patterns: Vec<At<String>>,
    }
}

section! {
    /// Settings of the host.
    Proxy {
        /// A reviewer's sign-in.
        session: ProxySession,
        /// Requests to the host.
        request: ProxyRequest,
        /// Audit queries.
        audit: ProxyAudit,
    }
}

section! {
    /// A reviewer's sign-in.
    ProxySession {
        /// How long it lasts.
        ttl: Option<Duration>,
    }
}

section! {
    /// Requests to the host.
    ProxyRequest {
        /// The largest body.
        max_body_bytes: Option<u64>,
    }
}

section! {
    /// Audit queries.
    ProxyAudit {
        /// Records in a page, by default.
        default_limit: Option<u64>,
        /// Records in a page, at most.
        max_limit: Option<u64>,
    }
}
