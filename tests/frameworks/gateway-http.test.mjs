// `tollbar mcp --upstream`, for clients on HTTP and on stdio.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { createServer } from "node:https";
import { join, resolve } from "node:path";
import { Readable } from "node:stream";
import { test } from "node:test";
import { promisify } from "node:util";
import { ClientCredentialsProvider } from "@modelcontextprotocol/sdk/client/auth-extensions.js";
import {
  CallToolResultSchema,
  LoggingMessageNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { blocksOf } from "../doc-blocks.mjs";
import { authorityAndServer } from "../serve/support/certificates.mjs";
import { built, endpoint, eventually } from "../serve/support/host.mjs";
import {
  call,
  clientOf,
  launch,
  listen,
  post,
  request,
  STORE,
  siteWith,
  start,
  through,
  YES,
} from "./support/gateway.mjs";
import { everything, shop } from "./support/http-servers.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: mcp_tool
    deny:
      - { pattern: "*:close_account" }
      - { pattern: "*:get-env" }
      - { pattern: "*:pay", when: { amount: { gt: 9000 } } }
      - { pattern: "*:simulate-research-query", when: { topic: { equals: poison } }, message: not that }
    require_approval: [{ pattern: "*:pay", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
`;
const run = promisify(execFile);

async function scene(t, serve = shop) {
  const [site, server] = await Promise.all([siteWith(t, POLICY), serve(t)]);
  return { site, server, flags: ["--name", "shop", "--upstream", server.url] };
}

for (const way of ["HTTP", "stdio"]) {
  for (const isStateless of [false, true]) {
    const client = `a client of ${isStateless ? "2026-07-28" : "2025-11-25"} on ${way}`;

    test(`${client} is allowed, denied and asked`, async (t) => {
      const { site, server, flags } = await scene(t);
      const onElicit = ({ params }) =>
        params.message.includes("600") ? YES : { action: "decline" };
      const client = await through(t, way, site, flags, { isStateless, onElicit });
      assert.deepEqual(
        (await client.listTools()).tools.map((it) => it.name),
        ["pay", "balance"],
      );
      const told = [];
      for (const amount of [5, 9999, 600, 700])
        told.push(await client.use("pay", { amount, region: " Zürich" }));
      assert.match(
        told.join("|"),
        /^paid 5\|.*denied.*\|paid 600\|.*Denied by the MCP client's user/,
      );
      assert.deepEqual(server.paid, [5, 600]);
    });

    test(`${client} waits with progress, can cancel, and gets a reviewer's arguments`, async (t) => {
      const { site, server, flags } = await scene(t);
      const client = await through(t, way, site, [...flags, ...STORE], { isStateless });
      await client.listTools();
      const [stop, progress] = [new AbortController(), []];
      const cancelled = assert.rejects(client.use("pay", { amount: 700 }, { signal: stop.signal }));
      const first = await site.question();
      stop.abort();
      await cancelled;
      await client.use("balance");
      site.cli("approvals", "approve", first.id);
      const onprogress = (it) => progress.push(it.message);
      const waiting = client.use("pay", { amount: 600, region: "east" }, { onprogress });
      const { id } = await site.question();
      await eventually(() => progress.some((it) => it.includes(id)));
      site.cli("approvals", "approve", id, "--args", '{"amount":550,"region":"west"}');
      assert.equal(await waiting, "paid 550");
      assert.deepEqual(server.paid, [550]);
    });
  }

  test(`the reference server works on ${way}: streams, its own questions and tasks`, async (t) => {
    const { site, server, flags } = await scene(t, everything);
    const onElicit = () => ({ action: "accept", content: { name: "the test" } });
    const client = await through(t, way, site, flags, { onElicit });
    const names = (await client.listTools()).tools.map((it) => it.name);
    assert.deepEqual([names.includes("echo"), names.includes("get-env")], [true, false]);
    assert.equal(await client.use("echo", { message: "a\nb" }), "Echo: a\nb");
    assert.match(await client.use("get-env"), /denied/);
    assert.match(await client.use("trigger-elicitation-request"), /provided/);
    const { resources } = await client.listResources();
    assert.ok((await client.readResource({ uri: resources[0].uri })).contents[0].text);

    const [transport] = server.sessions.values();
    const logged = [];
    client.setNotificationHandler(LoggingMessageNotificationSchema, (it) =>
      logged.push(it.params.data),
    );
    await eventually(async () => {
      await transport.server.sendLoggingMessage({ level: "error", data: "unasked" });
      return logged.includes("unasked");
    });

    // The server closes the stream before the result, which the client must then fetch.
    const cut = async (_, extra) => {
      extra.closeSSEStream();
      return { content: [{ type: "text", text: "resumed" }] };
    };
    transport.server.registerTool("cut", { inputSchema: {} }, cut);
    assert.equal(await client.use("cut", {}), "resumed");

    const { tasks } = client.experimental;
    const stream = tasks.callToolStream(
      { name: "simulate-research-query", arguments: { topic: "poison" } },
      undefined,
      { task: {} },
    );
    const [created, failed] = await Readable.from(stream).toArray();
    const { taskId } = created.task;
    assert.deepEqual([created.task.status, failed.task.status], ["working", "failed"]);
    assert.match(failed.task.statusMessage, /not that/);
    const result = await tasks.getTaskResult(taskId, CallToolResultSchema);
    assert.deepEqual(
      [result.isError, result._meta["io.modelcontextprotocol/related-task"]],
      [true, { taskId }],
    );
    assert.deepEqual(
      (await tasks.listTasks()).tasks.map((it) => it.taskId),
      [taskId],
    );
    await assert.rejects(tasks.cancelTask(taskId), { code: -32602 });

    await (way === "HTTP" ? client.transport.terminateSession() : client.close());
    await eventually(() => server.sessions.size === 0);
  });
}

test("the Python client works in both protocols, and with the reference server", async (t) => {
  const [{ site, server, flags }, reference] = await Promise.all([scene(t), everything(t)]);
  const urls = [await listen(t, site, flags), await listen(t, site, ["--upstream", reference.url])];
  await run(built("python/main/bin/python"), [resolve("support/gateway_http_client.py"), ...urls]);
  assert.deepEqual(server.paid, [5, 600, 5, 600]);
});

test("a call that nobody answers ends with its approval's id, and its retry runs", async (t) => {
  const { site, server, flags } = await scene(t);
  const { command } = launch(site, []);
  assert.match(
    (await run(command, ["mcp", "--help"])).stdout,
    /--approval-timeout[^-]*\[default: 50s\]/,
  );
  const client = await through(t, "HTTP", site, [
    ...flags,
    ...STORE,
    "--approval-timeout",
    "100ms",
  ]);
  const told = await client.use("pay", { amount: 600 });
  const { id } = await site.question();
  assert.ok(told.includes(id), told);
  site.cli("approvals", "approve", id);
  assert.equal(await client.use("pay", { amount: 600 }), "paid 600");
  assert.deepEqual(server.paid, [600]);
});

test("two clients share neither a session nor a cancellation", async (t) => {
  const { site, flags } = await scene(t);
  const url = await listen(t, site, [...flags, ...STORE]);
  const [one, other] = [await clientOf(t, { url }), await clientOf(t, { url })];
  const waiting = one.use("pay", { amount: 600 });
  const { id } = await site.question();
  await other.notification({ method: "notifications/cancelled", params: { requestId: 1 } });
  await other.use("balance");
  site.cli("approvals", "approve", id);
  assert.equal(await waiting, "paid 600");
  const [first, second] = site.records();
  assert.notEqual(first.session_id, second.session_id);
  assert.ok(!JSON.stringify(site.records()).includes(one.transport.sessionId));
});

test("an MCP session serves only the key that opened it", async (t) => {
  const { site, server, flags } = await scene(t, everything);
  const url = await listen(t, site, [...flags, ...STORE]);
  const own = { "x-tollbar-key": site.key("agent", "desk", "--may-act-as", "desk-*") };
  const client = await clientOf(t, { url, headers: own });
  const session = { "mcp-session-id": client.transport.sessionId };
  const echo = call(9, "echo", { message: "hi" });
  for (const other of [{ "x-tollbar-key": site.key("agent", "other") }, {}]) {
    const headers = { ...session, ...other, accept: "text/event-stream" };
    assert.equal((await post(url, echo, { ...session, ...other })).status, 404);
    for (const method of ["GET", "DELETE"])
      assert.equal((await fetch(url, { method, headers })).status, 404);
  }
  assert.equal(server.sessions.size, 1);
  const helper = await post(url, echo, { ...session, ...own, "x-tollbar-agent": "desk-2" });
  assert.match(await helper.text(), /Echo: hi/);
});

test("a client cannot answer for the approvers of a rule", async (t) => {
  const { site, server, flags } = await scene(t);
  site.write("tollbar.yaml", POLICY.replace("500 } }", "500 } }, approvers: { count: 1 }"));
  const url = await listen(t, site, [...flags, ...STORE, "--approval-timeout", "1ms"]);
  const params = { name: "pay", arguments: { amount: 600 }, requestState: "tollbar:mine" };
  for (const more of [{}, { inputResponses: { tollbar: YES } }]) {
    const told = await post(url, request(1, "tools/call", { ...params, ...more }));
    assert.match(await told.text(), /Nobody answered/);
  }
  assert.deepEqual(server.paid, []);
});

test("it checks Origin and Host, and serves only /mcp", async (t) => {
  const { site, server, flags } = await scene(t);
  const url = await listen(t, site, [...flags, "--allow-origin", "https://App.example.com/"]);
  const pay = (headers, to = url) => post(to, call(1, "pay", { amount: 5 }), headers);
  for (const origin of ["https://other.example.com", "null", "http://localhost:1"])
    assert.equal((await pay({ origin })).status, 403);
  const [rebound] = await once(get(url, { headers: { host: "other.example.com" } }), "response");
  assert.equal(rebound.resume().statusCode, 403);
  assert.equal((await pay({}, new URL("/api", url))).status, 404);
  assert.equal((await pay({ "mcp-name": "balance" })).status, 400);
  assert.deepEqual(server.requests, []);
  const origin = "https://app.example.com";
  const allowed = await pay({ origin, "content-type": "application/json; charset=utf-7" });
  assert.match(await allowed.text(), /paid 5/);
  assert.equal(allowed.headers.get("access-control-allow-origin"), origin);
  assert.equal(server.requests[0].headers["content-type"], "application/json");
});

for (const place of ["store", "host"]) {
  test(`a key names the agent, never approves, and can be revoked, on a ${place}`, async (t) => {
    const { site, server, flags } = await scene(t);
    const key = site.key("agent", "desk", "--may-act-as", "desk-*");
    const keys = place === "store" ? STORE : ["--url", (await site.serve()).url];
    const env = { TOLLBAR_API_KEY: site.key("agent", "gateway") };
    const url = await listen(
      t,
      site,
      [...flags, ...keys, "--require-key", "--context", '{"plan":"free"}'],
      env,
    );
    for (const headers of [
      {},
      { "x-tollbar-key": "tb_wrong" },
      { "x-tollbar-key": site.key("reviewer", "reviewer") },
      { "x-tollbar-key": key, "x-tollbar-agent": "boss" },
    ])
      assert.equal((await post(url, call(1, "balance"), headers)).status, 403);
    assert.deepEqual(server.requests, []);
    const headers = {
      "x-tollbar-key": key,
      "x-tollbar-agent": "desk-2",
      "x-tollbar-session": "ticket-7",
      "x-tollbar-context": '{"plan":"gold","user":"u1"}',
    };
    const client = await clientOf(t, { url, headers, onElicit: () => YES });
    const waiting = client.use("pay", { amount: 600 });
    const { agent_id, session_id, context } = (await site.question()).request;
    assert.deepEqual(
      [agent_id, session_id, context],
      ["desk-2", "ticket-7", { plan: "free", user: "u1" }],
    );
    site.cli(
      "keys",
      "revoke",
      JSON.parse(site.cli("keys", "list", "--json")).find((it) => it.name === "desk").id,
    );
    assert.match(await waiting, /revoked|refused/);
    assert.deepEqual(server.paid, []);
    assert.doesNotMatch(JSON.stringify(server.requests.map((it) => it.headers)), /tollbar/);
  });

  test(`a key that expires ends its waiting call and its access, on a ${place}`, async (t) => {
    const { site, server, flags } = await scene(t);
    const headers = { "x-tollbar-key": site.key("agent", "desk", "--expires", "1h") };
    const keys = place === "store" ? STORE : ["--url", (await site.serve()).url];
    const env = { TOLLBAR_API_KEY: site.key("agent", "gateway") };
    const url = await listen(t, site, [...flags, ...keys, "--require-key"], env);
    const waiting = (await clientOf(t, { url, headers })).use("pay", { amount: 600 });
    await site.question();
    const age = "UPDATE tollbar_keys SET body = json_replace(body, '$.expires_at', 1)";
    await run("sqlite3", ["-cmd", ".timeout 20000", site.store, age]);
    assert.match(await waiting, /expired|refused/);
    assert.match(await (await post(url, call(1, "balance"), headers)).text(), /expired/);
    assert.deepEqual(server.paid, []);
  });
}

test("bad flags are refused before anything listens", async (t) => {
  const { site, flags } = await scene(t);
  for (const [given, problem] of [
    [[...flags, "--listen", "0.0.0.0:0"], /needs an agent's key/],
    [[...flags, "--listen", "nowhere"], /write a port/],
    [[...flags, "--header", "Bearer secret"], /^error: write each --header as `Name: value`\n$/],
    [["--upstream", "localhost:3000"], /https:\/\/ or http:\/\//],
    [["--listen", "0"], /need an --upstream/],
    [["--listen", "0", "--", "cat"], /cannot be used with/],
  ]) {
    const { command, args, cwd, env } = launch(site, given);
    await assert.rejects(run(command, args, { cwd, env, timeout: 20_000 }), { stderr: problem });
  }
});

test("a client signs in by the server's OAuth challenge, and stdio sends a token by --header", async (t) => {
  const { site, server, flags } = await scene(t);
  const url = await listen(t, site, [...flags, ...STORE]);
  const json = (response, body) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
  const issuer = await endpoint(t, (response, { path }) =>
    json(
      response,
      path === "/token"
        ? { access_token: "the-token", token_type: "Bearer" }
        : {
            issuer: issuer.url,
            authorization_endpoint: `${issuer.url}/authorize`,
            token_endpoint: `${issuer.url}/token`,
            response_types_supported: ["code"],
          },
    ),
  );
  const challenge = `Bearer resource_metadata="${new URL("/.well-known/oauth-protected-resource/mcp", url)}"`;
  server.before = (request, response) =>
    request.url === "/.well-known/oauth-protected-resource/api"
      ? json(response, { resource: url, authorization_servers: [issuer.url] })
      : request.headers.authorization !== "Bearer the-token" &&
        response.writeHead(401, { "www-authenticate": challenge }).end();
  for (const body of [call(1, "balance"), [call(1, "balance")]]) {
    const { status, headers } = await post(url, body);
    assert.deepEqual([status, headers.get("www-authenticate")], [401, challenge]);
  }
  const authProvider = new ClientCredentialsProvider({
    clientId: "id",
    clientSecret: "secret",
    expectedIssuer: issuer.url,
  });
  assert.equal(await (await clientOf(t, { url, authProvider })).use("balance"), "plenty");
  assert.doesNotMatch(site.cli("audit", "export"), /the-token/);

  await assert.rejects(clientOf(t, { site, flags }), /401 Unauthorized and wants a token/);
  site.write("headers", "\ufeffAuthorization: Bearer the-token\r\n\r\n");
  const settings = blocksOf("mcp-gateway.md", "json")[1]
    .replace("https://shop.example.com/mcp", server.url)
    .replaceAll("/srv/app", site.folder);
  const client = await clientOf(t, {
    site,
    flags: JSON.parse(settings).mcpServers.shop.args.slice(1),
  });
  assert.equal(await client.use("balance"), "plenty");
});

test("over HTTP, a batch gets one answer, and what is no message gets 400", async (t) => {
  const { site, server, flags } = await scene(t);
  const url = await listen(t, site, flags);
  const notice = { jsonrpc: "2.0", method: "notifications/initialized" };
  const batch = await post(url, [
    call(1, "pay", { amount: 5 }),
    notice,
    call(2, "pay", { amount: 9999 }),
    request(3, "tools/list"),
  ]);
  const [paid, denied, list] = (await batch.json())
    .sort((a, b) => a.id - b.id)
    .map((it) => it.result);
  assert.deepEqual([paid.content[0].text, denied.isError, list.tools.length], ["paid 5", true, 2]);
  assert.equal((await post(url, [notice])).status, 202);
  for (const [body, code] of [
    ["{", -32700],
    ["", -32700],
    ["[]", -32600],
    ["7", -32600],
  ]) {
    const response = await post(url, body);
    const { error, id } = await response.json();
    assert.deepEqual([response.status, error.code, id], [400, code, undefined]);
  }
  assert.deepEqual(server.paid, [5]);
});

test("a server that is down, breaks off or forgets the session gives a clear error", async (t) => {
  const { site, server, flags } = await scene(t, everything);
  const broken = await endpoint(t, (response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end('data: {"id":1,"resu'),
  );
  const gateway = start(t, site, ["--upstream", broken.url]);
  gateway.send(call(1, "balance"));
  assert.match(await gateway.next(), /ends with no result.*"id":1/);
  const url = await listen(t, site, ["--upstream", broken.url]);
  broken.close();
  const down = await post(url, call(1, "balance"));
  assert.equal(down.status, 502);
  assert.match(await down.text(), /cannot reach/);

  const client = await clientOf(t, { site, flags });
  await client.ping();
  const closed = new Promise((resolve) => Object.assign(client, { onclose: resolve }));
  server.sessions.clear();
  await assert.rejects(client.ping(), /404|no longer knows the session/);
  await closed;
});

test("a server on HTTPS is reached only if its certificate is trusted", async (t) => {
  const site = await siteWith(t, POLICY);
  authorityAndServer(site);
  const tls = { cert: site.read("server.crt"), key: site.read("server.key") };
  const server = createServer(tls, (_, response) => response.end('{\n"id":1,\n"result":"safe"}'));
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const flags = ["--upstream", `https://127.0.0.1:${server.address().port}/mcp`];
  const answer = async (env) => {
    const gateway = start(t, site, flags, env);
    gateway.send(call(1, "balance"));
    gateway.stdin.end();
    return JSON.parse(await gateway.next());
  };
  assert.equal((await answer({ SSL_CERT_FILE: join(site.folder, "ca.crt") })).result, "safe");
  assert.match((await answer()).error.message, /certificate/);
});
