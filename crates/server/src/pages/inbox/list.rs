//! The search among what waits, its counts and its pages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::Value;
use tollbar_core::{Approval, Millis};
use tollbar_host::Waiting;

use crate::access::{Access, REVIEW};
use crate::failure::{Answer, Failure};
use crate::pages::layout::with_query;
use crate::pages::paging::paging;
use crate::pages::text::{agent, brief};

const PAGE_CARDS: usize = 25;
const MAX_AGENTS_OFFERED: usize = 12;
const MAX_SEARCH_BYTES: usize = 1024;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(in crate::pages) struct Filter {
    /// Words that must all be found.
    q: String,
    agent: String,
    /// The time and id of the approval that the page starts after. Unlike a page's number, it
    /// skips none when earlier ones are answered.
    after: String,
}

impl Filter {
    pub(super) fn address(&self, access: &Access<REVIEW>, page: &str) -> String {
        let pairs = [("q", &*self.q), ("agent", &self.agent), ("after", &self.after)];
        with_query(&access.to(page), pairs.into_iter().filter(|(_, it)| !it.is_empty()))
    }

    fn start(&self) -> Answer<(Millis, &str)> {
        let read = self.after.split_once('.').and_then(|(at, id)| Some((at.parse().ok()?, id)));
        read.or(self.after.is_empty().then_some((0, "")))
            .ok_or_else(|| Failure::bad("this is not a page's cursor"))
    }
}

pub(super) struct List<'f> {
    filter: &'f Filter,
    /// How many wait in all.
    pub(super) total: usize,
    /// How many of each agent's have the words, most first.
    by_agent: Vec<(String, usize)>,
    found: Vec<Waiting>,
    /// Where in `found` the page starts.
    start: usize,
}

impl<'f> List<'f> {
    pub(super) async fn find(
        access: &Access<REVIEW>,
        filter: &'f Filter,
        mut found: Vec<Waiting>,
    ) -> Answer<Self> {
        if filter.q.len() > MAX_SEARCH_BYTES {
            return Err(Failure::bad("a search may have 1,024 bytes"));
        }
        let (total, after) = (found.len(), filter.start()?);
        let words: Vec<_> = filter.q.split_whitespace().map(str::to_lowercase).collect();
        if !words.is_empty() {
            let is_wanted = move |approval: &Approval| {
                let text = searched_text(approval);
                words.iter().all(|word| text.contains(word))
            };
            found = access.scan(move |tenant| tenant.search_waiting(&found, is_wanted)).await?;
        }
        let mut counts = BTreeMap::<String, usize>::new();
        found.iter().for_each(|it| *counts.entry(it.agent_id.clone()).or_default() += 1);
        let mut by_agent: Vec<_> = counts.into_iter().collect();
        by_agent.sort_by_key(|(_, count)| Reverse(*count));
        found.retain(|it| filter.agent.is_empty() || it.agent_id == filter.agent);
        let start = found.partition_point(|it| (it.created_at, &*it.id) <= after);
        Ok(Self { filter, total, by_agent, found, start })
    }

    pub(super) fn page(&self) -> &[Waiting] {
        let rest = self.found.get(self.start..).unwrap_or_default();
        rest.get(..PAGE_CARDS).unwrap_or(rest)
    }

    /// The search's form, and the counts.
    pub(super) fn search(&self, access: &Access<REVIEW>) -> Markup {
        let Filter { q, agent: chosen, .. } = self.filter;
        let of_agent = |id: &str| {
            Filter { q: q.clone(), agent: id.into(), after: String::new() }.address(access, "inbox")
        };
        let named = self.by_agent.iter().filter(|(id, _)| !id.is_empty());
        html! {
            form.filters role="search" action=(access.to("inbox")) {
                label { "Words to find" input type="search" name="q" value=(q) dir="auto" placeholder="A command, argument, agent, rule or group"; }
                @if !chosen.is_empty() { input type="hidden" name="agent" value=(chosen); }
                button { "Search" }
            }
            p #count data-part="count" role="status" {
                @match self.total {
                    0 => "Nothing is waiting.",
                    1 => "1 action is waiting.",
                    total => { (total) " actions are waiting, oldest first." }
                }
                @if !q.trim().is_empty() || !chosen.is_empty() {
                    " Found: " (self.found.len())
                    @if !chosen.is_empty() { ", from " (agent(chosen)) }
                    ". " a href=(access.to("inbox")) { "Show all" }
                }
            }
            div data-part="agents" { @if self.by_agent.len() > 1 {
                nav.agents aria-label="Agents" {
                    @for (id, count) in named.take(MAX_AGENTS_OFFERED) {
                        a.tag href=(of_agent(id)) aria-current=[(id == chosen).then_some("true")] { (brief(id)) " " b { (count) } }
                    }
                }
            } }
        }
    }

    pub(super) fn paging(&self, access: &Access<REVIEW>) -> Markup {
        let from = |start: usize| {
            let last = start.checked_sub(1).and_then(|nth| self.found.get(nth));
            let after = last.map(|it| format!("{}.{}", it.created_at, it.id)).unwrap_or_default();
            Filter { after, ..self.filter.clone() }.address(access, "inbox")
        };
        let (start, end, count) = (self.start, self.start + self.page().len(), self.found.len());
        let place = match end > start {
            true => format!("{} to {end} of {count}", start + 1),
            false => "Nothing newer is waiting".into(),
        };
        let older = (start > 0).then(|| ("Older", from(start.saturating_sub(PAGE_CARDS))));
        paging(older, &place, (end < count).then(|| ("Newer", from(end))))
    }
}

/// In lower case.
fn searched_text(approval: &Approval) -> String {
    fn add(value: &Value, text: &mut String) {
        match value {
            Value::String(words) => text.extend([words, "\n"]),
            Value::Array(items) => items.iter().for_each(|item| add(item, text)),
            Value::Object(fields) => fields.iter().for_each(|(key, field)| {
                text.extend([key, "\n"]);
                add(field, text);
            }),
            other => text.extend([&other.to_string(), "\n"]),
        }
    }
    let mut text = [&*approval.id, &approval.matched_rule, &approval.reason, ""].join("\n");
    text.extend(approval.approvers.iter().flat_map(|it| [&*it.group, "\n"]));
    approval.request.as_object().into_iter().flatten().for_each(|(_, field)| add(field, &mut text));
    text.to_lowercase()
}
