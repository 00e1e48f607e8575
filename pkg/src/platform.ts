// What the package needs of Node.

import base64 from "built:wasm";
import { TollbarError } from "./errors.js";

let compiled: WebAssembly.Module | undefined;

export async function compiledModule(): Promise<WebAssembly.Module> {
  compiled ??= new WebAssembly.Module(Buffer.from(base64, "base64"));
  return compiled;
}

export async function readPolicyFile(path: string | URL): Promise<string> {
  const { readFile } = await import("node:fs/promises");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
  } catch (cause) {
    const message = `cannot read the policy ${path}: ${(cause as Error).message}`;
    throw new TollbarError("unreadable_file", message, { cause });
  }
}
