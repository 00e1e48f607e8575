//! Picks the few clauses that a text could match, so that time does not grow with the policy.

use std::sync::OnceLock;

use aho_corasick::automaton::Automaton;
use aho_corasick::{Anchored, dfa::DFA, nfa::contiguous::NFA};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Up to here, trying each clause is quicker than a search.
const MAX_UNINDEXED: usize = 4;

/// Up to here the faster automaton, which takes up to 1 kB per byte of literal, is worth its size.
const MAX_DFA_LITERAL_BYTES: usize = 2048;

/// Enough to tell literals apart; it bounds the automaton's size and the matches at one place.
const MAX_LITERAL_BYTES: usize = 64;

/// Positions of clauses, in no order and perhaps repeated.
pub(crate) type Candidates = SmallVec<[u32; 16]>;

/// The clauses that test one field, each filed under a literal that the field must hold.
#[derive(Debug, Default)]
pub(crate) struct Index {
    entries: Vec<(u32, Vec<String>)>,
    /// Built on first use: most overrides and scopes of a large policy are never asked.
    search: OnceLock<Option<Search>>,
}

impl Index {
    /// Files `clause`, which matches only texts that hold all of `literals` (at least one).
    pub(crate) fn add(&mut self, clause: u32, literals: Vec<String>) {
        self.entries.push((clause, literals));
    }

    /// Adds every clause that may match `text` to `found`.
    #[inline]
    pub(crate) fn find(&self, text: &str, found: &mut Candidates) {
        if text.is_empty() || self.entries.is_empty() {
            return;
        }
        match self.search.get_or_init(|| Search::new(&self.entries)) {
            Some(search) => search.find(text.as_bytes(), found),
            None => found.extend(self.entries.iter().map(|(clause, _)| *clause)),
        }
    }
}

#[derive(Debug)]
struct Search {
    machine: Machine,
    clauses_by_literal: Vec<SmallVec<[u32; 2]>>,
}

#[derive(Debug)]
enum Machine {
    Fast(DFA),
    Compact(NFA),
}

impl Search {
    fn new(entries: &[(u32, Vec<String>)]) -> Option<Self> {
        if entries.len() <= MAX_UNINDEXED {
            return None;
        }
        let mut uses = FxHashMap::<&[u8], usize>::default();
        for window in entries.iter().flat_map(|(_, literals)| windows(literals)) {
            *uses.entry(window).or_default() += 1;
        }
        let mut places = FxHashMap::default();
        let mut chosen = Vec::new();
        let mut clauses_by_literal = Vec::<SmallVec<_>>::new();
        for (clause, literals) in entries {
            let rarest = windows(literals)
                .min_by_key(|window| (uses.get(window), std::cmp::Reverse(window.len())))?;
            let place = *places.entry(rarest).or_insert_with(|| {
                chosen.push(rarest);
                clauses_by_literal.push(SmallVec::new());
                chosen.len() - 1
            });
            clauses_by_literal.get_mut(place)?.push(*clause);
        }
        let bytes: usize = chosen.iter().map(|literal| literal.len()).sum();
        let machine = if bytes <= MAX_DFA_LITERAL_BYTES {
            Machine::Fast(DFA::new(&chosen).ok()?)
        } else {
            Machine::Compact(NFA::new(&chosen).ok()?)
        };
        Some(Self { machine, clauses_by_literal })
    }

    fn find(&self, text: &[u8], found: &mut Candidates) {
        let mut literals = Candidates::new();
        match &self.machine {
            Machine::Fast(dfa) => find_literals(dfa, text, &mut literals),
            Machine::Compact(nfa) => find_literals(nfa, text, &mut literals),
        }
        for literal in literals {
            if let Some(clauses) = self.clauses_by_literal.get(literal as usize) {
                found.extend(clauses.iter().copied());
            }
        }
    }
}

fn windows(literals: &[String]) -> impl Iterator<Item = &[u8]> {
    literals.iter().flat_map(|literal| literal.as_bytes().chunks(MAX_LITERAL_BYTES))
}

/// Collects each literal in `text` once, however often it occurs.
fn find_literals(machine: &impl Automaton, text: &[u8], literals: &mut Candidates) {
    // An unanchored start always exists, as both machines are built with their defaults.
    let Ok(mut state) = machine.start_state(Anchored::No) else { return };
    for byte in text {
        state = machine.next_state(Anchored::No, state, *byte);
        if machine.is_match(state) {
            for nth in 0..machine.match_len(state) {
                let literal = machine.match_pattern(state, nth).as_u32();
                if let Err(place) = literals.binary_search(&literal) {
                    literals.insert(place, literal);
                }
            }
        }
    }
}
