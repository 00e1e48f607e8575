//! Tool calls and waits over the byte protocol, on simulated time. tests/scenarios has what every
//! language can play; this has the orders of events that they cannot bring about.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "tests fail by panicking")]

use std::collections::HashMap;

use serde_json::{Value, json};
use tollbar_embed::{Command, Operation, Port};

const POLICY: &str = include_str!("../../../tests/scenarios/policy.yaml");
const HOUR: u64 = 3_600_000;

struct Binding {
    port: Port,
    now: u64,
    stock: HashMap<u64, Value>,
}

fn call(tool: &str, id: &str) -> Value {
    json!({ "tool": tool, "args": {}, "call_id": id })
}

fn with(mut object: Value, more: &Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

impl Binding {
    fn new(command: Command, text: &str) -> Self {
        let mut this = Self { port: Port::default(), now: 0, stock: HashMap::new() };
        this.command(Command::Open, "{}");
        this.command(Command::Seed, &"s".repeat(32));
        this.command(command, text);
        this
    }

    fn local() -> Self {
        Self::new(Command::Load, POLICY)
    }

    fn answer(&self) -> Value {
        serde_json::from_slice(self.port.answer()).unwrap()
    }

    fn command(&mut self, command: Command, text: &str) -> Value {
        self.port.command(command, text, self.now);
        self.answer()["ok"].clone()
    }

    fn send(&mut self, operation: Operation, fields: &[(u8, String)]) -> Value {
        let field = |(tag, text): &(u8, String)| {
            [&[*tag], &(text.len() as u32).to_le_bytes()[..], text.as_bytes()].concat()
        };
        let frame: Vec<u8> = fields.iter().flat_map(field).collect();
        self.port.reserve(frame.len());
        self.port.buffer()[..frame.len()].copy_from_slice(&frame);
        if let Some(number) = self.port.decide(operation, frame.len(), || self.now) {
            return self.stock[&number.into()].clone();
        }
        let answer = self.answer();
        self.stock.extend(answer["stock"].as_u64().map(|number| (number, answer.clone())));
        answer
    }

    fn begin(&mut self, request: &Value, options: Value) -> Value {
        let fields = [(36, request.to_string()), (48, options.to_string())];
        self.send(Operation::Begin, &fields)["ok"].clone()
    }

    fn tell(&mut self, step: &Value, fact: Value) -> Value {
        let fact = with(json!({ "ticket": step["ticket"] }), &fact);
        self.command(Command::Advance, &fact.to_string())
    }

    /// Does the checks and resolutions, up to a step that needs more.
    fn go_on(&mut self, request: &Value, mut step: Value) -> Value {
        loop {
            let fact = match step["effect"].as_str().unwrap() {
                "check" => {
                    let mut request = with(request.clone(), &step["ids"]);
                    if let Some(args) = step.get("args") {
                        request["args"] = args.clone();
                    }
                    let frame = [(36, request.to_string())];
                    self.send(Operation::Check, &frame)
                }
                "resolve" => {
                    self.command(Command::Resolve, &step.to_string());
                    json!({ "error": self.answer()["error"]["message"] })
                }
                _ => return step,
            };
            step = self.tell(&step, fact);
        }
    }

    fn run(&mut self, request: &Value, options: Value) -> Value {
        let step = self.begin(request, options);
        self.go_on(request, step)
    }

    fn hand(&mut self, request: &Value, answer: Value) -> Value {
        let ask = self.run(request, json!({ "kind": "authorize", "has_handler": true }));
        assert_eq!(ask["approval"]["state"], "pending");
        let sleep = self.tell(&ask, json!({}));
        let step = self.tell(&sleep, with(json!({ "handler": "it" }), &answer));
        self.go_on(request, step)
    }
}

#[test]
fn only_a_plain_yes_of_the_handler_allows() {
    let reason =
        |answer: Value| Binding::local().hand(&call("pay", ""), answer)["result"]["reason"].clone();
    assert_eq!(reason(json!({ "answer": true })), "Approved by it");
    assert_eq!(
        reason(json!({ "answer": { "approved": false, "by": "ana", "comment": "no" } })),
        "Denied by ana: no"
    );
    assert_eq!(reason(json!({ "error": "oops" })), "Denied by it: the handler failed: oops");
    for unclear in [json!("no"), json!(1), json!({ "approved": "true" }), json!({})] {
        let reason = reason(json!({ "answer": unclear }));
        assert!(reason.as_str().unwrap().starts_with("Denied by it: the handler failed: it must"));
    }
    assert_eq!(
        Binding::local().hand(&call("pay", ""), json!({ "answer": null }))["effect"],
        "sleep"
    );
    let untaken = json!({ "answer": { "approved": true, "by": "b".repeat(2000) } });
    assert_eq!(Binding::local().hand(&call("pay", ""), untaken)["result"]["cause"], "failure");
}

#[test]
fn the_handler_is_asked_by_one_waiter_at_a_time() {
    let (mut it, request) = (Binding::local(), call("pay", ""));
    let [first, second] =
        [(); 2].map(|()| it.run(&request, json!({ "kind": "authorize", "has_handler": true })));
    assert_eq!([&first["effect"], &second["effect"]], ["ask", "sleep"]);
    it.tell(&first, json!({ "cancel": true }));
    assert_eq!(it.tell(&second, json!({}))["effect"], "ask");
    it.tell(&first, json!({}));
    assert_eq!(it.answer()["error"]["code"], "invalid_argument");
}

#[test]
fn a_wait_ends_by_real_time_and_an_approval_by_the_guards() {
    let (mut it, request) = (Binding::local(), call("pay", "c"));
    let sleep = it.run(&request, json!({ "kind": "call", "timeout_ms": 300 }));
    let last = it.tell(&sleep, json!({ "elapsed_ms": 250 }));
    assert_eq!([&sleep["ms"], &last["ms"]], [250, 50]);
    let done = it.tell(&last, json!({ "elapsed_ms": 300 }));
    assert_eq!(
        [&done["error"], &done["result"]["decision"]],
        ["approval_timeout", "REQUIRE_APPROVAL"]
    );

    let sleep = it.run(&request, json!({ "kind": "call" }));
    it.now = HOUR;
    let done = it.tell(&sleep, json!({}));
    assert_eq!([&done["error"], &done["result"]["cause"]], ["approval_expired", "expired"]);
    let done = it.run(&json!({}), json!({ "kind": "wait", "approval_id": "ap_0" }));
    assert_eq!(done["error"], "unknown_id");
}

#[test]
fn of_twins_two_resumes_are_one_call_and_two_first_comings_are_two() {
    for (is_resumed, second) in [(true, "DENY"), (false, "ALLOW")] {
        let (mut it, request) = (Binding::local(), call("look", "c"));
        let steps =
            [(); 3].map(|()| it.begin(&request, json!({ "kind": "call", "resumed": is_resumed })));
        let [a, b, c] = steps.map(|step| it.go_on(&request, step));
        assert_eq!([&a, &b, &c].map(|done| &done["result"]["decision"]), ["ALLOW", second, second]);
        assert_eq!(a["ids"] == b["ids"] || b["ids"] == c["ids"], is_resumed);
    }
}

#[test]
fn a_no_holds_where_no_rule_asked_and_after_the_policy_has_changed() {
    let mut it = Binding::local();
    it.run(&call("pay", "c"), json!({ "kind": "call", "timeout_ms": 0 }));
    for tool in ["pay", "look"] {
        it.run(&call(tool, "c"), json!({ "kind": "reject" }));
    }
    it.command(Command::Load, &POLICY.replace("*pay", "other"));
    for tool in ["pay", "look"] {
        assert_eq!(it.run(&call(tool, "c"), json!({ "kind": "call" }))["error"], "approval_denied");
    }
}

#[test]
fn a_rejection_needs_only_the_tool_and_the_id() {
    let mut it = Binding::local();
    let mut reject = |id: &str| {
        it.run(&call("pay", "c"), json!({ "kind": "call", "timeout_ms": 0 }));
        it.run(&json!({ "tool": "pay", "call_id": id }), json!({ "kind": "reject" }));
        it.command(Command::Pending, "").as_array().unwrap().len()
    };
    assert_eq!([reject("other"), reject("c")], [1, 0]);
}

#[test]
fn a_question_outlasts_many_other_calls_and_passes_to_a_restored_guard() {
    let (mut it, request) = (Binding::local(), call("pay", "c"));
    let paused = it.run(&request, json!({ "kind": "call", "timeout_ms": 0 }));
    let mut restored = Binding::local();
    restored.command(Command::Restore, it.command(Command::Snapshot, "").as_str().unwrap());
    for id in 0..10_001 {
        let step = it.begin(&call("look", &id.to_string()), json!({ "kind": "call" }));
        it.tell(&step, json!({ "cancel": true }));
    }
    let yes = json!({ "kind": "call", "timeout_ms": 0, "answer": { "approved": true } });
    assert_eq!(it.run(&request, yes.clone())["result"]["cause"], "approved");
    let done = restored.run(&request, with(yes, &json!({ "paused": paused["ids"] })));
    assert_eq!(done["result"]["cause"], "approved");
}

#[test]
fn a_request_takes_the_ids_that_it_lacks_from_its_session() {
    let mut it = Binding::local();
    let nested = json!([{}, { "session_id": "a", "agent_id": "x" }, { "session_id": "b" }]);
    let ids = it.command(Command::Session, &nested.to_string());
    assert_eq!(ids, json!({ "agent_id": "x", "session_id": "b", "parent_session_id": "a" }));
    for (own, parent) in [("", "a"), ("b", "a"), ("other", "")] {
        let request = with(call("look", "c"), &json!({ "session_id": own })).to_string();
        let fields = [(14, "x"), (15, "b"), (36, &request), (16, "a"), (48, r#"{"kind": "call"}"#)];
        let step = it.send(Operation::Begin, &fields.map(|(tag, text)| (tag, text.into())));
        let ids = &step["ok"]["ids"];
        assert_eq!(
            [&ids["agent_id"], &ids["session_id"]],
            ["x", if own.is_empty() { "b" } else { own }]
        );
        assert_eq!(ids["parent_session_id"].as_str().unwrap_or_default(), parent);
    }
}

#[test]
fn a_host_is_waited_for_through_its_restart_but_not_for_ever() {
    let mut local = Binding::local();
    local.run(&call("pay", ""), json!({ "kind": "authorize" }));
    let pending = json!({ "approval": local.command(Command::Pending, "")[0] }).to_string();

    let mut it = Binding::new(Command::Connect, "{}");
    let look = it.begin(&json!({}), json!({ "kind": "wait", "approval_id": "a/b" }));
    assert_eq!(look["path"], "/status/a%2Fb");
    let held = it.tell(&look, json!({ "status": 200, "body": pending }));
    assert_eq!((&held["path"], &held["ms"]), (&json!("/status/a%2Fb?wait=25.000"), &json!(25_000)));
    let sleep = it.tell(&held, json!({ "status": 0, "body": "refused", "elapsed_ms": 100 }));
    assert_eq!(sleep["ms"], 400);
    let look = it.tell(&sleep, json!({ "elapsed_ms": 500 }));
    let done = it.tell(&look, json!({ "status": 502, "body": "", "elapsed_ms": HOUR }));
    assert_eq!(done["error"], "approval_expired");
}

#[test]
fn vanziks_server_is_polled() {
    let mut it = Binding::new(Command::Connect, "{}");
    let asked = json!({ "decision": "REQUIRE_APPROVAL", "reason": "r", "approval_id": "1", "approval_url": "u" });
    let look =
        it.begin(&json!({}), json!({ "kind": "authorize", "result": asked, "poll_ms": 2000 }));
    let sleep = it.tell(&look, json!({ "status": 200, "body": r#"{"status": "pending"}"# }));
    let look = it.tell(&sleep, json!({ "elapsed_ms": 2000 }));
    assert_eq!((&sleep["ms"], &look["path"]), (&json!(2000), &json!("/status/1")));
    let body = r#"{"status": "resolved", "decision": "ALLOW"}"#;
    let check = it.tell(&look, json!({ "status": 200, "body": body }));
    assert_eq!(check["ids"], json!({ "approval_id": "1" }));
    // It would otherwise go round without end.
    let done = it.tell(&check, json!({ "result": asked }));
    assert_eq!([&done["error"], &done["result"]["approval_url"]], ["approval_required", "u"]);
}

#[test]
fn a_lost_approval_ends_a_wait_unless_it_is_outwaited() {
    for (outwaits, effect) in [(false, "done"), (true, "sleep")] {
        let mut it = Binding::new(Command::Connect, "{}");
        let options = json!({ "kind": "wait", "approval_id": "1", "outwaits_unknown": outwaits });
        let look = it.begin(&json!({}), options);
        let step = it.tell(&look, json!({ "status": 404, "body": r#"{"error": "none"}"# }));
        assert_eq!(step["effect"], effect);
    }
}

#[test]
fn a_call_that_may_be_a_resume_troubles_the_host_only_if_the_rules_ask() {
    for (decision, effect) in [("ALLOW", "check"), ("REQUIRE_APPROVAL", "exchange")] {
        let mut it = Binding::new(Command::Connect, "{}");
        let options = json!({ "kind": "call", "resumed": true, "repeats": true });
        let first = it.begin(&call("pay", "c"), options);
        let next = it.tell(&first, json!({ "result": { "decision": decision, "reason": "" } }));
        assert_eq!([&first["effect"], &next["effect"]], ["evaluate", effect]);
    }
}

fn with_approvers(amount: u32) -> (Binding, Value) {
    let policy = include_str!("../../../tests/scenarios/approvers.yaml");
    let request = with(call("pay", "c1"), &json!({ "args": { "amount": amount } }));
    (Binding::new(Command::Load, policy), request)
}

#[test]
fn the_handler_is_asked_for_each_person_and_may_change_the_arguments() {
    let (mut it, request) = with_approvers(3000);
    let options = json!({ "kind": "authorize", "has_handler": true, "takes_args": true });
    let mut step = it.run(&request, options);
    for (by, missing) in [("ana", 2), ("bob", 1)] {
        assert_eq!(step["approval"]["approvers"][0]["missing"], missing, "{step}");
        let sleep = it.tell(&step, json!({}));
        let args = json!({ "amount": 2000 });
        let answer = json!({ "approved": true, "by": by, "groups": ["finance"], "args": args });
        let next = it.tell(&sleep, json!({ "answer": answer }));
        step = it.go_on(&request, next);
    }
    assert_eq!(step["result"]["reason"], "Approved by ana, bob");
    assert_eq!(step["args"], json!({ "amount": 2000 }));
}

#[test]
fn a_frameworks_answer_claims_no_group() {
    let (mut it, request) = with_approvers(3000);
    it.run(&request, json!({ "kind": "call", "timeout_ms": 0 }));
    for by in ["ana", "bob"] {
        let answer = json!({ "approved": true, "by": by, "groups": ["finance"] });
        let done = it.run(&request, json!({ "kind": "call", "timeout_ms": 0, "answer": answer }));
        assert_eq!(done["result"]["approvers"][0]["missing"], 2);
    }
}

#[test]
fn a_call_whose_change_is_not_taken_does_not_run_as_it_is() {
    let answer = json!({ "approved": true, "args": { "amount": 1 } });
    let resume = json!({ "kind": "call", "takes_args": true, "answer": answer });
    let (mut it, allowed) = with_approvers(50);
    assert_eq!(it.run(&allowed, resume.clone())["result"]["cause"], "changed");

    let (mut it, request) = with_approvers(500);
    let id = it.run(&request, json!({ "kind": "call", "timeout_ms": 0 }))["result"]["approval_id"]
        .clone();
    it.command(
        Command::Resolve,
        &json!({ "id": id, "resolution": { "approved": true } }).to_string(),
    );
    assert_eq!(it.run(&request, resume)["error"], "denied");
}

#[test]
fn a_wait_does_not_pass_a_change_for_a_yes() {
    let (mut it, request) = with_approvers(500);
    let id = it.run(&request, json!({ "kind": "call", "timeout_ms": 0 }))["result"]["approval_id"]
        .clone();
    let answer = json!({ "approved": true, "args": { "amount": 1 } });
    it.command(Command::Resolve, &json!({ "id": id, "resolution": answer }).to_string());
    let done = it.run(&json!({}), json!({ "kind": "wait", "approval_id": id }));
    assert_eq!([&done["error"], &done["result"]["cause"]], ["denied", "changed"]);
}

#[test]
fn a_resumed_call_stays_paused_while_its_host_is_down_or_its_agent_is_paused() {
    ["host_unreachable", "paused"].into_iter().for_each(assert_stays_paused);
}

fn assert_stays_paused(cause: &str) {
    let down = json!({ "decision": "DENY", "reason": "down", "cause": cause });
    let paused = json!({ "call_id": "c", "approval_id": "1" });
    for (options, error, approval) in [
        (json!({ "paused": paused }), "approval_required", json!("1")),
        (json!({ "answer": true }), "approval_required", Value::Null),
        (json!({ "paused": paused, "answer": false }), "approval_denied", json!("1")),
        (json!({ "resumed": true, "repeats": true }), "denied", Value::Null),
        (json!({}), "denied", Value::Null),
    ] {
        let mut it = Binding::new(Command::Connect, "{}");
        let begin = with(json!({ "kind": "call", "timeout_ms": 0 }), &options);
        let mut step = it.begin(&call("pay", "c"), begin);
        while step["effect"] != "done" {
            step = it.tell(&step, json!({ "status": 0, "result": down }));
        }
        assert_eq!(step["error"], error, "{options}");
        assert_eq!(step["result"]["approval_id"], approval, "{options}");
    }
}

#[test]
fn an_overlong_id_is_denied_and_not_kept_whole() {
    for name in ["agent_id", "session_id", "parent_session_id", "call_id"] {
        let request = with(call("pay", "c"), &json!({ name: "€".repeat(30_000) }));
        let done = Binding::local().run(&request, json!({ "kind": "call" }));
        assert_eq!(done["result"]["cause"], "invalid_request", "{name}");
        assert!(done["ids"].to_string().len() < 1200, "{name}");
    }
}
