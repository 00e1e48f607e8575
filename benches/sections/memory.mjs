import { appendFileSync } from "node:fs";
import { ownFormat } from "../engines/index.mjs";
import { WASMTIME } from "../engines/runtimes.mjs";
import { EngineProcess } from "../harness/process.mjs";
import { atMost, figure, table } from "../harness/report.mjs";
import { requestsAt, SMALL } from "../workload/index.mjs";
import { COMPOUND_REQUESTS } from "../workload/requests.mjs";

const SESSIONS = 50;

const BUDGETS = `  - scope: cost
    limits: { max_per_session: 1000, max_per_agent: 100000 }
    rate_limit: { max_requests: 1000000000, window: 1s }
`;

const engine = {
  ...WASMTIME,
  prepare(rules, folder) {
    const path = ownFormat.prepare(rules, folder);
    appendFileSync(path, BUDGETS);
    return path;
  },
};

export async function memory({ selected, policies, effort }) {
  if (!selected(ownFormat)) return null;
  const costs = Array.from({ length: SESSIONS }, (_, n) => ({
    scope: "cost",
    est_cost: 0.001,
    session_id: `s${n}`,
  }));
  const requests = [...requestsAt(SMALL), ...COMPOUND_REQUESTS, ...costs];
  const worker = new EngineProcess(engine);
  const rows = [];
  try {
    await worker.ask({ load: policies.pathOf(engine, SMALL), requests });
    for (const share of [0, 0.1, 0.5, 1]) {
      const [checks, before] = [effort.checks * share, rows.at(-1) ?? { checks: 0, booked: 0 }];
      const { booked, memoryBytes } = await worker.ask({ checks: checks - before.checks });
      rows.push({ checks, booked: before.booked + booked, memoryBytes });
    }
  } finally {
    await worker.stop();
  }
  const [warm, last] = [rows[1], rows.at(-1)];
  return {
    title: "Memory",
    note: `The wasm's memory under wasmtime, with \`tollbar: 1\`, a rate limit, and budgets for ${SESSIONS} sessions.`,
    table: table(
      ["Checks", "Booked costs", "kB"],
      rows.map(({ checks, booked, memoryBytes }) =>
        [checks, booked, memoryBytes / 1000].map(figure),
      ),
    ),
    targets: [
      atMost(
        `Memory after ${figure(last.checks)} checks against ${figure(warm.checks)}`,
        last.memoryBytes / warm.memoryBytes,
        1,
      ),
    ],
  };
}
