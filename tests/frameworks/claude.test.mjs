import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk";
import { ClaudeSdkAdapter } from "tollbar/claude";
import { z } from "zod";
import { Site } from "../serve/support/host.mjs";
import { scriptedClaude } from "./support/models.mjs";
import { fourWays, Shop, WAYS } from "./support/shop.mjs";

const PAY = "mcp__shop__pay";

async function conversation(t, shop, ...amounts) {
  const { folder } = await Site.make(t);
  const model = await scriptedClaude(t, ...amounts.map((amount) => [PAY, { amount }]));
  const pay = tool("pay", "Pays.", { amount: z.number() }, async (args) => ({
    content: [{ type: "text", text: shop.pay(args) }],
  }));
  const converse = async ({ wrap = (it) => it, ...more }) => {
    const options = {
      cwd: folder,
      mcpServers: { shop: createSdkMcpServer({ name: "shop", tools: [wrap(pay)] }) },
      allowedTools: [PAY],
      settingSources: [],
      env: {
        PATH: process.env.PATH,
        HOME: folder,
        CLAUDE_CONFIG_DIR: join(folder, "config"),
        ...model.env,
      },
      ...more,
    };
    // On a resume, the first result may come before an in-process server is connected.
    let end;
    for await (const message of query({ prompt: "go", options }))
      if (message.type === "result") end = message;
    return end;
  };
  return { converse, told: model.told };
}

fourWays("it defers", async (shop, way, t) => {
  const [adapter, { converse, told }] = [
    new ClaudeSdkAdapter(shop.guard),
    await conversation(t, shop, way.amount),
  ];
  const end = await shop.guard.run(() => converse({ hooks: adapter.hooks() }));
  if (way.verb) {
    assert.deepEqual(shop.paid, []);
    shop.guard[way.verb](adapter.deferred.get(end.deferred_tool_use.id).approvalId);
    await converse({ hooks: adapter.hooks(), resume: end.session_id });
  }
  shop.expect(way, told);
  assert.equal(adapter.deferred.size, 0);
});

for (const how of ["hook", "handler"]) {
  test(`it waits, in the ${how}`, async (t) => {
    const shop = await Shop.open();
    const [adapter, { converse, told }] = [
      new ClaudeSdkAdapter(shop.guard, { pause: false }),
      await conversation(t, shop, 600),
    ];
    await Promise.all([
      converse(how === "hook" ? { hooks: adapter.hooks() } : { wrap: (it) => adapter.wrap(it) }),
      shop.answerSoon("approve"),
    ]);
    shop.expect(WAYS.approve, told);
  });
}

test("of two calls that ask, the second is told so", async (t) => {
  const shop = await Shop.open();
  const [adapter, { converse, told }] = [
    new ClaudeSdkAdapter(shop.guard),
    await conversation(t, shop, 600, 700),
  ];
  const end = await converse({ hooks: adapter.hooks() });
  shop.guard.approve(adapter.deferred.get(end.deferred_tool_use.id).approvalId);
  await converse({ hooks: adapter.hooks(), resume: end.session_id });
  assert.deepEqual(shop.paid, [600]);
  assert.match(JSON.stringify(told), /needs a person's approval/);
});

test("a second session with the same `tool_use_id` does not get the approval", async (t) => {
  const shop = await Shop.open();
  const adapter = new ClaudeSdkAdapter(shop.guard);
  const { folder: cwd } = await Site.make(t);
  const [first, second] = [await conversation(t, shop, 600), await conversation(t, shop, 600)];
  const end = await first.converse({ hooks: adapter.hooks(), cwd });
  shop.guard.approve(adapter.deferred.get(end.deferred_tool_use.id).approvalId);
  const other = await second.converse({ hooks: adapter.hooks(), cwd });
  assert.deepEqual([shop.paid, other.deferred_tool_use?.id], [[], end.deferred_tool_use.id]);
  await first.converse({ hooks: adapter.hooks(), cwd, resume: end.session_id });
  assert.deepEqual([shop.paid, shop.guard.pending().length], [[600], 1]);
});
