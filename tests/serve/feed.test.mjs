// The feed, with real servers, connected guards and `tollbar audit tail`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { built, endpoint, eventually, onBothEngines, Site, shell } from "./support/host.mjs";

const { Guard } = tollbar;
const parsed = (text) => text.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];

function follow(t, site, ...flags) {
  const args = ["audit", "tail", "--follow", "--json", "--after", "0", ...flags];
  const child = spawn(built("debug/tollbar"), args, { cwd: site.folder, env: site.environment });
  const tail = { printed: "", logged: "", ended: once(child, "close") };
  child.stdout.setEncoding("utf8").on("data", (text) => {
    tail.printed += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text) => {
    tail.logged += text;
  });
  t.after(() => child.kill());
  return tail;
}

onBothEngines(
  "readers get each record once, while guards upload late and a server is killed",
  async (site, t) => {
    const [apiKey, key] = [site.key("agent", "coder"), site.key("reviewer", "ana")];
    const hosts = [await site.serve(), await site.serve()];
    site.write("key", `${key}\r\n`);
    const tails = [
      follow(t, site, "--url", hosts[0].url, "--api-key-file", "key"),
      follow(t, site, "--store", site.store),
    ];
    const guards = await Promise.all(
      [0, 0, 1].map((nth) => Guard.connect(hosts[nth].url, { apiKey })),
    );

    // It asks the two servers in turn, for small pages.
    let [read, isOver] = ["", false];
    const reader = (async () => {
      for (let [after, turn] = [0, 0]; !isOver; turn++) {
        const path = `/v1/audit/feed?after=${after}&limit=23&wait=0.1`;
        const page = await hosts[turn % 2].send(path, { key }).catch(() => {});
        if (!page) continue;
        assert.equal(page.status, 200, page.text);
        [read, after] = [read + page.text, page.headers.get("x-next-cursor")];
      }
    })();
    t.after(() => {
      isOver = true;
    });

    const ids = [];
    const work = async () => {
      for (const guard of guards)
        for (let nth = 0; nth < 20; nth++) ids.push((await guard.checkAsync(shell("ls"))).id);
      ids.push((await hosts[1].check(shell("ls"))).id);
    };
    for (let kills = 1; kills <= 2; kills++) {
      await work();
      await eventually(() => tails[0].printed.includes(ids.at(-1)));
      await work();
      // The kill falls among uploads and checks that are under way.
      const checks = Array.from({ length: 20 }, () => hosts[0].check(shell("ls")));
      const ended = Promise.allSettled([...checks, ...guards.map((guard) => guard.flush())]);
      await Promise.any(checks);
      await hosts[0].stop("SIGKILL");
      ids.push(...(await ended).flatMap((it) => it.value?.id ?? []));
      await work();
      await eventually(() => read.includes(ids.at(-1)));
      await eventually(() => tails[0].logged.match(/trying again/g)?.length >= kills);
      hosts[0] = await site.serve({ port: hosts[0].port });
    }
    await Promise.all(guards.map((guard) => guard.close()));

    const stored = `${site.cli("audit", "export")}\n`;
    const copies = () => [read, ...tails.map((tail) => tail.printed)];
    await eventually(() => copies().every((copy) => copy.length >= stored.length));
    isOver = true;
    await reader;
    for (const copy of copies()) assert.equal(copy, stored);
    const records = parsed(read);
    const found = new Set(records.map((it) => it.id));
    assert.deepEqual([found.size, ids.filter((id) => !found.has(id))], [records.length, []]);
    const isLate = (it, nth) =>
      records.slice(0, nth).some((other) => !other.reported && other.at > it.at);
    assert.ok(records.filter(isLate).length >= 80);
    site.write("read.jsonl", read);
    assert.match(site.cli("audit", "verify", "--file", "read.jsonl"), /whole/);

    site.cli("keys", "revoke", key);
    await hosts[1].check(shell("ls"));
    assert.deepEqual(await tails[0].ended, [3, null]);
    assert.match(tails[0].logged, /401/);
  },
);

test("the server notes when it received a record, and says what a reader has missed", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  await host.check(shell("ls"));
  const start = (await host.send("/v1/audit/feed?last=0")).headers.get("x-next-cursor");
  const waiting = host.send(`/v1/audit/feed?after=${start}&wait=60`);
  const claims = { at: 1000, received_at: 1000, key_revoked: true };
  const sent = Date.now();
  await host.json("/v1/records", {
    id: "r",
    kind: "check",
    tenant: "",
    decision: "ALLOW",
    ...claims,
  });
  const [{ at, received_at, key_revoked }] = parsed((await waiting).text);
  assert.deepEqual([at, received_at >= sent, key_revoked], [1000, true, undefined]);
  const [late, own] = await host.json("/v1/audit");
  assert.deepEqual([Date.parse(late.received_at), own.received_at], [received_at, own.timestamp]);
  const headers = { cookie: (await host.signIn(site.key("reviewer", "ana"))).cookie };
  const page = async (path) => (await host.send(path, { key: null, headers })).text;
  assert.match(await page("/audit"), /received <time/);
  assert.ok((await page("/audit/export.csv")).includes(`"r","${late.received_at}"`));

  site.cli("audit", "prune", "--before", "2999-01-01");
  const statuses = ["", "after=0", "after=999", "after=-1", "after=1&last=1", "wait=x"].map(
    async (query) => (await host.send(`/v1/audit/feed?${query}`)).status,
  );
  assert.deepEqual(await Promise.all(statuses), [200, 410, 409, 400, 400, 400]);
});

test("a revoked key's queued records are kept, marked, and end its guard's own decisions", async (t) => {
  const site = await Site.make(t);
  const [host, apiKey] = [await site.serve(), site.key("agent", "coder")];
  const guard = await Guard.connect(host.url, { apiKey, refreshMs: 60_000 });
  await host.stop();
  // More than one batch.
  for (let nth = 0; nth < 1001; nth++) await guard.checkAsync(shell("ls"));
  site.cli("keys", "revoke", apiKey);
  await site.serve({ port: host.port });
  await guard.flush();
  await assert.rejects(guard.checkAsync(shell("ls")), tollbar.TollbarAuthError);
  await guard.close();
  const kept = parsed((await host.send("/v1/audit/feed?last=1000")).text);
  assert.ok(kept.every((it) => it.key_revoked && it.agent_id === "coder"));
  assert.equal((await host.json("/api/stats")).allowed, 1001);
});

test("a guard whose records are refused warns once", async (t) => {
  const offer = (await (await (await Site.make(t)).serve()).send("/v1/policy")).text;
  const { url, calls } = await endpoint(t, (response) =>
    calls.length === 1 ? response.end(offer) : response.writeHead(401).end('{"error":"revoked"}'),
  );
  const warnings = [];
  const listener = (it) => it.name === "AuditWarning" && warnings.push(it.message);
  process.on("warning", listener);
  t.after(() => process.off("warning", listener));
  const guard = await Guard.connect(url, { apiKey: "k" });
  await guard.checkAsync(shell("ls"));
  await eventually(() => warnings.length);
  await assert.rejects(guard.close(), tollbar.TollbarAuthError);
  await new Promise(setImmediate);
  assert.deepEqual(warnings, [
    "Audit records that are not sent: 1. The host refused the key: revoked",
  ]);
});

// Bytes, since no test measures time: benches/pages.mjs does.
test("sessions and searches with no hits read little of a long trail", async (t) => {
  const site = await Site.make(t);
  let host = await site.serve();
  const record = (nth) => ({
    ...{
      id: `${nth}`,
      at: Date.now(),
      kind: "check",
      tenant: "",
      decision: nth % 2 ? "DENY" : "ALLOW",
    },
    ...{ agent_id: `agent-${nth % 2}`, session_id: `s${nth % 2}`, matched_rule: "x".repeat(3000) },
    request: { scope: "coding_agent", tool: "Bash" },
  });
  for (let first = 0; first < 3120; first += 520) {
    const lines = Array.from({ length: 520 }, (_, nth) => JSON.stringify(record(first + nth)));
    await host.json("/v1/records", lines.join("\n"));
  }
  await host.stop();
  host = await site.serve();
  const bytesRead = () => +/rchar: (\d+)/.exec(readFileSync(`/proc/${host.child.pid}/io`))[1];
  for (const path of [
    "sessions",
    "sessions/s0?limit=1",
    "audit?transport=mcp",
    "audit?scope=network",
    "audit?agent_id=agent-0&decision=deny",
    "audit?session_id=s0&agent_id=agent-1",
  ]) {
    const before = bytesRead();
    await host.json(`/v1/${path}`);
    const bytes = bytesRead() - before;
    assert.ok(bytes < 500_000, `${path} read ${bytes} bytes of a trail of 10 MB`);
  }
});
