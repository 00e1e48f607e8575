// One writer for a file. Node has no file locks, so a file beside it names the writer.

import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import type { Engine } from "../engine.js";

/** Takes the lock, and gives what releases it. Throws if a live process has it. */
export function lock(engine: Engine, path: string): () => void {
  const own = { host: hostname(), pid: process.pid, started: Date.now() - process.uptime() * 1000 };
  const take = () => writeFileSync(path, JSON.stringify(own), { flag: "wx" });
  try {
    take();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const held = { text: readFileSync(path, "utf8"), age_ms: Date.now() - statSync(path).mtimeMs };
    const [name, pid] = engine.command<[string, number?]>("holder", { ...own, ...held }) ?? [];
    if (name && (!pid || isAlive(pid)))
      throw new Error(`${name} is writing it; if that has ended, delete ${path}`);
    rmSync(path, { force: true });
    take();
  }
  const release = () => {
    process.off("exit", release);
    rmSync(path, { force: true });
  };
  process.on("exit", release);
  return release;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
