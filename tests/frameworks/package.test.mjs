import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";
import { Shop, WAYS } from "./support/shop.mjs";

test("tools keep their types", () => {
  const flags =
    "--strict --noEmit --skipLibCheck --module nodenext --target es2022 support/typed.ts".split(
      " ",
    );
  const { stdout, status } = spawnSync(
    process.execPath,
    ["../../node_modules/typescript/bin/tsc", ...flags],
    { encoding: "utf8" },
  );
  assert.deepEqual([stdout, status], ["", 0]);
});

test("an adapter from CommonJS takes a guard from a module", async () => {
  const [require, shop] = [createRequire(import.meta.url), await Shop.open()];
  for (const name of ["ai", "claude", "langgraph", "mastra", "mcp", "openai-agents"]) {
    assert.ok(new (Object.values(require(`tollbar/${name}`))[0])(shop.guard).wrap);
  }
  const { OpenAIToolsAdapter } = require("tollbar/openai-tools");
  shop.expect(WAYS.deny, await new OpenAIToolsAdapter(shop.guard).wrap(shop.pay)({ amount: 9999 }));
});
