"""A guard with a host, and the three ways to test one that Vanzik's manual gives."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest
from hosts import ADMIN, POLICY, endpoint, eventually, nowhere, python
from tollbar import Guard, TollbarApprovalDenied, TollbarAuthError, TollbarError, guarded

PUSH = {"scope": "shell", "command": "git push"}


def test_it_decides_alone_and_shares_budgets_and_records(site):
    url, key = site.serve(), site.key("agent", "coder")
    assert Guard(url, api_key=key).check("shell", command="ls").allowed
    paid = Guard(url, api_key=key, parent_session_id="p").check("cost", est_cost=6, session_id="s")
    guard = Guard(url, api_key=key)
    assert guard.check("cost", est_cost=6, session_id="s").denied
    guard.settle(paid.id, 1)
    assert guard.check("cost", est_cost=6, session_id="s").allowed
    site.stop()
    assert guard.check("shell", command="ls").allowed
    assert guard.explain("shell", command="sudo id").line == 4
    assert guard.check(**PUSH).reason.startswith("Tollbar unreachable (deny): ")
    with pytest.raises(TollbarError, match="unreachable"):
        guard.flush()
    site.serve()
    guard.flush()
    checks = [record for record in site.records() if record["kind"] == "check"]
    assert len(checks) == 6 and {record["agent_id"] for record in checks} == {"coder"}
    assert sum(record.get("parent_session_id") == "p" for record in checks) == 1


def test_a_revoked_keys_records_are_kept_and_refused_ones_are_logged(site, caplog):
    url, key = site.serve(), site.key("agent", "coder")
    guard = Guard(url, api_key=key, refresh_ms=60_000)
    assert guard.evaluate("shell", command="ls").allowed
    site.stop()
    # More than one batch.
    ids = [guard.check("shell", command="ls").id for _ in range(1001)]
    site.cli("keys", "revoke", key)
    site.serve()
    guard.flush()
    assert [record["id"] for record in site.records() if record.get("key_revoked")] == ids
    assert guard.check("shell", command="ls").cause == "host_auth"

    answers = {"GET": (200, site.call("/v1/policy")), "POST": (401, {"error": "revoked"})}
    with endpoint(lambda method, *_: answers[method]) as url:
        guard = Guard(url, api_key=key)
        assert guard.check("shell", command="ls").allowed
        eventually(lambda: caplog.messages)
        with pytest.raises(TollbarAuthError):
            guard.flush()
        assert caplog.messages == [
            "Audit records that are not sent: 1. The host refused the key: revoked"
        ]
        answers["POST"] = (200, {"added": 1})
        guard.flush()


def test_the_policy_is_refreshed(site):
    guard = Guard(site.serve(), api_key=ADMIN, refresh_ms=50)
    assert guard.evaluate("shell", command="ls").allowed
    site.policy.write_text(POLICY.replace("sudo", "ls"))
    eventually(lambda: guard.evaluate("shell", command="ls").denied)


def test_records_are_sent_once_as_a_process_or_its_child_ends(site):
    code = """
import multiprocessing, sys, tollbar
guard = tollbar.Guard(sys.argv[1], api_key=sys.argv[2])
check = lambda name: guard.check("shell", command=f"ls {name}")
check("before")
child = multiprocessing.get_context("fork").Process(target=check, args=["child"])
child.start()
child.join()
check("after")
"""
    python(code, site.serve(), ADMIN)
    commands = sorted(record["request"]["command"] for record in site.records())
    assert commands == ["ls after", "ls before", "ls child"]


def test_approvals(site):
    url = site.serve()
    agent, admin = Guard(url, api_key=site.key("agent", "coder")), Guard(url, api_key=ADMIN)
    asked = agent.check(**PUSH)
    assert asked.approval_id in asked.approval_url
    assert not agent.approve(asked.approval_id)
    assert agent.wait_for_approval(asked.approval_id, 0.1).reason == "Approval timed out"
    site.stop()
    threading.Timer(0.3, lambda: site.serve() and admin.approve(asked.approval_id)).start()
    assert agent.wait_for_approval(asked.approval_id, 30, 0.05).allowed
    assert agent.check(**PUSH, approval_id=asked.approval_id).allowed
    assert not admin.deny(asked.approval_id)
    site.answer_soon("deny")
    with pytest.raises(TollbarApprovalDenied):
        asyncio.run(agent.authorize_async(**PUSH))


def test_tenants_and_refused_keys(site):
    (site.folder / "acme.yaml").write_text(POLICY.replace("sudo", "ls"))
    site.cli("tenants", "add", "acme", "--policy", "acme.yaml")
    url, key = site.serve(), site.key("agent", "coder", "--tenant", "acme")
    denied = Guard(url, api_key=key, tenant_id="acme").check("shell", command="ls")
    assert denied.matched_rule == "deny:shell:ls *"
    assert Guard(url).check("shell", command="ls").allowed
    stranger = Guard(url, api_key="wrong", fail_mode="allow")
    assert stranger.check("shell", command="ls").matched_rule == "deny:host:auth"
    with pytest.raises(TollbarAuthError) as caught:
        stranger.wait_for_approval("ap_1")
    assert caught.value.status == 401
    with pytest.raises(TollbarAuthError):
        stranger.authorize("shell", command="ls")


def test_failing_open_overrides_no_rule(site):
    guard = Guard(site.serve(), api_key=ADMIN, fail_mode="allow")
    assert guard.policy_name == ""
    site.stop()
    assert guard.check("mail", command="send").reason.startswith("Tollbar unreachable (allow): ")
    assert guard.check(**PUSH).denied and guard.check("shell", command="sudo id").denied


def test_a_host_whose_store_hangs_is_not_taken_for_one_that_is_down(site):
    guard = Guard(site.serve(), api_key=ADMIN, fail_mode="allow", timeout=2)
    with closing(sqlite3.connect(site.folder / "tollbar.db")) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert guard.check("mail", command="send").matched_rule == "deny:store:unavailable"


def test_a_stub_that_speaks_vanziks_wire():
    seen = []

    def answer(method, path, body):
        seen.append((path, body))
        if path == "/v1/t/a%20b/status/ap_1":
            is_first = len(seen) == 2
            return 200, {"status": "pending" if is_first else "resolved", "decision": "ALLOW"}
        if body.get("approval_id"):
            return 200, {"decision": "ALLOW", "reason": "approved"}
        return 200, {"decision": "REQUIRE_APPROVAL", "reason": "risky", "approval_id": "ap_1"}

    with endpoint(answer) as url:
        guard = Guard(url, agent_id="a", tenant_id="a b")
        assert seen == []
        run = guarded("shell", guard, wait_for_approval=True, approval_poll_interval=0.01)(len)
        assert run("rm x") == 4
    assert [path.split("/")[4] for path, _ in seen] == ["check", "status", "status", "check"]
    assert (seen[0][1]["command"], seen[0][1]["agent_id"]) == ("rm x", "a")


@pytest.mark.parametrize("api_key", ["", "k"])
def test_with_no_host_the_fail_mode_decides(api_key):
    with nowhere() as url:
        assert Guard(url, api_key=api_key).check("shell", command="ls").denied
        assert Guard(url, api_key=api_key, fail_mode="allow").check("shell", command="ls").allowed
        assert not Guard(url, api_key=api_key).approve("ap_1")


@pytest.mark.parametrize(
    "reply", [(200, "<html>"), (200, {"reason": "?"}), (500, "oops"), (307, "", {"Location": "/b"})]
)
def test_an_answer_that_is_no_decision_denies_in_both_modes(reply):
    paths = []
    with endpoint(lambda method, path, body: paths.append(path) or reply) as url:
        assert Guard(url, fail_mode="allow").check("shell", command="ls").denied
    assert paths == ["/v1/check"]


def test_a_silent_host_times_out_and_the_loop_goes_on():
    released = threading.Event()

    async def main(url):
        checking = asyncio.create_task(Guard(url, timeout=0.5).check_async("shell", command="ls"))
        turns = 0
        while not checking.done():
            turns += await asyncio.sleep(0.001, 1)
        return turns, checking.result()

    with endpoint(lambda *_: released.wait() and (200, "")) as url:
        turns, result = asyncio.run(main(url))
        released.set()
    assert turns > 5 and "timed out" in result.reason
