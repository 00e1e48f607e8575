//! What a policy says of a request, in a form that can leave the thread or the wasm.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::duration::Millis;
use crate::ledger::{Demands, Facts};
use crate::policy::{Policy, Settings};
use crate::request::Request;
use crate::verdict::{Decision, Verdict};

/// A decision by the rules alone, with the limits that are still to be applied.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Assessment {
    pub(crate) ruling: Ruling,
    pub(crate) observes: bool,
    pub(crate) demands: Demands,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Ruling {
    pub(crate) decision: Decision,
    pub(crate) matched_rule: String,
    pub(crate) reason: String,
}

impl Ruling {
    pub(crate) fn new(decision: Decision, label: &str, reason: impl Into<String>) -> Self {
        Self {
            decision,
            matched_rule: [decision.keyword(), label].join(":"),
            reason: reason.into(),
        }
    }

    pub(crate) fn deny(label: &str, reason: impl Into<String>) -> Self {
        Self::new(Decision::Deny, label, reason)
    }

    pub(crate) fn no_ledger() -> Self {
        Self::deny("ledger:unavailable", "The ledger that this needs is not available")
    }
}

impl Assessment {
    /// A denial that something other than the policy decided on, even in observe mode.
    #[doc(hidden)]
    pub fn refusal(matched_rule: String, reason: String) -> Self {
        let ruling = Ruling { decision: Decision::Deny, matched_rule, reason };
        Self { ruling, observes: false, demands: Demands::default() }
    }

    /// The same policy's answer to a request that could not be read, for this `problem`.
    #[doc(hidden)]
    pub fn of_invalid_request(self, problem: &str) -> Self {
        let ruling = Policy::default().invalid_request(problem).assessment().ruling;
        Self { ruling, demands: Demands::default(), ..self }
    }
}

impl Verdict<'_> {
    /// The verdict as owned data.
    #[doc(hidden)]
    pub fn assessment(&self) -> Assessment {
        Assessment {
            ruling: Ruling {
                decision: self.cause.decision(),
                matched_rule: self.matched_rule().into(),
                reason: self.reason(),
            },
            observes: self.observes,
            demands: self.needs.as_deref().map(Demands::from).unwrap_or_default(),
        }
    }
}

/// What a host decides with: a [`Policy`], or one inside a wasm instance.
pub trait Evaluator: Send + Sync {
    /// Decides by the rules, and gives the settings of the policy that did. The error says why the
    /// engine failed.
    #[doc(hidden)]
    fn assess(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
    ) -> Result<(Assessment, Arc<Settings>), String>;
}

impl Evaluator for Policy {
    fn assess(
        &self,
        request: &Request<'_>,
        facts: &dyn Facts,
        now: Millis,
    ) -> Result<(Assessment, Arc<Settings>), String> {
        Ok((self.evaluate(request, facts, now).assessment(), self.settings().clone()))
    }
}
