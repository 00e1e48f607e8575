//! What this process has decided and been sent, for Prometheus.

use std::sync::Mutex;
use std::time::Duration;

use prometheus::core::Collector;
use prometheus::proto::MetricFamily;
use prometheus::{
    GaugeVec, Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, Opts,
    Registry, Result, TextEncoder,
};
use tollbar_core::{Cause, Decision, Millis};
use tollbar_host::Pending;

use super::labels::Labels;
use super::{Ruling, Subject};
use crate::app::locked;

const BUCKETS_MS: [f64; 11] = [0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 25.0, 50.0, 100.0, 500.0, 5000.0];
const WAIT_BUCKETS: [f64; 11] =
    [1.0, 5.0, 15.0, 30.0, 60.0, 120.0, 300.0, 900.0, 3600.0, 14_400.0, 86_400.0];

/// Whose labelled series a reader is shown. They name tenants and agents.
pub(crate) enum Shown {
    Nobodys,
    Tenant(String),
    All,
}

pub(crate) struct Metrics {
    totals: Registry,
    checks: IntCounter,
    allowed: IntCounter,
    denied: IntCounter,
    asked: IntCounter,
    rate_limited: IntCounter,
    reported: IntCounter,
    pending: IntGauge,
    duration: Histogram,
    labelled: Registry,
    labels: Mutex<Labels>,
    decisions: IntCounterVec,
    waits: HistogramVec,
    tenant_pending: GaugeVec,
    longest_wait: GaugeVec,
}

fn registered<T: Collector + Clone + 'static>(registry: &Registry, metric: Result<T>) -> Result<T> {
    metric.and_then(|metric| registry.register(Box::new(metric.clone())).map(|()| metric))
}

impl Metrics {
    pub(super) fn new() -> Result<Self> {
        let (totals, labelled) = (Registry::new(), Registry::new());
        let counter = |name: &str, help: &str| registered(&totals, IntCounter::new(name, help));
        let gauge = |name: &str, help: &str| {
            registered(&labelled, GaugeVec::new(Opts::new(name, help), &["tenant"]))
        };
        let pending =
            IntGauge::new("pending_approvals", "Approvals that wait for an answer, on all hosts");
        let duration = HistogramOpts::new(
            "request_duration_ms",
            "From a check's arrival until its record is durable",
        );
        let decisions = IntCounterVec::new(
            Opts::new(
                "decisions_total",
                "Checks; in observe mode, by what would have been decided",
            ),
            &["tenant", "agent", "scope", "decision", "mode", "source"],
        );
        let waits = HistogramOpts::new(
            "approval_wait_seconds",
            "From an approval's opening until the answer that settled it",
        );
        let waits = HistogramVec::new(waits.buckets(WAIT_BUCKETS.into()), &["tenant", "answer"]);
        Ok(Self {
            checks: counter("checks_total", "Checks that this process decided, or guards sent it")?,
            allowed: counter("allowed_total", "Those that were allowed")?,
            denied: counter("denied_total", "Those that were denied")?,
            asked: counter("approval_required_total", "Those that needed approval")?,
            rate_limited: counter("rate_limited_total", "Those that a rate limit denied")?,
            reported: counter("reported_total", "Records that guards uploaded")?,
            pending: registered(&totals, pending)?,
            duration: registered(
                &totals,
                Histogram::with_opts(duration.buckets(BUCKETS_MS.into())),
            )?,
            decisions: registered(&labelled, decisions)?,
            waits: registered(&labelled, waits)?,
            tenant_pending: gauge("tenant_pending_approvals", "A tenant's approvals that wait")?,
            longest_wait: gauge(
                "oldest_pending_approval_seconds",
                "How long the oldest has waited",
            )?,
            labels: Mutex::default(),
            totals,
            labelled,
        })
    }

    pub(super) fn count(&self, subject: &Subject, ruling: &Ruling<'_>, is_reported: bool) {
        self.checks.inc();
        match ruling.decision {
            Decision::Allow => self.allowed.inc(),
            Decision::Deny => self.denied.inc(),
            Decision::RequireApproval => self.asked.inc(),
        }
        self.rate_limited.inc_by((ruling.cause == Cause::RateLimit).into());
        self.reported.inc_by(is_reported.into());
        let Subject { tenant, agent, scope, .. } = subject;
        let [tenant, agent, scope] = locked(&self.labels).bounded([tenant, agent, scope]);
        let decision = ruling.observed.unwrap_or(ruling.decision).keyword();
        let mode = if ruling.observed.is_some() { "observe" } else { "enforce" };
        let source = if is_reported { "guard" } else { "server" };
        self.decisions.with_label_values(&[tenant, agent, scope, decision, mode, source]).inc();
    }

    pub(super) fn count_answer(&self, tenant: &str, is_yes: bool, waited: Millis) {
        let tenant = locked(&self.labels).tenant(tenant);
        let answer = if is_yes { "approved" } else { "rejected" };
        self.waits.with_label_values(&[tenant, answer]).observe(waited as f64 / 1000.0);
    }

    pub(crate) fn time(&self, took: Duration) {
        self.duration.observe(took.as_secs_f64() * 1000.0);
    }

    /// With no `pending`, as when the store is down, its last figures stand.
    pub(crate) fn text(&self, pending: Option<&[Pending]>, shown: &Shown) -> Result<String> {
        let mut labelled = {
            // Held until the gauges are read, since another scrape would reset them.
            let mut labels = locked(&self.labels);
            pending.into_iter().for_each(|pending| self.set_pending(pending, &mut labels));
            self.labelled.gather()
        };
        for family in &mut labelled {
            let mut series = family.take_metric();
            series.retain(|it| match shown {
                Shown::Nobodys => false,
                Shown::Tenant(own) => {
                    it.get_label().iter().any(|it| it.name() == "tenant" && it.value() == own)
                }
                Shown::All => true,
            });
            family.set_metric(series);
        }
        labelled.retain(|family| !family.get_metric().is_empty());
        // The totals also have Vanzik's names, for the dashboards that use those.
        let totals = self.totals.gather();
        let families = [
            named("tollbar_", totals.clone()),
            named("tollbar_", labelled),
            named("vanzik_", totals),
        ];
        TextEncoder::new().encode_to_string(&families.concat())
    }

    fn set_pending(&self, pending: &[Pending], labels: &mut Labels) {
        self.pending.set(pending.iter().map(|it| it.count as i64).sum());
        self.tenant_pending.reset();
        self.longest_wait.reset();
        for Pending { tenant, count, longest_wait, .. } in pending {
            let tenant = [labels.tenant(tenant)];
            self.tenant_pending.with_label_values(&tenant).add(*count as f64);
            let longest = self.longest_wait.with_label_values(&tenant);
            longest.set(longest.get().max(*longest_wait as f64 / 1000.0));
        }
    }
}

fn named(prefix: &str, mut families: Vec<MetricFamily>) -> Vec<MetricFamily> {
    families.iter_mut().for_each(|family| family.set_name([prefix, family.name()].concat()));
    families
}
