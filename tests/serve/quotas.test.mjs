// Quotas and marks across two real servers on one store.

import assert from "node:assert/strict";
import { onBothEngines } from "./support/host.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: tool
    require_approval: [{ pattern: send_mail, conditions: [{ marked: untrusted }] }]
    allow: [{ pattern: "*" }, { pattern: read_web, mark: untrusted }]
    quotas: [{ pattern: refund, sum: amount, per: args.customer, max: 500, window: 1d }]
`;

const refund = (amount, customer) => ({ tool: "refund", args: { amount, customer } });

onBothEngines("two servers share a quota, a failure and a mark", async (site) => {
  site.write("tollbar.yaml", POLICY);
  const hosts = [await site.serve(), await site.serve()];
  const [one, other] = hosts;
  const tries = Array.from({ length: 12 }, (_, nth) =>
    hosts[nth % 2].check(refund(100, nth % 3 ? 7 : "7")),
  );
  const paid = (await Promise.all(tries)).filter((it) => it.decision === "ALLOW");
  assert.equal(paid.length, 5);

  await one.json("/v1/settle", { id: paid[0].id, cost: 0 });
  assert.equal((await other.check(refund(100, 7))).cause, "quota");
  const mistyped = { id: paid[0].id, cost: 0, failed: "yes" };
  assert.equal((await one.send("/v1/settle", { body: mistyped })).status, 400);
  for (const host of hosts)
    await host.json("/v1/settle", { id: paid[0].id, cost: 0, failed: true });
  assert.equal((await other.check(refund(100.01, 7))).matched_rule, "deny:quota:tool:refund");
  assert.equal((await other.check(refund(100, 7))).decision, "ALLOW");

  await one.check({ tool: "read_web", session_id: "child", parent_session_id: "top" });
  await one.stop("SIGKILL");
  const mail = (session_id) => other.check({ tool: "send_mail", session_id });
  assert.equal((await mail("top")).decision, "REQUIRE_APPROVAL");
  assert.equal((await mail("another")).decision, "ALLOW");
});
