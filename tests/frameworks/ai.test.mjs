import assert from "node:assert/strict";
import { test } from "node:test";
import * as ai7 from "ai";
import { MockLanguageModelV4 } from "ai/test";
import * as ai6 from "ai6";
import { MockLanguageModelV3 } from "ai6/test";
import { Guard } from "tollbar";
import { AiSdkAdapter } from "tollbar/ai";
import { z } from "zod";
import { Site } from "../serve/support/host.mjs";
import { mockModel } from "./support/models.mjs";
import { ALLOW_ALL, assertFlagged, fourWays, Shop, WAYS } from "./support/shop.mjs";

const inputSchema = z.object({ amount: z.coerce.number() });
const GO = { role: "user", content: "go" };

for (const [version, ai, Model] of [
  [6, ai6, MockLanguageModelV3],
  [7, ai7, MockLanguageModelV4],
]) {
  class Talk {
    previews = [];

    constructor(settings, amount, streams = false) {
      const model = mockModel(Model, { amount });
      this.options = { model, stopWhen: ai.stepCountIs(3), ...settings };
      this.streams = streams;
    }

    get told() {
      return this.options.model.told;
    }

    async say(messages = [GO]) {
      const result = await (this.streams ? ai.streamText : ai.generateText)({
        ...this.options,
        messages,
      });
      for await (const part of this.streams ? result.fullStream : [])
        if (part.preliminary) this.previews.push(part.output);
      const question = (await result.content).find((part) => part.type === "tool-approval-request");
      if (question) this.saved = JSON.stringify([...messages, ...(await result.response).messages]);
      this.question = question ?? this.question;
      return question;
    }

    answer(approved, saved = this.saved) {
      const content = [
        {
          type: "tool-approval-response",
          approvalId: this.question.approvalId,
          approved,
          reason: "not now",
        },
      ];
      return this.say([...JSON.parse(saved), { role: "tool", content }]);
    }
  }

  const settingsOf = (shop, options, tool = {}, guard = shop.guard) =>
    new AiSdkAdapter(guard, options).settings({
      pay: ai.tool({ inputSchema, execute: async (it) => shop.pay(it), ...tool }),
    });

  for (const streams of [false, true]) {
    fourWays(`ai ${version} pauses${streams ? ", streaming" : ""}`, async (shop, way) => {
      const talk = new Talk(
        settingsOf(shop, {}, streams ? { execute: shop.pay } : {}),
        String(way.amount),
        streams,
      );
      assert.equal(Boolean(await shop.guard.run(() => talk.say())), Boolean(way.verb));
      if (way.verb) {
        assert.deepEqual(shop.paid, []);
        await shop.guard.run(() => talk.answer(way.verb === "approve"));
      }
      shop.expect(way, talk.told);
      assert.deepEqual(talk.previews, []);
    });
  }

  fourWays(`ai ${version} waits`, async (shop, way) => {
    const talk = new Talk(settingsOf(shop, { pause: false }), way.amount);
    await Promise.all([talk.say(), shop.answerSoon(way.verb)]);
    shop.expect(way, talk.told);
  });

  for (const first of [true, false]) {
    test(`ai ${version}: an answer of ${first} to a tool's own question stands in any session`, async () => {
      const shop = await Shop.open();
      const talk = new Talk(settingsOf(shop, {}, { needsApproval: true }), 5);
      await shop.guard.run(() => talk.say());
      for (const approved of [first, true]) await shop.guard.run(() => talk.answer(approved));
      assert.deepEqual(shop.paid, first ? [5] : []);
    });

    test(`ai ${version}: a first answer of ${first} stands, under any later policy`, async () => {
      const shop = await Shop.open();
      const talk = new Talk(settingsOf(shop), 600);
      await talk.say();
      await talk.answer(first);
      shop.guard.reload(ALLOW_ALL);
      await Promise.all([talk.answer(true), talk.answer(true)]);
      assert.deepEqual(shop.paid, first ? [600] : []);
      assert.match(JSON.stringify(talk.told), /did not run/);
    });
  }

  test(`ai ${version}: edited arguments need a new approval`, async () => {
    const shop = await Shop.open();
    const talk = new Talk(settingsOf(shop), 600);
    await talk.say();
    await talk.answer(true, talk.saved.replaceAll(":600", ":800"));
    assert.deepEqual(shop.paid, []);
    assert.match(JSON.stringify(talk.told), /needs a person's approval/);
  });

  test(`ai ${version}: a resume may have its keys in another order, and runs once`, async () => {
    const shop = await Shop.open();
    const wide = z.looseObject({ amount: z.number() });
    const talk = new Talk(settingsOf(shop, {}, { inputSchema: wide }), 600);
    talk.options.model = mockModel(Model, { amount: 600, to: { bank: "b", account: "a" } });
    await talk.say();
    const reordered = talk.saved.replace('"bank":"b","account":"a"', '"account":"a","bank":"b"');
    assert.notEqual(reordered, talk.saved);
    for (const saved of [reordered, talk.saved]) {
      await talk.answer(true, saved);
      assert.deepEqual([shop.paid, shop.guard.pending()], [[600], []]);
    }
  });

  test(`ai ${version}: a tool's own approval is kept, and runs it once`, async () => {
    const shop = await Shop.open();
    const talk = new Talk(settingsOf(shop, {}, { needsApproval: true }), 5);
    assert.ok(await talk.say());
    await Promise.all([talk.answer(true), talk.answer(true)]);
    assert.deepEqual([shop.paid, shop.trail], [[5], ["ALLOW"]]);
  });

  test(`ai ${version}: a streaming tool streams`, async () => {
    async function* steps() {
      yield* ["half", "all"];
    }
    for (const execute of [steps, () => steps()]) {
      const shop = await Shop.open();
      const talk = new Talk(settingsOf(shop, {}, { execute }), 5, true);
      await talk.say();
      assert.deepEqual([talk.previews, shop.trail], [["half", "all"], ["ALLOW"]]);
    }
  });

  test(`ai ${version}: a streaming tool gets changed arguments, and knows its call`, async () => {
    const shop = await Shop.open({ onApproval: () => ({ approved: true, args: { amount: 550 } }) });
    async function* execute({ amount }) {
      yield amount;
      yield shop.guard.currentCall.id;
    }
    const talk = new Talk(settingsOf(shop, {}, { execute }), 600, true);
    await talk.say();
    assert.deepEqual(talk.previews, [550, shop.records.at(-1).id]);
  });

  test(`ai ${version}: a rejection finds its question in the run's context`, async () => {
    const shop = await Shop.open();
    const own = { user: { id: "u1" } };
    const settings = settingsOf(shop, { context: (it) => it });
    const given = version === 6 ? { experimental_context: own } : { toolsContext: { pay: own } };
    const talk = new Talk({ ...settings, ...given }, 600);
    await talk.say();
    await talk.answer(false);
    assert.deepEqual([shop.records[0].request.context, shop.guard.pending()], [own, []]);
  });

  test(`ai ${version}: a call that the adapter cannot read is denied`, async () => {
    const shop = await Shop.open();
    const talk = new Talk(
      settingsOf(
        shop,
        {},
        { inputSchema: z.object({ amount: z.coerce.number().transform((it) => new Set([it])) }) },
      ),
      5,
    );
    await talk.say();
    assert.deepEqual(shop.paid, []);
    assert.match(JSON.stringify(talk.told), /did not run.*invalid.*Set/);
  });

  test(`ai ${version}: with a host, another guard resumes once a reviewer has approved`, async (t) => {
    const [site, shop] = [await Site.make(t), new Shop()];
    const [host, apiKey] = [await site.serve(), site.key("agent", "clerk")];
    const connect = async () =>
      settingsOf(shop, { approvalTimeout: 0 }, {}, await Guard.connect(host.url, { apiKey }));
    const talk = new Talk(await connect(), 600);
    await talk.say();
    await talk.answer(true);
    assert.deepEqual(shop.paid, []);
    await host.json(`/v1/approve/${(await host.json("/api/pending"))[0].id}`, {});
    for (const _ of [1, 2]) {
      Object.assign(talk.options, await connect());
      await talk.answer(true);
      assert.deepEqual(shop.paid, [600]);
    }
  });

  if (version === 7) {
    test("ai 7: a `toolApproval` that approves all does not open the gate", async () => {
      const shop = await Shop.open();
      const talk = new Talk({ ...settingsOf(shop), toolApproval: () => "approved" }, 9999);
      await talk.say();
      shop.expect(WAYS.deny, talk.told);
      await new Talk({ ...settingsOf(shop), toolApproval: () => "approved" }, 600).say();
      assert.deepEqual(shop.paid, []);
    });
  }
}

test("a provider's tool is flagged", async () => {
  const adapter = new AiSdkAdapter((await Shop.open()).guard);
  await assertFlagged(
    () => adapter.settings({ search: { type: "provider", id: "a.search", args: {} } }),
    /search/,
  );
});
