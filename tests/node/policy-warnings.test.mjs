import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { tollbar, write } from "./support/installed.mjs";

const BARE = "tollbar: 1\nrules:\n  - { scope: shell, deny: [{ pattern: rm }] }\n";

test("each load warns once of a doubtful line, and nothing else does", async () => {
  const seen = [];
  process.on("warning", (it) => it.name === "PolicyWarning" && seen.push(it.message));
  const file = write("bare.yaml", BARE);
  const guard = await tollbar.Guard.loadFile(file);
  guard.check({ scope: "shell", command: "rm" });
  guard.reload("tollbar: 1");
  await tollbar.Guard.validate(BARE);
  guard.reload(BARE);
  await setImmediate();
  const { message } = guard.warnings[0];
  assert.deepEqual(seen, [`${file}:3:39: ${message}`, `policy:3:39: ${message}`]);
});
