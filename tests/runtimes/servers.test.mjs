import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answersOf, assertAsInNode, bin, project, run, write } from "./support/app.mjs";
import { workerd } from "./support/workerd.mjs";

test("Node, from CommonJS", () => assertAsInNode(answersOf(process.execPath, "server.cjs")));

test("Bun", () => assertAsInNode(answersOf(bin("bun"), "--no-install", "server.js")));

test("Deno, with no permission but to write its answers", () => {
  assertAsInNode(answersOf(bin("deno"), "run", "--allow-write=answers.json", "server.js"));
});

test("Bun and Deno read a policy file and follow links", () => {
  write(
    "files.yaml",
    '\uFEFFtollbar: 1\r\nrules: [{ scope: filesystem, deny: [{ paths: ["./secret"] }] }]',
  );
  symlinkSync(write("secret", ""), join(project, "link"));
  write(
    "files.js",
    `import { Guard } from "tollbar";
     const guard = await Guard.loadFile("files.yaml", { followSymlinks: true });
     console.log(guard.check({ scope: "filesystem", action: "read", path: "link" }).matchedRule);`,
  );
  const expected = "deny:filesystem:./secret\n";
  assert.equal(run(bin("bun"), "--no-install", "files.js"), expected);
  assert.equal(run(bin("deno"), "run", "--allow-read", "files.js"), expected);
});

test("workerd", async (t) => {
  const origin = await workerd(t, "edge");

  const body = JSON.stringify({ scope: "shell", command: "ls; sudo id" });
  const result = await (await fetch(origin, { method: "POST", body })).json();
  assert.equal(result.matchedRule, "deny:shell:sudo *");
  assertAsInNode(await (await fetch(origin)).text());
});
