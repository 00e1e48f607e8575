// Starting, reloading, limits and stopping.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, POLICY, Site, shell } from "./support/host.mjs";

test("the first start makes an admin key, and a link that signs in once", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve({ apiKey: "" });
  const [key, link] = [/tb_\S+/, /\/sign-in\S+/].map((it) => it.exec(host.printed)[0]);
  const [first, second] = [
    await host.send(link, { key: null }),
    await host.send(link, { key: null }),
  ];
  assert.match(first.headers.get("set-cookie"), /HttpOnly; SameSite=Lax/);
  assert.equal(second.status, 401);
  const again = await site.serve({ apiKey: "" });
  assert.doesNotMatch(again.printed, /tb_/);
  assert.equal((await again.send("/api/stats", { key })).status, 200);
  for (const [next, place] of [
    ["/t/local/audit", "/t/local/audit"],
    ["//other.example", "/"],
    ["/\\other.example", "/"],
  ]) {
    const { headers } = await host.send("/sign-in", {
      key: null,
      body: `${new URLSearchParams({ api_key: key, next })}`,
    });
    assert.equal(headers.get("location"), place);
  }
});

test("a browser is signed out when the server's own key changes", async (t) => {
  const site = await Site.make(t);
  const [old, other] = [await site.serve({ apiKey: "one" }), await site.serve({ apiKey: "two" })];
  const { cookie } = await old.signIn("one");
  const status = async (host) =>
    (await host.send("/api/stats", { key: null, headers: { cookie } })).status;
  assert.deepEqual([await status(old), await status(other)], [200, 401]);
});

test("what cannot be served is said at the start", async (t) => {
  const site = await Site.make(t);
  const { port } = await site.serve();
  site.write("bad.yaml", "tollbar: 1\nrulez: []");
  for (const [args, cause] of [
    [["serve", "--port", port], /cannot listen/],
    [["serve", "--port", "0", "--policy", "bad.yaml"], /did you mean/],
    [["serve", "--port", "0", "--base-url", "gate.example"], /base URL/],
    [["serve", "--approval-validity", "5"], /with its unit/],
    [["tenants", "add", "acme", "--policy", "bad.yaml"], /did you mean/],
    [["tenants", "add", "local", "--policy", "tollbar.yaml"], /the file that the server is given/],
    [["keys", "create", "--name", "a", "--tenant", "acme"], /no tenant `acme`/],
    [["keys", "create", "--name", "a", "--all-tenants"], /one tenant/],
    [["keys", "create", "--name", "a", "--may-act-as", "b,"], /1 to 256 bytes/],
    [["keys", "create", "--name", "a", "--may-act-as", "*-b"], /only at its end/],
    [["keys", "create", "--role", "reviewer", "--name", "a", "--may-act-as", "b"], /only an agent/],
    [["tools", "add", "pay", "--url", "ftp://x"], /must start with/],
  ]) {
    assert.throws(() => site.cli(...args), cause);
  }
});

test("a policy's warnings are logged at each load", async (t) => {
  const site = await Site.make(t);
  const bare = (name) => `tollbar: 1\nrules: [{ scope: shell, deny: [{ pattern: ${name} }] }]`;
  site.write("tollbar.yaml", bare("rm"));
  const host = await site.serve();
  site.write("tollbar.yaml", bare("dd"));
  site.tenant("acme", bare("su"));
  const logged = () => host.logged.match(/`\w+`, line 2, .* misses `\w+`/g) ?? [];
  await eventually(() => logged().length >= 3);
  assert.deepEqual(
    logged()
      .map((line) => line.match(/`\w+`/g).join(" "))
      .sort(),
    ["`acme` `su`", "`local` `dd`", "`local` `rm`"],
  );
});

test("a changed policy is taken up, and a broken one shows in health", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const decision = async (prefix = "") =>
    (await host.send(`/v1${prefix}/check`, { body: shell("ls") })).json.decision;
  site.write("tollbar.yaml", "tollbar: 1\nrules: [hunter2]");
  const { warnings } = await eventually(() =>
    host.json("/v1/health").then((it) => it.status === "degraded" && it),
  );
  assert.match(warnings[0], /not in force: line 2(?!.*hunter2)/);
  assert.equal(await decision(), "ALLOW");
  site.write("tollbar.yaml", `\ufeff${POLICY.replace("sudo", "ls").replaceAll("\n", "\r\n")}`);
  await eventually(async () => (await decision()) === "DENY");
  assert.equal((await host.json("/v1/health")).status, "ok");

  site.tenant("acme");
  assert.equal(await decision("/t/acme"), "ALLOW");
  site.tenant("acme", "tollbar: 1");
  await eventually(async () => (await decision("/t/acme")) === "DENY");
  site.cli("tenants", "remove", "acme");
  await eventually(async () => (await decision("/t/acme")) === undefined);
});

test("with the database gone nothing is allowed, and service resumes", async (t) => {
  const site = await Site.make(t, "PostgreSQL");
  const host = await site.serve();
  await site.database("stop");
  assert.equal((await host.check(shell("ls"))).matched_rule, "deny:store:unavailable");
  assert.equal((await host.send("/api/pending")).status, 503);
  assert.equal((await host.json("/v1/health")).status, "degraded");
  await site.database("start");
  assert.equal((await host.check(shell("ls"))).decision, "ALLOW");
});

test("large bodies are refused, slow clients dropped, and further connections wait", async (t) => {
  const host = await (await Site.make(t)).serve({ flags: ["--max-connections", "3"] });
  const open = async (sent) => {
    const socket = connect(host.port, "127.0.0.1");
    await once(socket, "connect");
    socket.write(sent);
    return { answer: text(socket) };
  };
  const post = (length) =>
    `POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\nConnection: close\r\n\r\n`;
  assert.match(
    await (await open(post(2 ** 27 + 1) + " ".repeat(2 ** 27 + 1))).answer,
    /^HTTP.1.1 413/,
  );
  const slow = [await open(""), await open("POST /v1/check HT"), await open(`${post(9)}{`)];
  const { answer } = await open(`${post(2)}{}`);
  assert.equal(await Promise.race([answer, sleep(500, "waiting")]), "waiting");
  assert.deepEqual(
    (await Promise.all(slow.map((it) => it.answer))).map((it) => it.slice(9, 12)),
    ["", "", "408"],
  );
  assert.match(await answer, /^HTTP.1.1 200/);
});

test("on SIGTERM it ends its long polls and streams, and has all that it answered", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const { approval_id } = await host.check(shell("git push"));
  const [poll, stream] = [host.json(`/v1/status/${approval_id}?wait=60`), host.send("/api/stream")];
  await sleep(500);
  const checks = Array.from({ length: 50 }, () => host.check(shell("ls")).catch(() => undefined));
  await checks[0];
  assert.equal(await host.stop(), 0);
  assert.deepEqual([(await poll).status, (await stream).status], ["pending", 200]);
  const trail = site.cli("audit", "export");
  for (const { id } of (await Promise.all(checks)).filter(Boolean)) assert.ok(trail.includes(id));
});
