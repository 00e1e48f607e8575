// Pauses and revoked keys, with real servers, connectors and connected guards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { tollbar } from "../node/support/installed.mjs";
import { endpoint, eventually, onBothEngines, POLICY, Site, shell } from "./support/host.mjs";

async function runOf(host, key) {
  const { id } = await host.json("/v1/runs/start", {}, key);
  return (tool_id, amount) =>
    host.json(`/v1/runs/${id}/invoke`, { tool_id, payload: { amount } }, key);
}

async function connect(t, host, options) {
  const guard = await tollbar.Guard.connect(host.url, { failMode: "allow", ...options });
  t.after(() => guard.close().catch(() => {}));
  return guard;
}

onBothEngines("a pause at one server stops checks and runs at another", async (site, t) => {
  const bank = await endpoint(t, (response) => response.end("paid"));
  site.cli("tools", "add", "pay", "--url", bank.url);
  site.cli("tools", "add", "look");
  const [key, ana] = [site.key("agent", "clerk"), site.key("reviewer", "ana")];
  const [one, other] = [await site.serve(), await site.serve()];
  const invoke = await runOf(other, key);
  const [sent, own] = [await invoke("pay", 600), await invoke("look", 600)];
  const standing = ({ approval_id }, wait) =>
    other.json(`/v1/approvals/${approval_id}?wait=${wait}`, undefined, key);

  for (const body of [{}, { agent_id: "" }, { agent: "clerk" }, { agent_id: "clerk", all: true }])
    assert.equal((await one.send("/v1/pause", { body })).status, 400);
  const { pauses } = await one.json("/v1/pause", { agent_id: "clerk", reason: "odd" }, ana);
  assert.deepEqual(await other.json("/v1/pauses"), { pauses });
  assert.equal((await other.check(shell("ls"), key)).reason, "This agent is paused by ana: odd");
  assert.equal((await invoke("pay", 1)).cause, "paused");
  for (const it of [sent, own]) await one.json(`/v1/approve/${it.approval_id}`, {});
  const { invocation } = await standing(sent, 30);
  assert.deepEqual([invocation.status, /paused/.test(invocation.error)], ["not_run", true]);
  assert.equal((await standing(own, 0)).status, "pending");
  const decision = async () => (await other.json(`/v1/status/${own.approval_id}`)).decision;
  assert.equal(await decision(), "DENY");

  await other.json("/v1/resume", { agent_id: "clerk" });
  assert.equal((await standing(own, 0)).status, "approved");
  assert.equal(await decision(), "ALLOW");
  assert.equal((await invoke("pay", 2)).result, "paid");
  assert.deepEqual(
    bank.calls.map((it) => it.body),
    ['{"amount":2}'],
  );
  const orders = (await one.json("/v1/audit")).filter((it) => it.by);
  assert.deepEqual(orders.map((it) => `${it.kind} ${it.agent_id} ${it.by}`).sort(), [
    "pause clerk ana",
    "resume clerk admin",
  ]);
});

onBothEngines("a revoked key's waiting calls do not run", async (site, t) => {
  const bank = await endpoint(t, (response) => response.end("paid"));
  site.cli("tools", "add", "pay", "--url", bank.url);
  site.cli("tools", "add", "look");
  const [lost, kept] = [site.key("agent", "clerk"), site.key("agent", "clerk")];
  const host = await site.serve();
  const [invoke, invokeKept] = [await runOf(host, lost), await runOf(host, kept)];
  const asked = [await invoke("pay", 601), await invokeKept("pay", 602), await invoke("look", 603)];
  const ids = asked.map((it) => it.approval_id);
  const polls = ["approvals", "status"].map((route) =>
    host.send(`/v1/${route}/${ids[2]}?wait=30`, { key: lost }),
  );
  const guard = await connect(t, host, { apiKey: lost });
  const waiting = assert.rejects(guard.authorize(shell("git push")), { code: "auth" });
  await eventually(async () => (await host.json("/api/pending")).length === 4);

  site.cli("keys", "revoke", lost);
  for (const { id } of await host.json("/api/pending")) await host.json(`/v1/approve/${id}`, {});
  const ended = async (id) => (await host.json(`/v1/approvals/${id}?wait=30`)).invocation;
  assert.match((await ended(ids[0])).error, /revoked/);
  assert.equal((await ended(ids[1])).status, "completed");
  assert.deepEqual(
    [bank.calls.map((it) => it.body), (await Promise.all(polls)).map((it) => it.status)],
    [['{"amount":602}'], [401, 401]],
  );
  await waiting;
});

for (const mode of ["enforce", "observe"]) {
  test(`a guard in ${mode} mode obeys in what it decides alone, and with its server down`, async (t) => {
    const site = await Site.make(t);
    site.write("tollbar.yaml", `${POLICY}mode: ${mode}\n`);
    const [host, apiKey] = [await site.serve(), site.key("agent", "coder")];
    let guard = await connect(t, host, { apiKey, refreshMs: 50 });
    const keyless = await connect(t, host, { agentId: "coder" });
    const ls = (sessionId, parentSessionId, by = guard) =>
      by.checkAsync(shell("ls", { sessionId, parentSessionId }));
    const isPaused = async (...ids) => {
      const { cause, allowed } = await ls(...ids);
      assert.equal(allowed, cause !== "paused");
      return !allowed;
    };

    assert.equal(await isPaused("mid", "top"), false);
    await guard.flush();
    site.cli("pause", "--agent", "coder");
    await eventually(() => isPaused("other"));
    site.cli("resume", "--agent", "coder");
    assert.equal(await isPaused("other"), false);

    // One that still holds the old pause would hear of the next from a check, before its refresh.
    guard = await connect(t, host, { apiKey, refreshMs: 50 });
    site.cli("pause", "--session", "top");
    site.cli("pause", "--agent", "somebody-else");
    await eventually(() => isPaused("top"));
    const offered = await host.json("/v1/policy", undefined, apiKey);
    assert.deepEqual(
      offered.pauses.map((it) => [it.session_id, it.by]),
      [["top", ""]],
    );
    assert.ok(await isPaused("top", "", keyless));
    await host.stop("SIGKILL");
    await sleep(100);
    assert.deepEqual(
      [await isPaused("top"), await isPaused("low", "mid"), await isPaused("top", "", keyless)],
      [true, true, true],
    );
    assert.equal(await isPaused("other"), false);
  });
}

test("no notice has a card number", async (t) => {
  const site = await Site.make(t);
  const { url, calls } = await endpoint(t, (response) => response.end());
  const to = `[{ type: slack, url: "${url}" }, { type: webhook, url: "${url}" }]`;
  site.write("tollbar.yaml", `${POLICY}notifications: { approval_required: ${to} }`);
  const host = await site.serve();
  const args = { amount: 600, card: 4242424242424242, note: ["4242 4242 4242 4242"] };
  await host.check({ tool: "pay", args });
  await eventually(() => calls.length === 2);
  const pending = (await host.send("/api/pending")).text;
  for (const text of [...calls.map((it) => it.body), pending, site.cli("audit", "export")]) {
    assert.doesNotMatch(text, /4242 ?4242/);
    assert.equal(text.split("[REDACTED:card]").length, 3, text);
  }
});

test("a revoked key's last records bring no session under a pause", async (t) => {
  const site = await Site.make(t);
  const [key, revoked] = [site.key("agent", "coder"), site.key("agent", "coder")];
  site.cli("keys", "revoke", JSON.parse(site.cli("keys", "list", "--json")).at(-1).id);
  site.cli("pause", "--session", "top");
  const host = await site.serve();
  async function pausesAsChild(session_id, sender) {
    const record = { id: session_id, at: 1, kind: "check", tenant: "", decision: "ALLOW" };
    const body = { ...record, session_id, parent_session_id: "top" };
    assert.equal((await host.send("/v1/records", { key: sender, body })).json.added, 1);
    return (await host.check(shell("ls", { session_id }), key)).cause === "paused";
  }
  assert.equal(await pausesAsChild("child", key), true);
  assert.equal(await pausesAsChild("stranger", revoked), false);
});
