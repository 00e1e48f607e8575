//! A scope's rate limit and cost limits.

use tollbar_plan::Money;
use tollbar_text::diagnostic::{Code, Position};
use tollbar_text::read::At;

use super::Compiler;
use crate::duration::{HOUR, Millis};
use crate::policy::document::{Block, LimitsText, RateLimitText};
use crate::policy::scope::{Limits, RateLimit};

const DEFAULT_AGENT_WINDOW: Millis = 24 * HOUR;

impl Compiler {
    pub(super) fn rate_limit(&mut self, blocks: &[&Block]) -> Option<RateLimit> {
        let texts = blocks.iter().filter_map(|block| block.rate_limit.as_ref());
        let values = texts.map(|text| (text.at, self.one_rate_limit(text))).collect();
        self.agreed("rate_limit", values)
    }

    pub(super) fn cost_limits(&mut self, blocks: &[&Block]) -> Option<Limits> {
        let texts = blocks.iter().filter_map(|block| block.limits.as_ref());
        let values = texts.map(|text| (text.at, self.one_cost_limits(text))).collect();
        self.agreed("limits", values)
    }

    fn is_limit(&self, value: u64) -> bool {
        value > 0 || self.front.zero_is_limit
    }

    fn one_rate_limit(&mut self, text: &At<RateLimitText>) -> RateLimit {
        let max_requests = text.max_requests.filter(|count| self.is_limit(*count));
        let window = text.window.map_or(0, |window| window.0);
        if text.max_requests.is_none() && self.front.is_strict {
            self.report.missing_key(text.at, "`rate_limit` needs `max_requests`".into());
        } else if max_requests > Some(0) && text.window.is_none() {
            self.report.missing_key(text.at, "`rate_limit` needs `window`".into());
        } else if max_requests > Some(0) {
            self.check_window(window, text.at);
        }
        RateLimit { max_requests, window }
    }

    fn one_cost_limits(&mut self, text: &At<LimitsText>) -> Limits {
        if let Some(window) = &*text.window {
            self.check_window(window.0, window.at);
            if text.max_per_agent.is_none() {
                self.report
                    .missing_key(window.at, "`window` in `limits` needs `max_per_agent`".into());
            }
        }
        let window = text.window.as_ref().map_or(DEFAULT_AGENT_WINDOW, |window| window.0);
        let limit = |amount: Option<Money>| amount.filter(|amount| self.is_limit(amount.0));
        Limits {
            max_per_action: limit(*text.max_per_action),
            max_per_session: limit(*text.max_per_session),
            alert_threshold: limit(*text.alert_threshold),
            max_per_agent: text.max_per_agent.map(|max| (max, window)),
            has_default_session: self.front.has_default_session,
        }
    }

    pub(super) fn check_window(&mut self, window: Millis, at: Position) {
        if window == 0 {
            self.report.error(at, Code::InvalidDuration, "`window` cannot be zero".into());
        }
    }

    /// The value that every block which sets `key` gives it.
    pub(super) fn agreed<T: PartialEq + Copy>(
        &mut self,
        key: &str,
        values: Vec<(Position, T)>,
    ) -> Option<T> {
        let (first_at, first) = *values.first()?;
        for (at, _) in values.iter().filter(|(_, value)| *value != first) {
            let message =
                format!("`{key}` differs from that of the same scope on line {}", first_at.line);
            self.report.error(*at, Code::ConflictingLimits, message);
        }
        Some(first)
    }
}
