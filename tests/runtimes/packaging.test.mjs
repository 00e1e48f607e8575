import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { tarball } from "../node/support/installed.mjs";
import { bin } from "./support/app.mjs";

for (const [linter, args, verdict] of [
  ["publint", ["--strict"], /All good!/],
  // The wasm and the schema are files, and have no types.
  ["attw", ["--no-definitely-typed", "--entrypoints", ".", "slim", "--"], /No problems found/],
]) {
  test(`${linter} is clean`, () => {
    const { status, stdout } = spawnSync(bin(linter), [...args, tarball], { encoding: "utf8" });
    assert.match(stdout, verdict);
    assert.equal(status, 0);
  });
}
