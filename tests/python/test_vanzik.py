"""What the manual of Vanzik's Python SDK promises, and docs/coming-from-vanzik.md says of it.

Its environment variables are in test_guard.py, and a server's restart in test_hosted.py.
"""

import dataclasses
import inspect
import socket
import struct
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import metadata

import pytest
import tollbar
from hosts import ADMIN, Site, endpoint, nowhere
from tollbar import CheckResult, Guard, OpenAIToolsAdapter, guarded

POLICY = """version: "1"
name: manual
rules:
  - scope: shell
    deny: [{ pattern: "rm -rf *", message: destructive command }]
    require_approval: [{ pattern: "git push*" }]
    allow: [{ pattern: "ls*" }]
  - scope: network
    allow: [{ domain: api.github.com }]
  - scope: filesystem
    allow: [{ action: read, paths: ["/srv/**"] }]
  - scope: unmapped
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: "$10", alert_threshold: "$5" }
agents:
  reader:
    override: [{ scope: shell, allow: [{ pattern: "cat *" }] }]
proxy:
  request: { max_body_bytes: 20000 }
"""
LS, PUSH = ({"scope": "shell", "command": it} for it in ("ls", "git push"))
ALLOW = {"decision": "ALLOW", "reason": "fine"}
ASK = {"decision": "REQUIRE_APPROVAL", "reason": "risky", "approval_id": "ap_1"}
WAITS = {"wait_for_approval": True, "approval_poll_interval": 0.01}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("vanzik"), POLICY) as site:
        site.serve()
        yield site


@pytest.fixture
def host(shared):
    yield shared
    shared.deny_pending()


def replies(*answers, seen=None):
    """A stub that gives these answers in turn, and then the last one again."""
    left = list(answers)

    def answer(method, path, body):
        if seen is not None:
            seen.append((path, body))
        reply = left.pop(0) if len(left) > 1 else left[0]
        return reply if isinstance(reply, tuple) else (200, reply)

    return endpoint(answer)


def defaults(function):
    return {it.name: it.default for it in inspect.signature(function).parameters.values()}


def test_the_extras_keep_their_names():
    extras = set(metadata("tollbar").get_all("Provides-Extra"))
    assert {"langchain", "crewai", "browser-use", "mcp", "openai-agents", "all"} <= extras


def test_arguments_keep_their_order_and_defaults():
    assert list(defaults(Guard).items())[:7] == [
        ("base_url", ""),
        ("agent_id", ""),
        ("timeout", 5),
        ("api_key", ""),
        ("fail_mode", "deny"),
        ("tenant_id", None),
        ("parent_session_id", None),
    ]
    assert list(defaults(Guard.wait_for_approval).items())[2:] == [
        ("timeout", 300),
        ("poll_interval", 2),
    ]
    assert list(defaults(guarded).items())[1:5] == [
        ("guard", None),
        ("wait_for_approval", False),
        ("approval_timeout", 300),
        ("approval_poll_interval", 2),
    ]
    with pytest.raises(TypeError):
        Guard.load(POLICY).check("shell", "ls")


def test_a_result_is_a_dataclass_with_three_booleans():
    results = [CheckResult(it, "why") for it in ("ALLOW", "DENY", "REQUIRE_APPROVAL")]
    assert dataclasses.astuple(results[0])[:5] == ("ALLOW", "why", "", "", "")
    assert [(it.allowed, it.denied, it.needs_approval) for it in results] == [
        (True, False, False),
        (False, True, False),
        (False, False, True),
    ]


def test_each_error_is_a_permission_error():
    for name in ("Denied", "ApprovalRequired", "ApprovalTimeout", "AuthError"):
        assert issubclass(getattr(tollbar, f"Tollbar{name}"), tollbar.TollbarError)
    assert issubclass(tollbar.TollbarError, PermissionError)
    assert tollbar.TollbarError("why").result is None


def test_the_agent_id_selects_an_override(host):
    for agent, decision in [("reader", "ALLOW"), ("writer", "DENY")]:
        assert Guard(f"{host.url}/", agent).check("shell", command="cat a").decision == decision


@pytest.mark.parametrize(
    ("given", "prefix"),
    [(None, "/v1/t/env"), ("", "/v1"), ("local", "/v1"), ("a/b c", "/v1/t/a%2Fb%20c")],
)
def test_the_tenant_is_in_each_path(monkeypatch, given, prefix):
    monkeypatch.setenv("TOLLBAR_TENANT_ID", "env")
    seen = []
    with replies({**ALLOW, "status": "resolved"}, seen=seen) as url:
        guard = Guard(url, tenant_id=given)
        assert guard.check(**LS) and guard.approve("ap_1") and guard.deny("ap_1")
        assert guard.wait_for_approval("ap_1")
    routes = ["check", "approve/ap_1", "deny/ap_1", "status/ap_1"]
    assert [path.partition("?")[0] for path, _ in seen] == [f"{prefix}/{it}" for it in routes]


def test_the_fields_that_are_set_are_sent_and_no_others():
    texts = ("action", "command", "path", "domain", "url", "session_id", "parent_session_id")
    full = {**dict.fromkeys(texts, "x"), "approval_id": "ap_1", "est_cost": 0.5, "meta": {"a": "b"}}
    unset = {**dict.fromkeys(full, ""), "est_cost": 0.0, "meta": None}
    seen = []
    with replies(ALLOW, seen=seen) as url:
        assert Guard(url, "a").check("data", **full) and Guard(url).check("data", **unset)
    known = {"scope", "agent_id", *full}
    assert [{name: body[name] for name in known & body.keys()} for _, body in seen] == [
        {"scope": "data", "agent_id": "a", **full},
        {"scope": "data"},
    ]


def test_meta_may_hold_more_than_text(host):
    for guard in (Guard(host.url), Guard(host.url, api_key=ADMIN), Guard.load(POLICY)):
        assert guard.check(**LS, meta={"n": 1, "dry": True}).allowed


@pytest.mark.parametrize("has_key", [False, True])
def test_a_sub_agent_is_linked_to_its_parents_session(host, has_key):
    key = host.key("agent", "planner", "--may-act-as", "researcher") if has_key else ""
    run = f"run-{has_key}"
    planner = Guard(host.url, "planner", api_key=key)
    researcher = Guard(host.url, "researcher", api_key=key, parent_session_id=run)
    fetch = {"scope": "network", "domain": "api.github.com"}
    assert planner.check(**LS, session_id=run).allowed
    assert researcher.check(**fetch, session_id=f"{run}/researcher").allowed
    assert researcher.check(**fetch, session_id=f"{run}/other", parent_session_id="b").allowed
    researcher.flush()
    [child] = host.call(f"/v1/sessions/{run}")["children"]
    assert child["session_id"] == f"{run}/researcher"
    assert child["agents"] == [{"agent_id": "researcher"}]
    assert host.call(f"/v1/sessions/{run}/other")["session"]["parent_session_id"] == "b"


def test_a_key_acts_only_as_the_agents_that_it_names(host):
    key = host.key("agent", "planner", "--may-act-as", "reader")
    assert Guard(host.url, "reader", api_key=key).check("shell", command="cat a").allowed
    stranger = Guard(host.url, "researcher", api_key=key, fail_mode="allow").check(**LS)
    assert stranger.denied and "--may-act-as" in stranger.reason
    host.answer_soon("approve")
    assert guarded("shell", Guard(host.url, "reader", api_key=key), **WAITS)(len)("git push") == 8


def test_an_adapter_takes_the_parent_from_the_guard_and_never_from_the_model(host):
    def note(parent_session_id: str, session_id: str):
        return "noted"

    adapter = OpenAIToolsAdapter(Guard(host.url, "noter", parent_session_id="real"))
    forged = '{"parent_session_id": "forged", "session_id": "forged"}'
    assert adapter.dispatch_sync(adapter.wrap(note), forged) == "noted"
    [entry] = host.call("/v1/audit?agent_id=noter")
    assert (entry["request"]["parent_session_id"], entry["session_id"]) == ("real", "")


@pytest.mark.parametrize("api_key", ["", ADMIN])
def test_threads_share_a_guard(host, api_key):
    guard = Guard(host.url, api_key=api_key)
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda it: guard.check("shell", command=it), ["ls", "rm -rf /"] * 40)
    assert [it.decision for it in results] == ["ALLOW", "DENY"] * 40


def test_the_policy_caps_the_body(host):
    guard = Guard(host.url, fail_mode="allow")
    assert guard.check("shell", command="ls " + "a" * 10_000).allowed
    refused = guard.check("shell", command="ls " + "a" * 20_000)
    assert refused.denied and "larger than 20000 bytes" in refused.reason


def test_an_approval_is_used_once_and_books_its_cost(host):
    agent, reviewer = Guard(host.url, "buyer"), Guard(host.url, api_key=ADMIN)
    buy = {"scope": "cost", "est_cost": 7, "session_id": "buying"}
    id = agent.check(**buy).approval_id
    assert agent.approve(id) is False and agent.deny(id) is False
    assert reviewer.approve("ap_unknown") is False and reviewer.approve(id) is True
    assert agent.wait_for_approval(id).allowed
    assert agent.check(**buy, approval_id=id).matched_rule == "allow:approved"
    assert host.call("/v1/audit?agent_id=buyer")[-1]["result"]["matched_rule"] == "allow:approved"
    assert not agent.check(**buy, approval_id=id).allowed
    assert agent.check(**{**buy, "est_cost": 4}).matched_rule == "deny:cost:max_per_session"
    id = agent.check(**PUSH).approval_id
    assert reviewer.deny(id) is True and agent.wait_for_approval(id).denied


def test_an_approval_must_be_used_in_time_and_a_server_may_require_keys(tmp_path):
    with Site(tmp_path, POLICY) as site:
        guard = Guard(site.serve("--require-key", "--approval-validity", "50ms"), api_key=ADMIN)
        id = guard.check(**PUSH).approval_id
        with pytest.raises(tollbar.TollbarAuthError) as refused:
            Guard(site.url).wait_for_approval(id)
        assert refused.value.status == 401 and Guard(site.url).check(**LS).denied
        assert guard.approve(id)
        time.sleep(0.1)
        assert not guard.check(**PUSH, approval_id=id).allowed


@pytest.mark.parametrize("fail_mode", ["deny", "allow"])
def test_a_refused_or_reset_connection_follows_the_fail_mode(fail_mode):
    def reset(listener):
        with listener.accept()[0] as connection:
            connection.recv(65536)
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    with nowhere() as refusing, socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=reset, args=[listener]).start()
        for url in (refusing, f"http://127.0.0.1:{listener.getsockname()[1]}"):
            result = Guard(url, fail_mode=fail_mode).check(**LS)
            assert result.decision == fail_mode.upper()
            assert result.reason.startswith(f"Tollbar unreachable ({fail_mode}): ")


def test_a_decision_counts_whatever_its_content_type():
    with replies((200, ALLOW, {"Content-Type": "text/plain"})) as url:
        assert Guard(url).check(**LS).allowed


def test_the_timeout_holds_for_each_request():
    released = threading.Event()
    with endpoint(lambda *_: released.wait() and (200, "")) as url:
        guard = Guard(url, timeout=0.05)
        try:
            assert guard.check(**LS).denied
            assert guard.approve("ap_1") is False and guard.deny("ap_1") is False
            assert guard.wait_for_approval("ap_1", 0.1, 0.01).reason == "Approval timed out"
        finally:
            released.set()


def test_a_wait_outlasts_failed_polls():
    failures = [(500, "oops"), (404, "gone"), (200, "<html>"), {"status": "pending"}]
    with replies(*failures, {"status": "resolved", "decision": "ALLOW"}) as url:
        assert Guard(url).wait_for_approval("ap_1", timeout=30, poll_interval=0.01).allowed


def test_a_wait_for_a_lost_approval_times_out(host):
    result = Guard(host.url).wait_for_approval("ap_lost", timeout=0.1, poll_interval=0.01)
    assert (result.decision, result.reason) == ("DENY", "Approval timed out")


def test_polls_keep_their_interval():
    seen = []
    with replies({"status": "pending"}, seen=seen) as url:
        assert Guard(url).wait_for_approval("ap_1", timeout=0.3, poll_interval=60).denied
    assert len(seen) <= 2


@pytest.mark.parametrize("status", [401, 403])
def test_a_refused_poll_raises_at_once(status):
    seen = []
    stub = replies(ASK, (status, "no"), seen=seen)
    with stub as url, pytest.raises(tollbar.TollbarAuthError) as refused:
        guarded("shell", Guard(url), **WAITS)(pytest.fail)("git push")
    assert refused.value.status == status and len(seen) == 2


def test_guarded_takes_its_guard_from_the_environment_and_raises_each_outcome(host, monkeypatch):
    monkeypatch.setenv("TOLLBAR_URL", host.url)
    ran = []
    run = guarded("shell")(ran.append)
    run("ls")
    with pytest.raises(tollbar.TollbarDenied) as denied:
        run("rm -rf /")
    assert denied.value.result.matched_rule == "deny:shell:rm -rf *"
    assert "destructive command" in denied.value.result.reason
    host.answer_soon("approve")
    guarded("shell", **WAITS)(ran.append)("git push a")
    host.answer_soon("deny")
    with pytest.raises(tollbar.TollbarDenied):
        guarded("shell", **WAITS)(ran.append)("git push b")
    with pytest.raises(tollbar.TollbarApprovalRequired) as asked:
        run("git push c")
    assert asked.value.approval_url == f"{host.url}/v1/approve/{asked.value.approval_id}"
    with pytest.raises(tollbar.TollbarApprovalTimeout) as late:
        guarded("shell", approval_timeout=0.05, **WAITS)(ran.append)("git push d")
    pending = [it["id"] for it in host.call("/api/pending")]
    assert pending == [asked.value.approval_id, late.value.approval_id]
    assert ran == ["ls", "git push a"]


def test_guarded_finds_the_command_and_passes_its_keywords_on():
    seen, pinned = [], {"session_id": "s", "parent_session_id": "p", "meta": {"a": "b"}}
    with replies(ALLOW, seen=seen) as url:
        run = guarded("shell", Guard(url), **pinned)(lambda *args, **kwargs: "ran")
        assert {run("ls", "-l"), run(command="id"), run(cwd="/", cmd="pwd"), run()} == {"ran"}
    assert [body.get("command", "") for _, body in seen] == ["ls -l", "id", "pwd", ""]
    assert all(body.items() >= pinned.items() for _, body in seen)


@pytest.mark.parametrize(
    ("replay", "error", "approval_id"),
    [
        ({"decision": "DENY", "reason": "no"}, tollbar.TollbarDenied, ""),
        ({**ASK, "approval_id": "ap_2"}, tollbar.TollbarApprovalRequired, "ap_2"),
    ],
)
def test_guarded_runs_only_if_the_replay_allows(replay, error, approval_id):
    seen = []
    stub = replies(ASK, {"status": "resolved", "decision": "ALLOW"}, replay, seen=seen)
    with stub as url, pytest.raises(error) as raised:
        guarded("shell", Guard(url), **WAITS)(pytest.fail)("git push")
    assert (raised.value.approval_id, seen[2][1]["approval_id"]) == (approval_id, "ap_1")


@pytest.mark.parametrize("api_key", ["", "k"])
def test_a_stub_that_knows_only_the_check(api_key):
    canned = {"decision": "DENY", "reason": "destructive", "matched_rule": "deny:shell:rm-rf"}
    checks = []

    def answer(method, path, body):
        return (checks.append(body) or (200, canned)) if path == "/v1/check" else (501, "")

    with endpoint(answer) as url:
        result = Guard(url, api_key=api_key).check("shell", command="rm -rf /")
    assert result == CheckResult(**canned) and checks[0]["command"] == "rm -rf /"
