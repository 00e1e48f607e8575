import assert from "node:assert/strict";
import { ownFormat } from "../engines/index.mjs";
import { alternate } from "../harness/measure.mjs";
import { atMost, figure, table } from "../harness/report.mjs";
import { time } from "../harness/timing.mjs";
import { COUNTS, policyOf, requestsOf, SHAPES } from "../workload/when.mjs";

async function trialOf(Guard, shape, count) {
  const guard = await Guard.load(policyOf(shape, count));
  const requests = requestsOf(shape, count);
  const decide = (request) => guard.check(request);
  const expected = requests.map((_, nth) => (nth % 2 ? "DENY" : "ALLOW"));
  assert.deepEqual(
    requests.map((request) => decide(request).decision),
    expected,
  );
  return (ms) => time(decide, requests, ms).microsPerDecision;
}

export async function when({ selected, effort }) {
  if (!selected(ownFormat)) return null;
  const { Guard } = await import("tollbar");
  const rows = [];
  for (const shape of SHAPES) {
    const trials = [];
    for (const count of COUNTS) trials.push({ run: await trialOf(Guard, shape, count) });
    for (const { run } of trials) run(effort.warmUpMs);
    const [few, many] = await alternate(trials, effort.rounds, ({ run }) => run(effort.roundMs));
    rows.push({ name: shape.name, few: few.value, many: many.value });
  }
  return {
    title: "Many `when` rules on one tool",
    note: `${ownFormat.name}, in Node. Median µs per check; half of the calls meet no rule.`,
    table: table(
      ["Each rule tests", ...COUNTS.map((count) => `${figure(count)} rules`), "Ratio"],
      rows.map(({ name, few, many }) => [name, ...[few, many, many / few].map(figure)]),
    ),
    targets: [
      atMost("10,000 `when` rules against 100", Math.max(...rows.map((it) => it.many / it.few)), 3),
    ],
  };
}
