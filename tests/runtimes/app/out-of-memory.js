// Run with a cap on wasm memory, which the long line passes. Prints the rule of each call.

import { readFileSync } from "node:fs";

const { Guard, init } = await import(process.argv[2]);
await init?.(readFileSync("node_modules/tollbar/dist/tollbar.wasm"));
const guard = await Guard.load(`
tollbar: 1
rules:
  - { scope: shell, deny: [{ pattern: "rm *" }], allow: [{ pattern: "*" }] }
  - { scope: cost, limits: { max_per_agent: 5 } }
`);
const run = (command) => console.log(guard.check({ scope: "shell", command }).matchedRule);
const spend = (estCost) => console.log(guard.check({ scope: "cost", estCost }).matchedRule);

spend(4);
const snapshot = guard.snapshot();
run("'a' ".repeat(200_000));
run("ls");
run("rm x");
spend(1);
guard.restore(snapshot);
spend(2);
spend(1);
try {
  guard.reload(`tollbar: 1\nenv: [${"a,".repeat(500_000)}]`);
} catch (error) {
  console.log(error.code);
}
run("rm x");
