//! The outbox, against an HTTP server of the test's own.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;
use tiny_http::{Header, Response, Server};
use tollbar_host::{Options, Policy};
use tollbar_store_tests::{POLICY, Scratch, policy, request};

use crate::support::{on_a_clock, shell};

on_both_engines!(
    a_notice_outlasts_failures_and_a_restart,
    a_silent_recipient_delays_no_decision,
    an_approval_passes_a_rate_limit_before_denials
);

fn telling(server: &Server, event: &str, kind: &str) -> Arc<Policy> {
    let url = format!("http://{}/hook", server.server_addr());
    policy(&format!(
        "{POLICY}\nnotifications: {{{event}: [{{type: {kind}, url: '{url}', timeout: 10m}}]}}"
    ))
}

/// The headers and body of the next request, which is answered with `status`.
fn answer(server: &Server, status: u16) -> (HashMap<String, String>, Value) {
    let mut request =
        server.recv_timeout(Duration::from_secs(60)).unwrap().expect("no notice came");
    let headers =
        request.headers().iter().map(|it| (it.field.to_string(), it.value.to_string())).collect();
    let body = serde_json::from_reader(request.as_reader()).unwrap();
    request
        .respond(
            Response::empty(status)
                .with_header(Header::from_bytes("location", "/elsewhere").unwrap())
                .with_header(
                    Header::from_bytes("retry-after", if status == 429 { "60" } else { "" })
                        .unwrap(),
                ),
        )
        .unwrap();
    (headers, body)
}

fn a_notice_outlasts_failures_and_a_restart(scratch: &Scratch) {
    let (server, (mut options, set_time)) = (Server::http("127.0.0.1:0").unwrap(), on_a_clock());
    (options.sends_notices, options.webhook_secret) =
        (false, Some(format!("whsec_{}", "A".repeat(32))));
    let tenant = scratch.host(options.clone()).tenant("local").unwrap();
    let ask = || {
        tenant
            .check(
                telling(&server, "approval_required", "webhook"),
                request(shell("git push --token=hunter2")),
            )
            .unwrap()
    };
    let (id, _again) = (ask().approval_id.unwrap(), ask());

    let host = scratch.host(options);
    let attempt = |status| {
        std::thread::scope(|scope| {
            let sending = scope.spawn(|| host.send_notices().unwrap());
            (answer(&server, status), sending.join().unwrap())
        })
    };
    let ((first, body), sent) = attempt(500);
    assert_eq!(
        (sent, &body["type"], &body["record"]["approval_id"]),
        (0, &"approval_required".into(), &id.into())
    );
    assert_eq!(body["record"]["request"]["command"], "git push --token=[REDACTED]");
    assert!(
        first["webhook-signature"].starts_with("v1,")
            && host.backlog().unwrap().last_error.unwrap().contains("500")
    );
    assert_eq!(host.send_notices().unwrap(), 0);
    set_time(2000);
    assert_eq!(attempt(307).1, 0);
    // This attempt is put off until next year, by a clock that is then corrected.
    set_time(365 * 86_400_000);
    assert_eq!(attempt(500).1, 0);
    set_time(4000);
    let ((last, _), sent) = attempt(204);
    assert_eq!(
        (sent, &last["webhook-id"], host.backlog().unwrap().waiting),
        (1, &first["webhook-id"], 0)
    );
}

fn a_silent_recipient_delays_no_decision(scratch: &Scratch) {
    let server = Server::http("127.0.0.1:0").unwrap();
    let hosts = [(); 2].map(|()| scratch.host(Options::default()));
    // Nothing is answered until every decision has been made.
    for nth in 0..4 {
        let line = format!("echo '<!channel> \u{202e}&' {nth}");
        hosts[nth % 2]
            .tenant("local")
            .unwrap()
            .check(telling(&server, "on_deny", "slack"), request(shell(&line)))
            .unwrap();
    }
    let texts: std::collections::HashSet<_> =
        (0..4).map(|_| answer(&server, 200).1["text"].as_str().unwrap().to_owned()).collect();
    assert_eq!(texts.len(), 4);
    assert!(
        texts
            .iter()
            .all(|text| text.contains(r"&lt;!channel&gt; \u{202e}&amp;") && !text.contains('<')),
        "{texts:?}"
    );
}

fn an_approval_passes_a_rate_limit_before_denials(scratch: &Scratch) {
    let (server, (mut options, set_time)) = (Server::http("127.0.0.1:0").unwrap(), on_a_clock());
    options.sends_notices = false;
    let host = scratch.host(options);
    let check = |event, line| {
        let policy = telling(&server, event, "webhook");
        host.tenant("local").unwrap().check(policy, request(shell(line))).unwrap()
    };
    // The type of the one notice that is tried, and how many went.
    let attempt = |status| {
        std::thread::scope(|scope| {
            let sending = scope.spawn(|| host.send_notices().unwrap());
            (answer(&server, status).1["type"].clone(), sending.join().unwrap())
        })
    };
    check("on_deny", "echo");
    assert_eq!(attempt(429), ("denied".into(), 0));
    check("approval_required", "git push");
    assert_eq!(attempt(429), ("approval_required".into(), 0));
    set_time(60_999);
    assert_eq!(host.send_notices().unwrap(), 0);
    set_time(61_000);
    assert_eq!(attempt(204), ("approval_required".into(), 1));
    set_time(64_000);
    assert_eq!(attempt(204), ("denied".into(), 1));
}
