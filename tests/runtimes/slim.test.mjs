import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { answers, assertAsInNode, project, run, write } from "./support/app.mjs";

const slim = await import(pathToFileURL(write("slim.js", 'export * from "tollbar/slim";')));
const { Guard, init, starterPolicy } = slim;
const bytes = readFileSync(join(project, "node_modules/tollbar/dist/tollbar.wasm"));
const decide = async () =>
  (await Guard.load(starterPolicy)).check({ scope: "shell", command: "sudo id" }).matchedRule;

test("loading before `init` says what to do", () =>
  assert.rejects(decide, { code: "not_initialized", message: /call `init`/ }));

test("the corpus, from bytes", async () => {
  await init(bytes);
  assertAsInNode(await answers(Guard));
});

test("`init` takes a module, a buffer, a response, a URL, or a promise of one", async () => {
  const url = `data:application/wasm;base64,${bytes.toString("base64")}`;
  const sources = [
    new WebAssembly.Module(bytes),
    new Uint8Array(bytes).buffer,
    new Response(bytes),
    url,
    new URL(url),
    fetch(url),
  ];
  for (const source of sources) {
    await init(source);
    assert.equal(await decide(), "deny:shell:sudo *");
  }
});

test("`init` names what is wrong with another file", async () => {
  const emptyModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
  for (const [source, message] of [
    [emptyModule, /is not tollbar.wasm/],
    [bytes.subarray(0, 1000), /cannot load tollbar.wasm/],
    [new Response("<html>"), /cannot load tollbar.wasm/],
    [new Response("", { status: 404 }), /status 404/],
    [undefined, /cannot load tollbar.wasm/],
  ]) {
    await assert.rejects(init(source), { code: "invalid_module", message });
  }
  assert.equal(await decide(), "deny:shell:sudo *");
});

test("it works from CommonJS, with the exported file", () => {
  const program = `const { Guard, init, starterPolicy } = require("tollbar/slim");
    init(require("node:fs").readFileSync(require.resolve("tollbar/tollbar.wasm")));
    Guard.load(starterPolicy).then((guard) => console.log(guard.policyName));`;
  assert.equal(run(process.execPath, write("slim.cjs", program)), "coding\n");
});

test("tollbar.wasm imports nothing", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), []);
});
