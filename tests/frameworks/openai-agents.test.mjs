import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Agent,
  applyPatchTool,
  MCPServerStdio,
  RunContext,
  Runner,
  RunState,
  shellTool,
  tool,
  webSearchTool,
} from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { OpenAIAgentsAdapter } from "tollbar/openai-agents";
import { z } from "zod";
import { ALLOW_ALL, assertFlagged, fourWays, Shop, WAYS } from "./support/shop.mjs";

const runner = new Runner({ tracingDisabled: true });
const parameters = z.object({ amount: z.coerce.number() });
const paying = (amount, callId = "c1") => [functionCall("pay", { amount }, { callId })];
const payOf = (shop, options, own) =>
  new OpenAIAgentsAdapter(shop.guard, options).wrap(
    tool({ name: "pay", description: "Pays.", parameters, execute: shop.pay, ...own }),
  );
const agentOf = (tools, turns, more) =>
  new Agent({
    name: "clerk",
    tools,
    model: new ScriptedModel([...turns, ...Array(3).fill([assistantMessage("done")])]),
    ...more,
  });
const told = (agent) => agent.model.calls.at(-1).request.input.filter((item) => "output" in item);

/** Gives the saved state, if it paused. */
async function run(agent, input = "go", stream = false) {
  const result = await runner.run(agent, input, { stream });
  for await (const _ of stream ? result : []);
  return result.interruptions.length > 0 ? result.state.toString() : undefined;
}

async function resume(agent, saved, verb, options = {}, stream = false) {
  const state = await RunState.fromString(agent, saved);
  for (const item of state.getInterruptions())
    state[verb === "approve" ? verb : "reject"](item, { message: "not now", ...options });
  return run(agent, state, stream);
}

for (const stream of [false, true]) {
  fourWays(`it pauses${stream ? ", streaming" : ""}`, async (shop, way) => {
    const agent = agentOf([payOf(shop)], [paying(String(way.amount))]);
    const saved = await shop.guard.run(() => run(agent, "go", stream));
    assert.equal(Boolean(saved), Boolean(way.verb));
    if (saved) {
      assert.deepEqual(shop.paid, []);
      await shop.guard.run(() => resume(agent, saved, way.verb, {}, stream));
    }
    shop.expect(way, told(agent));
    assert.deepEqual(shop.records[0].request.args, { amount: way.amount });
  });
}

fourWays("it waits", async (shop, way) => {
  const agent = agentOf(
    [payOf(shop, { pause: false }, { timeoutMs: 10_000 })],
    [paying(way.amount)],
  );
  await Promise.all([run(agent), shop.answerSoon(way.verb)]);
  shop.expect(way, told(agent));
});

for (const first of ["approve", "deny"]) {
  test(`a first ${first} stands, under any later policy`, async () => {
    const shop = await Shop.open();
    const agent = agentOf([payOf(shop)], [paying(600)]);
    const saved = await run(agent);
    await resume(agent, saved, first);
    shop.guard.reload(ALLOW_ALL);
    await resume(agent, saved, "approve");
    assert.deepEqual(shop.paid, first === "approve" ? [600] : []);
    assert.match(JSON.stringify(told(agent)), /did not run/);
  });
}

test("`alwaysApprove` covers no later call", async () => {
  const shop = await Shop.open();
  const agent = agentOf([payOf(shop)], [paying(600), paying(700, "c2"), paying(5, "c3")]);
  await resume(agent, await run(agent), "approve", { alwaysApprove: true });
  assert.deepEqual(shop.paid, [600, 5]);
});

test("one session does not get the approval of another", async () => {
  const shop = await Shop.open();
  const pay = payOf(shop);
  for (const sessionId of ["alice", "bob"]) {
    assert.ok(await shop.guard.run({ sessionId }, () => run(agentOf([pay], [paying(600)]))));
    shop.guard.approve(shop.guard.pending()[0].id);
  }
  assert.deepEqual(shop.paid, []);
});

test("a direct call is judged, after its schema's transform", async () => {
  const shop = await Shop.open();
  const pay = payOf(
    shop,
    {},
    { parameters: z.object({ amount: z.number().overwrite((it) => it * 100) }) },
  );
  shop.expect(WAYS.deny, await pay.invoke(new RunContext(), '{"amount": 99}'));
});

test("an agent that is a tool is gated, and may pause within", async () => {
  const shop = await Shop.open();
  const inner = agentOf([payOf(shop)], [paying(600)], { name: "inner" });
  const asTool = new OpenAIAgentsAdapter(shop.guard).wrap(
    inner.asTool({ toolName: "ask", toolDescription: "Asks." }),
  );
  const outer = agentOf([asTool], [[functionCall("ask", { input: "go" }, { callId: "o1" })]]);
  await resume(outer, await run(outer), "approve");
  assert.deepEqual([shop.paid, shop.trail], [[600], ["ALLOW", ...WAYS.approve.trail]]);
});

test("guardrails that run before the pause do not end it", async () => {
  const shop = await Shop.open();
  const agent = agentOf([payOf(shop)], [paying(600)]);
  const toolExecution = { preApprovalInputGuardrails: true };
  const { state } = await runner.run(agent, "go", { toolExecution });
  await resume(agent, state.toString(), "approve");
  shop.expect(WAYS.approve, told(agent));
});

test("shell and patch tools are judged", async () => {
  const [shop, done] = [await Shop.open(), []];
  const note = async (what) =>
    done.push(what.commands ?? what.path) && { output: what.commands ? [] : "ok" };
  const tools = [
    shellTool({ shell: { run: note } }),
    applyPatchTool({ editor: { createFile: note, updateFile: note, deleteFile: note } }),
  ];
  const items = [
    ...[["ls"], ["ls", "id"]].map((commands) => ({ type: "shell_call", action: { commands } })),
    ...["a.txt", "/etc/a"].map((path) => ({
      type: "apply_patch_call",
      operation: { type: "create_file", path, diff: "+a" },
    })),
  ];
  const turns = items.map((item, nth) => [{ ...item, status: "completed", callId: `c${nth}` }]);
  await run(agentOf(new OpenAIAgentsAdapter(shop.guard).wrapMany(tools), turns));
  assert.deepEqual(
    [done, shop.trail],
    [
      [["ls"], "a.txt"],
      ["ALLOW", "DENY", "ALLOW", "DENY"],
    ],
  );
});

test("an MCP server's calls are judged", async (t) => {
  const shop = await Shop.open();
  const server = new MCPServerStdio({
    name: "shop",
    command: process.execPath,
    args: ["support/pay-server.mjs"],
  });
  await server.connect();
  t.after(() => server.close());
  const agent = agentOf([], [paying(5), paying(9999, "c2")], {
    mcpServers: [new OpenAIAgentsAdapter(shop.guard).wrap(server)],
  });
  await run(agent);
  assert.match(JSON.stringify(told(agent)), /paid 5.*too much/);
  assert.deepEqual(shop.trail, ["ALLOW", "DENY"]);
});

test("an MCP server takes changed arguments, and a shell tool runs nothing", async (t) => {
  const shop = await Shop.open({
    onApproval: ({ request: { args } }) => ({
      approved: true,
      args: args.commands ? { commands: ["ls a"] } : { amount: 550 },
    }),
  });
  shop.guard.reload(
    "{tollbar: 1, rules: [{scope: tool, require_approval: [{pattern: '*'}]}, {scope: shell, allow: [{pattern: 'ls *'}]}]}",
  );
  const args = ["support/pay-server.mjs"];
  const server = new MCPServerStdio({ name: "shop", command: process.execPath, args });
  await server.connect();
  t.after(() => server.close());
  const adapter = new OpenAIAgentsAdapter(shop.guard);
  const shell = adapter.wrap(shellTool({ shell: { run: shop.pay } }));
  const item = {
    type: "shell_call",
    action: { commands: ["ls"] },
    status: "completed",
    callId: "c2",
  };
  const agent = agentOf([shell], [paying(600), [item]], { mcpServers: [adapter.wrap(server)] });
  await run(agent);
  assert.match(JSON.stringify(told(agent)), /paid 550.*did not run.*changed/);
  assert.deepEqual(shop.paid, []);
});

test("a provider's tool is flagged", async () => {
  const adapter = new OpenAIAgentsAdapter((await Shop.open()).guard);
  await assertFlagged(() => adapter.wrap(webSearchTool()), /web_search/);
});
