import { audited, cedar, cel, opa, ownFormat, POLICY_ENGINES, tollbar } from "../engines/index.mjs";
import { figureOf, measureWarm } from "../harness/measure.mjs";
import { atLeast, atMost, figure, table } from "../harness/report.mjs";
import { verifyAgreement } from "../harness/verify.mjs";
import { LARGE, REQUEST_COUNT, requestsAt, SIZES, SMALL } from "../workload/index.mjs";

export async function warm(context) {
  const engines = POLICY_ENGINES.filter(context.selected);
  const trials = SIZES.flatMap((size) => {
    const requests = requestsAt(size);
    return engines.map((engine) => ({ engine, size, requests }));
  });
  const measured = await measureWarm(trials, context, verifyAgreement);
  const micros = (engine, size) => figureOf(measured, engine, size);
  const leadOver = (peer, limit) =>
    atLeast(
      `Speed against ${peer.name}, ${SMALL} patterns`,
      micros(peer, SMALL) / micros(tollbar, SMALL),
      limit,
    );
  return {
    title: "Warm decisions",
    note:
      `Median µs per decision, over ${REQUEST_COUNT} requests on which these engines agree. ` +
      "The first row reads the rules as a Vanzik file. With `tollbar: 1` it also judges spellings, " +
      "wrapped commands and the files and URLs among arguments, so it may differ on shell lines. " +
      "The sink keeps the last record, which is masked, chained and parsed.",
    table: table(
      ["Engine", ...SIZES.map((size) => `${figure(size)} patterns`)],
      engines.map((engine) => [engine.name, ...SIZES.map((size) => figure(micros(engine, size)))]),
    ),
    targets: [
      leadOver(opa, 7),
      leadOver(cedar, 70),
      leadOver(cel, 1.5),
      atMost(
        "`check` with a sink against `evaluate`",
        micros(audited, SMALL) / micros(tollbar, SMALL),
        15,
      ),
      atMost(
        `Time with \`tollbar: 1\` against a Vanzik file, ${SMALL} patterns`,
        micros(ownFormat, SMALL) / micros(tollbar, SMALL),
        2,
      ),
      atMost(
        `Time at ${figure(LARGE)} patterns against ${SMALL}`,
        micros(tollbar, LARGE) / micros(tollbar, SMALL),
        2,
      ),
    ],
  };
}
