// Records of changes, the history of a policy, and the auditor's report.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ADMIN, eventually, onBothEngines, POLICY, Site, shell } from "./support/host.mjs";

const NO_LS = POLICY.replace('{ pattern: "ls *" }, ', "");
const lines = (text) => (text ? text.split("\n").map((it) => JSON.parse(it)) : []);
const changes = (site, ...flags) =>
  lines(site.cli("audit", "list", "--changes", "--json", ...flags));
const history = (site, ...flags) => JSON.parse(site.cli("policy", "history", "--json", ...flags));
const decides = (host, tenant, decision) =>
  eventually(
    async () => (await host.json(`/v1/t/${tenant}/check`, shell("ls"))).decision === decision,
  );

function save(site, text) {
  site.write("next.yaml", text);
  renameSync(join(site.folder, "next.yaml"), join(site.folder, "tollbar.yaml"));
}

onBothEngines("each change is in the chain once, with who made it and no secret", async (site) => {
  const acme = ["--tenant", "acme"];
  const hooked = `${POLICY}notifications: { on_deny: [{ type: webhook, url: "http://127.0.0.1/hunter2" }] }`;
  site.write("acme.yaml", hooked);
  for (const _ of [1, 2]) site.cli("tenants", "add", "acme", "-p", "acme.yaml", "--by", "ana");
  const made = JSON.parse(
    site.key("reviewer", "bo", ...acme, "--group", "pay", "--by", "ana", "--json"),
  );
  for (const _ of [1, 2]) site.cli("keys", "revoke", made.key, "--by", "cy");
  const connector = ["--url", "http://127.0.0.1/hunter2", "-H", "Authorization: hunter2"];
  site.cli("tools", "add", "pay", ...connector, ...acme, "--by", "ana");
  assert.throws(() => site.cli("tools", "add", "pay", ...acme), /already/);
  assert.throws(() => site.cli("tenants", "remove", "typo"), /no stored policy/);
  const admin = JSON.parse(site.key("admin", "di", "--all-tenants", "--by", "ana", "--json"));

  const host = await site.serve();
  const { cookie, csrf } = await host.signIn(admin.key);
  const post = (page, form) =>
    host.send(`/t/acme/${page}`, { key: null, headers: { cookie }, body: `csrf=${csrf}&${form}` });
  await post("tools/remove", "id=pay");
  await post("tools", "name=look");
  const secret = /id="secret">([^<]+)/.exec((await post("keys", "role=agent&name=coder")).text)[1];
  await post("keys/revoke", `id=${changes(site, ...acme).at(-1).change.id}`);
  const shown = await host.json("/v1/t/acme/policy/versions/1");
  site.write("acme.yaml", NO_LS);
  site.cli("tenants", "set", "acme", "-p", "acme.yaml", "--by", "ana");
  site.cli("tenants", "remove", "acme", "--by", "cy");

  const told = (records) => records.map((it) => [it.matched_rule, it.by, it.change.via]);
  assert.deepEqual(told(changes(site, ...acme)), [
    ["tenant:added", "ana", "cli"],
    ["key:created", "ana", "cli"],
    ["key:revoked", "cy", "cli"],
    ["tool:added", "ana", "cli"],
    ["tool:removed", "di", admin.id],
    ["tool:added", "di", admin.id],
    ["key:created", "di", admin.id],
    ["key:revoked", "di", admin.id],
    ["policy:changed", "ana", "cli"],
    ["tenant:removed", "cy", "cli"],
  ]);
  assert.deepEqual(told(changes(site)), [
    ["key:created", "ana", "cli"],
    ["policy:loaded", "server", "file"],
  ]);
  const { id, groups } = changes(site, ...acme)[1].change;
  assert.deepEqual([id, groups], [made.id, ["pay"]]);
  const visible = site.cli("audit", "export", ...acme) + shown.policy;
  assert.match(shown.policy, /git push/);
  for (const hidden of ["hunter2", made.key, secret]) assert.ok(!visible.includes(hidden), hidden);
  assert.equal(site.cli("audit", "verify"), "acme: whole, 10 records\nlocal: whole, 2 records");
});

onBothEngines("a search finds changes only when it asks for them", async (site) => {
  site.tenant("acme");
  assert.equal(site.cli("audit", "list"), "");
  const host = await site.serve();
  await host.check(shell("ls"));
  const agent = site.key("agent", "coder");
  await host.check({ scope: "change", command: "x" }, agent);

  const kinds = async (query, key) =>
    (await host.json(`/v1/audit?${query}`, undefined, key)).map((it) => it.kind).join();
  for (const query of ["", "order=desc", "transport=sdk", "since=1h"])
    assert.equal(await kinds(query), "check,check", query);
  assert.equal(await kinds("limit=1&offset=1"), "check");
  assert.equal(await kinds("changes=true"), "change,change");
  assert.equal(await kinds("changes=true", agent), "");
  assert.equal((await host.send("/v1/audit?changes=true&decision=DENY")).status, 400);
  const { event, change, reason } = (await host.json("/v1/audit?changes=true")).at(-1);
  assert.deepEqual([event, reason], ["key:created", `Made the agent key ${change.id} of coder`]);
  assert.equal((await host.json("/api/stats")).total, 2);

  site.write("trail.jsonl", site.cli("audit", "export"));
  for (const source of [[], ["--file", "trail.jsonl"]]) {
    assert.equal(lines(site.cli("audit", "list", "--json", ...source)).length, 2);
    assert.equal(changes(site, ...source).length, 2);
  }
  const { cookie } = await host.signIn(ADMIN);
  const csv = async (query) =>
    (await host.send(`/audit/export.csv${query}`, { key: null, headers: { cookie } })).text;
  assert.doesNotMatch(await csv(""), /key created/);
  assert.match(await csv("?changes=true"), /key created/);

  const record = { id: "x", at: 1, kind: "check", tenant: "local", decision: "ALLOW" };
  for (const forged of [{ kind: "change" }, { change: { version: 9 } }]) {
    const body = { ...record, ...forged };
    assert.equal((await host.send("/v1/records", { key: agent, body })).status, 400);
  }
});

onBothEngines("a stored policy is rolled back on every server", async (site) => {
  site.tenant("acme");
  const acme = ["--tenant", "acme"];
  assert.throws(() => site.cli("policy", "rollback", ...acme), /no earlier version/);
  site.tenant("acme", NO_LS);
  const [one, other] = [await site.serve(), await site.serve()];
  await decides(other, "acme", "DENY");
  const rollBack = (version) => one.send("/v1/t/acme/policy/rollback", { body: { version } });
  const { version, by, note } = (await rollBack(1)).json;
  assert.deepEqual([version, by, note], [3, "admin", "Rolled back to version 1"]);
  assert.equal((await one.json("/v1/t/acme/check", shell("ls"))).decision, "ALLOW");
  await decides(other, "acme", "ALLOW");
  for (const [version, status] of [
    [1, 409],
    [9, 404],
    [-1, 400],
    ["1", 400],
  ])
    assert.equal((await rollBack(version)).status, status, version);

  site.cli("policy", "rollback", ...acme, "--by", "ana");
  await decides(one, "acme", "DENY");
  const [fourth, third, second, first] = history(site, ...acme);
  assert.deepEqual([fourth.by, fourth.digest, third.digest], ["ana", second.digest, first.digest]);
  const page = await other.json("/v1/t/acme/policy/versions?before=4&limit=2");
  assert.deepEqual(
    page.map((it) => it.version),
    [3, 2],
  );
  assert.equal(site.cli("policy", "show", "1", ...acme), POLICY.trim());
  // Two servers started on one file.
  assert.equal(history(site).length, 1);
});

test("neither a rollback nor a promotion brings a removed tenant back", async (t) => {
  const [site, acme] = [await Site.make(t), ["--tenant", "acme"]];
  site.tenant("acme");
  site.tenant("acme", NO_LS);
  site.cli("policy", "shadow", "start", "tollbar.yaml", ...acme);
  site.cli("tenants", "remove", "acme");
  for (const change of [["rollback"], ["shadow", "promote"]])
    assert.throws(() => site.cli("policy", ...change, ...acme), /no stored policy/);
  assert.deepEqual(JSON.parse(site.cli("tenants", "list", "--json")), []);
});

onBothEngines("a rollback of `local` rewrites its file, and loses no edit", async (site) => {
  const host = await site.serve();
  const file = ["--policy", "tollbar.yaml"];
  save(site, NO_LS);
  await decides(host, "local", "DENY");
  assert.equal((await host.send("/v1/policy/rollback", { body: { version: 1 } })).status, 409);
  save(site, "rules: [");
  assert.throws(() => site.cli("policy", "rollback", ...file), /differs from version 2/);
  assert.equal(site.read("tollbar.yaml"), "rules: [");
  save(site, `\ufeff${NO_LS.replaceAll("\n", "\r\n")}`);

  site.cli("policy", "rollback", "1", ...file, "--by", "ana");
  assert.equal(site.read("tollbar.yaml"), POLICY);
  await decides(host, "local", "ALLOW");
  await host.stop();
  await decides(await site.serve(), "local", "ALLOW");
  const [latest, ...earlier] = history(site);
  assert.deepEqual([latest.by, latest.note], ["ana", "Rolled back to version 1"]);
  assert.ok(earlier.every((it) => it.by === "server"));
});

test("with no record there is no change, but a policy file is in force and recorded later", async (t) => {
  const site = await Site.make(t);
  const [host, key] = [await site.serve(), site.key("agent", "coder")];
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  const sql = (text) => execFileSync("python3", ["-c", script, site.store, text]);
  sql(
    "CREATE TRIGGER no_room BEFORE INSERT ON tollbar_records BEGIN SELECT RAISE(ABORT, 'no room'); END",
  );
  for (const change of [
    () => site.key("admin", "eve"),
    () => site.cli("tools", "add", "pay"),
    () => site.tenant("acme"),
  ])
    assert.throws(change, /no room/);
  const listed = (what) => JSON.parse(site.cli(what, "list", "--json")).length;
  assert.deepEqual(["keys", "tools", "tenants"].map(listed), [1, 0, 0]);

  save(site, NO_LS);
  await eventually(async () => (await host.json("/v1/policy", undefined, key)).policy === NO_LS);
  assert.equal(history(site).length, 1);
  sql("DROP TRIGGER no_room");
  await eventually(() => history(site).length === 2);
});

onBothEngines("the report tells of its period, and of the whole chain", async (site) => {
  const policy = `tollbar: 1\neffects: { allow: [inspect], require_approval: [publish] }\n`;
  const moment = () => sleep(2).then(() => sleep(2, new Date().toISOString()));
  save(site, POLICY);
  const host = await site.serve();
  await host.check(shell("ls before", { agent_id: "early" }));
  save(site, policy);
  await eventually(async () => (await host.json("/v1/policy")).policy === policy);

  const since = await moment();
  const ana = site.key("reviewer", "ana", "--by", "root");
  const check = (command, more) => host.check(shell(command, { agent_id: "coder", ...more }));
  await check("echo a && echo b");
  await check("sudo id");
  const { approval_id } = await check("git push");
  await host.json(`/v1/approve/${approval_id}`, { comment: "<script>\u202e" }, ana);
  await check("git push", { approval_id });
  await host.json(`/v1/deny/${(await check("git push b")).approval_id}`, {}, ana);
  await host.check({ tool: "pay", agent_id: "clerk" });
  const backdated = { id: "x", at: 1, kind: "check", tenant: "local", decision: "ALLOW" };
  await host.json("/v1/records", backdated);
  const until = await moment();
  await check("echo after");
  save(site, NO_LS);
  await eventually(() => history(site).length === 3);

  const period = ["audit", "report", "--since", since, "--until", until];
  const report = (...flags) => JSON.parse(site.cli(...period, "--json", ...flags));
  const counts = (more) => ({ allowed: 0, approved: 0, observed: 0, asked: 0, denied: 0, ...more });
  const { valid, policies, decisions_by_policy, agents, answers, changes, dated_earlier } =
    report();
  assert.deepEqual([valid, dated_earlier, policies.map((it) => it.version)], [true, 1, [2]]);
  assert.deepEqual(decisions_by_policy, { [policies[0].digest]: 6 });
  const { effects, ...coder } = agents.coder;
  assert.deepEqual(coder, counts({ allowed: 1, approved: 1, asked: 2, denied: 1 }));
  assert.deepEqual(effects.publish, counts({ approved: 1, asked: 2 }));
  assert.deepEqual(effects.privilege, counts({ denied: 1 }));
  assert.equal(effects.inspect.allowed, 1);
  assert.deepEqual(agents.clerk.effects, { "(tool)": counts({ denied: 1 }) });
  assert.deepEqual(Object.keys(agents), ["clerk", "coder"]);
  assert.deepEqual(
    answers.map((it) => [it.by, it.approved, it.agent_id, it.action]),
    [
      ["ana", true, "coder", "git push"],
      ["ana", false, "coder", "git push b"],
    ],
  );
  assert.deepEqual(
    changes.map((it) => it.by),
    ["root"],
  );
  assert.match(site.cli(...period), /The chain is whole.*ana +approved +coder +git push/s);
  const html = site.cli(...period, "--html");
  assert.ok(html.includes("&lt;script&gt;") && !/<script|\u202e/.test(html));

  const trail = site.cli("audit", "export");
  site.write("trail.jsonl", trail);
  assert.deepEqual(report("--file", "trail.jsonl").policies, policies);
  site.write("trail.jsonl", `${trail.replace("ls before", "ls")}\nhalf a li`);
  assert.throws(
    () => site.cli(...period, "--file", "trail.jsonl"),
    ({ status, stdout }) =>
      status === 1 && /BROKEN at record 2.*1 line could not.*ana/s.test(stdout),
  );
  assert.throws(() => site.cli("audit", "report", "--since", until, "--until", since), /later/);

  site.cli("audit", "prune", "--before", since);
  assert.deepEqual([report().pruned_through, report().policies], [3, policies]);
});

test("the report gives each version its own decisions, and says who pruned", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const checkUnder = async (policy, calls) => {
    await eventually(async () => (await host.json("/v1/policy")).policy === policy);
    for (let call = 0; call < calls; call++) await host.check(shell("ls"));
  };
  const report = () => JSON.parse(site.cli("audit", "report", "--json"));
  const decided = () => report().policies.map((it) => it.decisions);
  await checkUnder(POLICY, 1);
  save(site, NO_LS);
  await checkUnder(NO_LS, 2);
  site.cli("policy", "rollback", "--policy", "tollbar.yaml");
  await checkUnder(POLICY, 3);
  // A server may have recorded the rewritten file first, which adds a version.
  assert.deepEqual(decided().filter(Boolean), [1, 2, 3]);

  await sleep(2);
  const cut = new Date();
  const backdated = { id: "x", at: 1, kind: "check", tenant: "local", decision: "ALLOW" };
  await host.json("/v1/records", backdated);
  await checkUnder(POLICY, 4);
  site.cli("audit", "prune", "--before", cut.toISOString(), "--by", "ana");
  assert.deepEqual([decided()[0], decided().at(-1)], [0, 4]);
  assert.ok(report().first_at >= cut, "a backdated record hid how much was pruned");
  assert.match(site.cli("audit", "report"), /ana +- +pruned through/);
});
