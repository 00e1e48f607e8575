//! A reviewer's changes to a call's arguments.

use serde_json::{Value, json};
use tollbar_core::{
    Approval, ApprovalState, Cause, Decision, MemoryLedger, Outcome, Policy, Request, Resolution,
    ResolveError,
};

use crate::support::{answer, request, usual};

const POLICY: &str = include_str!("../../../../tests/scenarios/approvers.yaml");
const MASK: &str = "[REDACTED]";

struct Asked {
    ledger: MemoryLedger,
    policy: Policy,
    call: Request<'static>,
}

fn finance(name: &str) -> Resolution {
    Resolution { by: name.into(), groups: vec!["Finance".into()], ..answer(true) }
}

fn yes_to(revision: u32, name: &str) -> Resolution {
    Resolution { revision: Some(revision), ..finance(name) }
}

fn change(name: &str, args: Value) -> Resolution {
    Resolution { args: Some(args), ..finance(name) }
}

impl Asked {
    fn new(args: Value) -> Self {
        let (mut ledger, policy) = (usual(), Policy::parse(POLICY).unwrap());
        let mut call = request(json!({ "tool": "pay", "args": args }));
        call.approval_id = ledger.check(&policy, &call, 0).outcome().approval_id.unwrap().into();
        Self { ledger, policy, call }
    }

    fn answer(&mut self, answer: Resolution) -> Result<Approval, ResolveError> {
        self.ledger.resolve_with(Some(&self.policy), &self.call.approval_id, answer, 0)
    }

    fn check(&mut self, args: Option<Value>) -> Outcome {
        let call = Request { args: args.or(self.call.args.clone()), ..self.call.clone() };
        self.ledger.check(&self.policy, &call, 0).outcome()
    }

    /// The arguments that are allowed.
    fn run(&mut self) -> Value {
        let denial = self.check(None);
        assert_eq!((denial.decision, denial.cause), (Decision::Deny, Cause::Changed));
        let args = *denial.args.unwrap();
        assert_eq!(self.check(Some(args.clone())).cause, Cause::Approved);
        args
    }
}

#[test]
fn only_the_changed_version_runs_and_only_once() {
    let mut it = Asked::new(json!({ "amount": 500 }));
    it.answer(change("ana", json!({ "amount": 50.0 }))).unwrap();
    it.check(None);
    assert_eq!(it.check(Some(json!({ "amount": 400 }))).decision, Decision::RequireApproval);
    assert_eq!(it.run(), json!({ "amount": 50 }));
    assert_eq!(it.check(Some(json!({ "amount": 50 }))).cause, Cause::ApprovalUsed);
    assert_eq!(it.check(None).decision, Decision::RequireApproval);
}

#[test]
fn a_masked_value_follows_its_item() {
    let item = |amount: u32, token: &str| json!({ "amount": amount, "token": token });
    let args = |items: &[Value]| json!({ "amount": 500, "items": items });
    let asked = || Asked::new(args(&[item(1, "first-secret"), item(2, "second-secret")]));
    for (shown, whole) in [
        (vec![item(2, MASK)], vec![item(2, "second-secret")]),
        (
            vec![item(2, MASK), item(1, MASK)],
            vec![item(2, "second-secret"), item(1, "first-secret")],
        ),
        (
            vec![item(1, MASK), item(7, MASK)],
            vec![item(1, "first-secret"), item(7, "second-secret")],
        ),
    ] {
        let mut it = asked();
        it.answer(change("ana", args(&shown))).unwrap();
        assert_eq!(it.run(), args(&whole));
    }
    for unclear in [args(&[item(7, MASK)]), json!({ "amount": 5, "note": MASK })] {
        assert_eq!(asked().answer(change("ana", unclear)), Err(ResolveError::MaskedArgs));
    }
}

#[test]
fn a_secret_that_a_reviewer_writes_reaches_only_the_caller() {
    let mut it = Asked::new(json!({ "amount": 3000, "token": "the-old-secret" }));
    it.ledger.start_recording();
    let mut seen = String::new();
    for answer in [
        change("ana", json!({ "amount": 3000, "token": "the-new-secret" })),
        change("bob", json!({ "amount": 2000, "token": MASK })),
        yes_to(2, "ana"),
    ] {
        let approval = it.answer(answer).unwrap();
        seen += &json!([approval, it.ledger.record(), it.ledger.pending(0)]).to_string();
        it.ledger.commit(true);
    }
    let args = *it.check(None).args.unwrap();
    it.ledger.commit(true);
    assert_eq!(args, json!({ "amount": 2000, "token": "the-new-secret" }));
    assert_eq!(it.check(Some(args)).decision, Decision::Allow);
    seen += &json!(it.ledger.record()).to_string();
    assert!(!seen.contains("-secret"), "{seen}");
}

#[test]
fn a_card_and_a_cut_text_come_back_whole() {
    let args = json!({ "amount": 500, "card": "4242 4242 4242 4242", "body": "x".repeat(2 << 20) });
    let mut it = Asked::new(args.clone());
    let mut shown = it.ledger.pending(0)[0].request["args"].clone();
    assert!(shown["card"] != args["card"] && shown["body"] != args["body"]);
    shown["amount"] = json!(50);
    it.answer(change("ana", shown)).unwrap();
    let run = it.run();
    assert!(run["amount"] == 50 && run["card"] == args["card"] && run["body"] == args["body"]);
}

#[test]
fn arguments_that_do_not_fit_are_refused() {
    let mut it = Asked::new(json!({ "amount": 500 }));
    let deep = (0..70).fold(json!(1), |inner, _| json!({ "a": inner }));
    for args in [json!("50"), json!([50]), json!({ "a": "x".repeat(2 << 20) }), deep] {
        assert_eq!(it.answer(change("ana", args)), Err(ResolveError::InvalidArgs));
    }
    assert_eq!(it.ledger.pending(0)[0].revision, 0);
}

#[test]
fn a_yes_to_an_older_revision_or_a_late_change_is_refused() {
    let mut it = Asked::new(json!({ "amount": 3000 }));
    it.answer(change("ana", json!({ "amount": 2000 }))).unwrap();
    let to = |revision| Resolution { revision: Some(revision), ..finance("bob") };
    assert_eq!(it.answer(to(0)), Err(ResolveError::Changed));
    assert_eq!(it.answer(to(1)).unwrap().state, ApprovalState::Approved);
    let late = change("cy", json!({ "amount": 1 }));
    assert_eq!(it.answer(late), Err(ResolveError::AlreadyResolved));
}

#[test]
fn a_change_that_nothing_judged_is_judged_when_it_is_used() {
    let unjudged = |amount: u32| {
        let mut it = Asked::new(json!({ "amount": 500 }));
        let answer = change("ana", json!({ "amount": amount }));
        it.ledger.resolve(&it.call.approval_id, answer, 0).unwrap();
        let args = it.check(None).args.map(|args| *args);
        (it.check(args), it)
    };
    assert_eq!(unjudged(9500).0.decision, Decision::Deny);
    let (asked, mut it) = unjudged(2000);
    assert_eq!(asked.approval_id.as_deref(), Some(&*it.call.approval_id));
    assert_eq!((asked.decision, asked.approvers[0].missing), (Decision::RequireApproval, 2));
    it.answer(yes_to(1, "ana")).unwrap();
    it.answer(yes_to(1, "bob")).unwrap();
    assert_eq!(it.run(), json!({ "amount": 2000 }));
}

#[test]
fn a_snapshot_keeps_the_change_and_who_has_approved_it() {
    let mut it = Asked::new(json!({ "amount": 3000 }));
    let older = it.ledger.snapshot(0).unwrap();
    it.answer(change("ana", json!({ "amount": 2000 }))).unwrap();
    let newer = it.ledger.snapshot(0).unwrap();
    it.ledger = usual();
    [&older, &newer, &older].iter().for_each(|text| it.ledger.restore(text, 0).unwrap());
    assert_eq!(it.answer(yes_to(1, "ana")).unwrap().state, ApprovalState::Pending);
    assert_eq!(it.answer(finance("bob")).unwrap_err(), ResolveError::Changed);
    it.answer(yes_to(1, "bob")).unwrap();
    assert_eq!(it.run(), json!({ "amount": 2000 }));
}

#[test]
fn a_quota_counts_the_changed_amount() {
    let mut it = Asked::new(json!({ "amount": 500 }));
    let quota = "    quotas: [{ pattern: pay, sum: amount, max: 600, window: 1d }]\n";
    it.policy = Policy::parse(&[POLICY, quota].concat()).unwrap();
    it.answer(change("ana", json!({ "amount": 550 }))).unwrap();
    it.run();
    let mut pay = |amount: u32| it.check(Some(json!({ "amount": amount }))).decision;
    assert_eq!([pay(51), pay(50)], [Decision::Deny, Decision::Allow]);
}
