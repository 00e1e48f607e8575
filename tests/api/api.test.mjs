// Each public API beside its snapshot. A line may be added; none that was released may go or change.
// UPDATE_API=1 writes the snapshots anew.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { built, Site } from "../serve/support/host.mjs";
import { abi } from "./list-abi.mjs";
import { cli } from "./list-cli.mjs";
import { typescript } from "./list-typescript.mjs";

const local = (name) => fileURLToPath(new URL(name, import.meta.url));
const printed = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });

async function openApi(t) {
  const host = await (await Site.make(t)).serve();
  const withoutProse = (key, value) =>
    ["description", "summary", "version"].includes(key) && typeof value === "string"
      ? undefined
      : value;
  return `${JSON.stringify(await host.json("/openapi.json"), withoutProse, 1)}\n`;
}

const LISTS = {
  abi,
  cli,
  openapi: openApi,
  python: () => printed("python3", local("list_python.py")),
  rust: () => printed(built("debug/xtask"), "rust-api"),
  typescript,
};

for (const [name, list] of Object.entries(LISTS)) {
  test(name, async (t) => {
    const [file, found] = [local(`snapshots/${name}.txt`), await list(t)];
    if (process.env.UPDATE_API) writeFileSync(file, found);
    assert.equal(found, readFileSync(file, "utf8"));
  });
}
