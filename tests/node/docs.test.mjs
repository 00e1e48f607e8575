// Runs the manual's examples. A JavaScript block prints what its `// →` comments say, and a YAML
// block loads without a warning.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { node, root, tollbar, write } from "./support/installed.mjs";

const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));

for (const page of ["README.md", ...pages.map((name) => `docs/${name}`)]) {
  const text = readFileSync(join(root, page), "utf8");
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(js|yaml)\n(.*?)^```/gms)) {
    // A block that names its file belongs to the command's examples, which its own tests run.
    if (/^# \S+\.yaml\n/.test(code)) continue;
    test(`${page}, line ${text.slice(0, index).split("\n").length}`, async () => {
      if (language === "yaml") {
        assert.deepEqual((await tollbar.Guard.load(code)).warnings, []);
        return;
      }
      const expected = [...code.matchAll(/\/\/ → (.*)/g)].map((match) => `${match[1]}\n`);
      assert.equal(node(write("example.mjs", code)), expected.join(""));
    });
  }
}
