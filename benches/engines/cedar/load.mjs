import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { groupOf, RESULTS, subjectOf } from "../peer-request.mjs";

// The package is CommonJS, and `import` would first scan it for its export names.
const cedar = createRequire(import.meta.url)("@cedar-policy/cedar-wasm/nodejs");

const ANYONE = { type: "A", id: "" };

export function load(policyPath) {
  const groups = JSON.parse(readFileSync(policyPath, "utf8"));
  for (const [group, staticPolicies] of Object.entries(groups)) {
    const answer = cedar.preparsePolicySet(group, { staticPolicies });
    if (answer.type !== "success") throw new Error(answer.errors[0].message);
  }
  return (request) => {
    const { response } = cedar.statefulIsAuthorized({
      principal: ANYONE,
      action: ANYONE,
      resource: ANYONE,
      context: { s: subjectOf(request) },
      entities: [],
      preparsedPolicySetId: groupOf(request),
    });
    if (response.decision === "allow") return RESULTS.allow;
    // Cedar has two outcomes; the ids of the policies that forbade give the third.
    const { reason } = response.diagnostics;
    return reason.length === 1 ? RESULTS[reason[0]] : RESULTS.deny;
  };
}
