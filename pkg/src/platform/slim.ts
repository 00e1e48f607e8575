// The caller brings tollbar.wasm.

import { TollbarError } from "../errors.js";
import { abiStarter } from "../front/abi.js";
import type { Starter } from "../front/front.js";
import { failure } from "../result.js";
import type { Platform } from "./platform.js";

/** `tollbar/tollbar.wasm`: compiled, as bytes, as a response, or by a URL that `fetch` takes. */
export type WasmSource = object | string;

let starter: Promise<Starter> | undefined;

/** @internal */
export const platform: Platform = {
  async starter() {
    if (starter) return starter;
    throw new TollbarError(
      "not_initialized",
      "call `init` with tollbar.wasm before loading a policy",
    );
  },
};

/** Sets the WebAssembly that guards loaded from now on run. */
export async function init(source: WasmSource | PromiseLike<WasmSource>): Promise<void> {
  const earlier = starter;
  const next = compile(source).then((module) => {
    const start = abiStarter(module);
    // An instance shows whether the version fits.
    start();
    return start;
  });
  starter = earlier ? next.catch(() => earlier) : next;
  await next;
}

async function compile(pending: WasmSource | PromiseLike<WasmSource>): Promise<WebAssembly.Module> {
  try {
    let source = await pending;
    if (isModule(source)) return source;
    if (typeof source === "string" || source instanceof URL) source = await fetch(source);
    if (source instanceof Response) {
      if (!source.ok) throw new Error(`${source.url} gave status ${source.status}`);
      source = await source.arrayBuffer();
    }
    return await WebAssembly.compile(source as BufferSource);
  } catch (cause) {
    throw failure("invalid_module", "cannot load tollbar.wasm", cause);
  }
}

/** Apart, because to TypeScript every value fits the empty type of a module. */
function isModule(source: unknown): boolean {
  return source instanceof WebAssembly.Module;
}
