// `tollbar mcp` on either transport, and the official clients for it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import {
  Client as Client2,
  StreamableHTTPClientTransport as Http2,
} from "@modelcontextprotocol/client";
import { StdioClientTransport as Stdio2 } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { built, eventually, Site } from "../../serve/support/host.mjs";

export const STORE = ["--store", "tollbar.db"];
export const ME = { name: "test", version: "1" };
export const YES = { action: "accept", content: { approved: true } };

export async function siteWith(t, policy, engine) {
  const site = await Site.make(t, engine);
  site.write("tollbar.yaml", policy);
  site.env = { PATH: process.env.PATH, XDG_STATE_HOME: join(site.folder, "state") };
  site.has = (name) => existsSync(join(site.folder, name));
  site.question = () => eventually(() => JSON.parse(site.cli("approvals", "list", "--json"))[0]);
  site.records = () =>
    site
      .cli("audit", "export")
      .split("\n")
      .map(JSON.parse)
      .filter((it) => it.kind !== "change");
  site.trail = () => site.records().map((it) => it.decision ?? it.kind);
  return site;
}

export const launch = (site, args, env) => ({
  command: built("debug/tollbar"),
  args: ["mcp", ...args],
  cwd: site.folder,
  stderr: "ignore",
  env: { ...site.env, ...env },
});

/** The gateway's process, with `send` for a line to it and `next` for a line from it. */
export function start(t, site, flags, moreEnv) {
  const { command, args, cwd, env } = launch(site, flags, moreEnv);
  const child = spawn(command, args, { cwd, env, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  t.after(() => child.kill());
  child.exited = once(child, "exit");
  child.next = async () => (await lines.next()).value;
  child.send = (it) => child.stdin.write(`${typeof it === "string" ? it : JSON.stringify(it)}\n`);
  return child;
}

/** Starts an HTTP gateway, and gives its URL. */
export async function listen(t, site, flags, env) {
  const greeting = await start(t, site, ["--listen", "0", ...flags], env).next();
  return /^Listening on (\S+)$/.exec(greeting)[1];
}

/** A client of a gateway at `url`, or of one that it starts with `flags`. */
export async function clientOf(t, { site, flags, url, headers, onElicit, isStateless, ...more }) {
  const capabilities = onElicit ? { elicitation: { form: {} } } : {};
  const client = isStateless
    ? new Client2(ME, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } })
    : new Client(ME, { capabilities });
  if (onElicit)
    client.setRequestHandler(isStateless ? "elicitation/create" : ElicitRequestSchema, onElicit);
  const [Http, Stdio] = isStateless
    ? [Http2, Stdio2]
    : [StreamableHTTPClientTransport, StdioClientTransport];
  t.after(() => client.close());
  await client.connect(
    url
      ? new Http(new URL(url), { requestInit: { headers }, ...more })
      : new Stdio(launch(site, flags, more.env)),
  );
  client.use = async (name, args, options) => {
    const rest = isStateless ? [options] : [undefined, options];
    return (await client.callTool({ name, arguments: args }, ...rest)).content[0].text;
  };
  return client;
}

/** The same on the transport `way`, for flags that name an `--upstream`. */
export async function through(t, way, site, flags, options) {
  const place = way === "HTTP" ? { url: await listen(t, site, flags) } : { site, flags };
  return clientOf(t, { ...place, ...options });
}

export const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
export const call = (id, name, args) => request(id, "tools/call", { name, arguments: args });

export function post(url, body, headers) {
  return fetch(url, {
    method: "POST",
    headers: {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...headers,
    },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
}
