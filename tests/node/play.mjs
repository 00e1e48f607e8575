// Node's side of the differential test: plays a file of scripts on the packed package, and prints
// the answers under the wire's names.

import { readFileSync } from "node:fs";
import { fromWire } from "../conformance/run-case.mjs";
import { tollbar } from "./support/installed.mjs";

function toWire({
  matchedRule,
  allowed: _a,
  denied: _d,
  needsApproval: _n,
  id: _id,
  approvalId,
  parts,
  ...rest
}) {
  return {
    ...rest,
    matched_rule: matchedRule,
    approval_id: approvalId && "an id",
    parts: parts?.map(toWire),
  };
}

const answers = [];
for (const { options, policy, requests } of JSON.parse(readFileSync(process.argv[2], "utf8"))) {
  let now = 0;
  const guard = await tollbar.Guard.load(policy, { ...options, clock: () => now });
  const answer = ([time, request]) => {
    now = time;
    const explanation = guard.explain(fromWire(request));
    const result = guard.check(fromWire(request));
    return [toWire(explanation), toWire(result), "id" in result];
  };
  answers.push(requests.map(answer));
}
console.log(JSON.stringify(answers));
