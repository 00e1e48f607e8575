// What each release stored still opens. The databases are opened in tests/stores.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { built, shell } from "../serve/support/host.mjs";
import { root, tollbar, write } from "./support/installed.mjs";

const formats = join(root, "tests/formats");
const versions = readdirSync(formats).filter((name) => /^\d+$/.test(name));

test("no format is missing", () => assert.deepEqual(versions, ["1", "2"]));

for (const version of versions) {
  test(`format ${version}: a policy, an audit file and a snapshot`, async () => {
    const read = (name) => readFileSync(join(formats, version, name), "utf8");
    const records = read("audit.jsonl").trim().split("\n").map(JSON.parse);
    const trail = write(`${version}.jsonl`, read("audit.jsonl"));
    const audit = tollbar.auditFile(trail);
    const options = { audit, clock: () => 2000, root: "/srv/app" };
    const guard = await tollbar.Guard.load(read("policy.yaml"), options);
    guard.restore(read("snapshot.txt"));

    const use = (state, approvalId) => guard.check(shell(`git push ${state}`, { approvalId }));
    assert.equal(use("denied", records[0].approval_id).reason, "Denied by ana: é");
    assert.ok(use("pending", guard.approve(guard.pending()[0].id).id).allowed);
    assert.equal(
      guard.check({ scope: "mail", command: "send" }).matchedRule,
      "deny:ratelimit:mail",
    );
    const spend = () => guard.check({ scope: "cost", sessionId: "s", estCost: 3 });
    assert.match(spend().reason, /has spent \$8.00/);
    guard.settle(records.find((it) => it.settles).settles, 7);
    assert.ok(spend().allowed);
    audit.close();
    const verified = execFileSync(built("debug/tollbar"), ["audit", "verify", "--file", trail]);
    assert.match(`${verified}`, new RegExp(`whole, ${records.length + 7} records`));
  });
}

for (const version of versions.filter((it) => it >= 2)) {
  test(`format ${version}: marks, quotas, approvers and pauses`, async () => {
    const read = (name) => readFileSync(join(formats, version, name), "utf8");
    const trail = write(`shop-${version}.jsonl`, read("shop-audit.jsonl"));
    const audit = tollbar.auditFile(trail);
    const options = { audit, clock: () => 2000, root: "/srv/app" };
    const guard = await tollbar.Guard.load(read("shop.yaml"), options);
    guard.restore(read("shop-snapshot.txt"));

    const context = { user: { id: "cy" }, refund_limit: 100 };
    const call = (tool, args, ids) => guard.check({ tool, args, context, sessionId: "s", ...ids });
    const card = "4111 1111 1111 1111";
    const refund = (amount, ids, order = 1) =>
      call("refund", { order, customer: "c", amount, card }, ids);
    const approvalId = guard.pending()[0].id;
    const approve = (by) =>
      guard.approve(approvalId, { by, groups: ["finance"], revision: 1 }).state;
    assert.deepEqual([approve("ana"), approve("bo")], ["pending", "approved"]);
    assert.deepEqual(
      [400, 300].map((amount) => refund(amount, { approvalId }).allowed),
      [false, true],
    );
    assert.deepEqual(
      [refund(1, {}, 2), refund(100), refund(11)].map((it) => it.allowed),
      [false, true, false],
    );
    const callers = [{ agentId: "rogue" }, { sessionId: "low", parentSessionId: "mid" }, {}];
    assert.deepEqual(
      callers.map((ids) => call("send_mail", {}, ids).decision),
      ["DENY", "DENY", "REQUIRE_APPROVAL"],
    );
    audit.close();
    const verified = execFileSync(built("debug/tollbar"), ["audit", "verify", "--file", trail]);
    assert.match(`${verified}`, /whole/);
  });
}
