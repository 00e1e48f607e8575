//! Deciding for a host, whose history the wasm cannot reach: it says what it lacks, and is asked again.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tollbar_core::{Assessment, Entry, Fact, Facts, Key, Millis, Policy, Request};

/// For each key that was asked about, its entry's amount, start and expiry, if it has one.
pub type History = Vec<(Key, Option<(u64, Millis, Millis)>)>;

/// What [`Operation::Assess`](crate::Operation::Assess) answers.
#[derive(Debug, Serialize, Deserialize)]
pub struct Assessed {
    /// What the rules say. For the `missing` history, that is the stricter reading.
    pub assessment: Assessment,
    /// The history that the rules asked about and the frame did not hold.
    pub missing: Vec<Key>,
}

struct Given {
    history: History,
    missing: RefCell<Vec<Key>>,
}

impl Facts for Given {
    fn get(&self, key: &Key) -> Fact {
        match self.history.iter().find(|(known, _)| known == key) {
            Some(&(_, Some((amount, since, expires)))) => {
                Fact::Known(Entry { amount, since, expires })
            }
            Some((_, None)) => Fact::Absent,
            None => {
                let mut missing = self.missing.borrow_mut();
                if !missing.contains(key) {
                    missing.push(key.clone());
                }
                Fact::Unknown
            }
        }
    }
}

pub(crate) fn run(
    policy: &Policy,
    request: Result<&Request<'_>, String>,
    history: &[u8],
    now: Millis,
) -> Assessed {
    let history = serde_json::from_slice(history).unwrap_or_default();
    let given = Given { history, missing: RefCell::default() };
    let assessment = match request {
        Ok(request) => policy.evaluate_to_record(request, &given, now).assessment(),
        Err(problem) => policy.invalid_request(&problem).assessment(),
    };
    Assessed { assessment, missing: given.missing.into_inner() }
}
