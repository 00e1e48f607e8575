// The file system of Node, Bun and Deno.

import { readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";

export async function readText(path: string | URL): Promise<string> {
  return new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path));
}

/** The guard's folders, made absolute, or their defaults. An empty one is unknown. */
export function folders(root = ".", home = usersHome()): { root: string; home: string } {
  // The core reads `~` and drive paths on every system.
  const absolute = (path: string) =>
    /^([a-z]:[\\/]|[/~]|$)/i.test(path) ? path : (attempt(() => resolve(path)) ?? "");
  return { root: absolute(root), home: absolute(home) };
}

declare const Deno: { permissions: { querySync(what: object): { state: string } } } | undefined;

/** Deno would stop and prompt for the permission. */
function usersHome(): string {
  const mayLook =
    typeof Deno === "undefined" ||
    Deno.permissions.querySync({ name: "sys", kind: "homedir" }).state === "granted";
  return (mayLook && attempt(homedir)) || "";
}

const MAX_TASK_FILE_BYTES = 256 * 1024;
const UNREADABLE = "\0";

/** The text of a file of tasks: empty if there is none, and a NUL if it cannot be read. */
export function taskFile(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && (!stats.isFile() || stats.size > MAX_TASK_FILE_BYTES)) return UNREADABLE;
    // The files of /proc have no size, and reading one may never end.
    return stats?.size ? readFileSync(path, "utf8") : "";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOTDIR" ? "" : UNREADABLE;
  }
}

/** As many as Linux follows. */
const MAX_LINKS = 40;

/** Where `path` leads, also if its last names do not exist yet or its link points at nothing. */
export function realPath(path: string, left = { links: MAX_LINKS }): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Such a path cannot be opened either.
    if (code === "ENAMETOOLONG" || code === "ELOOP") return path;
    if (code !== "ENOENT" && code !== "ENOTDIR" && code !== "EACCES") throw error;
  }
  if (!isAbsolute(path) || dirname(path) === path) return path;
  const folder = realPath(dirname(path), left);
  const target = attempt(() => readlinkSync(join(folder, basename(path))));
  if (target === undefined || left.links-- <= 0) return join(folder, basename(path));
  return realPath(isAbsolute(target) ? target : folder + sep + target, left);
}

/** Deno may lack the permission, and a name may be no link. */
function attempt(look: () => string): string | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
