import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./support/app.mjs";

for (const entry of ["tollbar", "tollbar/slim"]) {
  test(`${entry}: after a trap, rules decide, and budgets wait for a snapshot`, () => {
    const rules = run(process.execPath, "--wasm-max-mem-pages=128", "out-of-memory.js", entry);
    assert.deepEqual(rules.trim().split("\n"), [
      "allow:cost:within_limits",
      "deny:engine:failure",
      "allow:shell:*",
      "deny:shell:rm *",
      "deny:ledger:unavailable",
      "deny:cost:max_per_agent",
      "allow:cost:within_limits",
      "engine_failure",
      "deny:shell:rm *",
    ]);
  });
}
