// The wasm of bindings/js, which this package carries inline.

import { createGlue } from "built:glue";
import type { Starter } from "./front.js";

export function bindgenStarter(module: WebAssembly.Module): Starter {
  return () => {
    const { initSync, answer, command } = createGlue();
    const { memory, reserve, decide } = initSync({ module });
    return { memory, reserve, decide, answer, command };
  };
}
