// Node, Bun and Deno.

import inlineCopy from "built:lazy-wasm";
import { AsyncLocalStorage } from "node:async_hooks";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { Engine } from "../engine.js";
import { bindgenStarter } from "../front/bindgen.js";
import type { Starter } from "../front/front.js";
import { auditFile } from "./node-audit-file.js";
import * as files from "./node-files.js";
import { prompt } from "./node-prompt.js";
import type { Platform } from "./platform.js";

let starter: Starter | undefined;

/** A bundler leaves the file behind, and takes the inline copy, whose parsing costs 20 ms more. */
function wasm(): BufferSource {
  try {
    // Deno could stop and prompt for the permission.
    if (!("Deno" in globalThis))
      return readFileSync(new URL("./tollbar-node.wasm", import.meta.url));
  } catch {}
  return Buffer.from(inlineCopy(), "base64");
}

function compiled(): Starter {
  starter ??= bindgenStarter(new WebAssembly.Module(wasm()));
  return starter;
}

export const platform: Platform = {
  starter: async () => compiled(),
  files,
  auditFile: (path, sync) => auditFile(new Engine(compiled()()), path, sync),
  prompt: (approval, { signal }) => prompt(new Engine(compiled()()), approval, signal),
  ambient: () => new AsyncLocalStorage(),
};
