// Pages of other origins, and callers with wrong keys.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../chromium-path.mjs";
import { project } from "../node/support/installed.mjs";
import { ADMIN, endpoint, eventually, Site, shell } from "./support/host.mjs";

test("a guard in a page of a named origin connects, and no other page reads anything", async (t) => {
  const answer = (response, { path }) => {
    if (!path.endsWith(".js")) return response.setHeader("content-type", "text/html").end();
    response.setHeader("content-type", "text/javascript");
    response.end(readFileSync(join(project, "node_modules/tollbar/dist", path)));
  };
  const [site, named, other] = [
    await Site.make(t),
    await endpoint(t, answer),
    await endpoint(t, answer),
  ];
  const flags = ["--cors-origin", `https://app.example.com, ${named.url.toUpperCase()}/`];
  const host = await site.serve({ flags });
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const [name, value] = (await host.signIn(ADMIN)).cookie.split("=");
  await page.context().addCookies([{ name, value, url: host.url }]);

  const inPage = async ({ url, apiKey }) => {
    const { Guard } = await import("/inline.js");
    const decide = (options) =>
      Guard.connect(url, options)
        .then((guard) => guard.checkAsync({ scope: "cost", estCost: 1 }))
        .then(
          (result) => result.decision,
          (error) => error.code,
        );
    const read = (path, options) =>
      fetch(url + path, options).then(
        (it) => it.status,
        () => "hidden",
      );
    return [
      await decide({ apiKey }),
      await decide({}),
      await decide({ apiKey: "wrong" }),
      await read("/api/pending", { credentials: "include" }),
      await read("/sign-in"),
    ];
  };
  const seenFrom = async ({ url }) => {
    await page.goto(url);
    return page.evaluate(inPage, { url: host.url, apiKey: site.key("agent", "coder") });
  };
  assert.deepEqual(await seenFrom(named), ["ALLOW", "ALLOW", "auth", "hidden", "hidden"]);
  assert.deepEqual(await seenFrom(other), ["DENY", "DENY", "DENY", "hidden", "hidden"]);
  assert.equal((await host.json("/api/stats")).total, 2);
  const headers = { origin: other.url };
  assert.equal(
    (await host.send("/v1/check", { key: null, body: shell("ls"), headers })).status,
    403,
  );
});

test("an origin or a proxy that names no one place is refused", async (t) => {
  const site = await Site.make(t);
  const serve = (...flags) => site.cli("serve", "--port", "0", ...flags);
  for (const origin of [
    "*",
    "null",
    "app.example.com",
    "https://*.example.com",
    "https://a.example/app",
  ])
    assert.throws(() => serve("--cors-origin", origin), /an origin for CORS is/);
  assert.throws(() => serve("--trusted-proxy", "proxy.example"), /an address or a range/);
});

/** How many of 50 guesses, sent together, were looked at. */
async function guesses(host, more = () => ({})) {
  const guess = (_, nth) => host.send("/api/stats", { key: `guess-${nth}`, ...more(nth) });
  const statuses = (await Promise.all(Array.from({ length: 50 }, guess))).map((it) => it.status);
  assert.ok(
    statuses.every((it) => it === 401 || it === 429),
    `${statuses}`,
  );
  return statuses.filter((it) => it === 401).length;
}

test("past 20 wrong keys a guess tells nothing, and the agents at that address go on", async (t) => {
  const site = await Site.make(t);
  const [agent, revoked] = [site.key("agent", "coder"), site.key("agent", "gone")];
  site.cli("keys", "revoke", revoked);
  const host = await site.serve();
  const status = async (key) => (await host.send("/v1/check", { key, body: shell("ls") })).status;
  for (let nth = 0; nth < 30; nth++) assert.equal(await status("outdated"), 401);
  assert.equal(await status(ADMIN), 200);

  const claim = (nth) => ({ headers: { "x-forwarded-for": `192.0.2.${nth}` } });
  assert.equal(await guesses(host, claim), 19);
  const keys = [ADMIN, `tb_${"x".repeat(43)}`, "outdated", revoked, agent];
  assert.deepEqual(await Promise.all(keys.map(status)), [429, 429, 401, 401, 200]);
  const login = await host.send("/auth/login", { key: null, body: { api_key: ADMIN } });
  assert.deepEqual([login.status, login.headers.get("retry-after")], [429, "60"]);
  const form = await host.send("/sign-in", { key: null, body: `api_key=${ADMIN}` });
  assert.match(`${form.status} ${form.text}`, /^429 .*Too many wrong keys/s);
  await eventually(() => host.logged.includes("127.0.0.1 has sent 20 wrong keys"));
  assert.doesNotMatch(host.logged, /guess-/);
});

test("behind a trusted proxy, each client has its own limit", async (t) => {
  const flags = ["--trusted-proxy", "127.0.0.0/8,198.51.100.7"];
  const host = await (await Site.make(t)).serve({ flags });
  const from = (hops) => ({ headers: { "x-forwarded-for": hops } });
  assert.equal(
    await guesses(host, (nth) => from(`203.0.113.${nth}, 192.0.2.1:${nth}, 198.51.100.7`)),
    20,
  );
  assert.equal(await guesses(host, (nth) => from(`2001:db8::${nth}`)), 20);
  const status = async (hops) => (await host.send("/api/stats", from(hops))).status;
  const clients = ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2", "2001:db8:0:1::1"];
  assert.deepEqual(await Promise.all(clients.map(status)), [429, 429, 200, 200]);
});
