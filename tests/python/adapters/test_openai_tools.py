import asyncio
import functools
import json
from typing import Literal

import pytest
from desk import CLERK, Desk, both_roles, role_of
from hosts import endpoint
from openai import OpenAI
from shop import ALLOW_ALL, Shop, four_ways
from tollbar import (
    Answer,
    Guard,
    OpenAIToolsAdapter,
    ProviderToolWarning,
    TollbarApprovalDenied,
    TollbarApprovalExpired,
    TollbarApprovalTimeout,
    TollbarDenied,
)


@four_ways
@pytest.mark.parametrize("is_async", [False, True])
def test_a_loop_on_the_real_client(shop, amount, verb, is_async):
    def model(method, path, body):
        last = body["messages"][-1]
        name = body["tools"][0]["function"]["name"]
        function = {"name": name, "arguments": json.dumps({"amount": amount})}
        call = {"tool_calls": [{"id": "c1", "type": "function", "function": function}]}
        message = {"content": last["content"]} if last["role"] == "tool" else call
        return 200, {"choices": [{"message": {"role": "assistant", **message}}]}

    shop.answer_soon(verb)
    adapter = OpenAIToolsAdapter(shop.guard)
    pay, messages = adapter.wrap(shop.pay), [{"role": "user", "content": "go"}]
    with endpoint(model) as url, OpenAI(base_url=url, api_key="none") as client, adapter.run():
        while True:
            tools = adapter.tools_payload([pay])
            reply = client.chat.completions.create(model="m", messages=messages, tools=tools)
            if not (calls := reply.choices[0].message.tool_calls):
                break
            output = (adapter.dispatch if is_async else adapter.dispatch_sync)(
                pay, calls[0].function.arguments
            )
            content = asyncio.run(output) if is_async else output
            messages.append({"role": "tool", "tool_call_id": calls[0].id, "content": content})
    shop.expect(amount, verb, reply.choices[0].message.content)


def test_the_payload_follows_the_annotations(shop):
    async def find(tags: list[str], order: Literal["up", "down"] = "up", limit: int | None = None):
        """Finds things."""
        return tags

    adapter = OpenAIToolsAdapter(shop.guard)
    with pytest.warns(ProviderToolWarning):
        declared, _ = adapter.tools_payload([find, {"type": "web_search"}])
    assert declared["function"]["parameters"] == {
        "type": "object",
        "properties": {
            "tags": {"type": "array", "items": {"type": "string"}},
            "order": {"enum": ["up", "down"]},
            "limit": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
        },
        "required": ["tags"],
    }
    assert asyncio.run(adapter.dispatch(find, '{"tags": ["a"]}')) == ["a"]


@pytest.mark.parametrize(
    "arguments", ["{", "[5]", "{}", '{"amount": 5, "x": 1}', '{"amount": NaN}']
)
def test_arguments_that_do_not_fit_are_told_to_the_model(shop, arguments):
    assert "did not run" in OpenAIToolsAdapter(shop.guard).dispatch_sync(shop.pay, arguments)
    assert shop.paid == []


def test_a_direct_call_is_gated_and_a_wait_ends(shop):
    adapter = OpenAIToolsAdapter(shop.guard, approval_timeout=0.05)
    with pytest.raises(TollbarDenied):
        adapter.wrap(shop.pay)(9999)
    assert "needs a person's approval" in adapter.dispatch_sync(shop.pay, {"amount": 600})
    assert shop.paid == []


def test_a_decorator_around_a_wrapped_tool_is_kept(shop):
    adapter = OpenAIToolsAdapter(shop.guard)
    outer = functools.wraps(adapter.wrap(shop.pay))(lambda **_: "stopped")
    assert adapter.dispatch_sync(outer, {"amount": 5}) == "stopped" and shop.paid == []


def test_a_second_guards_audit_is_not_dropped_in_silence(site, shop):
    pay = OpenAIToolsAdapter(policy=site.policy).wrap(shop.pay)
    with pytest.raises(ValueError, match="another `audit`"):
        OpenAIToolsAdapter(policy=site.policy, audit=print).wrap(pay)


@pytest.mark.parametrize("is_async", [False, True])
def test_each_way_to_be_refused_is_raised_on_request(is_async):
    def dispatch(shop, amount, **options):
        adapter = OpenAIToolsAdapter(shop.guard, raise_on_deny=True, **options)
        output = (adapter.dispatch if is_async else adapter.dispatch_sync)(shop.pay, amount)
        return asyncio.run(output) if is_async else output

    assert dispatch(Shop(), {"amount": 5}) == "paid 5"
    for shop, given, options, kind in [
        (Shop(), {"amount": 9999}, {}, TollbarDenied),
        (Shop(), "{", {}, TollbarDenied),
        (Shop(on_approval=lambda _: False), {"amount": 600}, {}, TollbarApprovalDenied),
        (Shop(approval_ttl_ms=30), {"amount": 600}, {}, TollbarApprovalExpired),
        (Shop(), {"amount": 600}, {"approval_timeout": 0.02}, TollbarApprovalTimeout),
    ]:
        with pytest.raises(kind) as caught:
            dispatch(shop, given, **options)
        assert type(caught.value) is kind and shop.paid == []


def test_a_tool_that_raises_stop_iteration_ends_its_dispatch():
    def first():
        return next(iter([]))

    dispatched = OpenAIToolsAdapter(Shop(ALLOW_ALL).guard).dispatch(first, "{}")
    with pytest.raises(RuntimeError, match="StopIteration"):
        asyncio.run(asyncio.wait_for(dispatched, 5))


@both_roles
@pytest.mark.parametrize("is_async", [False, True])
def test_context_hiding_and_a_change(role, is_async):
    desk = Desk()
    adapter, call = OpenAIToolsAdapter(desk.guard, hide_tools=True), (desk.pay, '{"amount": 600}')
    with adapter.run(context=role_of(role)):
        assert len(adapter.tools_payload([desk.pay])) == (role == "clerk")
        asyncio.run(adapter.dispatch(*call)) if is_async else adapter.dispatch_sync(*call)
    desk.expect_for(role)


def test_changed_arguments_that_do_not_fit_run_nothing_and_spend_nothing():
    desk = Desk({"amount": 100, "curency": "USD"})
    adapter = OpenAIToolsAdapter(desk.guard, context=lambda _: CLERK)
    assert "curency" in adapter.dispatch_sync(desk.pay, {"amount": 600}) and desk.paid == []
    desk.expect_whole_quota()


def test_a_default_that_a_change_brings_in_is_judged():
    def pay(amount: int = 9999, currency: str = "EUR"):
        raise AssertionError

    policy = """tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { equals: 9999 } } }]
    require_approval: [{ pattern: pay }]
"""
    guard = Guard.load(policy, on_approval=lambda _: Answer(True, args={"currency": "USD"}))
    assert "did not run" in OpenAIToolsAdapter(guard).dispatch_sync(pay, {"amount": 600})


def test_a_context_that_cannot_be_read_hides_nothing_and_runs_nothing():
    desk = Desk()
    adapter = OpenAIToolsAdapter(desk.guard, context=lambda own: own.user, hide_tools=True)
    assert len(adapter.tools_payload([desk.pay])) == 1
    assert "no attribute 'user'" in adapter.dispatch_sync(desk.pay, {"amount": 5})
