import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { answersOf, assertAsInNode, bin, project, run, write } from "./support/app.mjs";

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
  // As Wrangler bundles: under these conditions, with each .wasm left as a module.
  await build({
    absWorkingDir: project,
    entryPoints: ["edge.js"],
    outdir: "edge-out",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["*.wasm"],
  });
  const { default: executable } = (await import("workerd")).default;
  const server = spawn(executable, ["serve", "edge.capnp", "--control-fd=3"], {
    cwd: project,
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  t.after(() => server.kill("SIGKILL"));
  const [listening] = await once(server.stdio[3], "data");
  const origin = `http://127.0.0.1:${JSON.parse(listening).port}`;

  const body = JSON.stringify({ scope: "shell", command: "ls; sudo id" });
  const result = await (await fetch(origin, { method: "POST", body })).json();
  assert.equal(result.matchedRule, "deny:shell:sudo *");
  assertAsInNode(await (await fetch(origin)).text());
});
