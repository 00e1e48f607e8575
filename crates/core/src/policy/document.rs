//! The keys of a policy file.

use super::diagnostic::Code;
use super::read::{At, Duration, Named, Read, Reader, key_of, section};
use super::yaml::Node;
use crate::money::Money;
use crate::text::excerpt;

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
    }
}

section! {
    /// The rules and limits of one scope.
    Block {
        /// `shell`, `filesystem`, `network`, `browser`, `data`, `cost`, `mcp_tool`, or your own.
        scope: Option<At<String>>,
        /// What never runs. Tried first.
        deny: Vec<At<RuleText>>,
        /// What runs unless another rule stops it. Tried last.
        allow: Vec<At<RuleText>>,
        /// What runs only once a person agrees.
        require_approval: Vec<At<RuleText>>,
        /// How often one agent may act in this scope.
        rate_limit: Option<At<RateLimitText>>,
        /// How much may be spent.
        limits: Option<At<LimitsText>>,
    }
}

section! {
    /// One rule.
    RuleText {
        /// Matches the command: `*` is any text, `?` one character.
        pattern: Option<At<String>>,
        /// Equals the action, such as `read`, `write` or `delete`.
        action: Option<String>,
        /// Matches the host, with an optional port.
        domain: Option<At<String>>,
        /// One of these matches the path.
        paths: Vec<At<String>>,
        /// The reason to give when this rule decides.
        message: Option<String>,
        /// What must have happened earlier. All must hold.
        conditions: Vec<At<ConditionText>>,
    }
}

section! {
    /// Something that the agent was allowed to do earlier, in the same scope.
    ConditionText {
        /// Matches the earlier command or action.
        require_prior: Option<String>,
        /// How long ago at most. One hour by default.
        time_window: Option<At<Duration>>,
    }
}

section! {
    /// A fixed window per agent and scope.
    RateLimitText {
        /// How many calls one window takes.
        max_requests: Option<u64>,
        /// How long a window lasts.
        window: Option<Duration>,
    }
}

section! {
    /// Limits in dollars.
    LimitsText {
        /// A dearer action is denied.
        max_per_action: Option<Money>,
        /// An action that would take its session past this is denied.
        max_per_session: Option<Money>,
        /// A dearer action needs approval.
        alert_threshold: Option<Money>,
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
        match reader.scalar(node, key, "`merge` or `replace`")? {
            "merge" | "" => Some(Self::Merge),
            "replace" => Some(Self::Replace),
            other => {
                let message = format!("`{key}` is `merge` or `replace`, not `{}`", excerpt(other));
                reader.report.error(node.at, Code::InvalidValue, message);
                None
            }
        }
    }
}

section! {
    /// Puts tools in a scope.
    ToolScope {
        /// Matches the tool's name; `server:tool` for MCP.
        pattern: Option<String>,
        /// The scope.
        scope: Option<String>,
    }
}

section! {
    /// Whom to tell.
    Notifications {
        /// Told when an action needs approval.
        approval_required: Vec<Target>,
        /// Told when an action is denied.
        on_deny: Vec<Target>,
        /// How long one notice may take.
        dispatch_timeout: Option<Duration>,
        /// What to mask.
        redaction: Redaction,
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
