// A connected guard's own methods for answers, quotas and pauses.

import assert from "node:assert/strict";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { ADMIN, Site } from "./support/host.mjs";

const { Guard } = tollbar;

const POLICY = `tollbar: 1
rules:
  - scope: tool
    require_approval: [{ pattern: pay, when: { amount: { gt: { $context: limit } } } }]
    allow: [{ pattern: pay }]
    quotas: [{ pattern: pay, sum: amount, per: [agent], max: 500, window: 1d }]
`;

test("a connected guard changes a call, gives its quota back, pauses and resumes", async (t) => {
  const site = await Site.make(t);
  site.write("tollbar.yaml", POLICY);
  const { url } = await site.serve();
  const guard = await Guard.connect(url, { apiKey: ADMIN, agentId: "a" });
  await guard.run({ context: { limit: 300 } }, async () => {
    const request = { tool: "pay", args: { amount: 450 } };
    const { approvalId } = await guard.checkAsync(request);
    const { originalArgs } = await guard.approveAsync(approvalId, { args: { amount: 400 } });
    const { id, args } = await guard.authorize({ ...request, approvalId }, { takesArgs: true });
    assert.deepEqual([originalArgs, args], [{ amount: 450 }, { amount: 400 }]);

    const cause = async () => (await guard.checkToolAsync("pay", { amount: 200 })).cause;
    assert.equal(await cause(), "quota");
    await guard.settleAsync(id, 0, { failed: true });
    const pauses = await guard.pauseAsync({ sessionId: guard.sessionId, reason: "odd" });
    assert.deepEqual([pauses[0].sessionId, await guard.pausesAsync()], [guard.sessionId, pauses]);
    assert.equal(await cause(), "paused");
    assert.deepEqual(await guard.resumeAsync({ sessionId: guard.sessionId }), []);
    assert.equal(await cause(), "rule");
    assert.deepEqual([guard.mayAllow("pay"), guard.mayAllow("wipe")], [true, false]);
  });
  await guard.close();
});
