// Node, Bun and Deno.

import { AsyncLocalStorage } from "node:async_hooks";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { bindgenStarter } from "../front/bindgen.js";
import type { Starter } from "../front/front.js";
import { auditFile } from "./node-audit-file.js";
import * as files from "./node-files.js";
import { prompt } from "./node-prompt.js";
import type { Platform } from "./platform.js";

let starter: Promise<Starter> | undefined;

/** A bundler leaves the file behind, and takes the inline copy, whose parsing costs 20 ms more. */
async function wasm(): Promise<BufferSource> {
  try {
    // Deno could stop and prompt for the permission.
    if (!("Deno" in globalThis))
      return readFileSync(new URL("./tollbar-node.wasm", import.meta.url));
  } catch {}
  return Buffer.from((await import("built:wasm")).default, "base64");
}

export const platform: Platform = {
  starter() {
    starter ??= wasm().then((bytes) => bindgenStarter(new WebAssembly.Module(bytes)));
    return starter;
  },
  files,
  auditFile,
  prompt,
  ambient: () => new AsyncLocalStorage(),
};
