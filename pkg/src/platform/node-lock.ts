// One writer for a file. Node has no file locks, so a file beside it names the writer.

import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";

interface Holder {
  host: string;
  pid: number;
  /** Tells this process from an earlier one with its id, as in a restarted container. */
  started: number;
}

const SAME_START_MS = 500;
/** A lock that still names nobody after this long was left half written. */
const WRITING_MS = 5000;

/** Takes the lock, and gives what releases it. Throws if a live process has it. */
export function lock(path: string): () => void {
  const own: Holder = {
    host: hostname(),
    pid: process.pid,
    started: Date.now() - process.uptime() * 1000,
  };
  const take = () => writeFileSync(path, JSON.stringify(own), { flag: "wx" });
  try {
    take();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    const holder = holderOf(path);
    if (holder ? isAlive(holder, own) : Date.now() - statSync(path).mtimeMs < WRITING_MS) {
      const who = holder ? `process ${holder.pid} on ${holder.host}` : "another process";
      throw new Error(`${who} is writing it; if that has ended, delete ${path}`);
    }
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

function holderOf(path: string): Holder | undefined {
  try {
    return JSON.parse(readFileSync(path, "utf8"));
  } catch {
    return undefined;
  }
}

function isAlive(holder: Holder, own: Holder): boolean {
  if (holder.host !== own.host) return true;
  if (holder.pid === own.pid) return Math.abs(holder.started - own.started) < SAME_START_MS;
  try {
    return process.kill(holder.pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}
