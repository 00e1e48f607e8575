// Node, Bun and Deno.

import base64 from "built:wasm";
import { Buffer } from "node:buffer";
import { bindgenStarter } from "../front/bindgen.js";
import type { Starter } from "../front/front.js";
import * as files from "./node-files.js";
import type { Platform } from "./platform.js";

let starter: Starter | undefined;

export const platform: Platform = {
  async starter() {
    starter ??= bindgenStarter(new WebAssembly.Module(Buffer.from(base64, "base64")));
    return starter;
  },
  files,
};
