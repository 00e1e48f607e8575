// Files that the build puts in place of these names.

declare module "built:glue" {
  type Front = import("./front/front.js").Front;

  /** The exports of bindings/js. Those that take and give only numbers need no glue. */
  export function createGlue(): Pick<Front, "command" | "answer"> & {
    initSync(source: { module: WebAssembly.Module }): Omit<Front, "command" | "answer">;
  };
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
