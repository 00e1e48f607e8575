import { tollbar } from "../engines/index.mjs";
import { FORMATS, NATIVE, RUNTIMES, WASMTIME } from "../engines/runtimes.mjs";
import { measureWarm } from "../harness/measure.mjs";
import { atMost, figure, table } from "../harness/report.mjs";
import { verifyAgreement } from "../harness/verify.mjs";
import { requestsAt, SMALL } from "../workload/index.mjs";

function trialsOf(format) {
  return RUNTIMES.map((runtime) => {
    const engine = {
      name: `${runtime.name}, ${format.name}`,
      command: runtime.command,
      prepare: format.prepare,
    };
    return { engine, size: SMALL, requests: requestsAt(SMALL), runtime, format };
  });
}

export async function runtimes(context) {
  if (!context.selected(tollbar)) return null;
  const verify = (trials) => {
    for (const format of FORMATS)
      verifyAgreement(trials.filter((trial) => trial.format === format));
  };
  const measured = await measureWarm(FORMATS.flatMap(trialsOf), context, verify);
  const micros = (runtime, format) =>
    measured.find((trial) => trial.runtime === runtime && trial.format === format).value;
  return {
    title: "Runtimes",
    note: `Median µs per \`evaluate\` at ${SMALL} patterns, request in and result with its texts out.`,
    table: table(
      ["Runtime", ...FORMATS.map(({ name }) => name)],
      RUNTIMES.map((runtime) => [
        runtime.name,
        ...FORMATS.map((format) => figure(micros(runtime, format))),
      ]),
    ),
    targets: FORMATS.map((format) =>
      atMost(
        `Time in wasmtime against native, ${format.name}`,
        micros(WASMTIME, format) / micros(NATIVE, format),
        3,
      ),
    ),
  };
}
