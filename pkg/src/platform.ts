// What the package needs of Node.

import base64 from "built:wasm";
import { readlinkSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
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

/** The guard's folders, made absolute. An empty one stays unknown. */
export function folders(root = ".", home = homedir()): { root: string; home: string } {
  // The core reads `~` and drive paths on every system.
  const absolute = (path: string) => (/^([a-z]:[\\/]|[/~]|$)/i.test(path) ? path : resolve(path));
  return { root: absolute(root), home: absolute(home) };
}

/** Where `path` leads, also if its last names do not exist yet or its link points at nothing. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Such a path cannot be opened either.
    if (code === "ENAMETOOLONG" || code === "ELOOP") return path;
    if (code !== "ENOENT" && code !== "ENOTDIR" && code !== "EACCES") throw error;
  }
  if (!isAbsolute(path) || dirname(path) === path) return path;
  const folder = realPath(dirname(path));
  const target = linkTarget(join(folder, basename(path)));
  if (target === undefined) return join(folder, basename(path));
  return realPath(isAbsolute(target) ? target : folder + sep + target);
}

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}
