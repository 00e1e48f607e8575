// Writes one of each stored format into a new folder: node write.mjs FOLDER
// Run it for a release that changes a format. A folder that is committed never changes.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { auditFile, Guard } from "tollbar";
import { built, endpoint, eventually, POLICY, Site, shell } from "../serve/support/host.mjs";

const folder = resolve(process.argv[2]);
mkdirSync(folder);
const save = (name, text) => writeFileSync(join(folder, name), text);
const cost = (dollars) => ({ scope: "cost", session_id: "s", est_cost: dollars });

for (const engine of ["SQLite", "PostgreSQL"]) {
  test(engine, async (t) => {
    const site = await Site.make(t, engine);
    const { url, calls } = await endpoint(t, (response) => response.writeHead(500).end());
    site.write(
      "tollbar.yaml",
      `${POLICY}notifications: { on_deny: [{ type: webhook, url: "${url}" }] }`,
    );
    site.tenant("acme");
    const known = { key: site.key("agent", "clerk") };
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
