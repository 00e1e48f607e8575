//! Adds up the checks of a trail, and what became of their questions.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use tollbar_core::{Decision, Record, RecordKind};
use tollbar_host::{FOLLOW_UPS, subject_of};

#[derive(Default, Serialize)]
pub struct Summary {
    pub calls: usize,
    pub allowed: usize,
    pub denied: usize,
    #[serde(flatten)]
    pub questions: Questions,
    /// The commonest first.
    pub prompts: Vec<Prompt>,
}

#[derive(Default, Serialize)]
pub struct Questions {
    pub asked: usize,
    /// Those that went to an agent's own prompt, and how many of those then ran.
    pub delegated: usize,
    pub ran: usize,
    /// Those that waited for an approval, and their answers.
    pub waited: usize,
    pub approved: usize,
    pub rejected: usize,
}

#[derive(Serialize)]
pub struct Prompt {
    pub subject: String,
    pub matched_rule: String,
    #[serde(flatten)]
    pub questions: Questions,
}

/// How a person was asked.
enum Question {
    Delegated {
        record_id: String,
    },
    Waited {
        approval_id: String,
    },
    /// Nobody was, as in observe mode.
    Unasked,
}

/// Takes records in any order, since clocks may disagree.
#[derive(Default)]
pub struct Tally {
    summary: Summary,
    /// By subject and rule.
    questions: BTreeMap<(String, String), Vec<Question>>,
    /// The ids of the checks whose calls ran.
    runs: HashSet<String>,
    /// Whether each approval was given.
    answers: HashMap<String, bool>,
}

impl Tally {
    pub fn add_check(&mut self, record: Record) {
        if record.cause().is_none_or(|cause| FOLLOW_UPS.contains(&cause)) {
            return;
        }
        let Some(decision) = record.real_decision() else { return };
        self.summary.calls += 1;
        match decision {
            Decision::Allow => self.summary.allowed += 1,
            Decision::Deny => self.summary.denied += 1,
            Decision::RequireApproval => {
                let group = (subject_of(&record), record.matched_rule);
                let question = if record.delegated {
                    Question::Delegated { record_id: record.id }
                } else if record.approval_id.is_empty() {
                    Question::Unasked
                } else {
                    Question::Waited { approval_id: record.approval_id }
                };
                self.questions.entry(group).or_default().push(question);
            }
        }
    }

    /// Takes a record that may say what became of a question.
    pub fn add_outcome(&mut self, record: Record) {
        if record.is_partial_approval() {
            return;
        }
        match (record.kind, record.resolution) {
            (RecordKind::Execution, _) if record.delegated => {
                self.runs.insert(record.settles);
            }
            (RecordKind::Resolution, Some(answer)) => {
                self.answers.insert(record.approval_id, answer.approved);
            }
            _ => {}
        }
    }

    pub fn finish(self) -> Summary {
        let prompt = |((subject, matched_rule), asked): (&(String, String), &Vec<_>)| Prompt {
            subject: subject.clone(),
            matched_rule: matched_rule.clone(),
            questions: self.count(asked),
        };
        let mut prompts: Vec<_> = self.questions.iter().map(prompt).collect();
        prompts.sort_by_key(|it| std::cmp::Reverse(it.questions.asked));
        Summary {
            questions: self.count(self.questions.values().flatten()),
            prompts,
            ..self.summary
        }
    }

    fn count<'a>(&self, questions: impl IntoIterator<Item = &'a Question>) -> Questions {
        let mut counts = Questions::default();
        for question in questions {
            counts.asked += 1;
            match question {
                Question::Delegated { record_id } => {
                    counts.delegated += 1;
                    counts.ran += usize::from(self.runs.contains(record_id));
                }
                Question::Waited { approval_id } => {
                    let answer = self.answers.get(approval_id);
                    counts.waited += 1;
                    counts.approved += usize::from(answer == Some(&true));
                    counts.rejected += usize::from(answer == Some(&false));
                }
                Question::Unasked => {}
            }
        }
        counts
    }
}
