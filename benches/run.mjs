import { parseArgs } from "node:util";
import { POLICY_ENGINES, SHELL_ENGINES } from "./engines/index.mjs";
import { describeEnvironment } from "./harness/environment.mjs";
import { BenchError } from "./harness/error.mjs";
import { FULL, QUICK } from "./harness/measure.mjs";
import { Policies } from "./harness/policies.mjs";
import { targetTable } from "./harness/report.mjs";
import { cold } from "./sections/cold.mjs";
import { compound } from "./sections/compound.mjs";
import { growth } from "./sections/growth.mjs";
import { hook } from "./sections/hook.mjs";
import { memory } from "./sections/memory.mjs";
import { python } from "./sections/python.mjs";
import { runtimes } from "./sections/runtimes.mjs";
import { scaling } from "./sections/scaling.mjs";
import { server } from "./sections/server.mjs";
import { size } from "./sections/size.mjs";
import { stores } from "./sections/stores.mjs";
import { warm } from "./sections/warm.mjs";
import { when } from "./sections/when.mjs";

const SECTIONS = {
  warm,
  compound,
  cold,
  size,
  runtimes,
  memory,
  scaling,
  growth,
  when,
  stores,
  server,
  python,
  hook,
};
const ENGINE_SETS = {
  all: () => true,
  tollbar: (engine) => !engine.peer,
  peers: (engine) => engine.peer,
};

const USAGE = `Usage: cargo xtask bench [options]

  --only SECTION   ${Object.keys(SECTIONS).join(", ")}; may be repeated
  --engines SET    ${Object.keys(ENGINE_SETS).join(", ")}; tollbar alone is for tuning
  --quick          fewer and shorter rounds, so rougher figures

Prints Markdown. Fails if decisions differ or an engine cannot run, but not on a missed target.`;

function choose(choices, name) {
  if (!Object.hasOwn(choices, name)) throw new BenchError(`Unknown choice: ${name}\n\n${USAGE}`);
  return choices[name];
}

function readOptions() {
  const options = {
    only: { type: "string", multiple: true, default: Object.keys(SECTIONS) },
    engines: { type: "string", default: "all" },
    quick: { type: "boolean" },
    help: { type: "boolean" },
  };
  try {
    return parseArgs({ options }).values;
  } catch (error) {
    throw new BenchError(`${error.message}\n\n${USAGE}`);
  }
}

async function run(options) {
  const sections = options.only.map((name) => choose(SECTIONS, name));
  const selected = choose(ENGINE_SETS, options.engines);
  const environment = describeEnvironment([...POLICY_ENGINES, ...SHELL_ENGINES].filter(selected));
  console.log(`# Benchmarks${options.quick ? " (quick run)" : ""}\n\n${environment}`);

  const context = { selected, effort: options.quick ? QUICK : FULL, policies: new Policies() };
  const targets = [];
  try {
    for (const section of sections) {
      const report = await section(context);
      if (!report) continue;
      console.log(`\n## ${report.title}\n\n${report.note}\n\n${report.table}`);
      targets.push(...report.targets);
    }
  } finally {
    context.policies.remove();
  }
  if (targets.length > 0) console.log(`\n## Tollbar's targets\n\n${targetTable(targets)}`);
}

try {
  const options = readOptions();
  if (options.help) console.log(USAGE);
  else await run(options);
} catch (error) {
  if (!(error instanceof BenchError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
