// `Guard.connect` in Chromium and workerd, to a real server behind a proxy on the page's origin.

import assert from "node:assert/strict";
import { request } from "node:http";
import { test } from "node:test";
import { ADMIN, eventually, Site } from "../serve/support/host.mjs";
import { project, write } from "./support/app.mjs";
import { inPage, serve } from "./support/browser.mjs";
import { workerd } from "./support/workerd.mjs";

write("empty.html", "");

async function scene(t) {
  const site = await Site.make(t);
  const host = await site.serve();
  const proxy = { statuses: new Set(), swallows: undefined };
  const forward = (incoming, response) => {
    const { url, method, headers } = incoming;
    if (url.startsWith("/guard/down/")) return response.writeHead(502).end("Bad Gateway");
    if (url.startsWith("/guard/moved/"))
      return response.writeHead(307, { location: "/guard/v1/check" }).end();
    if (url === proxy.swallows) {
      proxy.swallows = undefined;
      return;
    }
    const outgoing = request(
      host.url + url.slice("/guard".length),
      { method, headers },
      (answer) => {
        proxy.statuses.add(answer.statusCode);
        answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      },
    );
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  };
  const origin = await serve(t, project, {}, { "/guard/": forward });
  const server = { url: `${origin}/guard`, apiKey: site.key("agent", "coder"), adminKey: ADMIN };
  return { host, proxy, origin, server };
}

async function assertConnected(seen, { host, proxy }) {
  assert.deepEqual(seen, {
    alone: "ALLOW",
    rules: ["rule", "rule"],
    budget: ["ALLOW", "DENY", "ALLOW"],
    ownAnswer: "auth",
    approval: ["approved", "approved"],
    lateAnswer: "already_resolved",
    wrongKey: "auth",
    troubles: ["allow:host:unreachable", "deny:host:failure"],
  });
  const reported = (await host.json("/v1/audit")).filter((it) => it.reported);
  assert.deepEqual(reported.map((it) => it.request.command).sort(), ["ls", "sudo id"]);
  assert.ok(proxy.statuses.has(304));
}

test("in a page", async (t) => {
  const { origin, server, ...rest } = await scene(t);
  const run = async (server) => {
    const { Guard } = await import("/node_modules/tollbar/dist/inline.js");
    return (await import("/connected.js")).connected(Guard, server);
  };
  await assertConnected(await inPage(`${origin}/empty.html`, run, server), rest);
});

test("in a Web Worker", async (t) => {
  const { origin, server, ...rest } = await scene(t);
  const run = (server) =>
    new Promise((resolve, reject) => {
      const worker = new Worker("connected-worker.js", { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(server);
    });
  await assertConnected(await inPage(`${origin}/empty.html`, run, server), rest);
});

async function edge(t, { origin, server }) {
  const worker = await workerd(
    t,
    "connected-edge",
    `--external-addr=proxy=${new URL(origin).host}`,
  );
  return async (path, more) => {
    const body = JSON.stringify({ ...server, ...more });
    const signal = AbortSignal.timeout(60_000);
    return (await fetch(worker + path, { method: "POST", body, signal })).json();
  };
}

test("in workerd", async (t) => {
  const here = await scene(t);
  await assertConnected(await (await edge(t, here))("/all"), here);
});

test("a guard outlives the request whose timer or fetch workerd drops", async (t) => {
  const { host, proxy, ...here } = await scene(t);
  const ask = await edge(t, here);
  const stored = async () => (await host.json("/api/stats")).allowed;
  let asked = 0;
  const check = async (path, pause) => {
    assert.equal(await ask(path, { pause }), "ALLOW");
    return ++asked;
  };
  await check("/check", 0);
  await eventually(async () => (await check("/check", 200)) && (await stored()) > 0);

  proxy.swallows = "/guard/v1/records";
  await eventually(async () => (await check("/check", 200)) && !proxy.swallows);
  await check("/flush");
  assert.equal(await stored(), asked);
});
