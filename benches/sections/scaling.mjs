import { ownFormat } from "../engines/index.mjs";
import { measureWarm } from "../harness/measure.mjs";
import { figure, table } from "../harness/report.mjs";
import { SMALL } from "../workload/index.mjs";
import { LONG_LINES } from "../workload/long-lines.mjs";

function trialsOf(shape) {
  return shape.counts.map((count) => {
    const requests = [{ scope: "shell", command: shape.lineOf(count) }];
    return { engine: ownFormat, size: SMALL, requests, shape, count };
  });
}

function row({ shape, count, decisions, value }) {
  const length = `${figure(count)} ${shape.unit}s`;
  const perUnit = `${figure((value * 1000) / count)} ns per ${shape.unit}`;
  return [shape.name, length, decisions[0], figure(value), perUnit];
}

export async function scaling(context) {
  if (!context.selected(ownFormat)) return null;
  const measured = await measureWarm(LONG_LINES.flatMap(trialsOf), context);
  return {
    title: "Scaling with the line",
    note:
      `${ownFormat.name}, ${SMALL} patterns. Time is linear where the last column stays level. ` +
      "The rules allow every line, so any other decision means that a limit refused it.",
    table: table(["Line", "Length", "Decision", "µs", "Rate"], measured.map(row)),
    targets: [],
  };
}
