//! What the report says, apart from how it is laid out.

use tollbar_core::Millis;

use super::Report;
use super::tally::{Answer, Change, Decisions, InForce, Tally};
use crate::commands::audit::verify::State;
use crate::text::counted;
use crate::time;

#[derive(Default)]
pub struct Section {
    pub title: &'static str,
    pub paragraphs: Vec<String>,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

impl Section {
    fn table(title: &'static str, columns: &[&'static str], rows: Vec<Vec<String>>) -> Self {
        let paragraphs = rows.is_empty().then(|| "None.".into()).into_iter().collect();
        Self { title, paragraphs, columns: columns.into(), rows }
    }

    fn explained(mut self, text: &str) -> Self {
        self.paragraphs.extend((!self.rows.is_empty()).then(|| text.into()));
        self
    }
}

pub fn of(report: &Report) -> Vec<Section> {
    let tally = &report.tally;
    let answers = tally.answers.iter().map(answer).collect();
    let changes = tally.changes.iter().map(change).collect();
    vec![
        period(report),
        chain(report),
        policies(tally),
        by_agent(tally),
        by_effect(tally),
        Section::table("Answers", &["Time", "By", "Answer", "Agent", "Action", "Comment"], answers),
        Section::table("Changes", &["Time", "By", "Through", "What"], changes),
    ]
}

fn moment(at: Option<Millis>, otherwise: &str) -> String {
    at.map_or(otherwise.into(), time::shown)
}

fn period(Report { tally, made_at, .. }: &Report) -> Section {
    let mut paragraphs = vec![format!(
        "From {} until {}. The report was made at {}.",
        moment(tally.since, "the start of the trail"),
        moment(tally.until, "its end"),
        time::shown(*made_at),
    )];
    if let Some(seq) = tally.pruned_through {
        let first = moment(tally.first_at, "-");
        paragraphs.push(format!("Records up to number {seq} were pruned, and are not counted. The first that is left is from {first}."));
    }
    if tally.reported > 0 {
        let decisions = counted(tally.reported as usize, "decision");
        paragraphs.push(format!("Guards made and reported {decisions} themselves. The server vouches only for their receipt."));
    }
    if tally.dated_earlier > 0 {
        let records = counted(tally.dated_earlier as usize, "record");
        paragraphs.push(format!(
            "Not counted: {records} that arrived in the period with an earlier date."
        ));
    }
    Section { title: "Period", paragraphs, ..Section::default() }
}

fn chain(report: &Report) -> Section {
    let mut paragraphs = match &report.chain {
        State::Whole { records, head } => vec![
            format!(
                "The chain is whole. It has {}, and its last hash is {}.",
                counted(*records as usize, "record"),
                head.hash
            ),
            match report.signed_through {
                Some(seq) => format!("A checkpoint signs it up to record {seq}."),
                None => {
                    "No checkpoint was given for it, so a cut or recomputed chain would not show."
                        .into()
                }
            },
        ],
        State::Broken { fault, .. } => {
            vec![format!(
                "The chain is BROKEN at {fault}. What follows may be incomplete or false."
            )]
        }
    };
    let unreadable = report.tally.unreadable as usize;
    paragraphs.extend(
        (unreadable > 0).then(|| format!("{} could not be read.", counted(unreadable, "line"))),
    );
    Section { title: "Chain", paragraphs, ..Section::default() }
}

fn policies(tally: &Tally) -> Section {
    let mut decisions = tally.decisions_by_policy.clone();
    let mut rows = Vec::new();
    for InForce { version, digest, from, to, by, decisions: count } in &tally.policies {
        decisions.remove(digest);
        let (from, to, count) = (moment(*from, "unknown"), moment(*to, "now"), count.to_string());
        rows.push(vec![version.to_string(), format!("{digest:.12}"), from, to, by.clone(), count]);
    }
    let has_others = !decisions.is_empty();
    rows.extend(decisions.into_iter().map(|(digest, count)| {
        vec![
            String::new(),
            format!("{digest:.12}"),
            String::new(),
            String::new(),
            String::new(),
            count.to_string(),
        ]
    }));
    let section = Section::table(
        "Policies in force",
        &["Version", "Digest", "From", "Until", "By", "Decisions"],
        rows,
    );
    match has_others {
        true => section.explained("A row with no version is a policy that decided, but that is not known to have been in force on a server in the period."),
        false => section,
    }
}

const COUNTS: [&str; 5] = ["Allowed", "Approved", "Observed", "Asked", "Denied"];

fn counts(labels: &[&str], decisions: &Decisions) -> Vec<String> {
    let Decisions { allowed, approved, observed, asked, denied } = decisions;
    let numbers = [allowed, approved, observed, asked, denied].map(u64::to_string);
    labels.iter().map(|label| String::from(*label)).chain(numbers).collect()
}

fn by_agent(tally: &Tally) -> Section {
    let mut rows: Vec<_> =
        tally.agents.iter().map(|(id, it)| counts(&[id], &it.decisions)).collect();
    rows.extend((rows.len() > 1).then(|| counts(&["All agents"], &tally.decisions)));
    Section::table("Decisions by agent", &[&["Agent"], &COUNTS[..]].concat(), rows)
        .explained("A call was let run by a rule (allowed), by a person (approved), or only by observe mode (observed).")
}

fn by_effect(tally: &Tally) -> Section {
    let rows = tally.agents.iter().flat_map(|(id, agent)| {
        agent.effects.iter().map(move |(effect, decisions)| counts(&[id, effect], decisions))
    });
    Section::table("Decisions by effect", &[&["Agent", "Effect"], &COUNTS[..]].concat(), rows.collect())
        .explained("A call counts under each of its effects. If its record names none, its scope stands in brackets.")
}

fn answer(answer: &Answer) -> Vec<String> {
    let Answer { at, by, approved, partial, changed_args, agent_id, action, comment, .. } = answer;
    let said = match (approved, partial) {
        (false, _) => "rejected",
        _ if answer.lapsed => "approved, then stopped counting",
        (true, false) => "approved",
        (true, true) => "approved, more needed",
    };
    let action = match changed_args {
        Some(args) => format!("{action}, with the arguments changed to {args}"),
        None => action.clone(),
    };
    vec![time::shown(*at), by.clone(), said.into(), agent_id.clone(), action, comment.clone()]
}

fn change(Change { at, by, via, what }: &Change) -> Vec<String> {
    vec![time::shown(*at), by.clone(), via.clone(), what.clone()]
}
