//! Clocks that jump ahead, are set back or disagree, on every kind of ledger.

use std::sync::Arc;

use serde_json::{Value, json};
use tollbar_core::{LedgerOptions, MemoryLedger, Resolution};
use tollbar_host::{ApprovalState, Decision, Outcome, Policy, Tenant};
use tollbar_store_tests::{Scratch, policy, request};

use crate::support::{on_a_clock, shell, with};

const RULES: &str = "
tollbar: 1
rules:
  - scope: shell
    deny: [{pattern: upload, conditions: [{require_prior: secret, time_window: 1h}]}]
    require_approval: [{pattern: 'git push *'}]
    allow:
      - {pattern: deploy, conditions: [{require_prior: test, time_window: 1h}]}
      - {pattern: test}
      - {pattern: secret}
      - {pattern: upload}
  - {scope: mail, allow: [{pattern: send}], rate_limit: {max_requests: 1, window: 1m}}
  - {scope: cost, limits: {max_per_session: 10}}
  - {scope: pay, allow: [{pattern: '*'}], limits: {max_per_agent: 10, window: 1h}}";

const SECOND: u64 = 1000;
const MINUTE: u64 = 60 * SECOND;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const YEAR: u64 = 365 * DAY;
const START: u64 = 50 * YEAR;

type SetClock = Box<dyn Fn(u64)>;

enum Kind {
    Memory(Box<MemoryLedger>),
    /// A new ledger for each step, which starts from the snapshot of the last.
    Snapshots(String, u64),
    /// Servers that take turns, each with how far its clock is ahead.
    Servers(Vec<(Tenant, SetClock, u64)>),
}

struct Ledger {
    kind: Kind,
    policy: Arc<Policy>,
}

impl Ledger {
    fn of(kind: Kind) -> Self {
        Self { kind, policy: policy(RULES) }
    }

    fn servers(scratch: &Scratch, tenant: &str, leads: &[u64]) -> Self {
        let server = |lead: &u64| {
            let (options, set_time) = on_a_clock();
            let set_time: Box<dyn Fn(u64)> = Box::new(set_time);
            (scratch.host(options).tenant(tenant).unwrap(), set_time, *lead)
        };
        Self::of(Kind::Servers(leads.iter().map(server).collect()))
    }

    fn step<T>(
        &mut self,
        now: u64,
        in_memory: impl FnOnce(&mut MemoryLedger) -> T,
        stored: impl FnOnce(&Tenant) -> T,
    ) -> T {
        match &mut self.kind {
            Kind::Memory(ledger) => in_memory(ledger),
            Kind::Snapshots(snapshot, steps) => {
                *steps += 1;
                let mut ledger = seeded(*steps);
                ledger.restore(snapshot, now).unwrap();
                let value = in_memory(&mut ledger);
                *snapshot = ledger.snapshot(now).unwrap();
                value
            }
            Kind::Servers(servers) => {
                servers.rotate_left(1);
                let (tenant, set_time, lead) = &servers[0];
                set_time(now + lead);
                stored(tenant)
            }
        }
    }

    fn check(&mut self, fields: Value, now: u64) -> Outcome {
        let (policy, request) = (self.policy.clone(), request(fields));
        self.step(
            now,
            |ledger| ledger.check(&policy, &request, now).outcome(),
            |tenant| tenant.check(policy.clone(), request.clone()).unwrap(),
        )
    }

    fn allows(&mut self, fields: Value, now: u64) -> bool {
        self.check(fields, now).decision == Decision::Allow
    }

    fn ask(&mut self, now: u64) -> String {
        self.check(shell("git push"), now).approval_id.unwrap()
    }

    fn approve(&mut self, id: &str, now: u64) -> bool {
        let yes = Resolution { approved: true, ..Resolution::default() };
        self.step(now, |it| it.resolve(id, yes, now).is_ok(), |it| it.approve(id, "", "").is_ok())
    }

    fn state(&mut self, id: &str, now: u64) -> ApprovalState {
        let found = self.step(now, |it| it.approval(id, now), |it| it.approval(id).ok());
        // A snapshot leaves out those that have expired.
        found.map_or(ApprovalState::Expired, |approval| approval.state)
    }

    fn pending(&mut self, now: u64) -> usize {
        self.step(now, |it| it.pending(now), |it| it.pending().unwrap()).len()
    }

    fn settle(&mut self, id: &str, cost: f64, now: u64) {
        self.step(now, |it| it.settle(id, cost, now).unwrap(), |it| it.settle(id, cost).unwrap());
    }
}

fn seeded(seed: u64) -> MemoryLedger {
    let mut ledger = MemoryLedger::new(LedgerOptions::default());
    ledger.seed(&seed.to_le_bytes());
    ledger
}

fn mail() -> Value {
    json!({ "scope": "mail", "command": "send" })
}

fn spend(dollars: u64) -> Value {
    json!({ "scope": "cost", "session_id": "s", "est_cost": dollars })
}

fn pay(dollars: u64) -> Value {
    json!({ "scope": "pay", "command": "a", "session_id": "p", "est_cost": dollars })
}

/// What [`pay`] costs is no session's spend, if each call has a session of its own.
fn pays(ledger: &mut Ledger, dollars: u64, now: u64) -> bool {
    ledger.allows(with(pay(dollars), "session_id", format!("{dollars} at {now}")), now)
}

/// Makes a test for each kind of ledger of each of these functions. Snapshots hold no approved
/// action and no `call_id`, so those after the semicolon do without them.
macro_rules! on_every_ledger {
    ($($test:ident),*; $($kept:ident),*) => {
        on_every_ledger!(@ memory Ledger::of(Kind::Memory(Box::new(seeded(0)))), $($test)* $($kept)*);
        on_every_ledger!(@ snapshots Ledger::of(Kind::Snapshots(seeded(0).snapshot(START).unwrap(), 0)), $($test)*);
        on_every_ledger!(@ stored sqlite Sqlite $($test)* $($kept)*);
        on_every_ledger!(@ stored postgres Postgres $($test)* $($kept)*);
    };
    (@ stored $module:ident $engine:ident $($test:ident)*) => {
        mod $module {
            use super::*;
            $(#[test]
            fn $test() {
                let scratch = Scratch::new(tollbar_store_tests::Engine::$engine);
                super::$test(&mut Ledger::servers(&scratch, "one", &[0]));
                super::$test(&mut Ledger::servers(&scratch, "two", &[0, 2 * SECOND]));
            })*
        }
    };
    (@ $module:ident $ledger:expr, $($test:ident)*) => {
        mod $module {
            use super::*;
            $(#[test]
            fn $test() {
                super::$test(&mut $ledger);
            })*
        }
    };
}

on_every_ledger!(
    a_reading_a_year_ahead_shuts_nothing_for_longer_than_its_window,
    a_step_back_leaves_a_window_the_time_that_it_had,
    a_jump_and_its_pruning_free_no_budget,
    what_is_spent_during_a_jump_adds_to_what_was_spent_before,
    a_clock_that_goes_back_and_forth_frees_no_budget,
    a_step_back_revives_no_question,
    a_question_from_next_year_lapses_in_an_hour,
    a_step_back_revives_no_prior_call,
    a_jump_ends_no_prior_call_that_denies;
    a_step_back_revives_and_prolongs_no_approved_action,
    a_call_from_next_year_is_remembered_for_a_day,
    a_jump_forgets_no_call
);

fn a_reading_a_year_ahead_shuts_nothing_for_longer_than_its_window(ledger: &mut Ledger) {
    assert!(ledger.allows(shell("test"), START));
    assert!(ledger.allows(mail(), START + YEAR) && pays(ledger, 10, START + YEAR));
    assert!(ledger.allows(spend(10), START + YEAR));

    let back = START + SECOND;
    let mails = [0, 55 * SECOND, 65 * SECOND].map(|later| ledger.allows(mail(), back + later));
    assert_eq!(mails, [false, false, true]);
    assert_eq!([59, 61].map(|minutes| pays(ledger, 1, back + minutes * MINUTE)), [false, true]);
    assert!(ledger.allows(spend(10), back + DAY + MINUTE));
}

fn a_step_back_leaves_a_window_the_time_that_it_had(ledger: &mut Ledger) {
    assert!(pays(ledger, 10, START) && !pays(ledger, 1, START + 50 * MINUTE));
    let later = [0, 9, 11].map(|minutes| pays(ledger, 1, START - DAY + minutes * MINUTE));
    assert_eq!(later, [false, false, true]);
}

fn a_jump_and_its_pruning_free_no_budget(ledger: &mut Ledger) {
    let booking = ledger.check(spend(10), START).id.unwrap();
    assert!(pays(ledger, 10, START));
    for minutes in [0, 2, 30] {
        assert!(ledger.allows(mail(), START + YEAR + minutes * MINUTE));
    }
    let back = START + 31 * MINUTE;
    assert!(!ledger.allows(spend(1), back) && !pays(ledger, 1, back));
    ledger.settle(&booking, 9.0, back);
    assert_eq!([2, 1].map(|dollars| ledger.allows(spend(dollars), back)), [false, true]);
    assert!(pays(ledger, 10, START + 61 * MINUTE));
}

fn what_is_spent_during_a_jump_adds_to_what_was_spent_before(ledger: &mut Ledger) {
    assert!(ledger.allows(spend(6), START) && pays(ledger, 6, START));
    assert!(ledger.allows(spend(3), START + YEAR) && pays(ledger, 3, START + YEAR));
    let back = START + 30 * MINUTE;
    assert_eq!([2, 1].map(|dollars| ledger.allows(spend(dollars), back)), [false, true]);
    assert_eq!([2, 1].map(|dollars| pays(ledger, dollars, back)), [false, true]);
    assert!(pays(ledger, 10, START + 61 * MINUTE));
}

fn a_clock_that_goes_back_and_forth_frees_no_budget(ledger: &mut Ledger) {
    let mut paid_in = |minutes: std::ops::Range<u64>| {
        let reading = |minute| START + minute * MINUTE + minute % 2 * YEAR;
        minutes.filter(|minute| pays(ledger, 4, reading(*minute))).count()
    };
    assert_eq!([paid_in(0..59), paid_in(59..70)], [2, 2]);
}

fn a_step_back_revives_no_question(ledger: &mut Ledger) {
    let looked_at = ledger.ask(START);
    assert_eq!(ledger.state(&looked_at, START + HOUR + MINUTE), ApprovalState::Expired);
    assert!(!ledger.approve(&looked_at, START + MINUTE));

    let listed = ledger.ask(START + MINUTE);
    assert_eq!([DAY, 2 * MINUTE].map(|later| ledger.pending(START + later)), [0, 0]);
    assert!(!ledger.approve(&listed, START - YEAR));
}

fn a_question_from_next_year_lapses_in_an_hour(ledger: &mut Ledger) {
    let id = ledger.ask(START + YEAR);
    let states = [0, 59, 61].map(|minutes| ledger.state(&id, START + minutes * MINUTE));
    assert_eq!(states, [ApprovalState::Pending, ApprovalState::Pending, ApprovalState::Expired]);
}

fn a_step_back_revives_no_prior_call(ledger: &mut Ledger) {
    assert!(ledger.allows(shell("test"), START));
    let readings = [MINUTE, 2 * HOUR, 2 * MINUTE];
    assert_eq!(readings.map(|it| ledger.allows(shell("deploy"), START + it)), [true, false, false]);

    // One from the future lasts no longer than any other.
    assert!(ledger.allows(shell("test"), START + YEAR));
    let readings = [3, 62, 64].map(|minutes| START + minutes * MINUTE);
    assert_eq!(readings.map(|now| ledger.allows(shell("deploy"), now)), [true, true, false]);
}

fn a_jump_ends_no_prior_call_that_denies(ledger: &mut Ledger) {
    assert!(ledger.allows(shell("secret"), START) && ledger.allows(mail(), START + YEAR));
    let readings = [1, 59, 61].map(|minutes| START + minutes * MINUTE);
    assert_eq!(readings.map(|now| ledger.allows(shell("upload"), now)), [false, false, true]);
}

fn a_step_back_revives_and_prolongs_no_approved_action(ledger: &mut Ledger) {
    let id = ledger.ask(START);
    assert!(ledger.approve(&id, START));
    let using = with(shell("git push"), "approval_id", id);
    assert_eq!([6, 1].map(|it| ledger.allows(using.clone(), START + it * MINUTE)), [false; 2]);

    let id = ledger.ask(START + MINUTE);
    assert!(ledger.approve(&id, START + MINUTE) && ledger.allows(mail(), START + 5 * MINUTE));
    let states = [0, 50, 70].map(|seconds| ledger.state(&id, START - DAY + seconds * SECOND));
    assert_eq!(states, [ApprovalState::Approved, ApprovalState::Approved, ApprovalState::Expired]);
}

fn a_call_from_next_year_is_remembered_for_a_day(ledger: &mut Ledger) {
    let mut id_at = |now| ledger.check(with(pay(1), "call_id", "c"), now).id;
    let first = id_at(START + YEAR);
    assert_eq!([0, 23, 25].map(|hours| id_at(START + hours * HOUR) == first), [true, true, false]);
}

fn a_jump_forgets_no_call(ledger: &mut Ledger) {
    let call = with(pay(1), "call_id", "c");
    let first = ledger.check(call.clone(), START).id;
    assert!(ledger.allows(mail(), START + YEAR));
    assert_eq!(ledger.check(call, START + MINUTE).id, first);
}

#[test]
fn a_small_step_back_of_its_own_clock_prolongs_no_window() {
    let scratch = Scratch::new(tollbar_store_tests::Engine::Sqlite);
    let memory = Ledger::of(Kind::Memory(Box::new(seeded(0))));
    for mut ledger in [memory, Ledger::servers(&scratch, "local", &[0])] {
        let readings = [30, 0, 20, 40, 59, 60].map(|seconds| START + seconds * SECOND);
        let allowed = readings.map(|now| ledger.allows(mail(), now));
        assert_eq!(allowed, [true, false, false, false, false, true]);
    }
}

#[test]
fn a_snapshot_does_not_keep_what_has_expired_for_ever() {
    let mut ledger = Ledger::of(Kind::Snapshots(seeded(0).snapshot(START).unwrap(), 0));
    assert!(ledger.allows(mail(), START));
    for days in 1..=2 {
        assert!(ledger.allows(shell("test"), START + days * DAY));
    }
    assert!(matches!(ledger.kind, Kind::Snapshots(text, _) if !text.contains("mail")));
}

mod stores {
    use super::*;

    on_both_engines!(
        servers_that_disagree_a_little_share_one_time,
        a_window_that_the_first_release_left_in_the_future_ends,
        a_step_back_revives_no_login,
    );

    fn servers_that_disagree_a_little_share_one_time(scratch: &Scratch) {
        for lead in [50, 50 * SECOND] {
            let mut ledger = Ledger::servers(scratch, &lead.to_string(), &[0, lead]);
            let id = ledger.ask(START);
            let readings = || (0..60).map(|nth| START + nth * 5 * SECOND);
            assert_eq!(readings().filter(|now| ledger.allows(mail(), *now)).count(), 5, "{lead}");

            // Whichever server says so first, the other agrees.
            let readings = (0..40).map(|nth| START + HOUR + nth * 5 * SECOND - 90 * SECOND);
            let open: Vec<_> =
                readings.map(|now| ledger.state(&id, now) == ApprovalState::Pending).collect();
            assert!(open[0] && !open[39] && open.is_sorted_by(|a, b| a >= b), "{open:?}");
        }
    }

    fn a_window_that_the_first_release_left_in_the_future_ends(scratch: &Scratch) {
        assert!(Ledger::servers(scratch, "local", &[0]).allows(mail(), START + YEAR));
        scratch.connect().script("DELETE FROM tollbar_ledger WHERE name = 'clock'").unwrap();
        let mut ledger = Ledger::servers(scratch, "local", &[0]);
        assert_eq!([0, MINUTE].map(|later| ledger.allows(mail(), START + later)), [false, true]);
    }

    fn a_step_back_revives_no_login(scratch: &Scratch) {
        let (options, set_time) = on_a_clock();
        let host = scratch.host(options);
        let token = host.open_login("tb_", HOUR, |_| "key".into()).unwrap().token;
        let is_known = [MINUTE, DAY, MINUTE].map(|now| {
            set_time(now);
            host.login(&token).unwrap().is_some()
        });
        assert_eq!(is_known, [true, false, false]);
    }
}
