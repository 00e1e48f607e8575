// Runs a file of cases against the packed package: node run-cases.mjs CASES.jsonl POLICY_FOLDER

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runCase } from "../conformance/run-case.mjs";
import { tollbar } from "./support/installed.mjs";

const [file, policies] = process.argv.slice(2);
const all = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
const cases = all.filter((testCase) => testCase.request);

let failed = 0;
for (const testCase of cases) {
  try {
    await runCase(tollbar.Guard, testCase, (name) => readFileSync(join(policies, name), "utf8"));
  } catch (error) {
    failed++;
    console.error(`${error.message}: ${JSON.stringify(testCase)}`);
  }
}
if (cases.length < all.length) console.log(`${all.length - cases.length} cases have no request`);
console.log(`${cases.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || cases.length === 0 ? 1 : 0;
