// /metrics, as Prometheus's own parser reads it, and how long checks took.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { python } from "./support/collector.mjs";
import {
  ADMIN,
  built,
  endpoint,
  eventually,
  onBothEngines,
  POLICY,
  Site,
  shell,
} from "./support/host.mjs";

const PARSE = `import json, sys
from prometheus_client.parser import text_string_to_metric_families as read
print(json.dumps([sample[:3] for it in read(sys.stdin.read()) for sample in it.samples]))`;

/** Gives a function that adds up the series with a name and some labels. */
async function scrape(host, key = null) {
  const { status, text } = await host.send("/metrics", { key });
  assert.equal(status, 200);
  const samples = JSON.parse(execFileSync(python, ["-c", PARSE], { input: text }));
  const series = (name, wanted = {}) =>
    samples.filter(
      ([own, labels]) =>
        own === `tollbar_${name}` &&
        Object.entries(wanted).every(([key, it]) => labels[key] === it),
    );
  const sum = (...query) => series(...query).reduce((total, it) => total + it[2], 0);
  return Object.assign(sum, { series, text });
}

onBothEngines(
  "metrics count each decision once, with its labels, and the waits",
  async (site, t) => {
    site.tenant("acme", `mode: observe\n${POLICY}`);
    const [host, key] = [await site.serve(), site.key("agent", "coder")];
    const guard = await tollbar.Guard.connect(host.url, { apiKey: key });
    for (const line of ["ls", "ls a", "sudo ls"]) await guard.checkAsync(shell(line));
    const first = await guard.checkAsync(shell("git push a"));
    await guard.close();
    const record = { id: "rc_1", at: 1, kind: "check", tenant: "local", decision: "DENY" };
    for (const _ of "twice") await host.json("/v1/records", record, key);
    const odd = 'a"b\\c\n} 1';
    const second = await host.check(shell("git push b", { agent_id: odd }));
    await host.json("/v1/t/acme/check", shell("sudo ls", { agent_id: "x" }));

    let sum = await scrape(host);
    assert.deepEqual(
      ["checks", "allowed", "denied", "approval_required", "reported"].map((it) =>
        sum(`${it}_total`),
      ),
      [7, 3, 2, 2, 4],
    );
    const shown = ([, { tenant, agent, scope, decision, mode, source }, count]) =>
      [tenant, agent, scope, decision, mode, source, count].join(" ");
    assert.deepEqual(sum.series("decisions_total").map(shown).sort(), [
      "acme x shell deny observe server 1",
      `local ${odd} shell require_approval enforce server 1`,
      "local coder  deny enforce guard 1",
      "local coder shell allow enforce guard 2",
      "local coder shell deny enforce guard 1",
      "local coder shell require_approval enforce server 1",
    ]);
    const local = { tenant: "local" };
    assert.equal(sum("tenant_pending_approvals", local), 2);
    const oldest = sum("oldest_pending_approval_seconds", local);

    await host.json(`/v1/approve/${first.approvalId}`, {});
    await host.json(`/v1/approve/${first.approvalId}`, {});
    await host.json(`/v1/deny/${second.approval_id}`, {});
    sum = await scrape(host);
    const { approval } = await host.json(`/v1/status/${first.approvalId}`);
    const waited = (approval.resolution.at - approval.created_at) / 1000;
    assert.ok(oldest > 0 && oldest <= waited, `${oldest} of ${waited}`);
    assert.deepEqual(
      [
        sum("approval_wait_seconds_sum", { ...local, answer: "approved" }),
        sum("approval_wait_seconds_count", { ...local, answer: "approved" }),
        sum("approval_wait_seconds_count", { ...local, answer: "rejected" }),
        sum("oldest_pending_approval_seconds"),
      ],
      [waited, 1, 1, 0],
    );

    // The check of an approved call has no request of its own.
    const bank = await endpoint(t, (response) => response.end("{}"));
    const tool_id = site.cli("tools", "add", "refund", "--url", bank.url);
    const run = await host.json("/v1/runs/start", {}, key);
    const call = { tool_id, payload: { amount: 600 } };
    const asked = await host.json(`/v1/runs/${run.id}/invoke`, call, key);
    await host.json(`/v1/approve/${asked.approval_id}`, {});
    await eventually(() => bank.calls.length);
    assert.equal((await scrape(host))("decisions_total", { scope: "tool", decision: "allow" }), 1);
  },
);

test("a flood of agents makes no more series, and loses no count", async (t) => {
  const host = await (await Site.make(t)).serve();
  const record = (_, nth) => {
    const [agent_id, request] = [
      `${nth}-${"x".repeat(900)}`,
      { scope: nth % 2 ? "shell" : `s${nth}` },
    ];
    return JSON.stringify({
      id: `rc_${nth}`,
      at: 1,
      kind: "check",
      tenant: "",
      decision: "ALLOW",
      agent_id,
      request,
    });
  };
  await host.json("/v1/records", Array.from({ length: 400 }, record).join("\n"));
  const sum = await scrape(host);
  const [series, other] = [sum.series("decisions_total"), { agent: "(other)" }];
  assert.deepEqual(
    [series.length, sum("decisions_total"), sum("decisions_total", other)],
    [252, 400, 150],
  );
  assert.equal(sum("decisions_total", { ...other, scope: "shell" }), 75);
  assert.ok(series.every(([, { agent }]) => agent.length <= 256));
});

test("where a check needs a key, so do the names of tenants and agents", async (t) => {
  const [site, own] = [await Site.make(t), "m".repeat(32)];
  site.tenant("acme");
  const host = await site.serve({ flags: ["--require-key"], env: { TOLLBAR_METRICS_KEY: own } });
  for (const path of ["/v1/check", "/v1/t/acme/check"]) await host.json(path, shell("git push"));
  const tenantsFor = async (key) => {
    const { text } = await host.send("/metrics", { key });
    assert.match(text, /^tollbar_checks_total 2$/m);
    return [...new Set(text.match(/(?<=tenant=")\w+/g))].sort().join();
  };
  const [agent, reviewer] = [
    site.key("agent", "coder"),
    site.key("reviewer", "ana", "--tenant", "acme"),
  ];
  assert.deepEqual(
    await Promise.all([null, "wrong", agent, reviewer, own, ADMIN].map(tenantsFor)),
    ["", "", "", "acme", "acme,local", "acme,local"],
  );
  assert.equal((await host.send("/api/pending", { key: own })).status, 401);
  await assert.rejects(site.serve({ flags: ["--metrics-key", "short"] }), /at least 32 characters/);
});

test("a check's entry has its duration, and the trail still verifies", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const { headers } = await host.send("/v1/check", { body: shell("ls") });
  const [{ duration_ms, duration_us }] = await host.json("/v1/audit");
  assert.ok(duration_us > 0 && duration_us <= headers.get("x-vanzik-total-ms") * 1000);
  assert.equal(duration_ms, Math.ceil(duration_us / 1000));

  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" } });
  const hook = ["hook", "claude-code", "--policy", "tollbar.yaml", "--store", site.store];
  execFileSync(built("debug/tollbar"), hook, { cwd: site.folder, env: site.environment, input });
  const [, ofHook] = await host.json("/v1/audit");
  assert.ok(ofHook.duration_ms > 0);
  site.cli("audit", "verify");
});
