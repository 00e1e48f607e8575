// Node, Bun and Deno.

import base64 from "built:wasm";
import { AsyncLocalStorage } from "node:async_hooks";
import { Buffer } from "node:buffer";
import { bindgenStarter } from "../front/bindgen.js";
import type { Starter } from "../front/front.js";
import { auditFile } from "./node-audit-file.js";
import * as files from "./node-files.js";
import { prompt } from "./node-prompt.js";
import type { Platform } from "./platform.js";

let starter: Starter | undefined;

export const platform: Platform = {
  async starter() {
    starter ??= bindgenStarter(new WebAssembly.Module(Buffer.from(base64, "base64")));
    return starter;
  },
  files,
  auditFile,
  prompt,
  ambient: () => new AsyncLocalStorage(),
};
