//! A pause binds every host of a store, and only its tenant.

use serde_json::json;
use tollbar_host::{Cause, Error, Pause, RecordKind};
use tollbar_store_tests::Scratch;

use crate::support::{check, on_a_clock, records, shell, with};

on_both_engines!(another_host_obeys_at_once_and_for_good, the_trail_tells_a_sessions_children);

fn another_host_obeys_at_once_and_for_good(scratch: &Scratch) {
    let (options, set_time) = on_a_clock();
    let hosts = [scratch.host(options.clone()), scratch.host(options)];
    let [here, there] = hosts.each_ref().map(|host| host.tenant("local").unwrap());
    let by = |agent: &str, line: &str| with(shell(line), "agent_id", agent);
    let id = check(&there, by("a", "git push")).approval_id.unwrap();
    here.approve(&id, "ana", "").unwrap();
    here.pause(Pause::agent("a").by("ana", "it loops")).unwrap();

    let using = with(by("a", "git push"), "approval_id", id);
    assert_eq!(check(&there, using.clone()).reason, "This agent is paused by ana: it loops");
    assert_eq!(check(&there, by("b", "ls")).cause, Cause::Rule);
    assert_eq!(check(&hosts[1].tenant("acme").unwrap(), by("a", "ls")).cause, Cause::Rule);
    assert!(matches!(there.resume(Pause::agent("")), Err(Error::Invalid(_))));
    assert_eq!(there.resume(Pause::agent("a").by("bo", "")).unwrap(), []);
    assert_eq!(check(&here, using).cause, Cause::Approved);
    let orders = records(&here).into_iter().filter(|it| !it.by.is_empty());
    assert_eq!(
        orders.map(|it| (it.kind, it.by)).collect::<Vec<_>>(),
        [(RecordKind::Pause, "ana".into()), (RecordKind::Resume, "bo".into())]
    );

    let paused = here.pause(Pause::all()).unwrap();
    for time in [1 << 40, 1 << 41, 5] {
        set_time(time);
        assert_eq!(check(&there, by("b", "ls")).cause, Cause::Paused);
    }
    assert_eq!(there.pauses().unwrap(), paused);
    there.verify(None, |_| ()).unwrap();
}

fn the_trail_tells_a_sessions_children(scratch: &Scratch) {
    let tenant = scratch.host(on_a_clock().0).tenant("local").unwrap();
    let is_paused = |(session, parent): (&str, &str)| {
        let fields = with(with(shell("ls"), "session_id", session), "parent_session_id", parent);
        check(&tenant, fields).cause == Cause::Paused
    };
    let before = [("mid", "top"), ("low", "mid"), ("lowest", "low"), ("aside", "top")];
    assert_eq!(before.map(is_paused), [false; 4]);
    let paused = tenant.pause(Pause::session("mid")).unwrap();
    assert_eq!(json!(paused[0].children), json!(["low", "lowest"]));
    assert_eq!(before.map(is_paused), [true, true, true, false]);
    assert_eq!(
        [("top", ""), ("new", "lowest"), ("newer", "new")].map(is_paused),
        [false, true, true]
    );
}
