// What the package adds to the engine for context, answers, quotas and pauses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { tollbar } from "./support/installed.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: wire, approvers: { group: finance, count: 2 } }
      - { pattern: move }
      - { pattern: pay, when: { amount: { gt: 100 } } }
    allow:
      - { pattern: pay }
      - { pattern: look, when: { customer: { equals: { $context: user.id } } } }
      - { pattern: wipe, context: { user.role: { equals: admin } } }
    quotas:
      - { pattern: pay, sum: amount, per: [agent], max: 500, window: 1d }
`;
const load = (options) => tollbar.Guard.load(POLICY, { agentId: "a", ...options });
const PAY = { tool: "pay", args: { amount: 300 } };
const lowering = (args = { amount: 200 }) => load({ onApproval: () => ({ approved: true, args }) });

test("a request's context lies over its sessions', which is copied", async () => {
  const guard = await load();
  const sees = (customer, more) => guard.checkTool("look", { customer }, more).allowed;
  const context = { user: { id: "c1" } };
  assert.equal(sees("c1"), false);
  guard.run({ context }, () => {
    context.user.id = "c2";
    assert.deepEqual([sees("c1"), sees("c2"), sees("c2", { context })], [true, false, true]);
    guard.run({ context: { other: 1 } }, () => assert.ok(sees("c1")));
    guard.run({ context }, () => assert.ok(sees("c2")));
  });
});

test("a context that JSON cannot show is refused", async () => {
  const guard = await load();
  for (const context of [
    [],
    "a",
    new Map(),
    { a: new Set() },
    { a: NaN },
    { a: "x".repeat(70_000) },
  ]) {
    assert.equal(
      guard.check({ tool: "pay", args: { amount: 1 }, context }).cause,
      "invalid_request",
    );
    assert.throws(() => guard.run({ context }, () => {}), { code: /invalid_(option|argument)/ });
  }
});

test("`mayAllow` goes by the context", async () => {
  const guard = await load();
  const context = { user: { role: "admin" } };
  assert.deepEqual([guard.mayAllow("wipe"), guard.mayAllow("wipe", { context })], [false, true]);
  assert.ok(guard.run({ context }, () => guard.mayAllow("wipe")));
});

test("an approval shows who must approve, and who has", async () => {
  const guard = await load();
  guard.evaluateTool("wire").approvers?.pop();
  const request = { tool: "wire", args: { to: "a" }, context: { user: { id: "eve" } } };
  const { approvalId, approvers } = guard.check(request);
  assert.deepEqual(approvers, [{ group: "finance", count: 2, missing: 2 }]);
  const approve = (by, more) => guard.approve(approvalId, { by, groups: ["finance"], ...more });
  assert.throws(() => approve("eve"), { code: "not_an_approver" });
  assert.throws(() => approve("ana", { groups: "finance" }), { code: "invalid_argument" });
  assert.throws(() => approve("ana", { arguments: {} }), { code: "invalid_option" });
  const { state, approvedBy, originalArgs, revision, ...rest } = approve("ana", {
    args: { to: "b" },
  });
  assert.deepEqual(
    [state, approvedBy[0].by, originalArgs, revision],
    ["pending", "ana", { to: "a" }, 1],
  );
  const shown = "approvers createdAt expiresAt id matchedRule reason request";
  assert.equal(Object.keys(rest).sort().join(" "), shown);
  assert.throws(() => approve("ben", { revision: 0 }), { code: "approval_changed" });
  assert.equal(approve("ben", { revision: 1 }).state, "approved");
});

test("`authorize` gives changed arguments only to a caller who takes them", async () => {
  await assert.rejects((await lowering()).authorize(PAY), (it) => it.result.cause === "changed");
  const { args } = await (await lowering()).authorize(PAY, { takesArgs: true });
  assert.deepEqual(args, { amount: 200 });
});

test("`guarded` runs changed arguments, or nothing", async () => {
  const paid = [];
  const pay = (...args) => paid.push(args);
  await (await lowering()).guarded(pay)(PAY.args);
  await (await lowering(["b", 2])).guarded(pay, { tool: "move" })("a", 1);
  const dated = { amount: 300, on: new Date(0) };
  await assert.rejects((await lowering()).guarded(pay)(dated), /cannot take them/);
  await assert.rejects((await lowering()).guarded(pay, { request: () => PAY })(), {
    code: "denied",
  });
  await assert.rejects((await lowering({ amount: NaN })).guarded(pay)(PAY.args), /not finite/);
  assert.deepEqual(paid, [[{ amount: 200 }], ["b", 2]]);
});

test("a failed call gives its quota back, and no other does", async () => {
  const guard = await load();
  const pay = (failed) =>
    guard.guarded(() => guard.settle(guard.currentCall.id, 0, { failed }), { tool: "pay" });
  for (const failed of [true, true, false, false, false, false, false])
    await pay(failed)({ amount: 100 });
  assert.equal(guard.checkTool("pay", { amount: 1 }).cause, "quota");
});

test("a pause is recorded, and outlasts a snapshot and a trap", async (t) => {
  const records = [];
  const first = await load({ audit: (record) => void records.push(record) });
  assert.throws(() => first.pause({}), { code: "invalid_argument" });
  assert.throws(() => first.pause({ agent: "a" }), { code: "invalid_option" });
  const [{ agentId, by }] = first.pause({ agentId: "a", by: "ana" });
  assert.deepEqual([agentId, by, records[0].kind], ["a", "ana", "pause"]);
  const guard = await load();
  guard.restore(first.snapshot());
  const look = () => guard.checkTool("look", { customer: 1 }, { context: { user: { id: 1 } } });
  const failing = t.mock.method(Date, "now", () => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  assert.equal(look().cause, "failure");
  failing.mock.restore();
  assert.equal(look().cause, "paused");
  assert.deepEqual([guard.resume({ agentId: "a" }), look().allowed], [[], true]);
});
