import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runCase } from "../conformance/run-case.mjs";
import { root, tollbar } from "./support/installed.mjs";

const corpus = join(root, "tests/conformance");
const readPolicy = (name) => readFileSync(join(corpus, "policies", name), "utf8");

for (const file of readdirSync(join(corpus, "cases"))) {
  test(`conformance: ${file}`, async () => {
    const lines = readFileSync(join(corpus, "cases", file), "utf8")
      .trim()
      .split("\n");
    const failures = [];
    for (const testCase of lines.map(JSON.parse)) {
      await runCase(tollbar.Guard, testCase, readPolicy).catch((error) => {
        failures.push(`${testCase.name}: ${error.message}`);
      });
    }
    assert.deepEqual(failures, []);
  });
}
