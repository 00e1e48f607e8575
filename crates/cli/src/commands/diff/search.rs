//! Tries witnesses on both policies, the likeliest first, and keeps those that are decided differently.

use std::collections::{BTreeSet, HashSet};

use serde::Serialize;
use serde_json::Value;
use tollbar_core::{Decision, MemoryLedger, Outcome, Request};

use super::sketch::{Sketch, Witness, shell};
use super::template::MAX_ALTERNATIVES;
use super::written::Rule;
use super::{MAX_REQUESTS, Side, settings};
use crate::text::counted;

/// How many pairs of texts are compared, to find where two rules meet.
const MAX_PAIRS: usize = 5_000_000;

/// Where a witness came from, from the most telling to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    History,
    Rules,
    Catalog,
}

#[derive(Serialize)]
pub struct Difference {
    #[serde(flatten)]
    pub witness: Witness,
    pub from: Origin,
    pub was: Answer,
    pub now: Answer,
}

#[derive(PartialEq, Eq, Serialize)]
pub struct Answer {
    pub decision: Decision,
    pub matched_rule: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

#[derive(Default, Serialize)]
pub struct Tried {
    pub rules: usize,
    pub catalog: usize,
    pub history: usize,
}

#[derive(Default, Serialize)]
pub struct Findings {
    pub differences: Vec<Difference>,
    pub tried: Tried,
    pub not_tried: Vec<String>,
}

/// A rule with the requests that it is about.
struct Sketched<'a> {
    side: &'a Side,
    rule: &'a Rule,
    sketches: Vec<Sketch>,
    is_changed: bool,
}

struct Search<'a> {
    sides: [&'a Side; 2],
    /// Neither policy stops anything, so what they would decide is compared.
    only_observes: bool,
    seen: HashSet<String>,
    /// The witnesses for no agent in particular.
    general: Vec<(Origin, Witness)>,
    pairs: usize,
    findings: Findings,
}

pub fn search(sides: [&Side; 2], history: Vec<Request<'static>>) -> Findings {
    let only_observes = sides.iter().all(|side| side.written.get("mode") == "observe");
    let (seen, general, findings) = Default::default();
    let mut search = Search { sides, only_observes, seen, general, pairs: 0, findings };
    let rules = sketched(sides);
    let (changed, kept): (Vec<_>, Vec<_>) = rules.iter().partition(|it| it.is_changed);

    let mut unreached = Vec::new();
    for each in &changed {
        let witnesses = search.for_changed(each, &rules);
        if !witnesses.iter().any(|witness| each.decides_part_of(witness)) {
            unreached.push(*each);
        }
        search.try_all(Origin::Rules, witnesses);
    }
    let commands = kept.iter().filter(|it| it.rule.scope == "shell").take(20);
    let commands: Vec<_> = commands.flat_map(|it| it.witnesses().into_iter().take(1)).collect();
    let commands: Vec<_> = commands.iter().map(|it| &*it.request.command).collect();
    search.try_all(Origin::Rules, settings::witnesses(sides, &commands));
    search.try_all(Origin::History, history.into_iter().map(Witness::from));
    search.try_all(Origin::Catalog, tollbar_programs::EXAMPLES.split('\0').map(shell));
    let programs: BTreeSet<_> = changed.iter().flat_map(|it| it.programs()).collect();
    for (side, program) in sides.iter().flat_map(|side| programs.iter().map(move |it| (side, it))) {
        search.try_all(Origin::Catalog, settings::usages(side, program));
    }
    search.try_all(Origin::Rules, kept.iter().flat_map(|it| it.witnesses()));
    search.try_as_agents();

    // A rule that names only effects gets its witnesses from the catalog.
    let others = || search.general.iter().filter(|(from, _)| *from != Origin::Rules);
    unreached.retain(|each| {
        !each.rule.fields.contains_key("effect")
            || !others().any(|(_, it)| each.decides_part_of(&as_agent(it, &each.rule.agent)))
    });
    search.note_gaps(&changed, &unreached);
    search.findings
}

fn sketched(sides: [&Side; 2]) -> Vec<Sketched<'_>> {
    let [old, new] = sides;
    let mut all = Vec::new();
    for (side, other, wants_kept) in [(new, old, true), (old, new, false)] {
        let theirs: HashSet<_> = other.written.rules.iter().map(Rule::identity).collect();
        for rule in &side.written.rules {
            let is_changed = !theirs.contains(&rule.identity());
            if is_changed || wants_kept {
                all.push(Sketched { side, rule, sketches: Sketch::all(rule), is_changed });
            }
        }
    }
    all
}

fn as_agent(witness: &Witness, agent: &str) -> Witness {
    let mut witness = witness.clone();
    for request in witness.prior.iter_mut().chain([&mut witness.request]) {
        request.agent_id = String::from(agent).into();
    }
    witness
}

impl Sketched<'_> {
    fn witnesses(&self) -> Vec<Witness> {
        let all = self.sketches.iter().flat_map(Sketch::witnesses);
        all.map(|witness| as_agent(&witness, &self.rule.agent)).collect()
    }

    fn programs(&self) -> Vec<String> {
        let commands =
            self.sketches.iter().filter(|it| it.scope == "shell").flat_map(|it| &it.commands);
        commands.filter_map(|it| it.fill("", "").split(' ').next().map(String::from)).collect()
    }

    fn decides_part_of(&self, witness: &Witness) -> bool {
        let Self { side, rule, .. } = self;
        let explained = side.policy.explain(&witness.request, &side.ledger(witness), 0);
        let parts = explained.parts.iter().map(|part| (part.line, &part.matched_rule));
        parts.chain([(explained.line, &explained.outcome.matched_rule)]).any(|(line, name)| {
            line == Some(rule.line)
                && name.starts_with(rule.decision.keyword())
                && rule.labels.iter().any(|label| name.ends_with(label))
        })
    }

    fn name(&self) -> String {
        let Rule { scope, decision, line, fields, .. } = self.rule;
        let shown = |(key, value): (&String, &Value)| match value {
            _ if ["unless", "conditions", "mark", "approvers", "timeout"].contains(&&**key) => None,
            Value::String(text) => Some(format!("`{text}`")),
            _ => Some(format!("`{value}`")),
        };
        let tests: Vec<_> = fields.iter().filter_map(shown).collect();
        format!("{}:{line}, {} in {scope}, {}", self.side.name, decision.keyword(), tests.join(" "))
    }
}

impl Side {
    fn ledger(&self, witness: &Witness) -> MemoryLedger {
        let mut ledger = MemoryLedger::default();
        for earlier in &witness.prior {
            ledger.assume_allowed(&self.policy, earlier, 0);
        }
        ledger
    }

    fn check(&self, witness: &Witness) -> Outcome {
        self.ledger(witness).check(&self.policy, &witness.request, 0).outcome()
    }

    fn answer(&self, witness: &Witness, decision: Decision) -> Answer {
        let matched_rule = self.check(witness).matched_rule;
        let explained = self.policy.explain(&witness.request, &self.ledger(witness), 0);
        let line = explained.line.filter(|_| explained.outcome.matched_rule == matched_rule);
        Answer { decision, matched_rule, line }
    }
}

impl Search<'_> {
    /// The rule's own witnesses, and those where it meets another rule.
    fn for_changed(&mut self, changed: &Sketched<'_>, rules: &[Sketched<'_>]) -> Vec<Witness> {
        let mut witnesses = changed.witnesses();
        if self.pairs > MAX_PAIRS {
            return witnesses;
        }
        let mine = changed.rule;
        for other in rules.iter().filter(|it| it.rule.scope == mine.scope) {
            let agent = match (mine.agent.as_str(), other.rule.agent.as_str()) {
                _ if mine.decision == other.rule.decision => continue,
                (agent, "") | ("", agent) => agent,
                (mine, theirs) if mine == theirs => mine,
                _ => continue,
            };
            for (a, b) in
                changed.sketches.iter().flat_map(|a| other.sketches.iter().map(move |b| (a, b)))
            {
                self.pairs += a.pairs_with(b);
                if self.pairs > MAX_PAIRS || witnesses.len() > MAX_REQUESTS {
                    self.pairs = MAX_PAIRS + 1;
                    return witnesses;
                }
                let common = a.common(b).map(|it| it.witnesses()).unwrap_or_default();
                witnesses.extend(common.iter().map(|witness| as_agent(witness, agent)));
            }
        }
        witnesses
    }

    fn try_all(&mut self, from: Origin, witnesses: impl IntoIterator<Item = Witness>) {
        for witness in witnesses {
            if self.seen.len() >= MAX_REQUESTS {
                return;
            }
            if !self.seen.insert(serde_json::to_string(&witness).unwrap_or_default()) {
                continue;
            }
            *match from {
                Origin::History => &mut self.findings.tried.history,
                Origin::Rules => &mut self.findings.tried.rules,
                Origin::Catalog => &mut self.findings.tried.catalog,
            } += 1;
            let [was, now] = self.decisions(&witness);
            let is_general = witness.request.agent_id.is_empty();
            // What changes for every agent is shown once.
            let is_repeat = || {
                let general = as_agent(&witness, "");
                self.seen.contains(&serde_json::to_string(&general).unwrap_or_default())
                    && self.decisions(&general) == [was, now]
            };
            if was != now && (is_general || !is_repeat()) {
                let [old, new] = self.sides;
                let (was, now) = (old.answer(&witness, was), new.answer(&witness, now));
                self.findings.differences.push(Difference {
                    witness: witness.clone(),
                    from,
                    was,
                    now,
                });
            }
            if is_general {
                self.general.push((from, witness));
            }
        }
    }

    fn decisions(&self, witness: &Witness) -> [Decision; 2] {
        self.sides.map(|side| {
            let outcome = side.check(witness);
            outcome.observed.filter(|_| self.only_observes).unwrap_or(outcome.decision)
        })
    }

    /// Tries it all again for each agent that has rules of its own, first for those whose changed.
    fn try_as_agents(&mut self) {
        let [was, now] = self.sides.map(|side| side.written.get("agents"));
        let agents = [was, now].into_iter().filter_map(Value::as_object).flat_map(|it| it.keys());
        let agents: BTreeSet<_> = agents.map(|it| (was.get(it) == now.get(it), it)).collect();
        let general = std::mem::take(&mut self.general);
        for (_, agent) in agents {
            for (from, witness) in general.iter().take(MAX_REQUESTS - self.seen.len()) {
                self.try_all(*from, [as_agent(witness, agent)]);
            }
        }
        self.general = general;
    }

    fn note_gaps(&mut self, changed: &[&Sketched<'_>], unreached: &[&Sketched<'_>]) {
        let notes = &mut self.findings.not_tried;
        notes.extend(settings::not_tried(self.sides));
        let why =
            "no request was found that this rule decides. Another rule may always come first.";
        notes.extend(unreached.iter().map(|each| format!("{}: {why}", each.name())));
        for each in changed {
            if ["scope", "per", "same"].iter().any(|key| each.rule.has_condition(key)) {
                let how = "the `scope`, `per` and `same` of its conditions were not tried.";
                notes.push(format!("{}: {how}", each.name()));
            } else if each.rule.has_condition("require_prior") {
                let how = "its conditions were tried as all just met and as unmet, but not their time windows.";
                notes.push(format!("{}: {how}", each.name()));
            }
            if each.sketches.iter().any(|sketch| sketch.is_partial) {
                let name = each.name();
                notes.push(format!(
                    "{name}: only {MAX_ALTERNATIVES} of its alternatives were tried."
                ));
            }
        }
        if self.pairs > MAX_PAIRS {
            notes.push(
                "So many rules changed that not all were tried where they meet another.".into(),
            );
        }
        if self.seen.len() >= MAX_REQUESTS {
            notes.push(format!("The search stopped at {}.", counted(MAX_REQUESTS, "request")));
        }
        if self.only_observes {
            notes
                .push("Both policies only observe, so what they would decide was compared.".into());
        }
    }
}
