// A server whose store is full, frozen or emptied says so, and allows nothing.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { pooledSite } from "./support/daemons.mjs";
import { eventually, Site, shell } from "./support/host.mjs";

const [READY, UNREADY] = ["200 ok", "503 degraded"];
const UNAVAILABLE = "deny:store:unavailable";

/** The status of `/ready`, and the word of `/v1/health`. The process is alive in any case. */
async function stateOf(host, headers) {
  const paths = ["/health", "/ready", "/v1/health"];
  const [alive, ready, health] = await Promise.all(paths.map((it) => host.send(it, { headers })));
  assert.deepEqual([alive.status, health.status], [200, 200]);
  return `${ready.status} ${health.json.status}`;
}
const becomes = (host, state) => eventually(async () => (await stateOf(host)) === state);

test("with a full disk it is not ready, although a small write would fit", async (t) => {
  const site = await Site.make(t);
  // A limit on file size fails the writes as a full disk does, and needs no privilege.
  const host = await site.serve({ launcher: ["sh", "-c", `trap '' XFSZ; exec "$@"`, "sh"] });
  const limit = (bytes) =>
    execFileSync("prlimit", [`--pid=${host.child.pid}`, `--fsize=${bytes}:`]);
  assert.equal((await host.check(shell("ls"))).decision, "ALLOW");
  assert.equal((await host.json("/v1/health")).status, "ok");

  limit(statSync(`${site.store}-wal`).size + 20_000);
  assert.equal((await host.check(shell("ls"))).matched_rule, UNAVAILABLE);
  assert.equal((await host.json("/v1/health")).status, "degraded");
  // For longer than the check's failure is remembered, so the probes must fail too.
  for (const end = Date.now() + 1500; Date.now() < end; )
    assert.equal(await stateOf(host), UNREADY);

  limit("unlimited");
  await becomes(host, READY);
  assert.equal((await host.check(shell("ls"))).decision, "ALLOW");
  assert.equal((await host.json("/api/stats")).total, 2);
  site.cli("audit", "verify");
});

test("a database that only reads is found with no check, and so is its return", async (t) => {
  const site = await Site.make(t, "PostgreSQL");
  const host = await site.serve();
  const setReadOnly = (value) => {
    const setting = `ALTER SYSTEM SET default_transaction_read_only = ${value}`;
    execFileSync("psql", ["-X", site.store, "-c", setting, "-c", "SELECT pg_reload_conf()"]);
  };
  setReadOnly("on");
  await eventually(async () => (await host.json("/v1/health")).status === "degraded");
  assert.equal(await stateOf(host), UNREADY);
  setReadOnly("off");
  await becomes(host, READY);
});

/** `freeze` gives what thaws the store again. */
async function assertDeniesWhileFrozen(t, site, timeouts, freeze) {
  const [host, apiKey] = [await site.serve(), site.key("agent", "coder")];
  const connect = (timeout) =>
    tollbar.Guard.connect(host.url, { apiKey, failMode: "allow", timeout });
  const guards = await Promise.all(timeouts.map(connect));
  t.after(() => Promise.allSettled(guards.map((guard) => guard.close())));
  const spend = (guard) => guard.checkAsync({ scope: "cost", estCost: 6, sessionId: "s" });

  const unseenKey = site.key("agent", "coder");
  const hurried = (key) =>
    host.send("/v1/check", { key, body: shell("ls"), headers: { "x-tollbar-timeout-ms": 200 } });

  const thaw = await freeze();
  const [results, ...plain] = await Promise.all([
    Promise.all(guards.map(spend)),
    ...[null, unseenKey].map(hurried),
  ]).finally(() => t.after(thaw));
  for (const { matchedRule } of results) assert.equal(matchedRule, UNAVAILABLE);
  for (const { status, json } of plain)
    assert.deepEqual([status, json.matched_rule], [200, UNAVAILABLE]);
  assert.equal(await stateOf(host, { "x-tollbar-timeout-ms": 200 }), UNREADY);

  thaw();
  await becomes(host, READY);
  assert.equal((await host.json("/api/stats")).total, 0, "a denied check was booked later");
  assert.equal((await spend(guards[0])).decision, "ALLOW");
}

test("a frozen PostgreSQL denies under `failMode: allow`, as a dead one does", async (t) => {
  const site = await pooledSite(t);
  await assertDeniesWhileFrozen(t, site, [undefined, 2000], () => {
    site.pooler.kill("SIGSTOP");
    return () => site.pooler.kill("SIGCONT");
  });
});

test("/metrics does not wait for a frozen PostgreSQL", async (t) => {
  const site = await pooledSite(t);
  const [host, reviewer] = [await site.serve(), site.key("reviewer", "ana")];
  await host.check(shell("ls"));
  const scrape = async (headers) => {
    // Prometheus gives up then.
    const signal = AbortSignal.timeout(10_000);
    return (await fetch(`${host.url}/metrics`, { headers, signal })).text();
  };
  site.pooler.kill("SIGSTOP");
  const scrapes = Promise.all([{}, { "x-api-key": reviewer }].map(scrape));
  for (const text of await scrapes.finally(() => site.pooler.kill("SIGCONT")))
    assert.match(text, /^tollbar_checks_total 1$/m);
});

test("a SQLite file that stays locked denies under `failMode: allow` too", async (t) => {
  const site = await Site.make(t);
  await assertDeniesWhileFrozen(t, site, [2000], async () => {
    const holder = spawn("sqlite3", [site.store]);
    holder.stdin.write(".timeout 20000\nBEGIN IMMEDIATE; SELECT 'locked';\n");
    await once(holder.stdout, "data");
    return () => holder.kill();
  });
});

test("an emptied SQLite file is no new store", async (t) => {
  const site = await Site.make(t);
  site.key("agent", "coder");
  for (const left of ["", "\n"]) {
    writeFileSync(site.store, left);
    await assert.rejects(site.serve(), /the file is empty; restore/);
    assert.throws(() => site.key("agent", "coder"), /the file is empty/);
    assert.equal(site.read("tollbar.db"), left);
  }
  rmSync(site.store);
  site.key("agent", "coder");
  assert.deepEqual(readdirSync(site.folder).sort(), ["tollbar.db", "tollbar.yaml"]);
  assert.equal(statSync(site.store).mode & 0o777, 0o600);
});

test("nor does a server go on with one that is emptied under it", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  await host.check(shell("ls"));
  writeFileSync(site.store, "");
  assert.equal((await host.check(shell("ls"))).matched_rule, UNAVAILABLE);
  await eventually(() => host.logged.includes("the file is empty"));
});

test("servers that start together make one new file", async (t) => {
  const site = await Site.make(t);
  const hosts = await Promise.all(Array.from({ length: 6 }, () => site.serve()));
  await Promise.all(hosts.map((host) => host.check(shell("ls"))));
  assert.equal((await hosts[0].json("/api/stats")).total, 6);
});
