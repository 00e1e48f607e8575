// Every route, with every kind of caller.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import { ADMIN, built, Site, shell } from "./support/host.mjs";

const [ANYONE, ACT, REVIEW] = ["anyone", "agent admin", "reviewer admin"];

/** Who may call each, and what it is sent. */
const ROUTES = {
  "POST /v1/check": [`nobody ${ACT}`, () => shell("ls")],
  "POST /v1/ran": [ACT, () => shell("ls")],
  "POST /v1/approve/{id}": [REVIEW],
  "POST /v1/change/{id}": [REVIEW, () => ({ args: { amount: 1 } })],
  "POST /v1/deny/{id}": [REVIEW],
  "POST /v1/withdraw/{id}": [ACT],
  "GET /v1/calls/{key}": [ACT],
  "GET /v1/status/{id}": [`nobody agent ${REVIEW}`],
  "GET /api/pending": [REVIEW],
  "GET /api/stats": [REVIEW],
  "GET /api/stream": [REVIEW],
  "GET /v1/audit": [`agent ${REVIEW}`],
  "POST /v1/audit": [ACT, () => ({ rule: "deny:mine" })],
  "GET /v1/audit/head": [REVIEW],
  "GET /v1/audit/feed": [REVIEW],
  "GET /v1/sessions": [REVIEW],
  "GET /v1/sessions/{id}": [REVIEW],
  "POST /v1/pause": [REVIEW, () => ({ agent_id: "idle" })],
  "POST /v1/resume": [REVIEW, () => ({ agent_id: "idle" })],
  "GET /v1/pauses": [REVIEW],
  "POST /v1/runs/start": [ACT, () => ({ agent_id: "coder" })],
  "POST /v1/runs/{id}/invoke": [ACT, () => ({ tool_id: "look" })],
  "POST /v1/runs/{id}/complete": [ACT],
  "GET /v1/approvals/{id}": [ACT],
  "GET /v1/tools/{id}": [ACT],
  "GET /v1/policy": [ACT],
  "POST /v1/records": [ACT, () => ""],
  "POST /v1/settle": [ACT, ({ booking }) => ({ id: booking, cost: 0 })],
  "GET /v1/health": [ANYONE],
  "GET /health": [ANYONE],
  "GET /ready": [ANYONE],
  "GET /metrics": [ANYONE],
  "POST /auth/login": [ANYONE, () => ({ api_key: ADMIN })],
};

/** Who is let in to each. Their answers depend on what the tenant has. */
const POLICY_ROUTES = {
  "GET /v1/policy/versions": REVIEW,
  "GET /v1/policy/versions/{version}": "admin",
  "POST /v1/policy/rollback": "",
  "GET /v1/policy/shadow": REVIEW,
  "POST /v1/policy/shadow": "",
  "GET /v1/policy/shadow/differences": REVIEW,
  "POST /v1/policy/shadow/promote": "",
  "POST /v1/policy/shadow/stop": "",
};

const PAGES = {
  "GET policy": REVIEW,
  "GET policy/text?version=1": "admin",
  "POST policy/rollback": "",
  "GET shadow": REVIEW,
  "POST shadow/promote": "",
  "POST shadow/stop": "",
  "GET account": REVIEW,
  "GET inbox": REVIEW,
  "GET inbox/cards": REVIEW,
  "GET approvals/{id}": REVIEW,
  "POST approvals/{id}": REVIEW,
  "GET audit": REVIEW,
  "GET audit/export.csv": REVIEW,
  "GET audit/export.jsonl": REVIEW,
  "GET sessions": REVIEW,
  "GET session?id=s": REVIEW,
  "GET keys": "admin",
  "POST keys": "admin",
  "POST keys/revoke": "admin",
  "POST reviewers": "admin",
  "POST reviewers/remove": "admin",
  "GET tools": "admin",
  "POST tools": "admin",
  "POST tools/remove": "admin",
};

const inTenant = (path, tenant) => path.replace(/^\/v1|^(?=\/api)/, `/v1/t/${tenant}`);

async function scene(t) {
  const site = await Site.make(t);
  site.tenant("acme");
  const [keys, tools] = [{}, {}];
  for (const tenant of ["local", "acme"]) {
    tools[tenant] = site.cli("tools", "add", "look", "--tenant", tenant);
    const made = (role) => [
      role,
      site.key(role, role === "agent" ? "coder" : role, "--tenant", tenant),
    ];
    keys[tenant] = Object.fromEntries(["agent", "reviewer", "admin"].map(made));
  }
  const host = await site.serve();
  const fresh = async (tenant, branch = Math.random()) => {
    const post = (path, body) => host.json(inTenant(path, tenant), { agent_id: "coder", ...body });
    return {
      approval: (await post("/v1/check", shell(`git push ${branch}`, { session_id: "s" })))
        .approval_id,
      call: (
        await post("/v1/check", { agent_id: `clerk ${branch}`, tool: "pay", args: { amount: 600 } })
      ).approval_id,
      run: (await post("/v1/runs/start")).id,
      tool: tools[tenant],
      booking: (await post("/v1/check", { scope: "cost", est_cost: 0.001 })).id,
    };
  };
  const statusOf = async (route, tenant, key, ids) => {
    const [method, template] = route.split(" ");
    const id =
      { runs: ids.run, sessions: "s", tools: ids.tool, change: ids.call }[template.split("/")[2]] ??
      ids.approval;
    const path = template.replace("{id}", id).replace("{key}", "00");
    const body = ROUTES[route][1]?.(ids);
    const response = await fetch(host.url + (tenant === "local" ? path : inTenant(path, tenant)), {
      method,
      headers: { "content-type": "application/json", ...(key && { "x-api-key": key }) },
      body: body && JSON.stringify(body),
    });
    await response.body.cancel();
    return response.status;
  };
  return { site, host, keys, fresh, statusOf };
}

test("the OpenAPI document is valid, and has just the routes of the table", async (t) => {
  const document = await (await (await Site.make(t)).serve()).json(
    "/openapi.json",
    undefined,
    null,
  );
  assert.deepEqual(await new Validator().validate(document), { valid: true });
  const routes = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.keys(item).map((method) => `${method.toUpperCase()} ${path}`),
  );
  // It takes no key, and has tests of its own.
  assert.deepEqual(routes.splice(routes.indexOf("POST /slack/actions"), 1), [
    "POST /slack/actions",
  ]);
  assert.deepEqual(document.paths["/slack/actions"].post.security, [{}]);
  const forms = (route) => [route, route.replace(/\/.*/, (path) => inTenant(path, "{tenant}"))];
  assert.deepEqual(
    new Set(routes),
    new Set(Object.keys({ ...ROUTES, ...POLICY_ROUTES }).flatMap(forms)),
  );
});

test("each route answers only its roles, in their own tenant", async (t) => {
  const { site, keys, fresh, statusOf } = await scene(t);
  const revoked = site.key("admin", "gone", "--all-tenants");
  site.cli("keys", "revoke", revoked);
  for (const [tenant, other] of [
    ["local", "acme"],
    ["acme", "local"],
  ]) {
    for (const [route, [roles]] of Object.entries(ROUTES)) {
      const may = (role) => roles === ANYONE || roles.includes(role);
      const open = (refusal) => (roles === ANYONE ? 200 : refusal);
      const callers = [
        ["nobody", undefined, may("nobody") ? 200 : 401],
        ["a wrong key", "tb_wrong", open(401)],
        ["a revoked key", revoked, open(401)],
        ["the server's admin", ADMIN, 200],
        ...Object.entries(keys[tenant]).map(([role, key]) => [role, key, may(role) ? 200 : 403]),
        ...Object.entries(keys[other]).map(([role, key]) => [`a foreign ${role}`, key, open(403)]),
      ];
      for (const [who, key, expected] of callers) {
        assert.equal(
          await statusOf(route, tenant, key, await fresh(tenant, `"${route}"`)),
          expected,
          `${route} in ${tenant} by ${who}`,
        );
      }
    }
  }
});

test("only an admin of all tenants changes a policy", async (t) => {
  const { host, keys } = await scene(t);
  for (const [route, roles] of Object.entries(POLICY_ROUTES)) {
    const [method, path] = route.replace("{version}", 1).split(" ");
    const body = method === "POST" ? { version: 1, digest: "d" } : undefined;
    for (const [who, key, refusal] of [
      ["nobody", null, 401],
      ["the server's admin", ADMIN, false],
      ["a foreign admin", keys.local.admin, 403],
      ...Object.entries(keys.acme).map(([role, key]) => [role, key, !roles.includes(role) && 403]),
    ]) {
      const { status } = await host.send(inTenant(path, "acme"), { key, body });
      assert.equal([401, 403].includes(status) && status, refusal, `${route} by ${who}`);
    }
  }
});

test("the ids of another tenant or agent look unknown", async (t) => {
  const { site, host, fresh, statusOf } = await scene(t);
  const [ids, rival] = [await fresh("local"), site.key("agent", "rival")];
  for (const [route, [roles]] of Object.entries(ROUTES)) {
    if (route.includes(" /v1/") || route.includes(" /api/"))
      assert.equal(await statusOf(route, "nope", ADMIN, ids), 404, route);
    if (!/\{id\}|settle/.test(route)) continue;
    assert.equal(await statusOf(route, "acme", ADMIN, ids), 404, route);
    // A tenant's agents share its tools.
    if (roles.includes("agent") && !route.includes("/tools/"))
      assert.equal(await statusOf(route, "local", rival, ids), 404, route);
  }
  assert.deepEqual((await host.send("/v1/t/nope/check", { body: {} })).json, {
    error: "tenant not found",
  });
  await host.check(shell("ls"), rival);
  assert.deepEqual(
    (await host.json("/v1/audit", undefined, rival)).map((it) => it.agent_id),
    ["rival"],
  );
  const record = { id: "x", at: 1, kind: "check", tenant: "local", decision: "ALLOW" };
  for (const [path, body, status] of [
    ["/v1/audit?agent_id=coder", undefined, 403],
    ["/v1/check", shell("ls", { agent_id: "coder" }), 403],
    ["/v1/runs/start", { agent_id: "coder" }, 403],
    ["/v1/records", { ...record, agent_id: "coder" }, 403],
    ["/v1/records", { ...record, request: { agent_id: "coder" } }, 403],
    ["/v1/records", { ...record, allowed_by: "person" }, 400],
    ["/v1/records", { ...record, kind: "resolution" }, 400],
  ]) {
    assert.equal(
      (await host.send(path, { key: rival, body })).status,
      status,
      JSON.stringify([path, body]),
    );
  }
  assert.ok(
    !readFileSync(`${site.store}-wal`).includes(rival) && !readFileSync(site.store).includes(rival),
  );
});

test("each page answers only its roles, and each form only with its token", async (t) => {
  const { site, host, keys, fresh } = await scene(t);
  assert.equal(
    (await host.send("/auth/login", { body: { api_key: keys.acme.agent } })).status,
    403,
  );
  const browsers = [["nobody", {}]];
  for (const role of ["reviewer", "admin"]) {
    browsers.push(
      [role, await host.signIn(keys.acme[role])],
      ["foreign", await host.signIn(keys.local[role])],
    );
  }
  for (const [page, roles] of Object.entries(PAGES)) {
    for (const [role, { cookie = "", csrf }] of browsers) {
      const approval = page.includes("{id}") && (await fresh("acme")).approval;
      const [method, path] = page.replace("{id}", approval).split(" ");
      const id =
        path === "keys/revoke"
          ? JSON.parse(site.key("agent", "x", "--tenant", "acme", "--json")).id
          : "look";
      const send = (token, headers) => {
        const form = new URLSearchParams({
          csrf: token,
          id,
          choice: "approve",
          role: "agent",
          name: "n",
          version: 1,
          digest: "d",
        });
        return host.send(`/t/acme/${path}`, {
          key: null,
          headers: { cookie, ...headers },
          body: method === "POST" ? `${form}` : undefined,
        });
      };
      if (method === "POST" && cookie) {
        assert.equal((await send("wrong")).status, 403, page);
        assert.equal((await send(csrf, { origin: "http://other.example" })).status, 403, page);
      }
      const { status, headers } = await send(csrf);
      const seen = headers.get("location")?.startsWith("/sign-in")
        ? "sign-in"
        : status < 400
          ? "shown"
          : status;
      assert.equal(
        seen,
        role === "nobody" ? "sign-in" : roles.includes(role) ? "shown" : 403,
        `${page} by ${role}`,
      );
    }
  }
  const { cookie, csrf } = await host.signIn(keys.acme.admin);
  const post = async (path, body, headers) =>
    (await host.send(path, { key: null, body, headers: { cookie, ...headers } })).status;
  const foreign = JSON.parse(site.key("agent", "y", "--json")).id;
  assert.equal(await post("/t/acme/keys/revoke", `csrf=${csrf}&id=${foreign}`), 404);
  assert.equal(await post("/t/acme/tools", `csrf=${csrf}&name=x&url=${host.url}`), 403);
  const approve = `/v1/t/acme/approve/${(await fresh("acme")).approval}`;
  assert.deepEqual(
    [await post(approve, ""), await post(approve, "", { "x-csrf-token": csrf })],
    [403, 200],
  );
  site.cli("keys", "revoke", keys.acme.admin);
  assert.equal(await post("/v1/t/acme/api/stats"), 401);
});

test("a check with no key is taken on loopback, from no other site", async (t) => {
  const site = await Site.make(t);
  const status = async (host, headers) => {
    const [response] = await once(
      request(`${host.url}/v1/check`, { method: "POST", headers }).end("{}"),
      "response",
    );
    return response.resume().statusCode;
  };
  const [plain, strict] = [await site.serve(), await site.serve({ flags: ["--require-key"] })];
  const wide = await site.serve({ flags: ["--bind", "0.0.0.0"] });
  const open = await site.serve({
    flags: ["--allow-keyless", "--base-url", "https://gate.example/"],
  });
  for (const [host, headers, expected] of [
    [plain, { host: "localhost:1" }, 200],
    [plain, { host: "[::1]" }, 200],
    [plain, { origin: plain.url }, 200],
    [plain, { host: "other.example" }, 403],
    [plain, { host: "localhost.other.example" }, 403],
    [plain, { host: "192.0.2.1" }, 403],
    [plain, { origin: "http://other.example" }, 403],
    [plain, { origin: "http://127.0.0.1:1" }, 403],
    [plain, { origin: "null" }, 403],
    [plain, { host: "other.example", "x-api-key": ADMIN }, 200],
    [strict, {}, 401],
    [wide, {}, 401],
    [open, { host: "gate.example" }, 200],
    [open, { host: "192.0.2.1:8080" }, 200],
    [open, { host: "other.example" }, 403],
  ]) {
    assert.equal(await status(host, headers), expected, JSON.stringify(headers));
  }
  assert.match(
    (await open.check(shell("git push"))).approval_url,
    /^https:\/\/gate.example\/v1\/approve\/ap_/,
  );
});

test("a key acts as the agents that it names, on each route", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const key = site.key("agent", "lead", "--may-act-as", "aide, worker-*", "--may-act-as", "scout");
  assert.match(site.cli("keys", "list"), /lead {2}in local {2}may act as aide, worker-\*, scout/);
  site.cli("tools", "add", "look");
  const status = async (path, body) => (await host.send(path, { key, body })).status;
  for (const agent_id of ["aide", "worker-7", "scout", "aide2", "worker"]) {
    const as = (request) => ({ ...request, agent_id });
    const { approval_id } = await host.check(as(shell("git push")));
    const { id } = await host.check(as({ scope: "cost", est_cost: 1 }));
    const run = await host.json("/v1/runs/start", { agent_id });
    const statuses = [
      await status("/v1/check", as(shell("ls"))),
      await status("/v1/runs/start", { agent_id }),
      await status(`/v1/audit?agent_id=${agent_id}`),
      await status(`/v1/status/${approval_id}`),
      await status("/v1/settle", { id, cost: 2 }),
      await status(`/v1/runs/${run.id}/invoke`, { tool_id: "look" }),
    ];
    const isListed = !["aide2", "worker"].includes(agent_id);
    assert.deepEqual(statuses, isListed ? Array(6).fill(200) : [403, 403, 403, 404, 404, 404]);
  }
  assert.deepEqual(await host.json("/v1/audit", undefined, key), []);

  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" } });
  const options = { cwd: site.folder, env: { HOME: site.folder, TOLLBAR_API_KEY: key }, input };
  for (const [named, acting] of [
    ["aide", "aide"],
    ["other", "lead"],
  ]) {
    const args = ["hook", "claude-code", "--url", host.url, "--agent-id", named];
    spawnSync(built("debug/tollbar"), args, options);
    assert.equal((await host.json("/v1/audit?order=desc"))[0].agent_id, acting);
  }
});
