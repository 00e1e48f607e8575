// Vanzik's routes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  ADMIN,
  endpoint,
  eventually,
  onBothEngines,
  POLICY,
  Site,
  shell,
} from "./support/host.mjs";

onBothEngines("an approval is asked for, answered once and used once", async (site) => {
  const [host, ana] = [await site.serve(), site.key("reviewer", "ana")];
  const push = shell("git push --token hunter2", {
    agent_id: "a",
    meta: { args_digest: "1", try: "1" },
    colour: 1,
  });
  const { approval_id: id, approval_url } = await host.check(push);
  assert.equal(approval_url, `${host.url}/v1/approve/${id}`);
  const [waiting] = await host.json("/api/pending");
  assert.deepEqual([waiting.id, waiting.request.command], [id, "git push --token [REDACTED]"]);
  const keyless = await host.json(`/v1/status/${id}`, undefined, null);
  assert.deepEqual([keyless.status, keyless.approval.request], ["pending", {}]);

  const woken = host.json(`/v1/status/${id}?wait=60`);
  assert.deepEqual(await host.json(`/v1/approve/${id}`, { comment: "fine" }, ana), {
    id,
    status: "approved",
  });
  const { status, decision, reason } = await woken;
  assert.deepEqual([status, decision, reason], ["resolved", "ALLOW", "Approved by ana: fine"]);
  await host.json(`/v1/approve/${id}`, "");
  const late = await host.send(`/v1/deny/${id}`, { body: "" });
  assert.deepEqual(
    [late.status, late.json],
    [409, { error: "already resolved", id, status: "approved" }],
  );

  const use = async (meta) => (await host.check({ ...push, approval_id: id, meta })).decision;
  assert.equal(await use({ args_digest: "2" }), "REQUIRE_APPROVAL");
  assert.equal(await use({ args_digest: "1", try: "2" }), "ALLOW");
  assert.equal(await use({ args_digest: "1" }), "REQUIRE_APPROVAL");
  const rules = (await host.json("/v1/audit?limit=2")).map((entry) => entry.result.matched_rule);
  assert.deepEqual(rules, ["require_approval:shell:git push *", "approval:resolved:bearer"]);
  assert.deepEqual(await host.json("/api/stats"), {
    total: 4,
    allowed: 1,
    denied: 0,
    approvals: 3,
  });
  const { text } = await host.send("/metrics");
  for (const line of [
    "vanzik_checks_total 4",
    "tollbar_pending_approvals 2",
    "vanzik_request_duration_ms_count 4",
  ]) {
    assert.ok(text.includes(`\n${line}\n`), line);
  }
});

test("the times of approvals and budgets follow their flags", async (t) => {
  const flags = ["--approval-validity", "100ms", "--session-cost-ttl", "100ms"];
  const site = await Site.make(t);
  const [host, hasty] = [
    await site.serve({ flags }),
    await site.serve({ flags: ["--approval-ttl", "1ms"] }),
  ];
  const [{ approval_id }, ten] = [
    await host.check(shell("git push")),
    { scope: "cost", est_cost: 10 },
  ];
  await host.json(`/v1/approve/${approval_id}`, "");
  await host.check(ten);
  await sleep(200);
  assert.equal((await host.check(shell("git push", { approval_id }))).decision, "REQUIRE_APPROVAL");
  assert.equal((await host.check(ten)).decision, "ALLOW");
  const lapsed = (await hasty.check(shell("git push x"))).approval_id;
  assert.equal((await hasty.json(`/v1/status/${lapsed}?wait=9`)).decision, "DENY");
  assert.equal((await hasty.send(`/v1/approve/${lapsed}`, { body: "" })).json.status, "expired");
});

test("a client's folders never come from its `meta`", async (t) => {
  const host = await (await Site.make(t)).serve({ flags: ["--root", "/srv/app"] });
  const decision = async (path, more) =>
    (await host.check({ scope: "filesystem", action: "read", path, ...more })).decision;
  assert.equal(await decision("/srv/app/a"), "ALLOW");
  assert.equal(await decision("/etc/a", { meta: { tollbar_root: "/" } }), "DENY");
  assert.equal(await decision("/etc/a", { root: "/etc" }), "ALLOW");
});

test("a request that is JSON gets a decision, so that no client fails open on it", async (t) => {
  const host = await (await Site.make(t)).serve();
  for (const body of [
    '{"scope": 5}',
    '{"meta": [1]}',
    '{"command": "\\ud800"}',
    '{"est_cost": 1e999}',
    '{"scope":"a","scope":"b"}',
  ]) {
    assert.equal((await host.check(body)).matched_rule, "deny:request:invalid", body);
  }
  const { id, ...unruled } = await host.check({ agent_id: null });
  assert.deepEqual(unruled, {
    schema_version: "v1",
    decision: "DENY",
    reason: "No rule allows this",
    cause: "no_rule",
  });
  assert.equal((await host.check(`\ufeff${JSON.stringify(shell("ls"))}\r\n`)).decision, "ALLOW");
  for (const [path, body, status] of [
    ["/v1/check", "{", 400],
    ["/v1/check", "[]", 400],
    ["/v1/check", { schema_version: "v2" }, 400],
    ["/v1/check", undefined, 405],
    ["/v1/audit", { rule: " " }, 400],
    ["/v1/audit?decision=maybe", undefined, 400],
    ["/v1/audit?since=soon", undefined, 400],
    ["/v1/audit?limit=-1", undefined, 400],
    ["/v1/status/ap_0?wait=-1", undefined, 400],
    ["/v1/sessions/none", undefined, 404],
  ]) {
    assert.equal((await host.send(path, { body })).status, status, path);
  }
});

onBothEngines("the trail is searched, paged and summed up by session", async (site) => {
  const host = await site.serve();
  // The chain starts with the loading of the policy.
  assert.equal((await host.json("/v1/audit/head")).seq, 1);
  assert.deepEqual(await host.json("/v1/audit"), []);
  const child = {
    agent_id: "b",
    session_id: "top/1",
    parent_session_id: "top",
    meta: { transport: "mcp", subagent: "x" },
  };
  await host.check(shell("ls 1", { agent_id: "a", session_id: "top" }));
  await sleep(5);
  await host.check(shell("sudo 2", child));
  await host.check(shell("ls 3", child));
  await host.json("/v1/audit", { rule: "deny:mine", request: shell("ls 4") });
  const [, second, , last] = await host.json("/v1/audit");
  for (const [query, expected] of [
    ["agent_id=b&order=desc", "3,2"],
    ["decision=DENY&agent_id=", "2,4"],
    ["transport=sdk", "1,4"],
    ["parent_session_id=top&offset=1", "3"],
    ["session_id=top&scope=shell&limit=99999", "1"],
    [`until=${second.timestamp}`, "1"],
    [`since=${second.timestamp.replace("Z", "+00:00")}`, "2,3,4"],
    [`cursor=${(await host.send("/v1/audit?limit=3")).headers.get("x-next-cursor")}`, "4"],
  ]) {
    assert.equal(
      (await host.json(`/v1/audit?${query}`)).map((it) => it.request.command.at(-1)).join(),
      expected,
      query,
    );
  }
  assert.deepEqual(await host.json("/v1/audit/head"), {
    segment_id: "local",
    seq: 5,
    hash: last.hash,
    at: last.timestamp,
  });

  const { sessions, truncated } = await host.json("/v1/sessions?limit=1");
  const { first_seen, last_seen, ...summary } = sessions[0];
  assert.deepEqual(
    [truncated, first_seen, summary],
    [
      true,
      second.timestamp,
      {
        session_id: "top/1",
        parent_session_id: "top",
        agents: [{ agent_id: "b", subagent: "x" }],
        transports: ["mcp"],
        counts: { total: 2, allow: 1, deny: 1, require_approval: 0 },
      },
    ],
  );
  const top = await host.json("/v1/sessions/top");
  assert.deepEqual([top.children, top.entries.length, top.truncated], [sessions, 1, false]);
  for (const id of ["top/1", "top%2F1"])
    assert.equal((await host.json(`/v1/sessions/${id}?limit=1`)).truncated, true);
});

onBothEngines(
  "a stream tells of another host's checks and answers, until its key is revoked",
  async (site) => {
    const [host, other, key] = [
      await site.serve(),
      await site.serve(),
      site.key("reviewer", "ana"),
    ];
    const { body } = await fetch(`${host.url}/api/stream`, { headers: { "x-api-key": key } });
    let text = "";
    const ended = (async () => {
      for await (const piece of body.pipeThrough(new TextDecoderStream())) text += piece;
    })();
    await other.json(`/v1/deny/${(await other.check(shell("git push"))).approval_id}`, "");
    await eventually(() => text.includes("resolved") && text.endsWith("\n\n"));
    site.cli("keys", "revoke", key);
    await other.check(shell("ls"));
    await ended;
    const events = text.match(/(?<=^data: ).*/gm).map((it) => JSON.parse(it));
    assert.deepEqual(
      events.map((it) => [it.type, it.result.decision]),
      [
        ["check", "REQUIRE_APPROVAL"],
        ["resolved", "DENY"],
      ],
    );
  },
);

test("a notice links to its approval, and guards are not given its URL", async (t) => {
  const [site, slack] = [await Site.make(t), await endpoint(t, (response) => response.end())];
  site.write(
    "tollbar.yaml",
    `${POLICY}notifications: {approval_required: [{type: slack, url: "${slack.url}/secret"}]}`,
  );
  const host = await site.serve();
  const { approval_url } = await host.check(shell("git push '<!channel>\u202e'"));
  const { text } = JSON.parse((await eventually(() => slack.calls[0])).body);
  assert.ok(text.includes(approval_url) && text.includes("&lt;!channel&gt;\\u{202e}"), text);
  const { json, headers } = await host.send("/v1/policy");
  assert.ok(json.policy.includes("git push *") && !json.policy.includes("secret"));
  assert.equal(
    (
      await host.send("/v1/policy", {
        key: ADMIN,
        headers: { "if-none-match": headers.get("etag") },
      })
    ).status,
    304,
  );
});

onBothEngines(
  "the run of a delegated question is recorded once, for its own agent",
  async (site) => {
    const [host, coder] = [await site.serve(), site.key("agent", "coder")];
    const call = (tool, args) => ({ scope: "coding_agent", tool, args, session_id: "s" });
    const [push, read] = [call("Bash", { command: "git push" }), call("Read", { file_path: "a" })];
    const asked = await host.check({ ...push, delegated: true }, coder);
    const allowed = await host.check({ ...read, delegated: true }, coder);
    const ran = (request, key) => host.json("/v1/ran", { ...request, agent_id: "coder" }, key);
    assert.deepEqual(await ran(push, site.key("agent", "other")), {});
    assert.deepEqual(await ran(read, coder), {});
    const { id } = await ran(push, coder);
    assert.deepEqual(await ran(push, coder), {});

    const found = async (query) => (await host.json(`/v1/audit?${query}`)).map((it) => it.id);
    assert.deepEqual(await found("scope=shell"), [asked.id, id]);
    assert.deepEqual(await found("scope=shell&offset=1"), [id]);
    assert.deepEqual(await found("scope=filesystem"), [allowed.id]);
    assert.deepEqual(await found("scope=coding_agent"), [asked.id, allowed.id, id]);
    assert.equal((await host.json("/api/stats")).total, 2);
  },
);

test("a policy's `proxy` settings hold for its tenant", async (t) => {
  const site = await Site.make(t);
  const proxy = (settings) => `${POLICY}proxy: ${JSON.stringify(settings)}\n`;
  const audit = { default_limit: 2, max_limit: 3 };
  site.write(
    "tollbar.yaml",
    proxy({ request: { max_body_bytes: 200 }, audit, session: { ttl: "1m" } }),
  );
  site.tenant("acme", proxy({ request: { max_body_bytes: 0 }, audit: { max_limit: 1002 } }));
  site.cli("tools", "add", "look");
  const host = await site.serve();
  const run = await host.json("/v1/runs/start", { agent_id: "a" });
  for (const [path, body] of [
    ["/v1/check", shell("ls")],
    ["/v1/ran", shell("ls")],
    ["/v1/audit", { rule: "mine" }],
    [`/v1/runs/${run.id}/invoke`, { tool_id: "look" }],
  ]) {
    const status = async (size) =>
      (await host.send(path, { body: JSON.stringify(body).padEnd(size) })).status;
    assert.deepEqual([await status(200), await status(201)], [200, 413], path);
  }
  await host.check(shell("ls"));
  const count = async (path) => (await host.json(path)).length;
  assert.deepEqual([await count("/v1/audit"), await count("/v1/audit?limit=9")], [2, 3]);
  const check = () => host.json("/v1/t/acme/check", shell(`ls ${"a".repeat(200)}`));
  for (let batch = 0; batch < 21; batch++) await Promise.all(Array.from({ length: 50 }, check));
  assert.equal(await count("/v1/t/acme/audit?limit=2000&offset=40"), 1002);

  const cookie = async (api_key) =>
    (await host.send("/auth/login", { key: null, body: { api_key } })).headers.get("set-cookie");
  assert.match(await cookie(ADMIN), /Max-Age=60\b/);
  assert.match(await cookie(site.key("reviewer", "ana", "--tenant", "acme")), /Max-Age=43200/);
});
