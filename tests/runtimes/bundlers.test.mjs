import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { answersOf, assertAsInNode, project, run, write } from "./support/app.mjs";
import { inPage, serve } from "./support/browser.mjs";

function assertNothingOfNode(folder) {
  const scripts = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".js"));
  assert.notDeepEqual(scripts, []);
  for (const name of scripts) {
    assert.doesNotMatch(readFileSync(join(folder, name), "utf8"), /["'`]node:(fs|os|path|buffer)/);
  }
}

test("Vite's dev server", async (t) => {
  const server = await vite.createServer({
    root: project,
    logLevel: "error",
    server: { host: "127.0.0.1" },
  });
  t.after(() => server.close());
  await server.listen();
  assertAsInNode(await inPage(server.resolvedUrls.local[0]));
});

test("Vite's build", async (t) => {
  await vite.build({ root: project, logLevel: "error" });
  assertNothingOfNode(join(project, "dist"));
  assertAsInNode(await inPage(`${await serve(t, join(project, "dist"))}/index.html`));
});

test("webpack", async (t) => {
  const path = join(project, "webpack-out");
  const stats = await promisify(webpack)({
    mode: "production",
    context: project,
    entry: "./page.js",
    output: { path },
  });
  const { errors, warnings } = stats.toJson();
  const notOfSize = warnings.filter(({ message }) => !/size limit|performance/.test(message));
  assert.deepEqual([...errors, ...notOfSize], []);
  assertNothingOfNode(path);
  write("webpack-out/index.html", '<meta charset="utf-8"><script src="main.js"></script>');
  assertAsInNode(await inPage(`${await serve(t, path)}/index.html`));
});

test("a server bundle opens an audit file before it has loaded a guard", async () => {
  write(
    "audited.js",
    `import { auditFile, Guard, starterPolicy } from "tollbar";
     const audit = auditFile("bundled.jsonl");
     (await Guard.load(starterPolicy, { audit })).check({ scope: "shell", command: "ls" });
     console.log(audit.lastLine && JSON.parse(audit.lastLine).seq);`,
  );
  const files = { absWorkingDir: project, entryPoints: ["audited.js"], outfile: "audited.mjs" };
  await esbuild.build({ ...files, format: "esm", bundle: true, platform: "node" });
  const last = () => run(process.execPath, "audited.mjs").trim();
  assert.deepEqual([last(), last()], ["", "1"]);
});

for (const [entry, format, outfile] of [
  ["server.js", "esm", "bundle.mjs"],
  ["server.js", "cjs", "bundle.cjs"],
  ["server.cjs", "cjs", "bundle.cjs"],
]) {
  test(`an esbuild server bundle needs no other file: ${entry} as ${format}`, async (t) => {
    const { warnings } = await esbuild.build({
      absWorkingDir: project,
      entryPoints: [entry],
      outfile,
      format,
      bundle: true,
      platform: "node",
    });
    assert.deepEqual(warnings, []);
    const [packages, away] = [join(project, "node_modules"), join(project, "away")];
    renameSync(packages, away);
    t.after(() => renameSync(away, packages));
    assertAsInNode(answersOf(process.execPath, outfile));
  });
}
