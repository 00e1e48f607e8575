// `Guard.connect`, from the packed package.

import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";
import { node, tollbar, write } from "../node/support/installed.mjs";
import { ADMIN, endpoint, eventually, POLICY, Site, shell } from "./support/host.mjs";

const { Guard } = tollbar;
const [LS, PUSH, SUDO, DOLLAR] = [
  shell("ls"),
  shell("git push"),
  shell("sudo id"),
  { scope: "cost", estCost: 1 },
];

async function scene(t, options) {
  const site = await Site.make(t);
  const [host, apiKey] = [await site.serve(), site.key("agent", "coder")];
  const connect = async (more) => {
    const guard = await Guard.connect(host.url, { apiKey, ...options, ...more });
    t.after(() => guard.close().catch(() => {}));
    return guard;
  };
  return { site, host, apiKey, connect, guard: await connect() };
}

const rules = (guard, ...requests) =>
  Promise.all(requests.map(async (it) => (await guard.checkAsync(it)).matchedRule));

test("it decides alone what is not shared, and the host gets each record once", async (t) => {
  const { host, guard, connect } = await scene(t);
  assert.equal(guard.check, undefined);
  const secret = shell("git status --token=hunter2", { callId: "c" });
  const deep = {
    tool: "look",
    args: Array.from({ length: 125 }).reduce((inner) => ({ inner }), 1),
  };
  const results = [];
  for (const request of [
    secret,
    secret,
    SUDO,
    deep,
    { scope: "cost", estCost: Number.NaN },
    { scop: "x" },
    DOLLAR,
    PUSH,
  ]) {
    results.push(await guard.checkAsync(request));
  }
  assert.deepEqual(results.map((it) => it.decision[0]).join(""), "AADADDAR");
  assert.equal(results[7].approvalUrl, `${host.url}/v1/approve/${results[7].approvalId}`);
  await guard.flush();
  const trail = await host.json("/v1/audit");
  const entry = ({ id }) => trail.find((it) => it.id === id);
  assert.deepEqual(
    [trail.length, results.map((it) => +entry(it).reported).join("")],
    [7, "11111100"],
  );
  assert.deepEqual(entry(results[0]).request, {
    ...shell("git status --token=[REDACTED]"),
    agent_id: "coder",
    call_id: "c",
  });

  const other = await connect({ waitForHost: true });
  assert.deepEqual(await rules(other, { ...DOLLAR, estCost: 10 }), ["deny:cost:max_per_session"]);
  await guard.settleAsync(results[6].id, 0);
  assert.ok((await other.checkAsync({ ...DOLLAR, estCost: 10 })).allowed);
  await other.run({ sessionId: "s" }, () => other.checkToolAsync("look"));
  assert.equal((await host.json("/v1/audit?session_id=s"))[0].reported, false);
});

test("a batch is safe to send twice", async (t) => {
  const { host, apiKey } = await scene(t);
  const lines = [];
  (
    await Guard.load(POLICY, { clock: () => 9e14, audit: (_, line) => void lines.push(line) })
  ).check(LS);
  const added = async () =>
    (await host.json("/v1/records", `${lines[0]}\r\n\r\n${lines[0]}`, apiKey)).added;
  assert.deepEqual([await added(), await added()], [1, 0]);
  assert.ok(Date.parse((await host.json("/v1/audit/head")).at) <= Date.now());
});

test("the host reads paths in the guard's folders, and binds an approval to them", async (t) => {
  const { site, connect } = await scene(t, { waitForHost: true, followSymlinks: true });
  const root = join(site.folder, "app");
  mkdirSync(root);
  symlinkSync("../tollbar.yaml", join(root, "link"));
  const [here, there, admin] = [
    await connect({ root }),
    await connect({ root: "/srv/other" }),
    await connect({ apiKey: ADMIN }),
  ];
  const allowed = async (guard, path) => (await guard.checkAsync(shell(`cat ${path}`))).allowed;
  assert.deepEqual(
    [
      await allowed(here, `${root}/a`),
      await allowed(there, `${root}/a`),
      await allowed(here, "link"),
    ],
    [true, false, false],
  );
  const { approvalId } = await here.checkAsync(PUSH);
  await assert.rejects(here.approveAsync(approvalId), tollbar.TollbarAuthError);
  assert.equal((await admin.approveAsync(approvalId)).request.cwd, root);
  await assert.rejects(admin.denyAsync(approvalId), { code: "already_resolved" });
  assert.ok((await there.checkAsync({ ...PUSH, approvalId })).needsApproval);
  assert.ok((await here.checkAsync({ ...PUSH, approvalId })).allowed);
});

test("a wait ends with a denial, a timeout or an abort, and a changed action does not run", async (t) => {
  const { host, guard } = await scene(t);
  await assert.rejects(guard.authorize(PUSH, { timeout: 0 }), tollbar.TollbarApprovalRequired);
  await assert.rejects(guard.authorize(PUSH, { timeout: 200 }), tollbar.TollbarApprovalTimeout);
  await assert.rejects(guard.authorize(PUSH, { signal: AbortSignal.timeout(200) }), {
    name: "TimeoutError",
  });
  const denied = assert.rejects(guard.authorize(shell("git push b")), {
    code: "approval_denied",
    message: "Denied by admin: no",
  });
  await host.json(
    `/v1/deny/${(await eventually(async () => (await host.json("/api/pending"))[1])).id}`,
    { comment: "no" },
  );
  await denied;
  const order = { estCost: 1 };
  const paid = guard.guarded(() => assert.fail(), { request: (it) => ({ ...DOLLAR, ...it }) })(
    order,
  );
  order.estCost = 99;
  await assert.rejects(paid, /changed while the host decided/);
});

test("with the host down, local decisions go on and the rest follow the fail mode", async (t) => {
  const { site, host, guard, connect } = await scene(t, { maxQueue: 7 });
  const open = await connect({ failMode: "allow" });
  await host.stop();
  const [down, mail] = ["host:unreachable", { scope: "mail", command: "other" }];
  const requests = [LS, SUDO, PUSH, DOLLAR, mail, { ...LS, approvalId: "ap_0" }, LS];
  const expected = (mode) => [
    "allow:shell:ls *",
    "deny:shell:sudo *",
    `deny:${down}`,
    `${mode}:${down}`,
    "",
    `deny:${down}`,
    "allow:shell:ls *",
  ];
  assert.deepEqual(await rules(guard, ...requests), expected("deny"));
  assert.deepEqual(await rules(open, ...requests), expected("allow"));
  assert.deepEqual(await rules(guard, LS, SUDO), [`deny:${down}`, "deny:shell:sudo *"]);
  assert.deepEqual(await rules(open, LS, SUDO), [`allow:${down}`, "deny:shell:sudo *"]);
  await assert.rejects(guard.close(), { code: "host_unreachable", message: /not sent: 7/ });

  const again = await site.serve({ port: host.port });
  await guard.close();
  await eventually(async () => (await again.json("/api/stats")).total === 14);
  assert.ok((await guard.checkAsync(LS)).denied);
});

test("a loop that outruns the queue loses no record and is not denied", async (t) => {
  const { host, guard } = await scene(t, { maxQueue: 50 });
  for (let nth = 0; nth < 500; nth++) assert.ok((await guard.checkAsync(LS)).allowed);
  await guard.close();
  assert.equal((await host.json("/api/stats")).allowed, 500);
});

test("a process that ends without closing its guard still sends its records", async (t) => {
  const { host, apiKey } = await scene(t);
  const script = `import { Guard } from "tollbar";
    await (await Guard.connect("${host.url}/v1/", { apiKey: "${apiKey}" })).checkAsync(${JSON.stringify(LS)});`;
  node(write("short.js", script));
  assert.equal((await host.json("/api/stats")).allowed, 1);
});

test("it takes up the policy once there is a host, and follows its changes", async (t) => {
  const { site, host, connect } = await scene(t, { refreshMs: 50 });
  await host.stop();
  const [guard, open, keyless] = [
    await connect(),
    await connect({ failMode: "allow" }),
    await connect({ apiKey: undefined }),
  ];
  assert.deepEqual(
    [await rules(guard, LS), await rules(open, LS)],
    [["deny:host:unreachable"], ["allow:host:unreachable"]],
  );
  await site.serve({ port: host.port });
  assert.deepEqual(
    [await rules(guard, LS), await rules(keyless, LS)],
    [["allow:shell:ls *"], ["allow:shell:ls *"]],
  );
  await eventually(() => guard.evaluate(LS).allowed);
  site.write("tollbar.yaml", POLICY.replace("sudo", "ls"));
  await eventually(() => guard.evaluate(LS).denied);
  assert.deepEqual(await rules(guard, LS), ["deny:shell:ls *"]);
});

test("a refused key raises the auth error, whatever the fail mode", async (t) => {
  const { site, guard, connect, apiKey } = await scene(t, { failMode: "allow", refreshMs: 50 });
  await assert.rejects(connect({ apiKey: "tb_wrong" }), tollbar.TollbarAuthError);
  await assert.rejects(connect({ tenantId: "nope" }), { code: "host_not_found" });
  await assert.rejects(connect({ failmode: "allow" }), /did you mean `failMode`/);
  await assert.rejects(guard.checkAsync({ ...LS, agentId: "rival" }), /for the agent `coder`/);
  site.cli("keys", "revoke", apiKey);
  await eventually(() =>
    guard.checkAsync(LS).then(
      () => false,
      (error) => error.code === "auth",
    ),
  );
});

test("it decides alone for each agent that its key may act as", async (t) => {
  const { site, host, connect } = await scene(t);
  const guard = await connect({ apiKey: site.key("agent", "lead", "--may-act-as", "worker-*") });
  for (const agentId of ["worker-1", crypto.randomUUID(), undefined]) {
    assert.ok((await guard.checkAsync({ ...LS, agentId })).allowed);
  }
  await assert.rejects(guard.checkAsync({ ...LS, agentId: "coder" }), tollbar.TollbarAuthError);
  await guard.flush();
  const reported = (await host.json("/v1/audit")).filter((it) => it.reported);
  assert.deepEqual(
    reported.map((it) => it.agent_id),
    ["worker-1", "lead", "lead"],
  );
});

test("a guard that is logged does not show its key", async (t) => {
  const host = await (await Site.make(t)).serve();
  const guard = await Guard.connect(host.url, { apiKey: ADMIN });
  const shown = guard.run((session) => inspect([guard, session], { depth: 9 }));
  assert.ok(!shown.includes(ADMIN), shown);
});

test("only a host that cannot be reached fails open", async (t) => {
  let answer;
  const { url } = await endpoint(
    t,
    (response) => answer && response.writeHead(answer[0], { location: "/" }).end(answer[1]),
  );
  const guard = await Guard.connect(url, { failMode: "allow", timeout: 300 });
  for (const [given, rule] of [
    [undefined, "allow:host:unreachable"],
    [[502, "Bad Gateway"], "allow:host:unreachable"],
    [[503, '{"error":"the store is not available"}'], "deny:host:failure"],
    [[200, "<html>"], "deny:host:failure"],
    [[200, '{"decision":"allow"}'], "deny:host:failure"],
    [[307, ""], "deny:host:failure"],
  ]) {
    answer = given;
    assert.deepEqual(await rules(guard, LS), [rule]);
  }
  answer = undefined;
  assert.deepEqual(await rules(guard, shell(`ls '${'"'.repeat(600_000)}'`)), [
    "deny:host:unreachable",
  ]);
});
