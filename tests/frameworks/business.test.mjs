// Context, changed arguments, approvers, hidden tools, quotas and pauses, in each real framework.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Guard } from "tollbar";
import { z } from "zod";
import { Site } from "../serve/support/host.mjs";
import { CLERKS } from "./support/clerks.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: tool
    require_approval:
      - pattern: "*pay"
        when: { amount: { gt: 700 } }
        approvers: { group: finance, count: 2 }
      - { pattern: "*pay", when: { amount: { gt: { $context: user.limit } } } }
    allow:
      - { pattern: "*pay", context: { user.role: { in: [clerk, admin] } } }
      - { pattern: "*wipe", context: { user.role: { equals: admin } } }
    quotas:
      - { pattern: "*pay", sum: amount, per: [context.user.id], max: 1000, window: 1d }
`;
const CLERK = { id: "u1", role: "clerk", limit: 500 };
const LOWER = { approved: true, args: { amount: 550 } };

for (const [name, clerk] of Object.entries(CLERKS)) {
  async function office(t, { guard: given, ...options } = {}) {
    const records = [];
    const audit = (record) => void records.push(record);
    const guard = given ?? (await Guard.load(POLICY, { audit, ...options }));
    const paid = [];
    const pay = ({ amount }) => `paid ${paid[paid.push(amount) - 1]}`;
    const schema = z.object({ amount: z.number() });
    const work = (amount, more) => clerk(t, { guard, user: CLERK, pay, schema, amount, ...more });
    return { guard, paid, records, work };
  }

  test(`${name}: rules see the run's own context`, async (t) => {
    const { work, paid, records } = await office(t);
    assert.match((await work(5)).told, /paid 5/);
    assert.deepEqual(records[0].request.context, { user: CLERK });
    assert.match((await work(6, { user: { ...CLERK, role: "guest" } })).told, /did not run/);
    assert.deepEqual(paid, [5]);
  });

  test(`${name}: it runs a reviewer's arguments, and both versions are recorded`, async (t) => {
    const { work, paid, records } = await office(t, { onApproval: () => LOWER });
    assert.match((await work(600)).told, /paid 550/);
    assert.deepEqual(paid, [550]);
    const [asked, ran] = [records[0], records.at(-1)];
    assert.deepEqual([asked.request.args, ran.request.args], [{ amount: 600 }, LOWER.args]);
    assert.equal(ran.decision, "ALLOW");
  });

  test(`${name}: two people of a group approve`, async (t) => {
    const people = ["ana", "ben"];
    const onApproval = () => ({ approved: true, by: people.shift(), groups: ["finance"] });
    const { work, paid } = await office(t, { onApproval });
    await work(800);
    assert.deepEqual([paid, people], [[800], []]);
  });

  test(`${name}: a pause stops it until it is resumed`, async (t) => {
    const { guard, work, paid } = await office(t, { agentId: "clerk" });
    guard.pause({ agentId: "clerk", by: "ana", reason: "stocktaking" });
    assert.match((await work(5)).told, /stocktaking/);
    guard.resume({ agentId: "clerk" });
    await work(6);
    assert.deepEqual(paid, [6]);
  });

  if (!clerk.isRemote) {
    test(`${name}: a tool that failed gives its quota back`, async (t) => {
      const { guard, work, paid } = await office(t);
      const pay = () => {
        guard.settle(guard.currentCall.id, 0, { failed: true });
        return "declined";
      };
      assert.match((await work(500, { pay })).told, /declined/);
      for (const amount of [500, 499, 2]) await work(amount);
      assert.deepEqual([paid, guard.currentCall], [[500, 499], undefined]);
    });
  }

  test(`${name}: it hides what this user could never call`, async (t) => {
    const { work } = await office(t);
    assert.deepEqual((await work(5)).offered, ["pay", "wipe"]);
    assert.deepEqual((await work(5, { hide: true })).offered, ["pay"]);
    const user = { ...CLERK, role: "admin" };
    assert.deepEqual((await work(5, { hide: true, user })).offered, ["pay", "wipe"]);
  });

  if (clerk.hasSchema) {
    test(`${name}: changed arguments that the tool cannot take do not run`, async (t) => {
      const { work, paid, records } = await office(t, { onApproval: () => LOWER });
      const schema = z.object({ amount: z.number().multipleOf(100) });
      assert.match((await work(600, { schema })).told, /cannot take them/);
      assert.deepEqual([paid, records.filter((it) => it.decision === "ALLOW")], [[], []]);
    });

    test(`${name}: a schema's transform never alters changed arguments`, async (t) => {
      const { work, paid } = await office(t, { onApproval: () => LOWER });
      await work(6, { schema: z.object({ amount: z.number().overwrite((it) => it * 100) }) });
      assert.deepEqual(paid, clerk.parsesAgain ? [] : [550]);
    });
  }

  if (!clerk.pauses) continue;

  test(`${name}: a paused run goes on with what a host's reviewers made of it`, async (t) => {
    const site = await Site.make(t);
    site.write("tollbar.yaml", POLICY);
    const host = await site.serve();
    const guard = await Guard.connect(host.url, { apiKey: site.key("agent", "clerk") });
    const { work, paid } = await office(t, { guard });
    const { resume } = await work(900);
    const [{ id }] = await host.json("/api/pending");
    const [ana, ben] = ["ana", "ben"].map((it) => site.key("reviewer", it, "--group", "finance"));
    await host.json(`/v1/change/${id}`, { args: { amount: 800 } }, ana);
    await host.json(`/v1/approve/${id}`, { revision: 1 }, ben);
    assert.match((await resume()).told, /paid 800/);
    assert.deepEqual(paid, [800]);
    await guard.close();
  });

  test(`${name}: a yes given to the framework is none of a rule's approvers`, async (t) => {
    const { guard, work, paid } = await office(t);
    await (await work(800)).resume({ by: "ana", groups: ["finance"] });
    assert.deepEqual([paid, guard.pending()[0].approvers[0].missing], [[], 2]);
  });

  if (!clerk.suspend) continue;

  test(`${name}: a resume changes the arguments, and they outlast the tool's own pause`, async (t) => {
    const { work, paid } = await office(t);
    const pay = (args, own) => clerk.suspend(own, () => `${paid.push(args.amount)}`);
    const second = await (await work(600, { pay })).resume(LOWER);
    assert.deepEqual(paid, []);
    await second.resume();
    assert.deepEqual(paid, [550]);
  });

  test(`${name}: a tool that paused itself does not go on while its agent is paused`, async (t) => {
    const { guard, work, paid } = await office(t);
    const pay = (args, own) => clerk.suspend(own, () => `${paid.push(args.amount)}`);
    const { resume } = await work(5, { pay });
    guard.pause({ all: true, reason: "stocktaking" });
    assert.match((await resume()).told, /stocktaking/);
    assert.deepEqual(paid, []);
  });
}
