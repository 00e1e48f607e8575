// Runs the manual's examples. A JavaScript block prints what its `// →` comments say, and a YAML
// block loads without a warning.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chart } from "../../benches/chart.mjs";
import { node, root, tollbar, write } from "./support/installed.mjs";

const pages = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));

/** Where the other blocks are run: by their language, or by that and their page. */
const RUN_ELSEWHERE = {
  python: "tests/python/test_package.py",
  text: "it is no code",
  "console README.md": "crates/cli/tests/cli/docs.rs",
  "console docs/audit.md": "crates/cli/tests/cli/docs.rs",
  "console docs/cli.md": "crates/cli/tests/cli/docs.rs",
  "console docs/coding-agents.md": "crates/cli/tests/cli/docs.rs",
  "console docs/diff.md": "crates/cli/tests/cli/docs.rs",
  "console docs/fewer-prompts.md": "crates/cli/tests/cli/docs.rs",
  "console docs/guide-coding-agent.md": "crates/cli/tests/cli/docs.rs",
  "console docs/guide-own-agent.md": "crates/cli/tests/cli/docs.rs",
  "console docs/import.md": "crates/cli/tests/cli/docs.rs",
  "console docs/install-hooks.md": "crates/cli/tests/cli/docs.rs",
  "console docs/layers.md": "crates/cli/tests/cli/docs.rs",
  "console docs/policy-history.md": "crates/cli/tests/cli/docs.rs",
  "console docs/recipes.md": "crates/cli/tests/cli/docs.rs",
  "console docs/start.md": "crates/cli/tests/cli/docs.rs",
  "html docs/embedding.md": "tests/runtimes/browser.test.mjs",
  "json docs/mcp-gateway.md": "tests/frameworks/gateway.test.mjs",
  "nginx docs/deployment.md": "tests/serve/https.test.mjs",
  "py docs/coming-from-guardyx.md": "tests/python/test_guardyx.py",
  "py docs/python.md": "tests/python/test_client.py",
  "rust docs/embedding.md": "a doctest of tollbar-wasmtime",
  "rust docs/host.md": "a doctest of tollbar-host",
  "sh README.md": "the tests' own command; its demo is in package.test.mjs",
  "sh docs/guide-team-server.md": "tests/serve/docs.test.mjs",
  "sh docs/http.md": "tests/serve/docs.test.mjs",
  "sh docs/server.md": "tests/serve/docs.test.mjs",
  "sh docs/sign-in.md": "tests/serve/sign-in.test.mjs",
  "sh docs/slack.md": "tests/serve/sign-in.test.mjs",
  "ts docs/connected-guards.md": "tests/serve/docs.test.mjs",
  "ts docs/guide-team-server.md": "tests/serve/docs.test.mjs",
  "ts docs/monitoring.md": "tests/serve/tracing.test.mjs",
};

/** As GitHub makes them. */
const anchorsOf = (text) =>
  (text.match(/(?<=^#+ ).*/gm) ?? []).map((it) =>
    it
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("the chart shows the table's figures", () => {
  assert.equal(chart(), readFileSync(join(root, "docs/speed.svg"), "utf8"));
});

for (const page of [
  "CONTRIBUTING.md",
  "SECURITY.md",
  "README.md",
  ...pages.map((name) => `docs/${name}`),
]) {
  const text = readFileSync(join(root, page), "utf8");
  test(`${page}: each block is run, and each link leads somewhere`, () => {
    for (const [, language] of text.matchAll(/^```(\w*)\n.*?^```/gms)) {
      const isRun = /^(js|yaml)$/.test(language) || RUN_ELSEWHERE[language];
      assert.ok(isRun || RUN_ELSEWHERE[`${language} ${page}`], language);
    }
    for (const [link, path, anchor] of text.matchAll(/\]\(([^)#:]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(root, page, "..", path) : join(root, page);
      assert.ok(existsSync(target), link);
      assert.ok(!anchor || anchorsOf(readFileSync(target, "utf8")).includes(anchor), link);
    }
  });
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(js|yaml)\n(.*?)^```/gms)) {
    // A block that names its file belongs to the command's examples, which its own tests run.
    if (/^# \S+\.yaml\n/.test(code)) continue;
    test(`${page}, line ${text.slice(0, index).split("\n").length}`, async () => {
      if (language === "yaml") {
        assert.deepEqual((await tollbar.Guard.load(code)).warnings, []);
        return;
      }
      for (const [, file, name] of text.matchAll(/^```yaml\n(# (\S+\.yaml)\n.*?)^```/gms)) {
        write(name, file);
      }
      const expected = [...code.matchAll(/\/\/ → (.*)/g)].map((match) => `${match[1]}\n`);
      assert.equal(node(write("example.mjs", code)), expected.join(""));
    });
  }
}
