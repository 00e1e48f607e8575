"""Context, approvers, changed arguments, quotas and pauses, with and without a host."""

import asyncio
from datetime import date

import pytest
from desk import CLERK, POLICY, Desk
from hosts import ADMIN
from tollbar import Answer, Guard, OpenAIToolsAdapter, TollbarDenied, TollbarError, guarded

SMALL, LARGE = ({"tool": "pay", "args": {"amount": it}} for it in (400, 600))
TWO = """tollbar: 1
rules:
  - scope: tool
    require_approval: [{ pattern: pay, approvers: { group: finance, count: 2 } }]
"""


@pytest.fixture(params=["local", "host"])
def guard(request, site):
    site.policy.write_text(POLICY)
    if request.param == "local":
        return Guard.load(POLICY, agent_id="a")
    return Guard(site.serve(), agent_id="a", api_key=ADMIN)


def test_the_innermost_context_holds(guard):
    assert guard.evaluate(**SMALL).denied
    with guard.run(context={**CLERK, "since": date(2020, 1, 2)}):
        with guard.run(context={"desk": 4}) as inner:
            assert inner.context == {**CLERK, "since": "2020-01-02", "desk": 4}
            assert guard.may_allow("pay") and guard.check(**SMALL)
            assert guard.evaluate(**SMALL, context={"role": "guest"}).denied
        with guard.run(context={"role": "guest"}):
            assert not guard.may_allow("pay") and guard.may_allow("pay", context=CLERK)


def test_a_guards_own_context_lies_under_the_others():
    guard = Guard.load(POLICY, context=CLERK)
    assert guard.evaluate(**SMALL)
    with guard.run(context={"desk": 4}):
        assert guard.evaluate(**SMALL)
    with guard.run(context={"role": "guest"}):
        assert guard.evaluate(**SMALL).denied


@pytest.mark.parametrize(
    "context", ["clerk", ["clerk"], {**CLERK, "db": object()}, {"a": "a" * 2**17}]
)
def test_a_bad_context_opens_nothing(context):
    guard = Guard.load(POLICY, context=CLERK)
    assert guard.check(**SMALL, context=context).cause == "invalid_request"
    with pytest.raises((TypeError, TollbarError)):
        guard.run(context=context)


def test_only_a_failed_call_gives_back_its_quota(guard):
    first = guard.check(**SMALL, context=CLERK)
    assert guard.check(**SMALL, context=CLERK).cause == "quota"
    asyncio.run(guard.settle_async(first.id, 0, failed=True))
    guard.settle(guard.check(**SMALL, context=CLERK).id, 0)
    assert guard.check(**SMALL, context=CLERK).cause == "quota"


def test_changed_arguments_are_checked_by_hand(guard):
    with guard.run(context=CLERK):
        id = guard.check(**LARGE).approval_id
        assert not guard.approve(id, args={"amount": 9999})
        assert not guard.approve(id, revision=3)
        assert guard.approve(id, args={"amount": 100})
        assert guard.wait_for_approval(id, 0).cause == "changed"
        own = guard.check(**LARGE, approval_id=id)
        assert (own.denied, own.cause, own.args) == (True, "changed", {"amount": 100})
        assert guard.check_tool("pay", own.args, approval_id=id).cause == "approved"


def test_who_cannot_take_changed_arguments_does_not_run():
    desk = Desk()
    with desk.guard.run(context=CLERK):
        assert desk.guard.authorize(**LARGE, takes_args=True).args == {"amount": 100}
        assert desk.guard.authorize(**SMALL, takes_args=True).args is None
    desk = Desk()
    with desk.guard.run(context=CLERK):
        with pytest.raises(TollbarDenied, match="changed"):
            desk.guard.authorize(**LARGE)
        with pytest.raises(TollbarDenied, match="changed"):
            guarded("tool", desk.guard)(desk.pay)(601)
    assert desk.paid == []


def test_two_people_of_a_group():
    guard = Guard.load(TWO)
    asked = guard.check(**LARGE, context={"user": {"id": "cy"}})
    assert asked.approvers == [{"group": "finance", "count": 2, "missing": 2}]
    assert not guard.approve(asked.approval_id, by="dee", groups=["sales"])
    assert not guard.approve(asked.approval_id, by="cy", groups=["finance"])
    for _ in range(2):
        guard.approve(asked.approval_id, by="ana", groups=["finance"])
    assert [it["by"] for it in guard.pending()[0].approved_by] == ["ana"]
    assert asyncio.run(guard.approve_async(asked.approval_id, by="bo", groups=("finance",)))
    assert guard.wait_for_approval(asked.approval_id, 0).allowed


def test_a_handler_is_asked_for_each_person():
    names = iter(["ana", "bo"])
    guard = Guard.load(TWO, on_approval=lambda _: Answer(True, next(names), groups=["finance"]))
    assert "ana, bo" in guard.authorize(**LARGE, timeout=5).reason


@pytest.mark.parametrize("target", [{"all": True}, {"agent_id": "a"}, {"session_id": "top"}])
def test_a_pause_holds_until_it_is_lifted(guard, target):
    with guard.run(session_id="top", context=CLERK), guard.run():
        [pause] = guard.pause(**target, reason="it loops")
        assert pause._asdict().items() >= target.items() and guard.pauses() == [pause]
        assert guard.check(**SMALL).cause == "paused"
        assert asyncio.run(guard.resume_async(**target)) == []
        assert guard.check(**SMALL)
    with pytest.raises(TollbarError):
        guard.pause()


@pytest.mark.parametrize("is_restored", [False, True])
def test_a_pause_outlasts_a_trap(is_restored):
    guard = first = Guard.load(POLICY)
    first.pause(all=True)
    if is_restored:
        guard = Guard.load(POLICY)
        guard.restore(first.snapshot())
    with guard._handle as engine:
        engine.instance.has_trapped = True
    assert guard.check(**SMALL, context=CLERK).cause == "paused"


def test_a_change_may_leave_out_a_default_under_a_condition_that_the_host_keeps(site):
    def pay(amount: int, note: str = ""):
        return f"paid {amount}"

    site.policy.write_text("""tollbar: 1
rules:
  - scope: tool
    require_approval: [{ pattern: pay, conditions: [{ require_prior: look }] }]
    allow: [{ pattern: look }]
""")
    guard = Guard(site.serve(), agent_id="a", api_key=ADMIN)
    assert guard.check_tool("look", {}).allowed
    site.answer_soon("approve", b'{"args": {"amount": 50}}')
    assert OpenAIToolsAdapter(guard).dispatch_sync(pay, {"amount": 600}) == "paid 50"
