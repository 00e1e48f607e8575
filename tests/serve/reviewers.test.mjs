// Whose yes counts: keys that are revoked or expire, and one person under several names.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { ADMIN, built, endpoint, eventually, onBothEngines, Site, shell } from "./support/host.mjs";
import { ask, RULES, trail } from "./support/payments.mjs";

async function scene(site) {
  site.write("tollbar.yaml", RULES);
  const reviewer = (name, group = "finance", ...flags) =>
    site.key("reviewer", name, "--group", group, ...flags);
  const [ana, bob, cy] = ["ana", "bob", "cy"].map((name) => reviewer(name));
  return { reviewer, ana, bob, cy, host: await site.serve() };
}

onBothEngines("the yes of a revoked key no longer counts", async (site) => {
  const { host, reviewer, ana, bob, cy } = await scene(site);
  const legal = reviewer("ana", "legal");
  const amounts = [2000, 2001, 500, 6000, 501];
  const [half, whole, plain, mixed, used] = await Promise.all(amounts.map((it) => ask(host, it)));
  for (const call of [half, whole, plain, mixed, used]) await call.approve(ana);
  await whole.approve(bob);
  await mixed.approve(legal);
  assert.equal((await used.use()).decision, "ALLOW");
  site.cli("keys", "revoke", ana);

  assert.equal((await half.approve(bob)).json.status, "pending");
  assert.deepEqual(await whole.standing(), ["pending", "bob"]);
  assert.deepEqual(await plain.standing(), ["pending"]);
  assert.deepEqual(await used.standing(), ["used"]);
  assert.equal((await host.json("/api/pending")).length, 4);
  for (const call of [half, whole, plain]) {
    assert.equal((await call.use()).decision, "REQUIRE_APPROVAL");
    await call.approve(cy);
  }
  const reasons = [(await half.use()).reason, (await whole.use()).reason];
  assert.deepEqual(reasons, ["Approved by bob, cy", "Approved by bob, cy"]);
  assert.equal((await plain.use()).reason, "Approved by cy");
  // Her other key still speaks for its own group.
  const { approvers } = (await mixed.approve(bob)).json;
  const missing = Object.fromEntries(approvers.map((it) => [it.group, it.missing]));
  assert.deepEqual(missing, { finance: 1, legal: 0 });

  const taken = trail(site).filter((it) => it.matched_rule === "approval:recounted");
  assert.equal(taken.length, 4);
  const { answers } = JSON.parse(site.cli("audit", "report", "--json"));
  const lapsed = answers.filter((it) => it.lapsed).map((it) => it.by);
  assert.deepEqual(lapsed, ["ana", "ana", "ana", "ana"]);
  assert.match(taken[0].reason, /^The yes of ana to ap_\w+ no longer counts.* has been revoked$/);
  site.cli("audit", "verify");
});

test("so it is for a key of all tenants, the command's answer and a connector's call", async (t) => {
  const site = await Site.make(t);
  const bank = await endpoint(t, (response) => response.end("{}"));
  site.tenant("acme", RULES);
  const { host, reviewer, bob, cy } = await scene(site);
  const ana = reviewer("ana", "finance", "--all-tenants");
  const other = await ask(host, 500, { path: "/v1/t/acme" });
  site.write("ana.key", ana);
  site.cli("approvals", "approve", other.id, "--api-key-file", "ana.key", "--tenant", "acme");
  const tool_id = site.cli("tools", "add", "pay", "--url", bank.url);
  const agent = site.key("agent", "clerk");
  const run = await host.json("/v1/runs/start", {}, agent);
  const call = { tool_id, payload: { amount: 2000 } };
  const { approval_id: id } = await host.json(`/v1/runs/${run.id}/invoke`, call, agent);
  await host.json(`/v1/approve/${id}`, {}, ana);
  site.cli("keys", "revoke", ana);
  assert.deepEqual(await other.standing(), ["pending"]);
  assert.equal((await host.json(`/v1/approve/${id}`, {}, bob)).status, "pending");
  assert.equal(bank.calls.length, 0);
  await host.json(`/v1/approve/${id}`, {}, cy);
  await eventually(() => bank.calls.length === 1);
});

onBothEngines("a yes that races with its key's revocation does not count", async (site) => {
  const { host, ana } = await scene(site);
  const calls = await Promise.all(Array.from({ length: 20 }, (_, nth) => ask(host, 500 + nth)));
  await calls[0].approve(ana);
  const revoke = ["keys", "revoke", ana, "--store", site.store];
  const revoked = promisify(execFile)(built("debug/tollbar"), revoke);
  for (const call of calls) await Promise.all([call.approve(ana), sleep(20)]);
  await revoked;
  assert.equal((await host.json("/api/pending")).length, calls.length);
});

test("an approval is counted again when it is used or answered", async (t) => {
  const site = await Site.make(t);
  const { host, ana, bob } = await scene(site);
  const [plain, half] = [await ask(host, 500), await ask(host, 2000)];
  for (const call of [plain, half]) await call.approve(ana);
  // As when a host dies after revoking a key of all tenants, and before it has reached this one.
  const sql = `UPDATE tollbar_keys SET body = replace(body, '"revoked_at":null', '"revoked_at":1')
    WHERE body LIKE '%"ana"%'`;
  const run = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", run, site.store, sql]);
  assert.equal((await plain.use()).decision, "REQUIRE_APPROVAL");
  assert.equal((await half.approve(bob)).json.status, "pending");
});

onBothEngines("a person counts once under all their names", async (site) => {
  const { host, reviewer, ana, bob } = await scene(site);
  const mail = reviewer("Ana@Example.com", "finance,legal");
  const [early, own] = [await ask(host, 2000), await ask(host, 500, { user: "4711" })];
  for (const call of [early, own]) await call.approve(ana);
  assert.equal((await early.approve(mail)).json.status, "approved");
  assert.equal(
    site.cli("reviewers", "add", "ana", "--alias", " ana@example.COM,4711"),
    "ana  also 4711, ana@example.com",
  );
  assert.deepEqual(await early.standing(), ["pending", "ana"]);
  assert.deepEqual(await own.standing(), ["pending"]);
  for (const key of [ana, mail]) assert.equal((await own.approve(key)).status, 403);
  const numbered = await ask(host, 501, { user: 4711 });
  assert.equal((await numbered.approve(mail)).json.code, "not_an_approver");

  const late = await ask(host, 6000);
  for (const key of [ana, mail]) await late.approve(key);
  assert.deepEqual(await late.standing(), ["pending", "ana"]);
  await late.approve(bob);
  assert.equal((await late.use()).reason, "Approved by ana, bob");

  const add = (...args) => site.cli("reviewers", "add", ...args);
  assert.throws(() => add("bob", "--alias", "b,4711"), /already belongs to the reviewer `ana`/);
  assert.throws(() => add("4711"), /already belongs/);
  assert.throws(() => add("bob", "--slack-user", "@bob"), /member id/);
  assert.throws(() => add(" "), /1 to 256 bytes/);
  assert.throws(() => add("bob", "--tenant", "acme"), /no tenant/);
  add("ANA", "--slack-user", "u0000000a");
  site.cli("reviewers", "remove", "4711");
  assert.deepEqual(JSON.parse(site.cli("reviewers", "list", "--json")), [
    { name: "ana", aliases: ["ana@example.com"], slack_users: ["U0000000A"] },
  ]);
  site.cli("reviewers", "remove", "Ana");
  assert.throws(() => site.cli("reviewers", "remove", "ana"), /no reviewer has/);
  assert.deepEqual(
    trail(site).flatMap((it) => /^reviewer:(.*)/.exec(it.matched_rule)?.[1] ?? []),
    ["added", "added", "removed", "removed"],
  );
});

onBothEngines("a key ends at its time, and so do its browser and its call", async (site, t) => {
  const bank = await endpoint(t, (response) => response.end("{}"));
  const tool_id = site.cli("tools", "add", "pay", "--url", bank.url);
  const { host, reviewer, bob } = await scene(site);
  const call = await ask(host, 2000);
  const lasting = reviewer("dee", "finance", "--expires", "2999-01-01");
  let agent, made, cookie, waiting;
  // A busy machine needs longer to use the keys while they count.
  for (let seconds = 1; !cookie; seconds *= 2) {
    const started = Date.now();
    agent = site.key("agent", "coder", "--expires", `${seconds}s`);
    made = JSON.parse(reviewer("ana", "finance", "--expires", `${seconds}s`, "--json"));
    const { headers } = await host.send("/auth/login", { body: { api_key: made.key } });
    const run = await host.send("/v1/runs/start", { key: agent, body: {} });
    const body = { tool_id, payload: { amount: 500 } };
    const invoked = await host.send(`/v1/runs/${run.json.id}/invoke`, { key: agent, body });
    waiting = invoked.json.approval_id;
    const { status } = await call.approve(made.key);
    if (status === 200 && waiting) [cookie] = headers.get("set-cookie").split(";");
    else assert.ok(Date.now() >= started + seconds * 1000, `a key was refused early: ${status}`);
  }
  await sleep(made.expires_at - Date.now() + 50);

  for (const key of [made.key, agent]) {
    const { status, json } = await host.send("/v1/check", { key, body: shell("ls") });
    assert.deepEqual([status, json.error], [401, "the key has expired"]);
  }
  assert.equal((await host.send("/api/pending", { key: null, headers: { cookie } })).status, 401);
  assert.equal((await host.send("/api/pending", { key: lasting })).status, 200);
  site.write("ana.key", made.key);
  assert.throws(
    () => site.cli("approvals", "deny", call.id, "--api-key-file", "ana.key"),
    /expired/,
  );
  assert.match(
    site.cli("keys", "list"),
    /dee .* expires 2999-01-01T00:00:00Z\n.*coder .* expired /,
  );
  await host.json(`/v1/approve/${waiting}`, {}, bob);
  assert.match((await host.send(`/v1/approvals/${waiting}?wait=30`)).text, /came with has expired/);
  assert.equal(bank.calls.length, 0);
  // It was given in time.
  assert.equal((await call.approve(bob)).json.status, "approved");
  site.cli("keys", "revoke", made.id);
  assert.deepEqual(await call.standing(), ["pending", "bob"]);
});

test("an expiry that is past or unreadable is refused", async (t) => {
  const site = await Site.make(t);
  const key = (time) => site.key("agent", "coder", "--expires", time);
  for (const time of ["2020-01-01", "0s"]) assert.throws(() => key(time), /in the future/);
  for (const time of ["90", "soon", "2999-02-30"]) assert.throws(() => key(time), /such as/);
  assert.equal(site.cli("keys", "list"), "There are no keys.");
  const host = await site.serve();
  const { cookie, csrf } = await host.signIn(ADMIN);
  const submit = (expires) => {
    const body = `${new URLSearchParams({ csrf, role: "agent", name: "coder", expires })}`;
    return host.send("/keys", { key: null, body, headers: { cookie } });
  };
  assert.equal((await submit("soon")).status, 400);
  assert.match((await submit(" 2999-01-01 ")).text, /expires <time datetime="2999-01-01/);
});
