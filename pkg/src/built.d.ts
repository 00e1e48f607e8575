// Files that the build puts in place of these names.

declare module "built:glue" {
  /** The exports of bindings/js. */
  export interface Glue {
    initSync(source: { module: WebAssembly.Module }): RawExports;
    command(number: number, text: string, now: number): string;
    answer(): string;
  }

  /** Those that take and give only numbers need no glue. */
  export interface RawExports {
    memory: WebAssembly.Memory;
    reserve(bytes: number): number;
    decide(call: number, length: number, now: number): number;
  }

  export function createGlue(): Glue;
}

/** A function that loads the inline copy. Only CommonJS can do that both late and at once. */
declare module "built:lazy-wasm" {
  export default function base64(): string;
}

declare module "built:*" {
  const text: string;
  export default text;
}

declare module "built:module" {
  const module: WebAssembly.Module;
  export default module;
}

declare module "built:platform" {
  export const platform: import("./platform/platform.js").Platform;
}
