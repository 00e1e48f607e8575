// What `tollbar proxy` adds to the first token, and its memory under many streams.
// Usage: node benches/proxy.mjs PATH_OF_TOLLBAR [STREAMS] [SECONDS]

import assert from "node:assert/strict";
import { execFileSync, fork, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { Agent, createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { PATHS, wire } from "../tests/frameworks/support/provider.mjs";
import { atMost, figure, table, targetTable } from "./harness/report.mjs";

const [program, streams = 500, seconds = 20] = process.argv.slice(2);
const MILLIS_PER_CASE = 2500;
const TOKEN = "first-token";
const RULES = 'tollbar: 1\nrules:\n  - { scope: tool, allow: [{ pattern: "*" }] }\n';
const BUDGET = `${RULES}  - { scope: cost, limits: { max_per_agent: 1000000 } }
prices: { m: { input: 1, output: 1 } }`;
const agent = new Agent({ keepAlive: true, noDelay: true });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** It answers at once. With `?slow`, it repeats its text 20 times a second before its call. */
function serve() {
  const server = createServer(async (asked, response) => {
    await text(asked);
    const api = Object.keys(PATHS).find((it) => asked.url.startsWith(PATHS[it]));
    const events = wire(api, [TOKEN, ["tool_0", { a: 1 }]]);
    const at = events.findIndex((event) => event.includes(TOKEN)) + 1;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(events.slice(0, at).join(""));
    const end = Date.now() + (asked.url.endsWith("?slow") ? seconds * 1000 : 0);
    while (Date.now() < end) await sleep(50, response.write(events[at - 1]));
    response.end(events.slice(at).join(""));
  });
  server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () =>
    process.send(`http://127.0.0.1:${server.address().port}`),
  );
}

/** About as large as a coding agent's first request: 20 tools, and 50 kB in all. */
function body(api) {
  const prose = (bytes) => "Some words here. ".repeat(bytes / 17);
  const tools = Array.from({ length: 20 }, (_, nth) => {
    const tool = { name: `tool_${nth}`, description: prose(1500) };
    if (api === "messages") return tool;
    return { type: "function", ...(api === "chat" ? { function: tool } : tool) };
  });
  const history = Array(20).fill({ role: "user", content: prose(1000) });
  const key = api === "responses" ? "input" : "messages";
  return JSON.stringify({ model: "m", stream: true, tools, [key]: history });
}

/** Milliseconds to the first token. It reads on to the end, which must have the call. */
async function ask(url, sent) {
  const started = performance.now();
  const [response] = await once(request(url, { method: "POST", agent }).end(sent), "response");
  let [first, hasCall] = [undefined, false];
  for await (const chunk of response) {
    if (chunk.includes(TOKEN)) first ??= performance.now() - started;
    hasCall ||= chunk.includes("tool_0");
  }
  assert.ok(first && hasCall, `an answer with the status ${response.statusCode} is not whole`);
  return first;
}

async function withProxy(upstream, policy, flags, use) {
  const cwd = mkdtempSync(join(tmpdir(), "tollbar-bench-"));
  writeFileSync(join(cwd, "policy.yaml"), policy);
  const args = ["proxy", "--listen", "0", "--upstream", upstream, "-p", "policy.yaml", ...flags];
  const child = spawn(resolve(program), args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  try {
    return await use(/http\S+/.exec(await once(child.stdout, "data"))[0], child.pid);
  } finally {
    child.kill();
    await once(child, "exit");
    rmSync(cwd, { recursive: true });
  }
}

/** The medians of direct and proxied calls, made in turns. */
async function firstTokens(direct, proxied, api) {
  const [sent, pairs] = [body(api), []];
  for (const end = Date.now() + MILLIS_PER_CASE; Date.now() < end; )
    pairs.push([await ask(direct + PATHS[api], sent), await ask(proxied + PATHS[api], sent)]);
  return [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
}

/** Resident MiB when idle, and after each quarter but the last of the streams' time. */
async function memory(url, pid) {
  const resident = () => execFileSync("ps", ["-o", "rss=", "-p", `${pid}`]).toString() / 1024;
  const [samples, apis] = [[resident()], Object.keys(PATHS).map((api) => [api, body(api)])];
  const open = (_, nth) => ask(`${url}${PATHS[apis[nth % 3][0]]}?slow`, apis[nth % 3][1]);
  const all = Promise.all(Array.from({ length: streams }, open));
  for (let nth = 0; nth < 3; nth++) samples.push(await sleep(seconds * 250).then(resident));
  await all;
  return samples;
}

async function measure(upstream) {
  const [rows, added] = [[], []];
  for (const [name, policy, flags] of [
    ["rules", RULES, []],
    ["a budget in memory", BUDGET, []],
    ["a budget on SQLite", BUDGET, ["--store", "tollbar.db"]],
  ]) {
    await withProxy(upstream, policy, flags, async (url) => {
      for (const api of Object.keys(PATHS)) {
        const [direct, proxied] = await firstTokens(upstream, url, api);
        rows.push([name, api, ...[direct, proxied, proxied - direct].map(figure)]);
        added.push(atMost(`Added to the first token, ${name}, ${api}`, proxied - direct, 1, " ms"));
      }
    });
  }
  const samples = await withProxy(upstream, BUDGET, [], memory);
  const growth = atMost(`Growth under ${streams} streams`, samples[3] / samples[1], 1.1);
  const times = [1, 2, 3].map((quarter) => `${streams} streams, at ${(seconds * quarter) / 4} s`);
  return [
    table(["Policy", "API", "Direct, ms", "Through the proxy, ms", "Added, ms"], rows),
    table(["", "Idle", ...times], [["Resident MiB", ...samples.map(figure)]]),
    targetTable([...added, growth]),
  ].join("\n\n");
}

if (process.send) serve();
else {
  assert.ok(program, "Usage: node benches/proxy.mjs PATH_OF_TOLLBAR [STREAMS] [SECONDS]");
  const upstream = fork(import.meta.filename, process.argv.slice(2));
  try {
    console.log(await measure((await once(upstream, "message"))[0]));
  } finally {
    upstream.kill();
    agent.destroy();
  }
}
