// Groups, counts and changed arguments, through the server's routes and pages and the command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../chromium-path.mjs";
import { ADMIN, built, endpoint, eventually, onBothEngines, Site } from "./support/host.mjs";

const RULES = `tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: "*pay", when: { amount: { gt: 9000 } } }]
    require_approval:
      - { pattern: "*pay", when: { amount: { gt: 100 } } }
      - { pattern: "*pay", when: { amount: { gt: 1000 } }, approvers: { group: finance, count: 2 } }
      - { pattern: "*pay", when: { amount: { gt: 5000 } }, approvers: { group: legal } }
    allow: [{ pattern: "*" }]
`;
const pay = (amount, more) => ({ tool: "pay", args: { amount }, ...more });

async function scene(site, more = "") {
  site.write("tollbar.yaml", RULES + more);
  const reviewer = (name, group = "finance") => site.key("reviewer", name, "--group", group);
  const [ana, bob] = [reviewer("ana"), reviewer("bob")];
  const host = await site.serve();
  const approve = (id, key, body = {}) => host.send(`/v1/approve/${id}`, { key, body });
  return { host, reviewer, ana, bob, approve };
}

onBothEngines("only different people of the group count", async (site) => {
  const { host, reviewer, ana, bob, approve } = await scene(site);
  const request = pay(2000, { context: { user: { id: "cy" } } });
  const { approval_id, approvers } = await host.check({ ...request, delegated: true });
  assert.deepEqual(approvers, [{ group: "finance", count: 2, missing: 2 }]);
  const claim = { by: "bob", groups: ["finance"] };
  for (const key of [ADMIN, site.key("admin", "dee"), reviewer("eve", "legal"), reviewer("cy")]) {
    const { status, json } = await approve(approval_id, key, claim);
    assert.deepEqual([status, json.code], [403, "not_an_approver"]);
  }
  assert.throws(() => site.cli("approvals", "approve", approval_id, "--by", "bob"), /api-key-file/);
  assert.throws(() => site.key("admin", "dee", "--group", "finance"), /only a reviewer's key/);
  for (const key of [ana, ana, reviewer("Ana")]) {
    const { json } = await approve(approval_id, key, claim);
    assert.deepEqual([json.status, json.approvers[0].missing], ["pending", 1]);
  }
  const answers = (await host.json("/v1/audit")).filter((it) => it.kind === "resolution");
  assert.deepEqual(
    answers.map((it) => it.result.decision),
    ["REQUIRE_APPROVAL"],
  );
  assert.equal((await host.check({ ...request, approval_id })).decision, "REQUIRE_APPROVAL");
  assert.equal((await approve(approval_id, bob)).json.status, "approved");
  assert.equal((await host.check({ ...request, approval_id })).reason, "Approved by ana, bob");
});

onBothEngines("a client that knows nothing of changes is denied", async (site) => {
  const { host, ana, approve } = await scene(site);
  const { approval_id } = await host.check(pay(500));
  const refused = await approve(approval_id, ana, { args: { amount: 9500 } });
  assert.deepEqual([refused.status, refused.json.code], [422, "change_denied"]);
  for (const slip of [{ args: "50" }, { arg: { amount: 50 } }, { arguments: {} }, { amount: 50 }])
    assert.equal((await approve(approval_id, ana, slip)).status, 400);
  await host.json(`/v1/change/${approval_id}`, { args: { amount: 57 } }, ana);
  assert.equal((await approve(approval_id, ana, { args: { amount: 60 } })).status, 409);
  const status = await host.send(`/v1/status/${approval_id}`, { key: null });
  assert.deepEqual([status.json.decision, status.text.includes("amount")], ["DENY", false]);
  const { decision, cause, args } = await host.check(pay(500, { approval_id }));
  assert.deepEqual([decision, cause, args], ["DENY", "changed", { amount: 57 }]);
  assert.equal((await host.check(pay(57, { approval_id }))).cause, "approved");
});

onBothEngines("the server runs a call with the reviewer's arguments", async (site, t) => {
  const bank = await endpoint(t, (response) => response.end("done"));
  const tool_id = site.cli("tools", "add", "pay", "--url", bank.url);
  const { host, ana, bob, approve } = await scene(site);
  const run = await host.json("/v1/runs/start", { agent_id: "clerk" });
  const payload = { amount: 3000, password: "hunter2-hunter2" };
  const { approval_id } = await host.json(`/v1/runs/${run.id}/invoke`, { tool_id, payload });
  const [{ request }] = await host.json("/api/pending");
  await approve(approval_id, ana, { args: { ...request.args, amount: 2000 } });
  assert.equal((await approve(approval_id, bob)).json.code, "approval_changed");
  await approve(approval_id, bob, { revision: 1 });
  await eventually(() => bank.calls.length);
  assert.deepEqual(
    bank.calls.map((it) => JSON.parse(it.body)),
    [{ ...payload, amount: 2000 }],
  );
  const trail = site.cli("audit", "export");
  assert.doesNotMatch(trail, /hunter2/);
  const checks = trail
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter((it) => it.decision);
  assert.deepEqual(
    checks.map((it) => [it.decision, it.request.args.amount]),
    [
      ["REQUIRE_APPROVAL", 3000],
      ["DENY", 3000],
      ["ALLOW", 2000],
    ],
  );
});

test("an agent that runs its own tools is not told that a changed call is approved", async (t) => {
  const site = await Site.make(t);
  const tool_id = site.cli("tools", "add", "pay");
  const { host, ana, approve } = await scene(site);
  const run = await host.json("/v1/runs/start", { agent_id: "clerk" });
  const invoke = (more) =>
    host.json(`/v1/runs/${run.id}/invoke`, { tool_id, payload: { amount: 500 }, ...more });
  const { approval_id } = await invoke();
  await approve(approval_id, ana, { args: { amount: 50 } });
  const { status, reason } = await host.json(`/v1/approvals/${approval_id}`);
  assert.deepEqual([status, /changed the arguments/.test(reason)], ["denied", true]);
  assert.equal((await invoke({ approval_id })).decision, "deny");
});

onBothEngines("notices go to the groups that must approve", async (site, t) => {
  const chat = await endpoint(t, (response) => response.end());
  const to = (path, more = "") => `{ type: webhook, url: "${chat.url}/${path}"${more} }`;
  const targets = [to("all"), to("finance", ", group: finance"), to("legal", ", group: legal")];
  const { host, ana, approve } = await scene(
    site,
    `notifications: { approval_required: [${targets}] }`,
  );
  await host.check(pay(500));
  await approve((await host.check(pay(2000))).approval_id, ana, { args: { amount: 6000 } });
  await eventually(() => chat.calls.length >= 6);
  const told = chat.calls.map(
    (it) => `${JSON.parse(it.body).record.request.args.amount}${it.path}`,
  );
  const expected = "2000/all 2000/finance 500/all 6000/all 6000/finance 6000/legal";
  assert.equal(told.sort().join(" "), expected);
});

test("an agent's own prompt does not stand in for the group", async (t) => {
  const site = await Site.make(t);
  const { ana, approve } = await scene(site);
  const hook = (amount) => {
    const call = { tool_name: "mcp__shop__pay", tool_input: { amount }, cwd: site.folder };
    const input = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", ...call });
    const args = ["hook", "claude-code", "--policy", "tollbar.yaml", "--store", site.store];
    const options = { input, cwd: site.folder, env: { HOME: site.folder }, encoding: "utf8" };
    const { stdout } = spawnSync(built("debug/tollbar"), args, options);
    return stdout && JSON.parse(stdout).hookSpecificOutput;
  };
  assert.equal(hook(500).permissionDecision, "ask");
  const { permissionDecision, permissionDecisionReason } = hook(2000);
  assert.equal(permissionDecision, "deny");
  const [id] = /ap_\w+/.exec(permissionDecisionReason);
  await approve(id, ana, { args: { amount: 900 } });
  const changed = hook(2000);
  assert.deepEqual([changed.permissionDecision, changed.updatedInput], ["allow", { amount: 900 }]);
});

test("the inbox shows who is missing, and takes no yes to arguments that have changed", async (t) => {
  const site = await Site.make(t);
  const { host, ana, bob, approve } = await scene(site);
  const { approval_id } = await host.check(pay(3000));
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.getByLabel("Your key").fill(ana);
  await page.keyboard.press("Enter");
  const sayYes = () => page.getByRole("button", { name: "Approve", exact: true }).click();
  await page.getByText("Needs 2 from finance: 2 missing.").waitFor();
  await sayYes();
  await page.getByText("Needs 2 from finance: 1 missing. Approved by ana.").waitFor();
  await approve(approval_id, bob, { args: { amount: 2000 } });
  await page.getByText("Reload the page").waitFor();
  await sayYes();
  await page.getByRole("alert").getByText("have been changed since").waitFor();
  await page.reload();
  await page.getByText("1 missing. Approved by bob.").waitFor();
  await sayYes();
  await page.locator(".answer").getByText("Approved by bob, ana").waitFor();
});
