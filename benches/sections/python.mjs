import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { cedar, tollbar } from "../engines/index.mjs";
import { built } from "../engines/runtimes.mjs";
import { withHost } from "../harness/host.mjs";
import { figureOf, measureCold, measureWarm } from "../harness/measure.mjs";
import { atLeast, atMost, figure, table } from "../harness/report.mjs";
import { verifyAgreement, verifyAllowed } from "../harness/verify.mjs";
import { LARGE, requestsAt, SMALL } from "../workload/index.mjs";

const local = (path) => fileURLToPath(new URL(path, import.meta.url));
const worker = [built("python/bench/bin/python"), local("../engines/python/worker.py")];
const inPython = (name, loader, prepare = () => "") => ({
  name,
  prepare,
  command: [...worker, loader],
});

const check = inPython("Tollbar's `check`", "tollbar_check", tollbar.prepare);
const cedarpy = inPython("cedarpy", "cedar", cedar.prepare);
const bareCall = inPython("A wasmtime call that does nothing", "bare_call");
const bareImport = inPython("`import wasmtime`", "bare_import");

const trial = (engine, size) => ({ engine, size, requests: requestsAt(size) });

export async function python(context) {
  if (!context.selected(tollbar)) return null;
  let url;
  const client = inPython("The `vanzik` client", "vanzik_client", () => url);
  const trials = [
    ...[SMALL, LARGE].flatMap((size) => [trial(check, size), trial(cedarpy, size)]),
    trial(bareCall, SMALL),
    trial(client, SMALL),
  ];
  const warm = await withHost(readFileSync(context.policies.pathOf(tollbar, SMALL)), (served) => {
    url = served;
    return measureWarm(trials, context, (all) =>
      verifyAgreement(all.filter(({ engine }) => engine !== bareCall)),
    );
  });
  const requests = [{ scope: "shell", command: "git status --short" }];
  const starts = [check, bareImport].map((engine) => ({ engine, size: SMALL, requests }));
  const [start, imported] = await measureCold(starts, context, verifyAllowed);

  const against = (engine, size) => figureOf(warm, engine, size) / figureOf(warm, check, size);
  const pins = readFileSync(local("../requirements.txt"), "utf8").trim().replaceAll("==", " ");
  return {
    title: "Python",
    note: `With ${pins.replaceAll("\n", ", ")}. cedarpy has its policies and entities pre-parsed. The client asks \`tollbar serve\` on loopback, which stores each record. A start finds the compiled code in its cache.`,
    table: table(
      ["Measure", "Patterns", "Median"],
      [
        ...warm.map(({ engine, size, value }) => [
          engine.name,
          engine === bareCall ? "" : figure(size),
          `${figure(value)} µs`,
        ]),
        ["From `import tollbar` to a decision", SMALL, `${figure(start.value)} ms`],
        [bareImport.name, "", `${figure(imported.value)} ms`],
      ],
    ),
    targets: [
      atMost("Python: `check` against a bare wasmtime call", 1 / against(bareCall, SMALL), 2),
      atLeast("Python: speed against cedarpy, 61 patterns", against(cedarpy, SMALL), 2),
      atLeast("Python: speed against cedarpy, 10,000 patterns", against(cedarpy, LARGE), 30),
      atLeast("Python: speed against the `vanzik` client", against(client, SMALL), 20),
      atMost("Python: start against `import wasmtime`", start.value / imported.value, 1.5),
    ],
  };
}
