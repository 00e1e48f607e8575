import { audited, cedar, ownFormat, POLICY_ENGINES, tollbar } from "../engines/index.mjs";
import { figureOf, measureCold } from "../harness/measure.mjs";
import { atMost, figure, table } from "../harness/report.mjs";
import { verifyAllowed } from "../harness/verify.mjs";
import { LARGE, SMALL } from "../workload/index.mjs";

const SIZES = [SMALL, LARGE];
const requests = [{ scope: "shell", command: "git status --short" }];

export async function cold(context) {
  const engines = POLICY_ENGINES.filter((it) => context.selected(it) && it !== audited);
  const trials = SIZES.flatMap((size) => engines.map((engine) => ({ engine, size, requests })));
  const measured = await measureCold(trials, context, verifyAllowed);
  const millis = (engine, size) => figureOf(measured, engine, size);
  const shareOfCedar = (size, limit, engine = tollbar) =>
    atMost(
      `Cold start of ${engine.name} against ${cedar.name}, ${figure(size)} patterns`,
      millis(engine, size) / millis(cedar, size),
      limit,
    );
  return {
    title: "Cold start",
    note:
      "Median ms in a fresh process: import, read and load the policy, decide one shell command. " +
      "OPA's policy is compiled beforehand.",
    table: table(
      ["Engine", ...SIZES.map((size) => `${figure(size)} patterns`)],
      engines.map((engine) => [engine.name, ...SIZES.map((size) => figure(millis(engine, size)))]),
    ),
    targets: [
      shareOfCedar(SMALL, 0.5),
      shareOfCedar(LARGE, 1),
      shareOfCedar(SMALL, 0.5, ownFormat),
      shareOfCedar(LARGE, 1, ownFormat),
    ],
  };
}
