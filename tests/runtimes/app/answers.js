// What every runtime runs. The test copies run-case.mjs here, and writes corpus.js.

import { cases, policies } from "./corpus.js";
import { runCase } from "./run-case.mjs";

/** All that `Guard` answers to the corpus, as JSON. */
export async function answers(Guard) {
  const all = [];
  for (const testCase of cases) {
    const outcome = await runCase(Guard, testCase, (name) => policies[name]).then(
      (found) => ({ found }),
      (error) => ({ failure: error.message }),
    );
    all.push({ name: testCase.name, ...outcome });
  }
  return JSON.stringify(all);
}
