//! Picks the few rules whose `when` and `context` a request could pass, among many for one tool.
//!
//! Each rule is filed under the test that tells it from the others best. Rules that share a value
//! are filed again under their next test.

use std::borrow::Cow;
use std::cmp::Ordering;

use rustc_hash::FxHashMap;
use serde_json::Value;
use tollbar_plan::Request;

use super::argument::{ArgumentTest, Check, root};
use super::index::Index;

/// Up to here, trying each rule is quicker.
pub(crate) const MAX_UNINDEXED: usize = 4;
const MAX_LEVELS: usize = 4;
/// Each item of a list may have a rule tried, which then reads the whole list.
const MAX_ITEMS: usize = 32;

/// Tries the clause at this position. It gives false if no later one can matter any more.
type Offer<'a> = &'a mut dyn FnMut(u32) -> bool;

/// A clause to be filed.
#[derive(Clone, Copy)]
pub(crate) struct Member<'r> {
    position: u32,
    tests: &'r [ArgumentTest],
    broadly: bool,
    /// It lies under several values already. Under several more, its copies would multiply.
    is_copy: bool,
}

impl<'r> Member<'r> {
    pub(crate) fn new(position: u32, tests: &'r [ArgumentTest], broadly: bool) -> Self {
        Self { position, tests, broadly, is_copy: false }
    }
}

#[derive(Debug, Default)]
pub(crate) struct ValueIndex {
    unfiled: Vec<u32>,
    branches: Vec<Branch>,
}

/// The clauses that test one path in one way.
#[derive(Debug)]
struct Branch {
    is_of_context: bool,
    path: Vec<String>,
    kind: Kind,
    all: Vec<u32>,
    /// How many of them, from the start, also hit a value of the wrong type.
    broad: usize,
    /// Each value's place in `equal`.
    places: FxHashMap<String, usize>,
    equal: Vec<ValueIndex>,
    globs: Index,
    /// A binary heap over `all`, in which each range covers the two below it.
    ranges: Vec<(f64, f64)>,
}

/// From the one that narrows most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Text,
    Number,
    Flag,
    Glob,
    Range,
}

/// One way to file a clause.
struct Filing<'r> {
    test: &'r ArgumentTest,
    kind: Kind,
    /// Names its branch.
    branch: String,
    /// The values that pass, the literals of a glob, or one text for a range.
    keys: Vec<String>,
    range: (f64, f64),
}

const NO_RANGE: (f64, f64) = (f64::INFINITY, f64::NEG_INFINITY);

impl ValueIndex {
    /// `members` are in order, so those of deny and approval rules come first.
    pub(crate) fn new(members: &[Member<'_>]) -> Self {
        Self::at_level(members, 0)
    }

    fn at_level(members: &[Member<'_>], level: usize) -> Self {
        let mut index = Self::default();
        let is_worth_it = members.len() > MAX_UNINDEXED && level < MAX_LEVELS;
        let mut uses = FxHashMap::<String, usize>::default();
        for filing in members.iter().filter(|_| is_worth_it).flat_map(filings) {
            filing.names().for_each(|name| *uses.entry(name).or_default() += 1);
        }
        let mut places = FxHashMap::<String, usize>::default();
        let mut below = Vec::<Vec<Vec<Member<'_>>>>::new();
        for member in members {
            let mut best = None::<(Filing<'_>, _)>;
            for filing in if is_worth_it { filings(member) } else { Default::default() } {
                let shared = filing.names().filter_map(|name| uses.get(&name).copied()).min();
                let rank = (filing.kind.max(Kind::Flag), shared);
                if shared < Some(members.len()) && best.as_ref().is_none_or(|it| rank < it.1) {
                    best = Some((filing, rank));
                }
            }
            let Some((filing, _)) = best else {
                index.unfiled.push(member.position);
                continue;
            };
            let place = *places.entry(filing.branch.clone()).or_insert(below.len());
            if place == below.len() {
                index.branches.push(Branch::new(&filing));
                below.push(Vec::new());
            }
            if let Some((branch, below)) = index.branches.get_mut(place).zip(below.get_mut(place)) {
                branch.add(*member, filing, below);
            }
        }
        for (branch, below) in index.branches.iter_mut().zip(below) {
            below.iter().for_each(|it| branch.equal.push(Self::at_level(it, level + 1)));
            branch.ranges = heap(&branch.ranges);
        }
        index
    }

    /// Offers each clause whose tests `request` may pass, in no order.
    pub(crate) fn find(&self, request: &Request<'_>, offer: Offer<'_>) {
        offer_all(&self.unfiled, offer);
        for branch in &self.branches {
            let (root, mut items_left) = (root(request, branch.is_of_context), MAX_ITEMS);
            if branch.find(&branch.path, root, request, &mut items_left, offer).is_none() {
                offer_all(&branch.all, offer);
            }
        }
    }
}

impl Branch {
    fn new(Filing { test, kind, .. }: &Filing<'_>) -> Self {
        Self {
            is_of_context: test.is_of_context,
            path: test.path.clone(),
            kind: *kind,
            all: Vec::new(),
            broad: 0,
            places: FxHashMap::default(),
            equal: Vec::new(),
            globs: Index::default(),
            ranges: Vec::new(),
        }
    }

    fn add<'r>(
        &mut self,
        member: Member<'r>,
        filing: Filing<'_>,
        below: &mut Vec<Vec<Member<'r>>>,
    ) {
        self.all.push(member.position);
        self.broad += usize::from(member.broadly);
        match self.kind {
            Kind::Glob => self.globs.add(member.position, filing.keys),
            Kind::Range => self.ranges.push(filing.range),
            _ => {
                let is_copy = member.is_copy || filing.keys.len() > 1;
                for key in filing.keys {
                    let place = *self.places.entry(key).or_insert(below.len());
                    below.resize(below.len().max(place + 1), Vec::new());
                    if let Some(members) = below.get_mut(place) {
                        members.push(Member { is_copy, ..member });
                    }
                }
            }
        }
    }

    /// Follows `path` as a test does. `None` if any clause may hit.
    fn find(
        &self,
        path: &[String],
        value: Option<&Value>,
        request: &Request<'_>,
        items_left: &mut usize,
        offer: Offer<'_>,
    ) -> Option<()> {
        let next = match (path.split_first(), value) {
            (None, None) | (Some(_), None | Some(Value::Null)) if !self.is_of_context => {
                return Some(());
            }
            (None, Some(value)) if self.look_up(value, request, offer).is_some() => return Some(()),
            (Some((step, rest)), Some(Value::Array(items))) if step == "*" => {
                // An empty list may pass a test whatever its values.
                items.first()?;
                *items_left = items_left.checked_sub(items.len())?;
                let find = |item| self.find(rest, Some(item), request, items_left, offer);
                return items.iter().try_for_each(find);
            }
            (Some((step, rest)), Some(Value::Array(items))) => {
                step.parse().ok().map(|place: usize| (rest, items.get(place)))
            }
            (Some((step, rest)), Some(Value::Object(fields))) if step != "*" => {
                Some((rest, fields.get(step)))
            }
            _ => None,
        };
        match next {
            Some((rest, value)) => self.find(rest, value, request, items_left, offer),
            None => self.all.get(..self.broad).map(|broad| offer_all(broad, offer)),
        }
    }

    /// `None` if `value` has the wrong type.
    fn look_up(&self, value: &Value, request: &Request<'_>, offer: Offer<'_>) -> Option<()> {
        match self.kind {
            Kind::Glob => self.globs.find(value.as_str()?, &mut |it| _ = offer(it)),
            Kind::Range => _ = self.find_in_heap(1, value.as_f64()?, offer),
            kind => {
                let (_, key) = key_of(value).filter(|it| it.0 == kind)?;
                if let Some(equal) = self.places.get(&*key).and_then(|it| self.equal.get(*it)) {
                    equal.find(request, offer);
                }
            }
        }
        Some(())
    }

    /// Gives what [`Offer`] does.
    fn find_in_heap(&self, node: usize, number: f64, offer: Offer<'_>) -> bool {
        if !self.ranges.get(node).is_some_and(|(low, high)| (*low..=*high).contains(&number)) {
            return true;
        }
        match node.checked_sub(self.ranges.len() / 2) {
            Some(leaf) => self.all.get(leaf).is_some_and(|position| offer(*position)),
            None => (0..2).all(|side| self.find_in_heap(2 * node + side, number, offer)),
        }
    }
}

impl Filing<'_> {
    /// They are the same for the filings of two clauses that would lie together.
    fn names(&self) -> impl Iterator<Item = String> {
        self.keys.iter().map(|key| [&self.branch, "\0", key].concat())
    }
}

fn filings<'r>(member: &Member<'r>) -> Vec<Filing<'r>> {
    let mut all = Vec::new();
    // A missing `$context` lets a test hold whatever its other checks say.
    for test in member.tests.iter().filter(|test| test.unbound.is_empty()) {
        let mut add = |kind: Kind, keys: Vec<String>, range| {
            let mut branch =
                String::from(char::from(2 * kind as u8 + u8::from(test.is_of_context)));
            branch += &test.path.join(".");
            all.extend((!keys.is_empty()).then_some(Filing { test, kind, branch, keys, range }));
        };
        let mut range = (f64::NEG_INFINITY, f64::INFINITY);
        for check in &test.checks {
            match check {
                Check::In(list) if list.len() == 1 || !member.is_copy => {
                    let Some((kind, _)) = list.first().and_then(key_of) else { continue };
                    let alike = list.iter().filter_map(key_of).filter(|it| it.0 == kind);
                    let keys: Vec<_> = alike.map(|(_, key)| key.into_owned()).collect();
                    if keys.len() == list.len() {
                        add(kind, keys, range);
                    }
                }
                Check::Glob(glob) => add(Kind::Glob, glob.literals(), range),
                // Rounding keeps the order of numbers, so a range with its ends loses none.
                Check::Compare(bound, accepts) => match bound.as_f64() {
                    Some(bound) if accepts(Ordering::Greater) => range.0 = bound,
                    Some(bound) => range.1 = bound,
                    None => {}
                },
                _ => {}
            }
        }
        if range.0.is_finite() || range.1.is_finite() {
            add(Kind::Range, vec![number_key(range.0) + " " + &number_key(range.1)], range);
        }
    }
    all
}

/// Equal values have equal keys.
fn key_of(value: &Value) -> Option<(Kind, Cow<'_, str>)> {
    Some(match value {
        Value::String(text) => (Kind::Text, text.into()),
        Value::Number(number) => (Kind::Number, number_key(number.as_f64()?).into()),
        Value::Bool(flag) => (Kind::Flag, if *flag { "1" } else { "" }.into()),
        _ => return None,
    })
}

fn number_key(number: f64) -> String {
    // The sum makes one of the two zeros.
    (number + 0.0).to_bits().to_string()
}

fn heap(leaves: &[(f64, f64)]) -> Vec<(f64, f64)> {
    let half = leaves.len().next_power_of_two();
    let mut heap = vec![NO_RANGE; 2 * half];
    for (mut node, (low, high)) in (half..).zip(leaves) {
        while let Some(range) = heap.get_mut(node).filter(|_| node > 0) {
            *range = (range.0.min(*low), range.1.max(*high));
            node /= 2;
        }
    }
    heap
}

fn offer_all(positions: &[u32], offer: Offer<'_>) {
    _ = positions.iter().all(|position| offer(*position));
}
