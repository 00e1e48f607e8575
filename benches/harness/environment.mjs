import { readFileSync } from "node:fs";
import { arch, availableParallelism, cpus, totalmem, type } from "node:os";
import { BenchError } from "./error.mjs";

function packageVersion(name) {
  const manifest = new URL(`../node_modules/${name}/package.json`, import.meta.url);
  try {
    return `${name} ${JSON.parse(readFileSync(manifest, "utf8")).version}`;
  } catch {
    throw new BenchError(`The package ${name} is not installed. Run \`cargo xtask bench\`.`);
  }
}

export function describeEnvironment(engines) {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const hardware = [cpus()[0]?.model, `${availableParallelism()} cores`, memory, type(), arch()];
  const versions = new Set([
    `Node ${process.versions.node}`,
    ...engines.flatMap((engine) => engine.packages.map(packageVersion)),
    ...engines.flatMap((engine) => engine.toolVersion?.() ?? []),
  ]);
  return `- Hardware: ${hardware.join(", ")}\n- Versions: ${[...versions].join(", ")}`;
}
