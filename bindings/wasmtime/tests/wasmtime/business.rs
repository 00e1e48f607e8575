//! Context, groups and changed arguments.

use serde_json::json;
use tollbar_wasmtime::{Cause, Decision, Guard, Options, Request, Resolution};

use crate::MODULE;

const POLICY: &str = "
tollbar: 1
rules:
  - scope: tool
    require_approval:
      - {pattern: pay, context: {role: {equals: clerk}}, approvers: {group: finance}}
";

fn pay(role: &str, amount: u32) -> Request<'static> {
    Request {
        tool: "pay".into(),
        args: Some(json!({ "amount": amount })),
        context: Some(json!({ "role": role })),
        ..Request::default()
    }
}

#[test]
fn a_tool_is_offered_by_context() {
    let guard = Guard::load(&MODULE, POLICY, Options::default()).unwrap();
    assert!(guard.may_allow(&pay("clerk", 1)).unwrap());
    assert!(!guard.may_allow(&pay("guest", 1)).unwrap());
}

#[test]
fn one_of_the_group_lowers_an_amount() {
    let guard = Guard::load(&MODULE, POLICY, Options::default()).unwrap();
    let id = guard.check(&pay("clerk", 600)).approval_id.unwrap();
    assert!(guard.approve(&id, "bo", "").is_err());
    let answer = Resolution {
        approved: true,
        by: "ana".into(),
        groups: vec!["finance".into()],
        args: Some(json!({ "amount": 100 })),
        ..Resolution::default()
    };
    guard.answer(&id, answer).unwrap();

    let check =
        |amount| guard.check(&Request { approval_id: id.clone().into(), ..pay("clerk", amount) });
    let own = check(600);
    assert_eq!((own.decision, own.cause), (Decision::Deny, Cause::Changed));
    assert_eq!(own.args.as_deref(), Some(&json!({ "amount": 100 })));
    assert_eq!(check(100).decision, Decision::Allow);
}
