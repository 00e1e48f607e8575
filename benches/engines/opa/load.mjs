import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { groupOf, RESULTS, subjectOf } from "../peer-request.mjs";

// The package is CommonJS, and `import` would first scan it for its export names.
const { loadPolicySync } = createRequire(import.meta.url)("@open-policy-agent/opa-wasm");

// The default is too small for the constants of the largest policy.
const MEMORY_PAGES = 64;

export function load(policyPath) {
  const policy = loadPolicySync(readFileSync(policyPath), { initial: MEMORY_PAGES });
  const entryPoints = new Map(
    Object.entries(policy.entrypoints).map(([name, id]) => [name.split("/")[1], id]),
  );
  return (request) => {
    const [{ result }] = policy.evaluate(subjectOf(request), entryPoints.get(groupOf(request)));
    return RESULTS[result];
  };
}
