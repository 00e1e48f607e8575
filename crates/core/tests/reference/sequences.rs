//! Random runs of calls, answers, failures and restarts, on a ledger and on the reference.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tollbar_core::{ApprovalState, Decision, MemoryLedger, Policy, Resolution};

use crate::random::{LISTS, Random, TOOLS};
use crate::world::{MINUTE, Person, World};
use crate::{assert_often, load, request};

const SCOPES: [&str; 2] = ["tool", "crm"];
const MARKS: [&str; 2] = ["untrusted", "private"];
/// Each with its parent. The empty one stands for none.
const SESSIONS: [(&str, &str); 7] =
    [("", ""), ("a", ""), ("b", "a"), ("c", "b"), ("d", "a"), ("e", ""), ("f", "e")];
/// The first two are users as well.
const PEOPLE: [Person; 5] = [
    ("c0", &["finance"]),
    ("c1", &["finance", "legal"]),
    ("r1", &["finance"]),
    ("r2", &["legal"]),
    ("r3", &[]),
];
/// Past this, a quota's window is documented to be inexact.
const MAX_ALLOWED: usize = 32;

impl Random {
    fn condition(&mut self) -> Value {
        if self.one_in(2) {
            return json!({ "marked": self.pick(&MARKS) });
        }
        let mut condition = json!({ "require_prior": self.pick(&["lookup", "browse", "re*"]) });
        let same = [json!(["customer"]), json!("context.user.id"), json!(["customer", "urgent"])];
        let options = [
            ("scope", json!(self.pick(&SCOPES))),
            ("per", json!(self.pick(&["session", "agent"]))),
            ("same", self.pick(&same)),
            ("time_window", json!(self.pick(&["2m", "10m"]))),
        ];
        for (key, value) in options.into_iter().filter(|_| self.one_in(2)) {
            condition[key] = value;
        }
        condition
    }

    fn quota(&mut self) -> Value {
        let mut quota = json!({
            "pattern": self.pick(&["refund", "re*", "*"]),
            "max": self.pick(&[1, 3, 6]),
            "window": self.pick(&["3m", "20m", "1440m"]),
            "over": self.pick(&["deny", "require_approval"]),
        });
        if self.one_in(2) {
            quota["sum"] = "amount".into();
        }
        let owners = ["agent", "session", "args.customer", "context.user.id"];
        let per: Vec<_> = owners.into_iter().filter(|_| self.one_in(3)).collect();
        if !per.is_empty() {
            quota["per"] = per.into();
        }
        quota
    }

    fn business_block(&mut self, scope: &str) -> Value {
        let mut block = self.block(scope, [1, 3, 8], [0, 1]);
        for list in LISTS {
            for rule in block[list].as_array_mut().unwrap() {
                if list == "deny" || self.one_in(2) {
                    rule["conditions"] =
                        (0..self.pick(&[1, 1, 2])).map(|_| self.condition()).collect();
                }
                if list != "deny" && self.one_in(5) {
                    rule["mark"] = self.pick(&MARKS).into();
                }
                if list == "require_approval" && !self.one_in(3) {
                    rule["approvers"] = self.pick(&[
                        json!({ "count": 2 }),
                        json!({ "group": "legal" }),
                        json!({ "group": "finance", "count": 2 }),
                    ]);
                }
                if list == "require_approval" && self.one_in(3) {
                    rule["timeout"] = self.pick(&["2m", "90m"]).into();
                }
            }
        }
        block["quotas"] = (0..self.pick(&[1, 2])).map(|_| self.quota()).collect();
        block
    }

    fn placed_call(&mut self) -> Value {
        let mut call = self.call();
        if self.one_in(4) {
            call.as_object_mut().unwrap().remove("tool");
            (call["scope"], call["command"]) = (SCOPES[1].into(), self.pick(&TOOLS).into());
        }
        call["agent_id"] = self.pick(&["x", "x", "y"]).into();
        let (session, parent) = self.pick(&SESSIONS);
        let parent = if self.one_in(3) { "" } else { parent };
        for (key, id) in [("session_id", session), ("parent_session_id", parent)] {
            if !id.is_empty() {
                call[key] = id.into();
            }
        }
        call
    }
}

struct Run<'s> {
    seed: u64,
    policy: Policy,
    ledger: MemoryLedger,
    world: World,
    /// The ledger's ids for the reference's questions, and for its allowed calls.
    approvals: Vec<String>,
    bookings: Vec<Option<String>>,
    seen: &'s mut BTreeMap<String, usize>,
}

impl Run<'_> {
    fn check(&mut self, call: &Value, named: Option<usize>) {
        let mut asked = request(call);
        asked.approval_id = named.map(|it| self.approvals[it].clone()).unwrap_or_default().into();
        let is_shown = self.policy.may_allow(&asked);
        let found = self.ledger.check(&self.policy, &asked, self.world.now).outcome();
        let (decision, question, why) = self.world.check(call, named);
        if question == Some(self.approvals.len()) {
            let new = found.approval_id.clone().filter(|it| !self.approvals.contains(it));
            self.approvals.extend(new);
        }
        let place =
            found.approval_id.as_ref().map(|id| self.approvals.iter().position(|it| it == id));
        let account = format!("seed {}, {why}: {call}\n{found:?}", self.seed);
        let policy = &self.world.policy;
        assert_eq!((found.decision, place), (decision, question.map(Some)), "{account}\n{policy}");
        assert!(is_shown || decision == Decision::Deny || asked.tool.is_empty(), "{account}");
        self.bookings.extend((decision == Decision::Allow).then_some(found.id));
        *self.seen.entry(format!("{decision:?} by {why}")).or_default() += 1;
    }

    fn answer(&mut self, question: usize, person: Person, approved: bool) {
        let (by, groups) = (person.0.into(), person.1.iter().copied().map(String::from).collect());
        let answer = Resolution { approved, by, groups, ..Resolution::default() };
        let found = self.ledger.resolve(&self.approvals[question], answer, self.world.now);
        let expected = self.world.answer(question, person, approved);
        let found = found.map(|it| it.state).map_err(|it| it.code());
        assert_eq!(found, expected, "seed {}: {person:?} on question {question}", self.seed);
        *self.seen.entry(format!("{expected:?}")).or_default() += 1;
    }

    /// The call that was allowed in this place had no effect.
    fn fail(&mut self, place: usize) {
        if let Some(id) = &self.bookings[place] {
            // Once its quotas' windows have ended, the booking may be gone.
            _ = self.ledger.settle_failed(id, 0.0, self.world.now);
        }
        self.world.allowed[place].has_failed = true;
    }

    fn restart(&mut self, step: usize) {
        let snapshot = self.ledger.snapshot(self.world.now).unwrap();
        self.ledger = MemoryLedger::default();
        self.ledger.seed(&step.to_le_bytes());
        self.ledger.restore(&snapshot, self.world.now).unwrap();
        self.world.restart();
    }
}

#[test]
fn marks_earlier_calls_quotas_and_approvers_agree() {
    let mut seen = BTreeMap::new();
    for seed in 0..200 {
        let mut random = Random::new(seed, 3);
        let document = json!({ "tollbar": 1, "rules": SCOPES.map(|it| random.business_block(it)) });
        let (policy, world) = (load(&document), World::new(document));
        let (mut ledger, approvals, bookings) = (MemoryLedger::default(), Vec::new(), Vec::new());
        ledger.seed(b"first");
        let mut run = Run { seed, policy, ledger, world, approvals, bookings, seen: &mut seen };
        for step in 0..150 {
            run.world.now += random.pick(&[0, 0, 0, 0, 1, MINUTE - 1, MINUTE, MINUTE]);
            let count = run.approvals.len();
            let question = count.checked_sub(random.pick(&[1, 1, 1, 2, 3]));
            match (random.rng.u8(0..20), question) {
                _ if run.bookings.len() == MAX_ALLOWED => break,
                (0, _) => run.restart(step),
                (1, _) if !run.bookings.is_empty() => {
                    run.fail(random.rng.usize(..run.bookings.len()));
                }
                (2..7, Some(question)) => {
                    for _ in 0..random.pick(&[1, 3]) {
                        run.answer(question, random.pick(&PEOPLE), !random.one_in(12));
                    }
                }
                (7..11, Some(question)) => {
                    let mut call = run.world.questions[question].call.clone();
                    if run.world.state(question) == ApprovalState::Approved && random.one_in(6) {
                        call["context"] = random.context();
                    }
                    run.check(&call, Some(question).filter(|_| !random.one_in(6)));
                }
                _ => run.check(&random.placed_call(), None),
            }
        }
    }
    assert_often(&seen, 24, 10);
}
