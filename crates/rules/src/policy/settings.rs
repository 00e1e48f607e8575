//! What a policy says besides its rules: how it is recorded, and who is told.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tollbar_plan::scope::{FILESYSTEM, SHELL, TOOL};
use tollbar_plan::{CODING_AGENT, Request};

use super::document::{Notifications, Proxy, Target};
use crate::duration::Millis;
use crate::matching::regex::Regex;

const USUAL_TIMEOUT: Millis = 10_000;

/// What a ledger needs of a policy.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Settings {
    /// The SHA-256 of the policy's text, without a BOM and with LF for CRLF.
    pub policy_digest: String,
    /// Told when an approval opens.
    #[doc(hidden)]
    pub approval_required: Vec<Recipient>,
    /// Told of each denial.
    #[doc(hidden)]
    pub on_deny: Vec<Recipient>,
    /// Told when an approval is given or rejected.
    #[doc(hidden)]
    #[serde(default)]
    pub on_answer: Vec<Recipient>,
    /// Only a server reads them, from a policy of its own.
    #[doc(hidden)]
    #[serde(skip)]
    pub server: ServerLimits,
    /// The root folder, if it is known.
    pub(super) root: String,
    extra_patterns: Vec<String>,
    #[serde(skip)]
    compiled_patterns: OnceLock<Vec<Regex>>,
}

/// What the key `proxy` sets. A 0 there leaves the default.
#[derive(Debug, Clone, Copy, Default)]
pub struct ServerLimits {
    /// How long a reviewer's sign-in lasts.
    pub sign_in_ttl: Option<Millis>,
    /// The largest body that holds an action.
    pub max_body_bytes: Option<u64>,
    /// Records in a page, by default.
    pub default_page: Option<u64>,
    /// Records in a page, at most.
    pub max_page: Option<u64>,
}

/// Where a notice goes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipient {
    /// `webhook`, `slack`, `console` or `log`.
    pub kind: String,
    /// For the first two.
    pub url: String,
    /// For `log`.
    pub level: String,
    /// How long one attempt may take.
    pub timeout: Millis,
    /// Unless it is empty, only approvals that need this group go there.
    #[serde(default)]
    pub group: String,
    /// For `webhook`: the value of that header, or `$` and the variable that has it.
    #[serde(default)]
    pub authorization: String,
}

impl Recipient {
    /// How the names of the variables start that a policy may send. No other secret can leave so.
    #[doc(hidden)]
    pub const AUTHORIZATION_VARIABLES: &str = "TOLLBAR_WEBHOOK_AUTH";
}

impl Settings {
    /// Without the digest, which is computed on first need.
    pub(super) fn new(written: &Notifications, proxy: &Proxy) -> Self {
        let recipient = |target: &Target| Recipient {
            kind: target.r#type.clone().unwrap_or_default(),
            url: target.url.clone().unwrap_or_default(),
            level: target.level.clone().unwrap_or_default(),
            group: target.group.as_ref().map(|it| it.trim().to_lowercase()).unwrap_or_default(),
            authorization: target.authorization.clone().unwrap_or_default(),
            timeout: [&target.timeout, &written.dispatch_timeout]
                .into_iter()
                .find_map(|timeout| timeout.as_ref().map(|it| it.0).filter(|millis| *millis > 0))
                .unwrap_or(USUAL_TIMEOUT),
        };
        let recipients = |targets: &[tollbar_text::read::At<Target>]| {
            targets.iter().filter(|it| it.fault().is_none()).map(|it| recipient(it)).collect()
        };
        let patterns = written.redaction.extra_patterns.iter();
        let given = |number: Option<u64>| number.filter(|it| *it > 0);
        Self {
            server: ServerLimits {
                sign_in_ttl: given(proxy.session.ttl.map(|it| it.0)),
                max_body_bytes: given(proxy.request.max_body_bytes),
                default_page: given(proxy.audit.default_limit),
                max_page: given(proxy.audit.max_limit),
            },
            approval_required: recipients(&written.approval_required),
            on_deny: recipients(&written.on_deny),
            on_answer: recipients(&written.on_answer),
            extra_patterns: patterns.map(|pattern| pattern.value.clone()).collect(),
            ..Self::default()
        }
    }

    /// Spells out the folder that `request` runs in, for a store that agents in many folders share.
    #[doc(hidden)]
    pub fn place(&self, request: &mut Request<'_>) {
        let has_paths = [SHELL, FILESYSTEM, TOOL, CODING_AGENT, ""].contains(&&*request.scope);
        let is_absolute = matches!(
            request.cwd.as_bytes(),
            [b'/' | b'\\' | b'~' | b'$' | b'%', ..] | [_, b':', ..]
        );
        if has_paths && !is_absolute && !self.root.is_empty() {
            let separator = if request.cwd.is_empty() { "" } else { "/" };
            request.cwd = [&self.root, separator, &request.cwd].concat().into();
        }
    }

    /// The policy's own patterns for secrets, which were checked when it loaded.
    pub fn secret_patterns(&self) -> &[Regex] {
        let compile =
            || self.extra_patterns.iter().filter_map(|it| Regex::of_re2(it).ok()).collect();
        self.compiled_patterns.get_or_init(compile)
    }
}

impl Target {
    /// Why no notice can go there.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_web = |url: &String| url.starts_with("https://") || url.starts_with("http://");
        let is_header = |text: &str| match text.as_bytes().trim_ascii() {
            [b'$', name @ ..] => name.starts_with(Recipient::AUTHORIZATION_VARIABLES.as_bytes()),
            value => !value.is_empty() && value.iter().all(|byte| matches!(byte, b' '..=b'~')),
        };
        match self.r#type.as_deref() {
            kind if self
                .authorization
                .as_deref()
                .is_some_and(|it| kind != Some("webhook") || !is_header(it)) =>
            {
                Some("`authorization` is for a webhook: a line of ASCII, or $TOLLBAR_WEBHOOK_AUTH…")
            }
            Some("console" | "log") => None,
            Some("webhook" | "slack") if self.url.as_ref().is_some_and(is_web) => None,
            Some("webhook" | "slack") => {
                Some("this notice needs a `url` that starts with https:// or http://")
            }
            _ => Some("a notice's `type` is `webhook`, `slack`, `console` or `log`"),
        }
    }
}
