// Writes one of each stored format into a new folder: node write.mjs FOLDER
// Run it for a release that changes a format. A folder that is committed never changes.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { built, endpoint, eventually, POLICY, Site, shell } from "../serve/support/host.mjs";

const { auditFile, Guard } = tollbar;
const folder = resolve(process.argv[2]);
mkdirSync(folder);
const save = (name, text) => writeFileSync(join(folder, name), text);
const cost = (dollars) => ({ scope: "cost", session_id: "s", est_cost: dollars });

const SHOP = `tollbar: 1
rules:
  - scope: tool
    require_approval:
      - { pattern: send_mail, conditions: [{ marked: untrusted }] }
      - pattern: refund
        when: { amount: { gt: { $context: refund_limit } } }
        approvers: { group: finance, count: 2 }
    allow:
      - { pattern: read_web, mark: untrusted }
      - pattern: send_mail
      - pattern: get_order
      - pattern: refund
        conditions: [{ require_prior: get_order, per: session, same: [order] }]
    quotas:
      - { pattern: refund, sum: amount, per: [args.customer], max: 500, window: 1d }
`;
const context = { user: { id: "cy" }, refund_limit: 100 };
const refund = (amount, card = "4111 1111 1111 1111") => ({
  order: 1,
  customer: "c",
  amount,
  card,
});
const lowered = refund(300, "[REDACTED:card]");

/** Leaves a mark, an earlier call, a quota, half of a changed approval and two pauses. */
async function shopOn(site, host) {
  const send = (route, body, key) => host.json(`/v1/t/shop/${route}`, body, key);
  const call = (tool, args, ids) => send("check", { tool, args, context, session_id: "s", ...ids });
  const [ana, bo] = ["ana", "bo"].map((name) =>
    site.key("reviewer", name, "--tenant", "shop", "--group", "finance"),
  );
  await call("get_order", { order: 1 });
  await call("read_web", {}, { session_id: "reader", parent_session_id: "s" });
  const booking = (await call("refund", refund(90))).id;
  const approval = (await call("refund", refund(400))).approval_id;
  await send(`approve/${approval}`, { args: lowered }, ana);
  await call("send_mail", {}, { session_id: "mid", parent_session_id: "top" });
  for (const order of [{ all: true }, { agent_id: "rogue", reason: "é" }, { session_id: "top" }])
    await send("pause", order, ana);
  await send("resume", { all: true }, ana);
  return { booking, approval, reviewer: bo };
}

for (const engine of ["SQLite", "PostgreSQL"]) {
  test(engine, async (t) => {
    const site = await Site.make(t, engine);
    const { url, calls } = await endpoint(t, (response) => response.writeHead(500).end());
    const hook = `[{ type: webhook, url: "${url}" }]`;
    site.write("tollbar.yaml", `${POLICY}notifications: { on_deny: ${hook} }`);
    site.tenant("acme");
    site.tenant("acme", SHOP);
    site.cli("policy", "rollback", "--tenant", "acme", "--by", "ana");
    site.cli("policy", "shadow", "start", "acme.yaml", "--tenant", "acme", "--by", "bo");
    site.tenant("shop", `${SHOP}notifications: { on_answer: ${hook} }`);
    const known = { key: site.key("agent", "clerk", "--expires", "2999-01-01") };
    site.cli("reviewers", "add", "ana", "--alias", "ana@example.com", "--slack-user", "U012AB3CD");
    const tool = site.cli("tools", "add", "pay", "--url", url, "-H", "X-Bank: b1");
    const host = await site.serve();
    await host.check(shell("ls old"));
    site.cli("audit", "prune", "--before", "1ms");
    for (const state of ["approved", "denied", "pending"]) {
      known[state] = (await host.check(shell(`git push ${state}`))).approval_id;
    }
    await host.json(`/v1/approve/${known.approved}`, { comment: "é" });
    await host.json(`/v1/deny/${known.denied}`, {});
    known.booking = (await host.check(cost(9))).id;
    await host.json("/v1/settle", { id: known.booking, cost: 8 });
    for (const call_id of ["c1", "c2"])
      await host.check({ scope: "mail", command: "send", call_id });
    await host.check(shell("sudo id"));
    await eventually(() => calls.length > 0);
    known.run = (await host.json("/v1/runs/start", { agent_id: "clerk" })).id;
    const call = { tool_id: tool, payload: { amount: 600 }, idempotency_key: "k" };
    known.invocation = (await host.json(`/v1/runs/${known.run}/invoke`, call)).approval_id;
    known.shop = await shopOn(site, host);
    const reported = { id: "late", at: 1, kind: "check", tenant: "local", decision: "ALLOW" };
    await host.json("/v1/records", reported, known.key);
    await host.json("/v1/t/acme/check", shell("ls"));
    await eventually(async () => (await host.json("/v1/t/acme/policy/shadow")).stricter);
    site.cli("keys", "revoke", site.key("agent", "gone", "--by", "ana"), "--by", "bo");
    known.now = Date.now();
    await host.stop();

    const [key, name] = [join(site.folder, "audit.key"), engine.toLowerCase()];
    execFileSync(built("debug/tollbar"), ["audit", "keygen"], { cwd: site.folder });
    known.checkpoint = site.cli("audit", "checkpoint", "--key", key);
    known.public_key = site.read("audit.key.pub");
    known.lines = site.cli("audit", "export").split("\n");
    save(`${name}.json`, `${JSON.stringify(known, null, 2)}\n`);
    if (engine === "SQLite") return copyFileSync(site.store, join(folder, "sqlite.db"));
    const flags = ["--inserts", "--no-owner", "--no-comments"];
    const dump = execFileSync("pg_dump", [...flags, site.store], { encoding: "utf8" });
    // What is left is plain SQL.
    save(
      "postgresql.sql",
      dump.replace(/^(--|\\|SET |SELECT pg_catalog).*/gm, "").replace(/\n{3,}/g, "\n\n"),
    );
  });
}

test("a guard's trail and snapshot", async () => {
  const audit = auditFile(join(folder, "audit.jsonl"));
  const guard = await Guard.load(POLICY, { audit, clock: () => 1000, root: "/srv/app", home: "" });
  guard.deny(guard.check(shell("git push denied")).approvalId, { by: "ana", comment: "é" });
  guard.check(shell("git push pending"));
  guard.settle(guard.check({ scope: "cost", sessionId: "s", estCost: 9 }).id, 8);
  for (const _ of [1, 2]) guard.check({ scope: "mail", command: "send" });
  guard.check({ tool: "pay", args: { amount: 9999, token: "x" }, meta: { note: "n" } });
  audit.close();
  save("snapshot.txt", guard.snapshot());
  save("policy.yaml", POLICY);
});

test("the same of a guard with business rules", async () => {
  const audit = auditFile(join(folder, "shop-audit.jsonl"));
  const guard = await Guard.load(SHOP, { audit, clock: () => 1000, root: "/srv/app", home: "" });
  const call = (tool, args, ids) => guard.check({ tool, args, context, sessionId: "s", ...ids });
  call("get_order", { order: 1 });
  call("read_web", {}, { sessionId: "reader", parentSessionId: "s" });
  call("refund", refund(90));
  const { approvalId } = call("refund", refund(400));
  guard.approve(approvalId, { by: "ana", groups: ["finance"], args: lowered });
  call("send_mail", {}, { sessionId: "mid", parentSessionId: "top" });
  guard.pause({ agentId: "rogue", by: "ana", reason: "é" });
  guard.pause({ sessionId: "top", by: "ana" });
  audit.close();
  save("shop-snapshot.txt", guard.snapshot());
  save("shop.yaml", SHOP);
});
