// What one would write by hand: no parsing, no normalising, and the first match wins.

import { readFileSync } from "node:fs";
import { groupOf, RESULTS, subjectOf } from "../peer-request.mjs";

const compile = ([effect, source]) => ({ result: RESULTS[effect], pattern: new RegExp(source) });

export function load(policyPath) {
  const groups = Object.entries(JSON.parse(readFileSync(policyPath, "utf8")));
  const rulesOf = new Map(groups.map(([group, rules]) => [group, rules.map(compile)]));
  return (request) => {
    const subject = subjectOf(request);
    for (const { pattern, result } of rulesOf.get(groupOf(request))) {
      if (pattern.test(subject)) return result;
    }
    return RESULTS.deny;
  };
}
