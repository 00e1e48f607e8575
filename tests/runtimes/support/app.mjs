// Puts the app and the corpus beside the installed tarball, and learns what Node answers.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { project, root, tollbar, write } from "../../node/support/installed.mjs";

export { project, tollbar, write };

export const bin = (name) => join(root, "tests/runtimes/node_modules/.bin", name);

function readFolder(name) {
  const folder = join(root, "tests/conformance", name);
  return readdirSync(folder).map((file) => [file, readFileSync(join(folder, file), "utf8")]);
}

const cases = readFolder("cases").flatMap(([, text]) => text.trim().split("\n"));
write(
  "corpus.js",
  `export const cases = ${JSON.stringify(cases)}.map((line) => JSON.parse(line));
   export const policies = ${JSON.stringify(Object.fromEntries(readFolder("policies")))};`,
);
cpSync(join(root, "tests/runtimes/app"), project, { recursive: true });
cpSync(join(root, "tests/conformance/run-case.mjs"), join(project, "run-case.mjs"));

export const { answers } = await import(pathToFileURL(join(project, "answers.js")));
const inNode = JSON.parse(await answers(tollbar.Guard));

/** Every case ran and passed, with each field of each answer as in Node. */
export function assertAsInNode(json) {
  const found = JSON.parse(json);
  assert.deepEqual(
    found.filter(({ failure }) => failure !== undefined),
    [],
  );
  assert.equal(found.length, cases.length);
  assert.deepEqual(found, inNode);
}

const OFFLINE = { DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1", NO_COLOR: "1" };

/** Runs a program in the user's project, and gives what it printed. */
export function run(program, ...args) {
  const env = { ...process.env, ...OFFLINE, DENO_DIR: join(project, ".deno") };
  return execFileSync(program, args, { cwd: project, env, encoding: "utf8" });
}

/** Runs a program that writes answers.json, and gives that. */
export function answersOf(program, ...args) {
  const file = join(project, "answers.json");
  rmSync(file, { force: true });
  run(program, ...args);
  return readFileSync(file, "utf8");
}
