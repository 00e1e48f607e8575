// What only the JavaScript front adds to `tollbar: 1`; the corpus covers the decisions.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { project, tollbar, write } from "./support/installed.mjs";

const { Guard } = tollbar;

const POLICY = `tollbar: 1
rules:
  - { scope: shell, allow: [{ pattern: "*" }] }
  - scope: filesystem
    deny: [{ paths: ["secrets/**"] }]
    allow: [{ paths: ["./**", "~/notes/**"] }]
  - scope: tool
    require_approval: [{ pattern: pay, when: { amount: { gt: 500 } } }]
    allow: [{ pattern: pay }]
  - { scope: cost, limits: { max_per_agent: 1 } }
`;
const file = (action, path) => ({ scope: "filesystem", action, path });

test("the root and home are the process's by default", async () => {
  const guard = await Guard.load(POLICY);
  const allows = (path) => guard.evaluate(file("read", path)).allowed;
  const paths = [
    join(process.cwd(), "a"),
    join(homedir(), "notes/a"),
    join(process.cwd(), "secrets/a"),
    "/elsewhere",
  ];
  assert.deepEqual(paths.map(allows), [true, true, false, false]);
});

test("a tool call is judged by its arguments, which never choose the agent or cost", async () => {
  const guard = await Guard.load(POLICY, { root: "/srv/app" });
  assert.equal(guard.evaluateTool("pay", { amount: 501 }).needsApproval, true);
  assert.equal(guard.checkTool("pay", { amount: 5, estCost: 9, est_cost: 9 }).allowed, true);
  assert.equal(
    guard.checkTool("pay", { amount: 5 }, { estCost: 9 }).matchedRule,
    "deny:cost:max_per_agent",
  );
  assert.equal(guard.evaluateTool("Read", { file_path: "key" }, { cwd: "secrets" }).denied, true);
  for (const call of [[undefined], [7], [""], ["pay", {}, null], ["pay", {}, { scope: "shell" }]]) {
    assert.equal(guard.checkTool(...call).denied, true, String(call));
  }
});

test("settle takes only this guard's ids, and a real cost", async () => {
  const [guard, other] = [await Guard.load(POLICY), await Guard.load(POLICY)];
  const spend = (payer) => payer.check({ scope: "cost", estCost: 0.75 });
  const [{ id }] = [spend(guard), spend(other)];
  assert.throws(() => other.settle(id, 0), { code: "unknown_id" });
  for (const cost of [-1, Number.NaN, "1"]) {
    assert.throws(() => guard.settle(id, cost), { code: "invalid_argument" });
  }
  assert.equal(spend(guard).denied, true);
  guard.settle(id, 0.25);
  assert.equal(spend(guard).allowed, true);
});

test("observe mode keeps its report when an answer repeats", async () => {
  const guard = await Guard.load(`${POLICY}mode: observe`);
  for (const request of [file("read", "secrets/a"), file("read", "secrets/a"), { scop: "x" }]) {
    const { decision, observed } = guard.check(request);
    assert.deepEqual([decision, observed], ["ALLOW", "DENY"]);
  }
});

test("followSymlinks judges where a path really leads", async () => {
  for (const folder of ["app/secrets/inner", "app/src", "outside"])
    mkdirSync(join(project, folder), { recursive: true });
  write("app/secrets/key", "");
  const links = {
    root: "app",
    "app/key": "secrets/key",
    "app/new": "../outside/new",
    "app/out": "../outside",
    "app/in": "secrets/inner",
    "app/code": "src",
    "app/spiral": "absent/../spiral",
  };
  for (const [link, target] of Object.entries(links)) symlinkSync(target, join(project, link));
  const root = join(project, "root");
  const [plain, following] = [
    await Guard.load(POLICY, { root }),
    await Guard.load(POLICY, { root, followSymlinks: true }),
  ];
  for (const [request, allowed] of [
    [file("read", "key"), false],
    [file("write", "new"), false],
    [file("write", "out/a/b"), false],
    [file("read", "in/../key"), false],
    [{ scope: "shell", command: "cd out && cat *.txt" }, false],
    [{ tool: "read_file", args: { path: "key" } }, false],
    [file("delete", "key"), true],
    [file("read", "spiral"), true],
    [file("write", "code/new.js"), true],
  ]) {
    const found = [plain, following].map((guard) => guard.evaluate(request).allowed);
    assert.deepEqual(found, [true, allowed], JSON.stringify(request));
  }
});

test("validate gives each problem as data", async () => {
  const dead =
    "tollbar: 1\nrules:\n- scope: shell\n  deny: [{pattern: rm *}]\n  allow: [{pattern: rm -i *}]";
  assert.deepEqual(await Guard.validate(dead), [
    {
      line: 5,
      column: 11,
      severity: "warning",
      code: "shadowed_rule",
      message: "this rule never decides: the `deny` rule on line 4 always hits first",
    },
  ]);
  const errors = await Guard.validate("tollbar: 1\nrule: []\nmode: watch");
  assert.deepEqual(
    errors.map(({ code }) => code),
    ["unknown_key", "invalid_value"],
  );
});

test("the package has the schema", () => {
  const schema = JSON.parse(readFileSync(join(project, "node_modules/tollbar/policy.schema.json")));
  assert.deepEqual(schema.required, ["tollbar"]);
});
