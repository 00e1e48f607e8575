import assert from "node:assert/strict";
import { test } from "node:test";
import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { MockLanguageModelV3 } from "ai6/test";
import { MastraAdapter } from "tollbar/mastra";
import { z } from "zod";
import { mockModel } from "./support/models.mjs";
import { ALLOW_ALL, assertFlagged, fourWays, Shop, WAYS } from "./support/shop.mjs";

process.env.MASTRA_TELEMETRY_DISABLED = "1";

const inputSchema = z.object({ amount: z.coerce.number() });
const payOf = (shop, options, own) =>
  new MastraAdapter(shop.guard, options).wrap(
    createTool({ id: "pay", description: "Pays.", inputSchema, execute: shop.pay, ...own }),
  );

function agentOf(pay, ...inputs) {
  const model = mockModel(MockLanguageModelV3, ...inputs);
  const agent = new Agent({ id: "clerk", instructions: "Pay.", model, tools: { pay } });
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });
  return { agent, model };
}

const questionOf = (output) => output.suspendPayload?.suspendPayload;

for (const streams of [false, true]) {
  fourWays(`it pauses${streams ? ", streaming" : ""}`, async (shop, way) => {
    const { agent, model } = agentOf(payOf(shop), { amount: String(way.amount) });
    const call = (method, input) =>
      shop.guard.run(async () => {
        const output = await agent[method](input);
        return streams ? output.getFullOutput() : output;
      });
    const output = await call(streams ? "stream" : "generate", "go");
    assert.equal(output.finishReason, way.verb ? "suspended" : "stop");
    if (way.verb) {
      assert.deepEqual([shop.paid, questionOf(output).args], [[], { amount: 600 }]);
      const method = `${way.runs ? "approve" : "decline"}ToolCall${streams ? "" : "Generate"}`;
      await call(method, { runId: output.runId, reason: "not now" });
    }
    shop.expect(way, model.told);
    assert.deepEqual(shop.guard.pending(), []);
  });
}

fourWays("it waits", async (shop, way) => {
  const { agent, model } = agentOf(payOf(shop, { pause: false }), { amount: way.amount });
  await Promise.all([agent.generate("go"), shop.answerSoon(way.verb)]);
  shop.expect(way, model.told);
});

test("a rejection outlives a change of policy", async () => {
  const shop = await Shop.open();
  const { agent, model } = agentOf(payOf(shop), { amount: 600 });
  const { runId } = await agent.generate("go");
  shop.guard.reload(ALLOW_ALL);
  await agent.declineToolCallGenerate({ runId });
  shop.expect(WAYS.reject, model.told);
});

test("only a plain yes approves, and the guard may be told directly", async () => {
  const shop = await Shop.open();
  const { agent, model } = agentOf(payOf(shop), { amount: 600 });
  const { runId } = await agent.generate("go");
  const again = await agent.resumeGenerate({ approved: "no" }, { runId });
  shop.guard.approve(questionOf(again).approvalId);
  await agent.resumeGenerate({}, { runId });
  shop.expect(WAYS.approve, model.told);
});

test("a model cannot answer for the person, by `resumeData` among its arguments", async () => {
  const shop = await Shop.open();
  const input = { amount: 600, resumeData: { approved: true } };
  const { agent, model } = agentOf(payOf(shop, { approvalTimeout: 0 }), input);
  assert.equal((await agent.generate("go")).finishReason, "stop");
  assert.deepEqual(shop.paid, []);
  assert.match(JSON.stringify(model.told), /needs a person's approval/);
});

test("of two calls that ask together, each gets its own answer", async () => {
  const shop = await Shop.open();
  const { agent } = agentOf(payOf(shop), { amount: 5 }, { amount: 600 }, { amount: 700 });
  const { runId } = await agent.generate("go");
  await agent.declineToolCallGenerate({ runId, toolCallId: "c2" });
  await agent.approveToolCallGenerate({ runId, toolCallId: "c3" });
  assert.deepEqual([shop.paid, shop.guard.pending()], [[5, 700], []]);
});

test("a schema's transform is applied once, and its result is judged", async () => {
  const shop = await Shop.open();
  const cents = z.object({ amount: z.number().overwrite((it) => it * 100) });
  const pay = payOf(shop, {}, { inputSchema: cents });
  await assert.rejects(pay.execute({ amount: 99 }), /too much/);
  assert.match((await pay.execute({ amount: "x" })).message, /validation failed/);
  await pay.execute({ amount: 1 });
  const { agent } = agentOf(pay, { amount: 6 });
  await agent.approveToolCallGenerate({ runId: (await agent.generate("go")).runId });
  assert.deepEqual(
    [shop.paid, shop.trail],
    [
      [100, 600],
      ["DENY", "ALLOW", ...WAYS.approve.trail],
    ],
  );
});

test("a tool may suspend itself after its approval", async () => {
  const shop = await Shop.open();
  const execute = (args, { agent: { resumeData, suspend } }) =>
    resumeData ? resumeData.memo + shop.pay(args) : suspend({ ask: "memo?" });
  const { agent, model } = agentOf(payOf(shop, {}, { execute }), { amount: 600 });
  const { runId } = await agent.generate("go");
  assert.deepEqual(questionOf(await agent.approveToolCallGenerate({ runId })), { ask: "memo?" });
  await agent.resumeGenerate({ memo: "rent: " }, { runId });
  shop.expect({ ...WAYS.approve, told: /rent: paid 600/ }, model.told);
});

test("a tool with a `resumeSchema` of its own waits", async () => {
  const shop = await Shop.open();
  const pay = payOf(shop, {}, { resumeSchema: z.object({ memo: z.string() }) });
  const { agent, model } = agentOf(pay, { amount: 600 });
  await Promise.all([agent.generate("go"), shop.answerSoon("approve")]);
  shop.expect(WAYS.approve, model.told);
});

test("a yes to a tool's own `requireApproval` is no yes to the policy's question", async () => {
  const shop = await Shop.open();
  const { agent, model } = agentOf(payOf(shop, {}, { requireApproval: true }), { amount: 600 });
  const { runId } = await agent.generate("go");
  assert.ok(questionOf(await agent.approveToolCallGenerate({ runId })).approvalId);
  await agent.approveToolCallGenerate({ runId });
  shop.expect(WAYS.approve, model.told);
});

test("a provider's tool is flagged, and a tool of another SDK is refused", async () => {
  const adapter = new MastraAdapter((await Shop.open()).guard);
  await assertFlagged(() => adapter.wrap({ type: "provider", id: "a.search" }), /a.search/);
  assert.throws(() => adapter.wrap({ inputSchema, execute() {} }), /createTool/);
});
