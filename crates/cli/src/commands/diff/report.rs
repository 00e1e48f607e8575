//! Findings for a person: on a terminal, or as Markdown.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::Style;
use tollbar_core::{CODING_AGENT, Decision, Request};

use super::Side;
use super::search::{Answer, Difference, Findings, Origin, Tried};
use crate::text::{BAD, FAINT, counted, decision_name, printable};

/// How many requests are shown for one pair of deciding rules.
const EXAMPLES: usize = 3;
const MAX_SHOWN_CHARS: usize = 200;

const HEADINGS: [&str; 3] = ["Newly allowed", "Now asked about, and no longer denied", "Stricter"];
const CAVEAT: &str = "These are samples, not a proof: requests that were not tried may differ too.";

pub struct Report<'a> {
    pub sides: [&'a Side; 2],
    pub is_markdown: bool,
    pub shows_all: bool,
}

impl Report<'_> {
    pub fn render(&self, findings: &Findings) -> String {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for difference @ Difference { was, now, .. } in &findings.differences {
            let heading = match now.decision {
                Decision::Allow => 0,
                _ => 1 + usize::from(now.decision > was.decision),
            };
            // What a rule newly lets in is told apart by what had stopped it. Elsewhere that is noise.
            let rules = [was, now].map(|it| Some((it.line, &it.matched_rule)));
            let key = match (heading, rules) {
                (1, [was @ Some((Some(_), _)), _]) => (heading, None, was, None),
                (2, [_, now @ Some((Some(_), _))]) => (heading, now, None, None),
                (_, [rule, now]) => (heading, now, rule, Some(was.decision)),
            };
            groups.entry(key).or_default().push(difference);
        }
        let (mut text, mut last) = (String::new(), None);
        for ((heading, ..), group) in groups {
            if last.replace(heading) != Some(heading) {
                let style = if heading == 0 { BAD } else { Style::new().bold() };
                text += &self.heading(HEADINGS.get(heading).unwrap_or(&""), style);
            }
            text += &self.group(group);
        }
        if !findings.not_tried.is_empty() {
            text += &self.heading("Not tried", Style::new().bold());
            for note in &findings.not_tried {
                text += &match self.is_markdown {
                    true => format!("- {}\n", self.code(&note.replace('`', "'"))),
                    false => format!("  {}\n", printable(note)),
                };
            }
        }
        format!("{text}\n{}\n{CAVEAT}\n", summary(findings)).trim_start().into()
    }

    fn heading(&self, title: &str, style: Style) -> String {
        if self.is_markdown {
            format!("\n### {title}\n\n")
        } else {
            format!("\n{style}{title}{style:#}\n")
        }
    }

    fn group(&self, mut group: Vec<&Difference>) -> String {
        // Those from the rules were made with the plainest first.
        let length = |it: &Difference| {
            (it.from != Origin::Rules).then(|| describe(&it.witness.request).len())
        };
        group.sort_by_cached_key(|it| (it.from, length(it)));
        let ([old, new], Some(first)) = (self.sides, group.first()) else { return String::new() };
        let (outer, inner) = if self.is_markdown { ("- ", "  - ") } else { ("  ", "      ") };
        let answers = |side, pick: fn(&Difference) -> &Answer| {
            let decisions: BTreeSet<_> = group.iter().map(|it| pick(it).decision).collect();
            match group.iter().all(|it| pick(it) == pick(first)) {
                true => self.answer(side, pick(first)),
                false => decisions.into_iter().map(decision_name).collect::<Vec<_>>().join(" or "),
            }
        };
        let (was, now) = (answers(old, |it| &it.was), answers(new, |it| &it.now));
        let mut text = format!("{outer}{was} → {now}\n");
        let shown = if self.shows_all { group.len() } else { EXAMPLES };
        for Difference { witness, from, .. } in group.iter().take(shown) {
            text += &[inner, &self.code(&describe(&witness.request))].concat();
            for earlier in &witness.prior {
                text += &format!(", after {}", self.code(&describe(earlier)));
            }
            text += if *from == Origin::History { " (from history)\n" } else { "\n" };
        }
        if group.len() > shown {
            text += &format!("{inner}and {} more\n", group.len() - shown);
        }
        text
    }

    fn answer(&self, side: &Side, Answer { decision, matched_rule, line }: &Answer) -> String {
        let rule = matched_rule.split_once(':').map_or("no rule", |(_, rest)| rest);
        let place = line.map(|line| format!(", {}:{line}", side.name)).unwrap_or_default();
        let (name, cause) = (decision_name(*decision), self.code(&format!("{rule}{place}")));
        if self.is_markdown {
            format!("**{name}** ({cause})")
        } else {
            format!("{name} {FAINT}({cause}){FAINT:#}")
        }
    }

    /// In Markdown a code span, which no backtick in the text can end.
    fn code(&self, text: &str) -> String {
        let mut text = printable(text);
        if let Some((end, _)) = text.char_indices().nth(MAX_SHOWN_CHARS).filter(|_| !self.shows_all)
        {
            text.replace_range(end.., "…");
        }
        if !self.is_markdown {
            return text;
        }
        let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
        let (fence, gap) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
        format!("{fence}{gap}{text}{gap}{fence}")
    }
}

fn summary(
    Findings { differences, tried: Tried { rules, catalog, history }, .. }: &Findings,
) -> String {
    let allowed = differences.iter().filter(|it| it.now.decision == Decision::Allow).count();
    format!(
        "Tried {}: {rules} from the rules, {catalog} from the catalog and {history} from history.\n\
         Decided differently: {}. Newly allowed: {allowed}.",
        counted(rules + catalog + history, "request"),
        differences.len(),
    )
}

fn describe(request: &Request<'_>) -> String {
    let Request { scope, tool, action, command, path, domain, url, args, agent_id, .. } = request;
    let kind = match &**scope {
        _ if !tool.is_empty() => "tool",
        "shell" | "filesystem" => "",
        scope => scope,
    };
    let args = args.as_ref().map(|args| args.to_string()).filter(|args| args != "{}");
    let cost = (request.est_cost != 0.0).then(|| format!("at ${}", request.est_cost));
    let agent = match &**agent_id {
        "" => (scope == CODING_AGENT).then(|| "(by a coding agent)".into()),
        agent => Some(format!("(by {agent})")),
    };
    let context = request.context.as_ref().map(|context| format!("with the context {context}"));
    let more = [args, context, cost, agent].map(Option::unwrap_or_default);
    let words = [kind, tool, action, command, path, domain, url].into_iter();
    let words = words.chain(more.iter().map(String::as_str));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
