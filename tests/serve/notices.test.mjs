// Notices, against recipients of the test's own.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { tollbar } from "../node/support/installed.mjs";
import {
  built,
  endpoint,
  eventually,
  onBothEngines,
  POLICY,
  Site,
  shell,
} from "./support/host.mjs";

const webhook = (url, more) => ({ type: "webhook", url, ...more });
const withNotices = (notifications, policy = POLICY) =>
  `${policy}notifications: ${JSON.stringify(notifications)}\n`;
const tell = (site, ...policy) => site.write("tollbar.yaml", withNotices(...policy));
const callsTo = (hook, path) => hook.calls.filter((call) => call.path === path);
const typeOf = (call) => JSON.parse(call.body).type;
const inAnHour = () => new Date(Date.now() + 3_600_000).toUTCString();

onBothEngines(
  "Retry-After holds a recipient's notices on all servers, and 410 ends one",
  async (site, t) => {
    const answers = {
      "/seconds": [429, { "retry-after": "600" }],
      "/date": [503, { "retry-after": inAnHour() }],
      "/gone": [410],
      "/failing": [500, { "retry-after": "soon" }],
    };
    const hook = await endpoint(t, (response, { path }) =>
      response.writeHead(...answers[path]).end(),
    );
    tell(site, { on_deny: Object.keys(answers).map((path) => webhook(hook.url + path)) });
    const hosts = await Promise.all([site.serve(), site.serve()]);
    await hosts[0].check(shell("sudo a"));
    // The usual retries show that time has passed.
    await eventually(() => callsTo(hook, "/failing").length >= 2);
    await hosts[1].check(shell("sudo b"));
    await eventually(
      () => callsTo(hook, "/failing").filter((it) => it.body.includes("sudo b")).length >= 2,
    );
    assert.deepEqual(
      ["/seconds", "/date", "/gone"].map((path) => callsTo(hook, path).length),
      [1, 1, 2],
    );
    const warnings = async () => (await hosts[0].send("/v1/health")).json.warnings;
    assert.deepEqual(await warnings(), ["notices that could not be delivered: 2"]);
    assert.equal(site.cli("notices", "clear"), "Removed 2 notices.");
    assert.deepEqual(await warnings(), []);
  },
);

test("a notice is delivered once its Retry-After has passed", async (t) => {
  const site = await Site.make(t);
  const hook = await endpoint(t, (response) =>
    response.writeHead(hook.calls.length > 1 ? 204 : 429, { "retry-after": "1" }).end(),
  );
  tell(site, { approval_required: [webhook(hook.url)] });
  await (await site.serve()).check(shell("git push"));
  await eventually(() => hook.calls.length === 2);
  assert.equal(hook.calls[0].headers["webhook-id"], hook.calls[1].headers["webhook-id"]);
});

test("notices that failed together are not tried again together", async (t) => {
  const site = await Site.make(t);
  const hook = await endpoint(t, (response) => response.writeHead(500).end());
  tell(site, { on_deny: Array(16).fill(webhook(hook.url)) });
  assert.throws(() => site.cli("check", "sudo ls"), { stdout: /deny/i });
  const send = ["notices", "send", "--store", site.store];
  await assert.rejects(promisify(execFile)(built("debug/tollbar"), send), { stdout: /16 waiting/ });
  const spread = "SELECT max(due) - min(due) FROM tollbar_outbox";
  assert.ok(Number(execFileSync("sqlite3", [site.store, spread])) > 80);
});

test("neither denials nor another recipient hold up an approval's notice", async (t) => {
  const site = await Site.make(t);
  const hook = await endpoint(t, (response, call) => {
    if (call.path === "/" && typeOf(call) !== "denied") response.end();
  });
  const [usual, silent] = ["/", "/silent"].map((path) =>
    webhook(hook.url + path, { timeout: "10m" }),
  );
  tell(site, { on_deny: [usual], approval_required: [silent, usual] });
  const host = await site.serve();
  await Promise.all(Array.from({ length: 40 }, (_, nth) => host.check(shell(`sudo ${nth}`))));
  await eventually(() => hook.calls.length > 0);
  for (const branch of ["a", "b"]) {
    const { approval_id } = await host.check(shell(`git push ${branch}`));
    await eventually(() => callsTo(hook, "/").some((call) => call.body.includes(approval_id)));
  }
});

test("a webhook has its authorization header, which no guard is given", async (t) => {
  const [site, hook] = [await Site.make(t), await endpoint(t, (response) => response.end())];
  const headers = {
    "/written": "Bearer written-secret\n",
    "/bare": "bare-secret",
    "/variable": "$TOLLBAR_WEBHOOK_AUTH_OPS",
    "/unset": "$TOLLBAR_WEBHOOK_AUTH_UNSET",
    "/none": undefined,
  };
  const to = ([path, authorization]) => webhook(hook.url + path, { authorization });
  const policy = withNotices({ on_deny: Object.entries(headers).map(to) });
  site.write("tollbar.yaml", policy.replace('"bare-secret"', " bare-secret"));
  const host = await site.serve({ env: { TOLLBAR_WEBHOOK_AUTH_OPS: "Basic b3Bz\r\n" } });
  await host.check(shell("sudo ls"));
  await eventually(() => hook.calls.length === 4 && /AUTH_UNSET.* is not set/.test(host.logged));
  assert.deepEqual(
    Object.fromEntries(hook.calls.map((it) => [it.path, it.headers.authorization])),
    {
      "/written": "Bearer written-secret",
      "/bare": "bare-secret",
      "/variable": "Basic b3Bz",
      "/none": undefined,
    },
  );
  const offered = (await host.json("/v1/policy")).policy;
  assert.doesNotMatch(offered + host.logged, /-secret/);
  assert.deepEqual((await tollbar.Guard.load(offered)).warnings, []);

  const wrong = ["$TOLLBAR_API_KEY", "a\nx-more: b", " ", "é"].map((it) => to(["/", it]));
  for (const target of [...wrong, { type: "slack", url: hook.url, authorization: "a" }]) {
    const add = () => site.tenant("acme", withNotices({ on_answer: [target] }));
    assert.throws(add, /`authorization` is for/);
  }
});

onBothEngines(
  "the answer that settles an approval is told once, wherever it is given",
  async (site, t) => {
    const hook = await endpoint(t, (response) => response.end());
    const policy = POLICY.replace("gt: 500 } }", "$&, approvers: { group: finance, count: 2 }");
    const on_answer = [
      webhook(`${hook.url}/all`),
      webhook(`${hook.url}/finance`, { group: "finance" }),
      { type: "slack", url: `${hook.url}/slack` },
    ];
    tell(site, { on_answer }, policy);
    const host = await site.serve();
    const pay = (await host.check({ tool: "pay", args: { amount: 600 } })).approval_id;
    const keys = ["ana", "bob"].map((name) => site.key("reviewer", name, "--group", "finance"));
    for (const key of [...keys, keys[1]]) await host.json(`/v1/approve/${pay}`, {}, key);
    await host.check({ tool: "pay", args: { amount: 600 }, approval_id: pay });
    // The command has only the store, and no policy.
    const push = (await host.check(shell("git push"))).approval_id;
    site.cli("approvals", "deny", push, "--by", "cy", "--comment", "not <today>");

    const hasTold = (path) => callsTo(hook, path).some((call) => call.body.includes(push));
    await eventually(() => hook.calls.length >= 5 && hasTold("/all") && hasTold("/slack"));
    const told = (path) =>
      callsTo(hook, path)
        .map((call) => JSON.parse(call.body))
        .map(({ type, record }) => [type, record.approval_id, record.resolution.by])
        .sort();
    assert.deepEqual(told("/all"), [
      ["approved", pay, "bob"],
      ["rejected", push, "cy"],
    ]);
    assert.deepEqual(told("/finance"), [["approved", pay, "bob"]]);
    const { text } = JSON.parse(callsTo(hook, "/slack").find((it) => it.body.includes(push)).body);
    assert.match(text, /was rejected\. Denied by cy: not &lt;today&gt;\. .*git push/);
  },
);

test("a notice that a format 1 store holds is sent", async (t) => {
  const [site, hook] = [await Site.make(t), await endpoint(t, (response) => response.end())];
  copyFileSync(new URL("../formats/1/sqlite.db", import.meta.url), site.store);
  const sql = (statement) => `${execFileSync("sqlite3", [site.store, statement])}`.trim();
  sql(`UPDATE tollbar_outbox SET due = 0, recipient = json_set(recipient, '$.url', '${hook.url}')`);
  const stored = sql("SELECT body FROM tollbar_outbox");
  assert.equal(site.cli("notices", "clear"), "Removed 0 notices.");
  assert.equal(sql("SELECT queue FROM tollbar_outbox"), "denied:");
  await site.serve();
  assert.equal((await eventually(() => hook.calls[0])).body, stored);
});
