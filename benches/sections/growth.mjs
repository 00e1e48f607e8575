import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ownFormat } from "../engines/index.mjs";
import { median } from "../harness/measure.mjs";
import { atMost, figure, table } from "../harness/report.mjs";
import { GROWING } from "../workload/growth.mjs";

const worker = fileURLToPath(new URL("../engines/tollbar/grow.mjs", import.meta.url));
const MEASURES = ["loadMs", "microsPerDecision", "kB"];
/** Ten, and room for noise and caches. */
const LINEAR = 15;

function measure(place, count) {
  const runs = [1, 2, 3].map(() =>
    JSON.parse(execFileSync(process.execPath, [worker, place, count])),
  );
  return MEASURES.map((name) => median(runs.map((run) => run[name])));
}

export function growth({ selected }) {
  if (!selected(ownFormat)) return null;
  const [rows, targets] = [[], []];
  for (const [place, { name, counts, isOneRequest }] of GROWING.entries()) {
    const [small, large] = counts.map((count) => measure(place, count));
    rows.push(...[small, large].map((it, nth) => [name, ...[counts[nth], ...it].map(figure)]));
    const [load, check, memory] = large.map((value, nth) => value / small[nth]);
    targets.push(
      atMost(`${name}, tenfold: a check`, check, isOneRequest ? LINEAR : 2),
      atMost(`${name}, tenfold: the greater of load and memory`, Math.max(load, memory), LINEAR),
    );
  }
  return {
    title: "At ten times the size",
    note: `${ownFormat.name}, in Node. Memory is the wasm's, at its peak.`,
    table: table(["What grows", "Count", "ms to load", "µs for a check", "kB"], rows),
    targets,
  };
}
