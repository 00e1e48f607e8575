// `tollbar mcp` between the official clients and real servers.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { StdioClientTransport as Stdio2 } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { blocksOf } from "../doc-blocks.mjs";
import { built } from "../serve/support/host.mjs";
import { launch, ME, STORE, siteWith } from "./support/gateway.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: mcp_tool
    deny: [{ pattern: "files:move_file" }, { pattern: "*:pay", when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*:pay", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "files:*_file" }, { pattern: "shop:*" }]
  - scope: filesystem
    deny: [{ paths: ["**/.env"], message: no secrets }]
    require_approval: [{ action: write, paths: ["./asked*"] }]
    allow: [{ paths: ["./**"] }]
`;
const FILES = ["--name", "files", "--", resolve("node_modules/.bin/mcp-server-filesystem"), "."];
const SHOP = ["--name", "shop", "--", process.execPath, resolve("support/pay-server.mjs")];

const siteOf = (t) => siteWith(t, POLICY);

async function connect(t, site, args, { onElicit, env } = {}) {
  const client = new Client(ME, { capabilities: onElicit ? { elicitation: {} } : {} });
  if (onElicit) client.setRequestHandler(ElicitRequestSchema, onElicit);
  await client.connect(new StdioClientTransport(launch(site, args, env)));
  t.after(() => client.close());
  client.use = async (name, args, options) =>
    (await client.callTool({ name, arguments: args }, undefined, options)).content[0].text;
  client.write = (path, options) => client.use("write_file", { path, content: "x" }, options);
  return client;
}

test("it judges arguments and links, hides hopeless tools, asks the client's user, and audits", async (t) => {
  const site = await siteOf(t);
  site.write(".env", "A=1");
  symlinkSync(".env", join(site.folder, "notes"));
  const onElicit = ({ params }) =>
    params.message.includes("asked-yes")
      ? { action: "accept", content: { approved: true } }
      : { action: "decline" };
  const client = await connect(t, site, [...STORE, ...FILES], { onElicit });
  const names = (await client.listTools()).tools.map((tool) => tool.name).sort();
  assert.deepEqual(names, [
    "edit_file",
    "read_file",
    "read_media_file",
    "read_text_file",
    "write_file",
  ]);
  for (const path of [".env", "notes"])
    assert.match(await client.use("read_text_file", { path }), /no secrets/);
  assert.match(await client.use("move_file", { source: "notes", destination: "b" }), /denied/);
  for (const path of ["plain", "asked-yes", "asked-no"]) await client.write(path);
  assert.deepEqual(["plain", "asked-yes", "asked-no"].map(site.has), [true, true, false]);
  const asked = ["REQUIRE_APPROVAL", "resolution"];
  assert.deepEqual(site.trail(), [
    "DENY",
    "DENY",
    "DENY",
    "ALLOW",
    ...asked,
    "ALLOW",
    ...asked,
    "DENY",
  ]);
});

test("the manual's settings and policy", async (t) => {
  const site = await siteOf(t);
  site.write("tollbar.yaml", blocksOf("mcp-gateway.md", "yaml")[0]);
  site.write("notes.md", "hello");
  const settings = blocksOf("mcp-gateway.md", "json")[0].replaceAll("/srv/app", site.folder);
  const PATH = `${built("debug")}:${resolve("node_modules/.bin")}:${process.env.PATH}`;
  const env = { ...site.env, PATH };
  const client = new Client(ME);
  await client.connect(
    new StdioClientTransport({ ...JSON.parse(settings).mcpServers.files, env, stderr: "ignore" }),
  );
  t.after(() => client.close());
  const read = await client.callTool({ name: "read_text_file", arguments: { path: "notes.md" } });
  assert.equal(read.content[0].text, "hello");
});

test("a call that waits on the store holds up no other, and a cancelled one never runs", async (t) => {
  const site = await siteOf(t);
  const client = await connect(t, site, [...STORE, ...FILES]);
  const stop = new AbortController();
  const cancelled = assert.rejects(client.write("asked-cancelled", { signal: stop.signal }));
  const first = await site.question();
  stop.abort();
  await Promise.all([cancelled, client.ping()]);
  site.cli("approvals", "approve", first.id);
  const waiting = client.write("asked");
  const { id } = await site.question();
  await client.write("plain");
  assert.deepEqual(["plain", "asked"].map(site.has), [true, false]);
  site.cli("approvals", "approve", id);
  await waiting;
  assert.deepEqual(["asked", "asked-cancelled"].map(site.has), [true, false]);
});

test("with nobody to ask it says so, and with no store the client's user may still answer", async (t) => {
  const site = await siteOf(t);
  assert.match(
    await (await connect(t, site, SHOP)).use("pay", { amount: 600 }),
    /neither --store nor --url/,
  );
  const client = await connect(t, site, SHOP, {
    onElicit: () => ({ action: "accept", content: { approved: true } }),
  });
  assert.equal(await client.use("pay", { amount: 600 }), "paid 600, call 1");
});

test("with a host, only its reviewers answer, and the server does not get the key", async (t) => {
  const site = await siteOf(t);
  const host = await site.serve();
  const env = { TOLLBAR_API_KEY: site.key("agent", "desk"), KEPT: "1" };
  const client = await connect(t, site, ["--url", host.url, ...SHOP], {
    env,
    onElicit: () => assert.fail("it asked the client"),
  });
  assert.doesNotMatch(await client.use("environment"), /TOLLBAR/);
  assert.match(await client.use("environment"), /KEPT/);
  const waiting = client.use("pay", { amount: 600 });
  await host.json(`/v1/deny/${(await site.question()).id}`, { comment: "not now" });
  assert.match(await waiting, /not now/);
});

test("a client of protocol 2026-07-28 answers by a retry", async (t) => {
  const site = await siteOf(t);
  const client = new Client2(ME, {
    capabilities: { elicitation: { form: {} } },
    versionNegotiation: { mode: { pin: "2026-07-28" } },
  });
  client.setRequestHandler("elicitation/create", ({ params }) => ({
    action: "accept",
    content: { approved: params.message.includes("600") },
  }));
  await client.connect(new Stdio2(launch(site, [...STORE, ...SHOP])));
  t.after(() => client.close());
  const told = [];
  for (const amount of [9999, 700, 600])
    told.push((await client.callTool({ name: "pay", arguments: { amount } })).content[0].text);
  assert.match(told.join("|"), /denied.*\|.*Denied by the MCP client's user\|paid 600, call 1/);
});

test("a server that dies gives a clear error, also to a call that waits", async (t) => {
  const site = await siteOf(t);
  const client = await connect(t, site, [...STORE, ...SHOP]);
  const ended = /The MCP server `shop` has ended \(exit status: 7\)/;
  await Promise.all([
    assert.rejects(client.use("pay", { amount: 600 }), ended),
    assert.rejects(client.use("crash"), ended),
  ]);
  await assert.rejects(
    connect(t, site, ["--", process.execPath, "-e", "process.exit(3)"]),
    /has ended \(exit status: 3\)/,
  );
});

test("all else keeps its bytes, and no batch or bad line hides a call", async (t) => {
  const site = await siteOf(t);
  const call = (id, amount) =>
    `{"id":${id}, "method":"tools/call","params":{"name":"pay","arguments":{"amount":${amount}}}}`;
  const passed = [
    '{ "method":"x/é", "params":{"n":123456789012345678901234567890,"s":"\\ud800"} }\r',
    '{"id":"a","result":{}}',
  ];
  const hidden = [
    `[${call(1, 9999)}]`,
    `${call(2, 9999)}x`,
    call(3, 9999).replace('"id":3', '"method":"ping"'),
    call(4, 9999).replace('"id":4,', ""),
  ];
  const copy = "process.stdin.pipe(require('fs').createWriteStream('got'))";
  const gateway = spawn(
    built("debug/tollbar"),
    ["mcp", "--name", "shop", "--", process.execPath, "-e", copy],
    { cwd: site.folder, env: site.env },
  );
  gateway.stdin.end([...passed, ...hidden, call(5, "5.0"), ""].join("\n"));
  const [answers] = await Promise.all([text(gateway.stdout), once(gateway, "close")]);
  assert.equal(site.read("got"), [...passed, call(5, "5.0"), ""].join("\n"));
  assert.deepEqual(
    answers
      .trim()
      .split("\n")
      .map(JSON.parse)
      .map((it) => it.error?.code ?? it.map((answer) => answer.result.isError))
      .sort(),
    [-32000, -32700, -32700, [true]],
  );
});

test("the Python client drives the filesystem server", async (t) => {
  const site = await siteOf(t);
  const client = spawn(
    built("python/main/bin/python"),
    [resolve("support/gateway_client.py"), built("debug/tollbar"), "mcp", ...STORE, ...FILES],
    { cwd: site.folder, env: site.env },
  );
  const [logged, [code]] = await Promise.all([text(client.stderr), once(client, "close")]);
  assert.equal(code, 0, logged);
  assert.deepEqual(["plain", ".env", "asked-yes", "asked-no"].map(site.has), [
    true,
    false,
    true,
    false,
  ]);
});
