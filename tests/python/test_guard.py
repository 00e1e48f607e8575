"""A guard with no host."""

import asyncio
import dataclasses
import datetime
import decimal
import enum
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor

import pydantic
import pytest
import tollbar
from hosts import POLICY, python
from shop import Shop
from tollbar import Answer, Guard, TollbarError

PUSH = {"scope": "shell", "command": "git push"}


def test_a_result_is_the_callers_own(site):
    guard = Guard(policy=site.policy)
    first = guard.check("shell", command="sudo id")
    assert (first.denied, first.matched_rule, first.approval_id) == (True, "deny:shell:sudo *", "")
    first.decision = "ALLOW"
    assert guard.check("shell", command="sudo id").denied


def test_explain_names_each_part_and_its_line():
    explained = Guard.load(POLICY).explain("shell", command="ls; sudo id")
    assert (explained.denied, explained.line) == (True, 4)
    assert [(part.text, part.decision) for part in explained.parts] == [
        ("ls", "ALLOW"),
        (".", "ALLOW"),
        ("sudo id", "DENY"),
        ("id", "DENY"),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"comand": "ls"}, "unknown field `comand`"),
        ({"command": b"ls"}, "`command` must be a string"),
        ({"command": "ls \ud800"}, "lone surrogate"),
        ({"command": "ls " + "a" * (5 << 20)}, "1 MiB"),
        ({"command": "ls", "est_cost": "5"}, "must be a number"),
        ({"command": "ls", "est_cost": float("nan")}, "cost"),
        ({"command": "ls", "args": {"a": iter([])}}, "JSON cannot show"),
        ({"command": "ls", "args": [float("inf")]}, "JSON"),
        ({"command": "ls", "meta": [1]}, "must be an object"),
    ],
)
def test_what_cannot_be_read_is_denied(fields, cause):
    guard = Guard.load(POLICY)
    result = guard.check("shell", **fields)
    assert result.denied and cause in result.reason
    assert guard.check("shell", command="ls " + "a" * 900_000).allowed


def test_arguments_reach_the_policy_whole(shop, tmp_path):
    class Order(pydantic.BaseModel):
        amount: decimal.Decimal = pydantic.Field(exclude=True)
        more: object

    more = [
        enum.Enum("Color", {"RED": "red"}).RED,
        tmp_path,
        {2, 1},
        datetime.date(2026, 1, 2),
        dataclasses.make_dataclass("Point", ["x"])(b"1"),
        decimal.Decimal("0.12345678901234567890123"),
    ]
    assert shop.guard.check_tool("pay", Order(amount="600.50", more=more)).needs_approval
    assert shop.records[0]["request"]["args"] == {
        "amount": 600.5,
        "more": ["red", str(tmp_path), [1, 2], "2026-01-02", {"x": "1"}, str(more[-1])],
    }


def test_guards_of_one_file_and_tenant_share_a_ledger(site):
    def spend(**options):
        return Guard(**{"policy": site.policy, **options}).check("cost", est_cost=6).allowed

    (site.folder / "link.yaml").symlink_to(site.policy)
    assert [spend(), spend(), spend(policy=site.folder / "link.yaml")] == [True, False, False]
    assert [spend(tenant_id="local"), spend(tenant_id="acme")] == [False, True]
    assert [spend(own_ledger=True), spend(agent_id="other")] == [True, True]
    site.policy.write_text(POLICY.replace("max_per_session: 10", "max_per_session: 13"))
    assert [spend(), spend()] == [True, False]
    with pytest.raises(ValueError, match="another `max_pending`"):
        spend(max_pending=3)


def test_a_later_guard_acts_in_its_own_folder(site, monkeypatch):
    monkeypatch.chdir(site.folder)
    assert Guard(policy="tollbar.yaml").check("filesystem", action="read", path="a").allowed
    monkeypatch.chdir(site.folder.parent)
    assert Guard(policy=site.policy).check("filesystem", action="read", path="a").denied


def test_links_are_followed_on_request(site):
    (site.folder / "out").symlink_to(site.folder.parent)
    write = {"scope": "filesystem", "action": "write", "path": site.folder / "out/new"}
    assert Guard(policy=site.policy, root=site.folder).check(**write).allowed
    assert Guard(policy=site.policy, root=site.folder, follow_symlinks=True).check(**write).denied


def test_threads_spend_a_budget_exactly(site):
    def spend(_):
        return Guard(policy=site.policy).check("cost", est_cost=0.01).allowed

    with ThreadPoolExecutor(16) as pool:
        assert sum(pool.map(spend, range(1500))) == 1000


def test_arguments_win_over_the_environment(site, monkeypatch):
    assert Guard().base_url == "http://localhost:8080"
    monkeypatch.setenv("TOLLBAR_POLICY", str(site.policy))
    assert Guard().check("shell", command="ls").allowed
    for name, value in {"URL": "http://a.test/", "API_KEY": "k\n", "TENANT_ID": "t"}.items():
        monkeypatch.setenv(f"TOLLBAR_{name}", value)
    for guard, expected in [
        (Guard(), ("http://a.test", "k", "t")),
        (Guard("http://b.test/v1", api_key="j", tenant_id=""), ("http://b.test", "j", "")),
        (Guard(policy=site.policy), ("", "", "t")),
    ]:
        assert (guard.base_url, guard.api_key, guard.tenant_id) == expected


def test_a_bad_set_up_names_its_cause(site):
    for options, kind, cause in [
        ({"fail_mode": "open"}, ValueError, "fail_mode"),
        ({"base_url": "policy.yaml"}, ValueError, "policy="),
        ({"base_url": "http://a.test", "policy": site.policy}, ValueError, "not both"),
        ({"base_url": "http://a.test", "audit": print}, ValueError, "with no host"),
        ({"policy": site.policy, "agentid": "a"}, TypeError, "unknown option"),
        ({"policy": site.policy, "max_pending": 0}, ValueError, "whole number"),
        ({"policy": site.folder / "none.yaml"}, TollbarError, "none.yaml"),
        ({"policy": POLICY}, TollbarError, "Guard.load"),
    ]:
        with pytest.raises(kind, match=cause):
            Guard(**options)
    site.policy.write_text("tollbar: 1\nname: a\nname: b")
    with pytest.raises(tollbar.TollbarPolicyError, match="tollbar.yaml, line 3") as caught:
        Guard(policy=site.policy)
    assert pickle.loads(pickle.dumps(caught.value)).code == "duplicate_key"
    site.policy.write_bytes(POLICY.encode("utf-16"))
    with pytest.raises(TollbarError, match="utf-8"):
        Guard(policy=site.policy)
    site.policy.write_bytes(POLICY.replace("\n", "\r\n").encode("utf-8-sig"))
    assert Guard(policy=site.policy).check("shell", command="ls").allowed


def test_waiting_gives_the_answer_and_uses_nothing(shop):
    id = shop.guard.check(**PUSH).approval_id
    assert shop.guard.wait_for_approval(id, timeout=0.05).reason == "Approval timed out"
    shop.answer_soon("approve")
    assert shop.guard.wait_for_approval(id).allowed
    assert not shop.guard.deny(id) and not shop.guard.approve("ap_unknown")
    assert shop.guard.wait_for_approval("ap_unknown").denied
    assert shop.guard.check(**PUSH, approval_id=id).allowed
    assert shop.guard.check(**PUSH, approval_id=id).needs_approval


async def agree_later(approval):
    await asyncio.sleep(0.01)
    return Answer(True, "ana", "fine")


@pytest.mark.parametrize(
    ("handler", "outcome"),
    [
        (lambda approval: approval.request["command"] == "git push", "Approved by on_approval"),
        (agree_later, "Approved by ana: fine"),
        (lambda _: False, "TollbarApprovalDenied"),
        (lambda _: "yes", "must give True"),
        (lambda _: 1 / 0, "the handler failed"),
        (lambda _: None, "TollbarApprovalTimeout"),
        (lambda _: time.sleep(5) or True, "TollbarApprovalTimeout"),
    ],
)
@pytest.mark.parametrize("is_async", [False, True])
def test_on_approval(handler, outcome, is_async):
    guard = Guard.load(POLICY, on_approval=handler)
    timeout = 0.2 if "Timeout" in outcome else 20
    try:
        if is_async:
            result = asyncio.run(guard.authorize_async(**PUSH, timeout=timeout))
        else:
            result = guard.authorize(**PUSH, timeout=timeout)
        assert result.reason == outcome
    except PermissionError as error:
        assert outcome in repr(error) and error.approval_id.startswith("ap_")


def test_an_approval_expires():
    with pytest.raises(tollbar.TollbarApprovalExpired):
        Guard.load(POLICY, approval_ttl_ms=30).authorize(**PUSH)


def test_an_answer_wakes_only_those_who_wait_for_it():
    ticks = []
    guard = Guard.load(POLICY, clock=lambda: ticks.append(None) or time.time() * 1000)

    async def main():
        pay = lambda amount: guard.authorize_async(tool="pay", args={"amount": amount})
        calls = [asyncio.create_task(pay(600 + it)) for it in range(60)]
        while len(guard.pending()) < len(calls):
            await asyncio.sleep(0.01)
        ticks.clear()
        started = time.monotonic()
        for asked in guard.pending():
            await guard.approve_async(asked.id)
            await asyncio.sleep(0.002)
        assert all(await asyncio.gather(*calls))
        # Each also looks four times a second.
        assert len(ticks) < len(calls) * (8 + 4 * (time.monotonic() - started))

    asyncio.run(main())


def test_tasks_may_be_in_one_session_at_once(shop):
    session = shop.guard.run(session_id="shared")

    async def work(seconds):
        async with session:
            await asyncio.sleep(seconds)
            shop.guard.check(**PUSH)
        shop.guard.check(**PUSH)

    async def main():
        await asyncio.gather(work(0.01), work(0.05))

    asyncio.run(main())
    assert [it["request"].get("session_id", "") for it in shop.records] == ["shared", ""] * 2


def test_a_cancelled_wait_leaves_its_approval_unused(shop):
    async def main():
        waiting = asyncio.create_task(shop.guard.authorize_async(**PUSH))
        while not shop.guard.pending():
            await asyncio.sleep(0.01)
        waiting.cancel()
        await asyncio.wait([waiting])
        [asked] = shop.guard.pending()
        await shop.guard.approve_async(asked.id)
        await asyncio.sleep(0.3)
        return await shop.guard.check_async(**PUSH, approval_id=asked.id)

    assert asyncio.run(main()).allowed


def test_sessions_nest_and_other_guards_follow_them():
    shop, pinned = Shop(), Shop(session_id="own", parent_session_id="above")
    with shop.guard.run(session_id="plan", agent_id="lead"), shop.guard.run() as child:
        shop.guard.check("shell", command="ls")
        pinned.guard.check("shell", command="ls")
    shop.guard.check("shell", command="ls")
    ids = ("agent_id", "session_id", "parent_session_id")
    assert [tuple(map(record.get, ids)) for record in shop.records + pinned.records] == [
        ("lead", child.id, "plan"),
        (None, None, None),
        ("lead", "own", "above"),
    ]


def test_a_forked_child_keeps_the_spend_and_no_approval(site):
    code = """
import os, sys, threading
from tollbar import Guard
guard = Guard(policy=sys.argv[1])
ask = lambda branch, **more: guard.check("shell", command=f"git push {branch}", **more)
guard.check("cost", est_cost=6)
approved, pending = ask("a").approval_id, ask("b").approval_id
guard.approve(approved)
def churn():
    while True:
        guard.check("shell", command="ls")
threading.Thread(target=churn, daemon=True).start()
ids = set()
for _ in range(10):
    read, write = os.pipe()
    if os.fork() == 0:
        assert not ask("a", approval_id=approved).allowed and not guard.approve(pending)
        assert [guard.check("cost", est_cost=3).allowed for _ in "12"] == [True, False]
        os.write(write, ask("c").approval_id.encode())
        os._exit(0)
    assert os.wait()[1] == 0
    ids.add(os.read(read, 99))
print(len(ids), ask("a", approval_id=approved).allowed, guard.approve(pending))
"""
    assert python(code, site.policy) == "10 True True"


def test_after_a_trap_the_rules_decide_and_no_budget_starts_again():
    guard = Guard.load(POLICY)
    stored = guard.snapshot()
    assert guard.check("shell", command="ls " + "x" * 9000).allowed
    with guard._handle as engine:
        engine.instance._renew_view()
        engine.instance._store.set_limits(memory_size=len(engine.instance._view))
    trapped = guard.check("shell", command="ls " + "x/y " * 2200)
    assert trapped.matched_rule == "deny:engine:failure"
    assert guard.check("shell", command="ls").allowed
    assert guard.check("cost", est_cost=1).matched_rule == "deny:ledger:unavailable"
    guard.restore(stored)
    assert guard.check("cost", est_cost=1).allowed


def test_the_terminal_is_asked_and_a_pipe_is_not():
    import pty

    code = """
from tollbar import *
try:
    guard = Guard.load(starter_policy, on_approval=terminal_prompt)
    print(guard.authorize("shell", command="git push origin '\\x1b[2J'").decision)
except TollbarApprovalDenied as error:
    print(error.result.reason)
"""
    assert "no terminal" in python(code, input="y\n")
    for typed, outcome in [(b"Yes\n", "ALLOW"), (b"\n", "Denied by")]:
        ours, theirs = pty.openpty()
        os.write(ours, b"y\n")
        with ThreadPoolExecutor() as pool:
            told = f"import os; os.dup2(0, 2)\n{code}"
            running, shown = pool.submit(python, told, stdin=theirs), b""
            while b"[y/N]" not in shown:
                shown += os.read(ours, 4096)
            os.write(ours, typed)
            assert running.result().startswith(outcome) and b"\x1b" not in shown


def test_only_an_allowed_result_is_true():
    guard = Guard.load(POLICY)
    results = [guard.check("shell", command=it) for it in ("ls", "git push", "sudo id")]
    assert list(map(bool, results)) == [True, False, False]


def test_a_tenant_whose_guards_are_gone_keeps_its_ledger_and_little_memory(site):
    code = """
import gc, resource, sys
from tollbar import Guard
PUSH = {"scope": "shell", "command": "git push"}
def visit(tenant):
    guard = Guard(policy=sys.argv[1], tenant_id=str(tenant))
    approval_id = guard.check(**PUSH).approval_id
    assert guard.approve(approval_id) and guard.check("cost", est_cost=6, call_id="c").allowed
    return approval_id
def resident():
    gc.collect()
    return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize()
ids = [visit(tenant) for tenant in range(20)]
before = resident()
ids += [visit(tenant) for tenant in range(20, 220)]
print((resident() - before) // 200)
for tenant in range(0, 220, 10):
    guard = Guard(policy=sys.argv[1], tenant_id=str(tenant))
    assert guard.check("cost", est_cost=6, call_id="c").allowed
    assert guard.check("cost", est_cost=6).denied
    assert [guard.check(**PUSH, approval_id=ids[tenant]).allowed for _ in "12"] == [True, False]
"""
    allowed = ", ".join(f'{{ pattern: "tool{nth} *" }}' for nth in range(500))
    site.policy.write_text(POLICY.replace('{ pattern: "ls *" }', allowed))
    assert int(python(code, site.policy)) < 64 << 10


def test_a_session_that_is_opened_again_keeps_its_parent(shop):
    run = shop.guard.run
    with run(session_id="top"), run(session_id="plan"), run(session_id="step"):
        assert [run(session_id=id).parent_id for id in ("plan", "step")] == ["top", "plan"]


def test_a_session_with_a_bad_id_allows_nothing(shop):
    with pytest.raises(TypeError, match="strings"):
        shop.guard.run(session_id=7)
    with tollbar.Session("\ud800"):
        assert shop.guard.check("shell", command="ls").denied
