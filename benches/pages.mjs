// How long each page and list of a server takes on a trail, and on one of ten times its length.
// Usage: node benches/pages.mjs TOLLBAR [RECORDS]. It needs sqlite3, psql, and the program
// scratch-postgres beside TOLLBAR.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { atMost, figure, table, targetTable } from "./harness/report.mjs";

const [binary, smaller] = [resolve(process.argv[2]), Number(process.argv[3] ?? 100_000)];
const SIZES = [smaller, 10 * smaller];
const SAMPLE = 1000;
const MIN_ROUNDS = 15;
/** A fast page gets more rounds, since one pause of the process would outweigh it. */
const MIN_MS = 500;
/** Both trails span this, so the longer one also has ten times as much in any window. */
const SPAN_MS = 3 * 86_400_000;
const KEY = "the-key-of-this-benchmark";
const POLICY = `tollbar: 1
rules:
  - { scope: shell, require_approval: [{ pattern: "git push *" }] }
  - { scope: cost, limits: { max_per_session: 10 } }`;

/** Each with whether it finds anything, which keeps a wrong answer from passing for a fast one. */
const pages = (size) => [
  ["/v1/audit?order=desc", true],
  ["/v1/audit?agent_id=agent-3&since=1d", true],
  ["/v1/audit?decision=deny", true],
  ["/v1/audit?scope=shell&order=desc", true],
  ["/v1/audit?session_id=long&scope=shell&until=1d&order=desc", true],
  ["/v1/audit?agent_id=nobody", false],
  ["/v1/audit?transport=pigeon", false],
  ["/v1/audit?scope=network", false],
  ["/v1/audit?agent_id=coder&decision=deny", false],
  ["/v1/audit?decision=deny&scope=filesystem", false],
  ["/v1/audit?session_id=long&decision=deny", false],
  ["/v1/audit?session_id=long&agent_id=agent-3", false],
  ["/v1/audit?parent_session_id=lead&scope=tool", false],
  [`/v1/audit/feed?limit=100&after=${size / 2}`, true],
  ["/v1/audit/head", true],
  ["/v1/sessions", true],
  ["/v1/sessions?since=30d", true],
  ["/v1/sessions?since=2d&until=1d", true],
  ["/v1/sessions?agent_id=coder", true],
  ["/v1/sessions?agent_id=nobody", false],
  ["/v1/sessions/long?limit=100", true],
  ["/v1/sessions/lead?limit=100&since=1d", true],
  ["/v1/audit?changes=true", true],
  ["/v1/policy/versions", true],
  ["/v1/policy/shadow/differences", true],
  ["/api/pending", true],
  ["/api/stats", true],
  ["/inbox", true],
  ["/audit", true],
  ["/audit?agent_id=coder&decision=deny", false],
  ["/audit?decision=deny&since=1d", true],
  ["/audit?scope=SHELL&agent_id=Agent-3", true],
  ["/audit?session_id=nobody", false],
  ["/audit?topic=cost&agent_id=agent-3", true],
  ["/audit?changes=true", true],
  ["/overview", true],
  ["/overview?period=30d", true],
  ["/sessions", true],
  ["/sessions?since=30d&page=3", true],
  ["/session?id=long", true],
  ["/session?id=lead", true],
  ["/policy", true],
  ["/shadow", true],
];
const NOTHING =
  /^(\[\])?$|"sessions":\[\]|No record matches|No request has named|No call was checked/;

/** A tenth is one long session, a tenth a family of five, and the rest are sessions of 50 calls. */
function sampleRecord(nth) {
  const [kind, tenth] = [nth % 10, Math.floor(nth / 10)];
  const hook = (tool) => ({ scope: "coding_agent", tool, args: { command: `ls src/${nth}` } });
  const child = { session_id: `child-${tenth % 5}`, parent_session_id: "lead" };
  const usual = {
    agent_id: `agent-${(kind - 2) * 2 + (tenth % 2)}`,
    session_id: `short@-${kind}-${tenth % 2}`,
    decision: tenth % 7 ? "ALLOW" : "DENY",
    request:
      tenth % 7 < 4
        ? { scope: "shell", command: `ls src/${nth}` }
        : { tool: "look", est_cost: 0.01 },
  };
  const special = [
    { agent_id: "coder", session_id: "long", request: hook("Bash") },
    { agent_id: "helper", ...(tenth % 5 ? child : { session_id: "lead" }), request: hook("Read") },
  ];
  const fields = { kind: "check", tenant: "", decision: "ALLOW", ...(special[kind] ?? usual) };
  return JSON.stringify({ id: `rc_@${nth}`, at: 0, ...fields });
}

/** Repeats the records that the server wrote. It then adds up the totals as it would after an upgrade. */
function fillingSql(size) {
  const renamed = (column) => `replace(${column}, '@', CAST(copy AS TEXT) || '-')`;
  const seq = `copy * ${SAMPLE} + nth`;
  return `CREATE TEMPORARY TABLE sample AS
      SELECT row_number() OVER (ORDER BY seq) AS nth, * FROM tollbar_records WHERE id LIKE '%@%';
    DELETE FROM tollbar_records;
    DELETE FROM tollbar_session_totals;
    DELETE FROM tollbar_tenant_totals;
    WITH RECURSIVE copies (copy) AS (SELECT 0 UNION ALL SELECT copy + 1 FROM copies WHERE copy + 1 < ${size / SAMPLE})
    INSERT INTO tollbar_records (tenant, seq, id, at, agent_id, session_id, parent_session_id, decision, scope, line, transport, subagent, category, topic, cost)
      SELECT tenant, ${seq}, ${renamed("id")}, ${Date.now() - SPAN_MS} + (${seq}) * ${SPAN_MS} / ${size}, agent_id,
        ${renamed("session_id")}, parent_session_id, decision, scope, ${renamed("line")}, transport, subagent, category, topic, cost
      FROM copies CROSS JOIN sample ORDER BY 2;
    UPDATE tollbar_chains SET seq = ${size}, summed = 0;`;
}

const ENGINES = {
  SQLite: {
    open: async (folder) => join(folder, "tollbar.db"),
    client: (store) => ["sqlite3", ["-bail", store]],
    indexes: "SELECT name, replace(sql, char(10), ' ') FROM sqlite_schema WHERE",
    hasAutovacuum: false,
  },
  PostgreSQL: {
    async open(_, endings) {
      const stdio = ["pipe", "pipe", "inherit"];
      const database = spawn(join(dirname(binary), "scratch-postgres"), { stdio });
      endings.push(() => once(database.stdin.end() && database, "exit"));
      return `${await once(database.stdout, "data")}`.trim();
    },
    client: (store) => ["psql", ["-XAtq", "--set=ON_ERROR_STOP=1", store]],
    indexes: "SELECT * FROM (SELECT indexname AS name, indexdef FROM pg_indexes) known WHERE",
    hasAutovacuum: true,
  },
};

async function serve(cwd, store, endings) {
  const args = ["serve", "--port", "0", "--api-key", KEY, "--store", store];
  args.push("--policy", "tollbar.yaml");
  const child = spawn(binary, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = () => child.kill() && ended;
  endings.push(stop);
  const [url] = /http\S+/.exec(await Promise.race([once(child.stdout, "data"), ended]));
  const send = async (path, options) => {
    const response = await fetch(url + path, { headers: { "x-api-key": KEY }, ...options });
    const text = await response.text();
    assert.equal(response.status, 200, `${path}: ${text}`);
    return { text, headers: response.headers };
  };
  return { send, stop };
}

/** Gives what fetches a page of a server whose trail has `size` records. */
async function filled(engine, size, endings) {
  const folder = mkdtempSync(join(tmpdir(), "tollbar-bench-"));
  endings.push(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "tollbar.yaml"), POLICY);
  const store = await engine.open(folder, endings);
  const sql = async (input) => {
    const running = promisify(execFile)(...engine.client(store));
    running.child.stdin.end(input);
    return (await running).stdout;
  };

  const first = await serve(folder, store, endings);
  const body = Array.from({ length: SAMPLE }, (_, nth) => sampleRecord(nth)).join("\n");
  await first.send("/v1/records", { method: "POST", body });
  await first.stop();
  // An index is built faster than it is added to.
  const listed = await sql(`${engine.indexes} name LIKE 'tollbar_records_by_%'`);
  const indexes = listed.trim().split("\n");
  const each = (statement) => indexes.map((row) => `${statement(...row.split("|"))};`).join("\n");
  await sql(
    each((name) => `DROP INDEX ${name}`) + fillingSql(size) + each((_, creation) => creation),
  );

  const { send } = await serve(folder, store, endings);
  const post = (path, body) => {
    const headers = { "content-type": "application/json", "x-api-key": KEY };
    return send(path, { method: "POST", body: JSON.stringify(body), headers });
  };
  await post("/v1/policy/shadow", { tollbar: 1 });
  for (const branch of "abcde")
    await post("/v1/check", { scope: "shell", command: `git push ${branch}`, agent_id: "coder" });
  while (JSON.parse((await send("/v1/policy/shadow")).text).behind) await sleep(50);
  if (engine.hasAutovacuum) await sql("VACUUM (ANALYZE)");
  const { headers } = await post("/auth/login", { api_key: KEY });
  const cookie = headers.get("set-cookie").split(";")[0];
  return async (path) => (await send(path, { headers: { cookie }, redirect: "manual" })).text;
}

/** For each page, its milliseconds at both sizes. Other work only adds time, so the least counts. */
async function measure(engine) {
  const endings = [];
  try {
    // A server pauses between the commits in which it counts sessions, so the fillings overlap well.
    const fillings = SIZES.map((size) => filled(engine, size, endings));
    await Promise.allSettled(fillings);
    const servers = await Promise.all(fillings);
    const results = [];
    for (const nth of pages(0).keys()) {
      const times = [[], []];
      const until = performance.now() + MIN_MS;
      for (let round = 0; round < MIN_ROUNDS || performance.now() < until; round++) {
        for (const [side, get] of servers.entries()) {
          const [[path, hasHits], started] = [pages(SIZES[side])[nth], performance.now()];
          const text = await get(path);
          times[side].push(performance.now() - started);
          assert.equal(!NOTHING.test(text), hasHits, path);
        }
      }
      results.push(times.map((all) => Math.min(...all)));
    }
    return results;
  } finally {
    for (const end of endings.reverse()) await end();
  }
}

const measured = {};
for (const [name, engine] of Object.entries(ENGINES)) measured[name] = await measure(engine);
const [small, large] = SIZES.map(figure);
const header = Object.keys(measured).flatMap((name) => [`${name}, ${small}`, large]);
const rows = pages(smaller).map(([path, hasHits], nth) => [
  `\`${path}\`${hasHits ? "" : ", no hits"}`,
  ...Object.values(measured).flatMap((results) => results[nth].map(figure)),
]);
const targets = Object.entries(measured).map(([name, results]) => {
  const worst = Math.max(...results.map(([before, after]) => after / before));
  return atMost(`${name}: the page that grows most, at ${large} against ${small}`, worst, 2);
});
console.log(`${table(["Milliseconds for", ...header], rows)}\n\n${targetTable(targets)}`);
