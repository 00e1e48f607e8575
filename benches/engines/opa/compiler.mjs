import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { BenchError } from "../../harness/error.mjs";

const INSTALL_FOLDER = fileURLToPath(new URL("../../../target/tools/opa", import.meta.url));
const INSTALLED = `${INSTALL_FOLDER}/bin/opa`;

const runs = (program, argument) => spawnSync(program, [argument]).status === 0;

function install() {
  if (!runs("micromamba", "--version")) {
    throw new BenchError(
      "The OPA benchmark needs the `opa` compiler. Put it on PATH, or install `micromamba` so " +
        "that it can be fetched from conda-forge. `--engines tollbar` runs without it.",
    );
  }
  console.error(`Installing opa from conda-forge into ${INSTALL_FOLDER}`);
  const args = ["create", "--yes", "--quiet", "-p", INSTALL_FOLDER, "-c", "conda-forge", "opa"];
  spawnSync("micromamba", args, { stdio: ["ignore", process.stderr, process.stderr] });
  if (!runs(INSTALLED, "version")) {
    throw new BenchError("micromamba could not install `opa`. Put the compiler on PATH.");
  }
  return INSTALLED;
}

export function opaCompiler() {
  return ["opa", INSTALLED].find((program) => runs(program, "version")) ?? install();
}

export function opaVersion() {
  return /Version: (\S+)/.exec(execFileSync(opaCompiler(), ["version"], { encoding: "utf8" }))[1];
}
