// Browsers, workers and bundlers: nothing is fetched, and no plugin is needed.

import base64 from "built:wasm";
import { bindgenStarter } from "../front/bindgen.js";
import type { Starter } from "../front/front.js";
import { failure } from "../result.js";
import type { Platform } from "./platform.js";

let starter: Promise<Starter> | undefined;

export const platform: Platform = {
  starter() {
    starter ??= WebAssembly.compile(decode(base64)).then(bindgenStarter, refuse);
    return starter;
  },
};

/** Most often, a content security policy lacks 'wasm-unsafe-eval'. The cause says so. */
function refuse(cause: Error): never {
  throw failure("invalid_module", "cannot compile the engine", cause);
}

function decode(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
