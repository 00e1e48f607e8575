import { ownFormat, SHELL_ENGINES, safetyNet, tollbar } from "../engines/index.mjs";
import { figureOf, measureWarm } from "../harness/measure.mjs";
import { atLeast, figure, table } from "../harness/report.mjs";
import { verifyAllowed } from "../harness/verify.mjs";
import { SMALL } from "../workload/index.mjs";
import { COMPOUND_REQUESTS } from "../workload/requests.mjs";

export async function compound(context) {
  const engines = SHELL_ENGINES.filter(context.selected);
  const trials = engines.map((engine) => ({ engine, size: SMALL, requests: COMPOUND_REQUESTS }));
  const measured = await measureWarm(trials, context, verifyAllowed);
  const micros = (engine) => figureOf(measured, engine, SMALL);
  const lead = (engine) =>
    atLeast(
      `${engine.name} against ${safetyNet.name}, compound lines`,
      micros(safetyNet) / micros(engine),
      100,
    );
  return {
    title: "Compound lines",
    note:
      `Median µs per line, over ${COMPOUND_REQUESTS.length} allowed lines such as ` +
      `\`${COMPOUND_REQUESTS[0].command}\`. Tollbar has ${SMALL} patterns; ${safetyNet.name} ` +
      "has its own rules, and looks for its settings on disk in each call.",
    table: table(
      ["Engine", "µs per line"],
      engines.map((engine) => [engine.name, figure(micros(engine))]),
    ),
    targets: [lead(tollbar), lead(ownFormat)],
  };
}
