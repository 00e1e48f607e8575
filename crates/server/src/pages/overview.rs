//! What a tenant's agents did lately. Each figure links to its records.

use maud::{Markup, html};
use tollbar_core::{Millis, Money};
use tollbar_host::{
    COST_TOPIC, Interval, Overview, Period, TOPIC_SEPARATOR, Tenant, WAIT_TOPICS, time,
};

use super::form::Form;
use super::layout::with_query;
use super::paging::figure;
use super::text::{agent, brief, moment};
use super::visit::{Shown, Visit};
use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::input::Asked;

const PERIODS: [(&str, &str, Period); 3] = [
    ("24h", "24 hours", Period::Hours(24)),
    ("7d", "7 days", Period::Days(7)),
    ("30d", "30 days", Period::Days(30)),
];
const HOUR: Millis = 3_600_000;

pub(super) async fn page(Visit(access): Visit<REVIEW>, form: Answer<Asked<Form>>) -> Shown {
    let wanted = form?.0.get("period").trim().to_lowercase();
    let period = PERIODS.iter().find(|(name, ..)| wanted.is_empty() || *name == wanted);
    let &(chosen, _, period) = period.ok_or_else(|| Failure::bad("a period is 24h, 7d or 30d"))?;
    let read = move |tenant: &Tenant| Ok((tenant.overview(period)?, tenant.waiting()?));
    let (overview, waiting) = access.scan(read).await?;
    let (view, whole) = (View { access: &access, overview: &overview }, overview.whole);
    let answers: u64 = overview.waits.iter().sum();
    Ok(access.page("overview", "Overview", html! {
        link rel="stylesheet" href="/assets/overview.css";
        h1 { "Overview" }
        nav.row aria-label="Periods" {
            @for (name, label, _) in PERIODS {
                a href={ "?period=" (name) } aria-current=[(name == chosen).then_some("true")] { (label) }
            }
            span.faint { "Since " (moment(whole.start)) }
        }
        ul.tiles {
            @for (decision, label, count) in decisions(&whole) {
                li { a.(decision) href=(view.records(&[("decision", decision)])) { strong { (figure(count)) } " " (label) } }
            }
            li { a href=(view.records(&[("topic", COST_TOPIC)])) { strong { (dollars(whole.cost)) } " spent" } }
            li { a href=(access.to("inbox")) { strong { (figure(waiting.len() as u64)) } " waiting now" } }
        }
        section #decisions { h2 { "Decisions" } (view.decisions()) }
        div.panels {
            section #prompts { h2 { "Commonest prompts" } (view.commonest(&overview.prompts, "require_approval", "Nothing asked for approval.")) }
            section #denials { h2 { "Commonest denials" } (view.commonest(&overview.denials, "deny", "No call was denied.")) }
            section #waits {
                h2 { "Waiting times" }
                @match overview.waited.checked_div(answers) {
                    None => p.faint { "Nobody answered an approval." },
                    Some(mean) => {
                        p.faint { "An answer took " (duration(mean)) " on average." }
                        (ranking(WAIT_TOPICS.iter().zip(overview.waits).map(|((topic, _), count)| {
                            (html! { a href=(view.records(&[("topic", topic)])) { (topic) } }, count, figure(count))
                        })))
                    }
                }
                @if let Some(oldest) = waiting.first() { p.faint {
                    a href=(access.to("inbox")) { "The oldest open approval" } " has waited " (duration(time::now().saturating_sub(oldest.created_at))) "."
                } }
            }
            section #spend {
                h2 { "Spend" }
                @if overview.spenders.is_empty() { p.faint { "No call had a cost." } } @else {
                    p.faint { "A call counts with its settled cost, or else its estimate." }
                    (view.spend())
                    (ranking(overview.spenders.iter().map(|(id, cost)| {
                        let link = view.records(&[("topic", COST_TOPIC), ("agent_id", id)]);
                        (html! { a href=(link) { (agent(id)) } }, cost.0, dollars(*cost))
                    })))
                }
            }
        }
    }))
}

/// Each with its filter and its label.
fn decisions(it: &Interval) -> [(&'static str, &'static str, u64); 3] {
    [
        ("allow", "allowed", it.allowed),
        ("require_approval", "asked", it.asked),
        ("deny", "denied", it.denied),
    ]
}

struct View<'a> {
    access: &'a Access<REVIEW>,
    overview: &'a Overview,
}

impl View<'_> {
    fn records(&self, filters: &[(&str, &str)]) -> String {
        let since = time::exact(self.overview.whole.start);
        with_query(&self.access.to("audit"), filters.iter().copied().chain([("since", &*since)]))
    }

    fn records_in(&self, interval: &Interval, filters: &[(&str, &str)]) -> String {
        let [since, until] = [interval.start, interval.start + self.overview.step].map(time::exact);
        let times = [("since", &*since), ("until", &*until)];
        with_query(&self.access.to("audit"), filters.iter().copied().chain(times))
    }

    fn name(&self, interval: &Interval) -> String {
        let start = time::shown(interval.start).replace('T', " ");
        if self.overview.step == HOUR { format!("{start:.16}") } else { format!("{start:.10}") }
    }

    fn decisions(&self) -> Markup {
        let (whole, intervals) = (&self.overview.whole, &self.overview.intervals);
        if whole.allowed + whole.asked + whole.denied == 0 {
            return html! { p.faint { "No call was checked in this time." } };
        }
        let bar = |it: &Interval| {
            let parts = decisions(it);
            let words = parts.map(|(_, label, count)| format!("{} {label}", figure(count)));
            (parts.map(|(class, _, count)| (class, count)).into(), words.join(", "))
        };
        html! {
            (self.chart(&[], bar, figure))
            details {
                summary { "As a table" }
                table {
                    thead { tr { th { "From (UTC)" } th { "Allowed" } th { "Asked" } th { "Denied" } th { "Spent" } } }
                    tbody { @for interval in intervals.iter().rev() { tr {
                        th scope="row" { (self.name(interval)) }
                        @for (decision, _, count) in decisions(interval) { td {
                            @if count == 0 { "0" } @else { a href=(self.records_in(interval, &[("decision", decision)])) { (figure(count)) } }
                        } }
                        td { (dollars(interval.cost)) }
                    } } }
                }
            }
        }
    }

    fn spend(&self) -> Markup {
        let bar = |it: &Interval| (vec![("cost", it.cost.0)], dollars(it.cost));
        self.chart(&[("topic", COST_TOPIC)], bar, |most| dollars(Money(most)))
    }

    /// `bar` gives an interval's parts from the bottom up, each with its class, and says them in words.
    fn chart(
        &self,
        filters: &[(&str, &str)],
        bar: impl Fn(&Interval) -> (Vec<(&'static str, u64)>, String),
        amount: impl Fn(u64) -> String,
    ) -> Markup {
        let intervals = &self.overview.intervals;
        let height = |parts: &[(_, u64)]| parts.iter().map(|(_, it)| it).sum::<u64>();
        let most = intervals.iter().map(|it| height(&bar(it).0)).max().unwrap_or_default();
        html! { div.chart {
            p.faint { "Up to " (amount(most)) @if self.overview.step == HOUR { " an hour" } @else { " a day" } }
            ol { @for interval in intervals.iter() {
                @let (parts, words) = bar(interval);
                @let label = format!("{}: {words}", self.name(interval));
                @if height(&parts) == 0 { li aria-hidden="true" {} } @else {
                    li { a href=(self.records_in(interval, filters)) title=(label) aria-label=(label) { svg aria-hidden="true" {
                        // The tallest is drawn first, and each lower one over it.
                        @for (nth, (class, _)) in parts.iter().enumerate().rev().filter(|(_, (_, it))| *it > 0) {
                            @let top = percent(height(parts.split_at(nth + 1).0), most);
                            rect.(class) y=(format!("{:.1}%", 100.0 - top)) width="100%" height="100%" {}
                        }
                    } } }
                }
            } }
            p.faint.ends { @for end in [intervals.first(), intervals.last()].into_iter().flatten() { span { (self.name(end)) } } }
        } }
    }

    fn commonest(&self, topics: &[(String, u64)], decision: &str, if_none: &str) -> Markup {
        let row = |(topic, count): &(String, u64)| {
            let (rule, subject) = topic.split_once(TOPIC_SEPARATOR).unwrap_or(("", topic));
            let name = html! {
                a href=(self.records(&[("topic", topic), ("decision", decision)])) {
                    @if subject.is_empty() { "(no action)" } @else { code { (brief(subject)) } }
                }
                " " span.faint { @if rule.is_empty() { "no rule" } @else { (brief(rule)) } }
            };
            (name, *count, figure(*count))
        };
        html! { @if topics.is_empty() { p.faint { (if_none) } } @else { (ranking(topics.iter().map(row))) } }
    }
}

/// Each row is a name, and an amount as a number and in words.
fn ranking(rows: impl Iterator<Item = (Markup, u64, String)>) -> Markup {
    let rows: Vec<_> = rows.collect();
    let most = rows.iter().map(|(_, amount, _)| *amount).max().unwrap_or_default();
    html! { ol.list.ranking { @for (name, amount, words) in &rows { li {
        span { (name) }
        strong { (words) }
        svg.span height="4" aria-hidden="true" { rect width=(format!("{:.1}%", percent(*amount, most))) height="4" {} }
    } } } }
}

/// Anything above 0 stays visible.
fn percent(part: u64, whole: u64) -> f64 {
    if part == 0 { 0.0 } else { (100.0 * part as f64 / whole as f64).max(1.5) }
}

/// To the cent, unless it is less than one.
fn dollars(Money(nanos): Money) -> String {
    const CENT: u64 = 10_000_000;
    if nanos < CENT {
        return Money(nanos).to_string();
    }
    let cents = nanos.saturating_add(CENT / 2) / CENT;
    format!("${}.{:02}", figure(cents / 100), cents % 100)
}

fn duration(millis: Millis) -> String {
    match millis / 1000 {
        0 => "less than a second".into(),
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
