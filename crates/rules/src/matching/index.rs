//! Picks the few clauses that a text could match, so that time does not grow with the policy.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::dfa::DFA;
use aho_corasick::nfa::noncontiguous::NFA;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Up to here, trying each clause is quicker than a search.
const MAX_UNINDEXED: usize = 4;

/// A hook makes a few searches and ends, sooner than an automaton would have paid off.
const SEARCHES_BEFORE_BUILDING: usize = 16;

/// Up to here the faster automaton, which takes up to 1 kB per byte of literal, is worth its size.
const MAX_DFA_LITERAL_BYTES: usize = 2048;

/// Enough to tell literals apart; it bounds the automaton's size and the matches at one place.
const MAX_LITERAL_BYTES: usize = 12;

/// The literals met so far, sorted.
type Met = SmallVec<[u32; 8]>;

/// The clauses that test one field, each filed under a literal that the field must hold.
#[derive(Debug, Default)]
pub(crate) struct Index {
    entries: Vec<(u32, Vec<String>)>,
    /// Built on need: most overrides and scopes of a large policy are never asked.
    search: OnceLock<Option<Search>>,
    early_searches: AtomicUsize,
}

impl Index {
    /// Files `clause`, which matches only texts that hold all of `literals` (at least one).
    pub(crate) fn add(&mut self, clause: u32, literals: Vec<String>) {
        self.entries.push((clause, literals));
    }

    /// Offers each clause that may match `text`, once and in no order.
    #[inline]
    pub(crate) fn find(&self, text: &str, offer: &mut impl FnMut(u32)) {
        if !text.is_empty() && !self.entries.is_empty() {
            self.search_in([text], offer);
        }
    }

    /// The same, for a field that is made of several texts.
    #[inline]
    pub(crate) fn find_among<'t>(
        &self,
        texts: impl IntoIterator<Item = &'t str>,
        offer: &mut impl FnMut(u32),
    ) {
        if !self.entries.is_empty() {
            self.search_in(texts, offer);
        }
    }

    #[cold]
    fn build_if_due(&self) -> Option<&Search> {
        if self.early_searches.fetch_add(1, Relaxed) < SEARCHES_BEFORE_BUILDING {
            return None;
        }
        self.search.get_or_init(|| Search::new(&self.entries)).as_ref()
    }

    fn search_in<'t>(&self, texts: impl IntoIterator<Item = &'t str>, offer: &mut impl FnMut(u32)) {
        let Some(search) = self.search.get().map_or_else(|| self.build_if_due(), Option::as_ref)
        else {
            return self.entries.iter().for_each(|(clause, _)| offer(*clause));
        };
        let found = |literal: u32| {
            let clauses = search.clauses_by_literal.get(literal as usize);
            clauses.into_iter().flatten().for_each(|clause| offer(*clause));
        };
        match &search.machine {
            Machine::Fast(dfa) => find_literals(dfa, texts, found),
            Machine::Compact(nfa) => find_literals(nfa, texts, found),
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
            Machine::Fast(DFA::builder().prefilter(false).build(&chosen).ok()?)
        } else {
            Machine::Compact(NFA::builder().prefilter(false).build(&chosen).ok()?)
        };
        Some(Self { machine, clauses_by_literal })
    }
}

/// Pieces of at most `MAX_LITERAL_BYTES` that cover each literal; only a short one gives a short one.
fn windows(literals: &[String]) -> impl Iterator<Item = &[u8]> {
    literals.iter().flat_map(|literal| {
        let last = literal.len().saturating_sub(MAX_LITERAL_BYTES);
        let starts = (0..last).step_by(MAX_LITERAL_BYTES).chain([last]);
        starts.filter_map(|start| literal.as_bytes().get(start..)?.chunks(MAX_LITERAL_BYTES).next())
    })
}

/// Reports each literal in `texts` once, however often it occurs.
#[inline]
fn find_literals<'t>(
    machine: &impl Automaton,
    texts: impl IntoIterator<Item = &'t str>,
    mut found: impl FnMut(u32),
) {
    // An unanchored start always exists, as both machines are built for one.
    let Ok(start) = machine.start_state(Anchored::No) else { return };
    let mut met = Met::new();
    for text in texts {
        let (mut state, mut rest) = (start, text.as_bytes());
        while let Some(next) = run_to_match(machine, state, rest) {
            (state, rest) = next;
            for nth in 0..machine.match_len(state) {
                let literal = machine.match_pattern(state, nth).as_u32();
                if let Err(place) = met.binary_search(&literal) {
                    met.insert(place, literal);
                    found(literal);
                }
            }
        }
    }
}

/// On its own, so that the loop keeps all it needs in registers.
#[inline(never)]
fn run_to_match<'t>(
    machine: &impl Automaton,
    mut state: StateID,
    text: &'t [u8],
) -> Option<(StateID, &'t [u8])> {
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        state = machine.next_state(Anchored::No, state, *byte);
        if machine.is_special(state) && machine.is_match(state) {
            return Some((state, bytes.as_slice()));
        }
    }
    None
}
