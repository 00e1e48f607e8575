import assert from "node:assert/strict";
import { test } from "node:test";
import OpenAI from "openai";
import {
  TollbarApprovalDenied,
  TollbarApprovalExpired,
  TollbarApprovalTimeout,
  TollbarDenied,
} from "tollbar";
import { AiSdkAdapter } from "tollbar/ai";
import { OpenAIToolsAdapter } from "tollbar/openai-tools";
import { endpoint } from "../serve/support/host.mjs";
import { assertFlagged, fourWays, Shop, WAYS } from "./support/shop.mjs";

fourWays("a loop on the real client", async (shop, way, t) => {
  const { url } = await endpoint(t, (response, { body }) => {
    const last = JSON.parse(body).messages.at(-1);
    const call = {
      id: "c1",
      type: "function",
      function: { name: "pay", arguments: JSON.stringify({ amount: way.amount }) },
    };
    const message = {
      role: "assistant",
      ...(last.role === "tool" ? { content: last.content } : { tool_calls: [call] }),
    };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ choices: [{ message }] }));
  });
  const [client, adapter] = [
    new OpenAI({ baseURL: url, apiKey: "none" }),
    new OpenAIToolsAdapter(shop.guard),
  ];
  const [messages, answered] = [[{ role: "user", content: "go" }], shop.answerSoon(way.verb)];
  do {
    for (const call of messages.at(-1).tool_calls ?? [])
      messages.push(await adapter.dispatch({ pay: shop.pay }, call));
    messages.push(
      (await client.chat.completions.create({ model: "m", messages })).choices[0].message,
    );
  } while (messages.at(-1).tool_calls);
  await answered;
  shop.expect(way, messages.at(-1).content);
});

test("a wrapped function is booked once, with its cost, and a repeated id is no free call", async () => {
  const shop = await Shop.open();
  const adapter = new OpenAIToolsAdapter(shop.guard);
  const pay = adapter.wrap(shop.pay, { estCost: 6 });
  const call = { type: "function_call", call_id: "c1", name: "pay", arguments: '{"amount": 5}' };
  assert.deepEqual(await adapter.dispatch({ pay }, call), {
    type: "function_call_output",
    call_id: "c1",
    output: "paid 5",
  });
  assert.match((await adapter.dispatch({ pay }, call)).output, /did not run/);
  assert.match(await pay({ amount: 5 }), /did not run/);
  assert.deepEqual([shop.paid, shop.trail], [[5], ["ALLOW", "DENY", "DENY"]]);
});

test("a call that cannot be read is denied", async () => {
  const shop = await Shop.open();
  for (const [name, text] of [
    ["pay", "{"],
    ["toString", "{}"],
  ]) {
    const told = await new OpenAIToolsAdapter(shop.guard).dispatch(
      { pay: shop.pay },
      { id: "c", type: "function", function: { name, arguments: text } },
    );
    assert.match(told.content, /cannot be judged/);
  }
  assert.deepEqual(shop.paid, []);
});

test("with `raiseOnDeny`, each way of not running is thrown", async () => {
  for (const [kind, text, guardOptions, options] of [
    [TollbarDenied, '{"amount": 9999}'],
    [TollbarDenied, "{"],
    [TollbarApprovalDenied, '{"amount": 600}', { onApproval: () => false }],
    [TollbarApprovalExpired, '{"amount": 600}', { approvalTtlMs: 30 }],
    [TollbarApprovalTimeout, '{"amount": 600}', {}, { approvalTimeout: 20 }],
  ]) {
    const shop = await Shop.open(guardOptions);
    const adapter = new OpenAIToolsAdapter(shop.guard, { raiseOnDeny: true, ...options });
    const dispatch = (text) =>
      adapter.dispatch({ pay: shop.pay }, { call_id: "c1", name: "pay", arguments: text });
    await assert.rejects(dispatch(text), kind);
    await assert.rejects(adapter.wrap(shop.pay)({ amount: 9999 }), TollbarDenied);
    assert.deepEqual([(await dispatch('{"amount": 5}')).output, shop.paid], ["paid 5", [5]]);
  }
});

test("an adapter whose framework would swallow the error refuses `raiseOnDeny`", async () => {
  const { guard } = await Shop.open();
  assert.throws(() => new AiSdkAdapter(guard, { raiseOnDeny: true }), /raiseOnDeny/);
  assert.throws(() => new OpenAIToolsAdapter(guard, { raiseOnDeny: "no" }), /true or false/);
});

test("`onApproval` answers", async () => {
  const shop = await Shop.open({ onApproval: () => true });
  shop.expect(
    WAYS.approve,
    await new OpenAIToolsAdapter(shop.guard).wrap(shop.pay)({ amount: 600 }),
  );
});

test("a provider's tool is flagged", async () => {
  const adapter = new OpenAIToolsAdapter((await Shop.open()).guard);
  await assertFlagged(
    () => adapter.toolsPayload([{ type: "function" }, { type: "web_search" }]),
    /web_search/,
  );
});
