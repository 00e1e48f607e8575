// Appends audit lines to a file.

import { Buffer } from "node:buffer";
import * as fs from "node:fs";
import type { Engine } from "../engine.js";
import { failure } from "../result.js";
import type { AuditFile } from "../types.js";
import { lock } from "./node-lock.js";

/** How many of the last bytes to read, or else what to do. */
type Recovery = number | { torn: number; append: string; last_line: string };

export function auditFile(engine: Engine, path: string | URL, sync: boolean): AuditFile {
  const undo: (() => void)[] = [];
  const close = () => {
    for (const step of undo.splice(0)) step();
  };
  try {
    const file = fs.openSync(path, "a+", 0o600);
    undo.push(() => fs.closeSync(file));
    const real = fs.realpathSync(path);
    undo.push(lock(engine, `${real}.lock`));
    let lastLine = recover(engine, file, real);
    let { size, ino } = fs.fstatSync(file);
    const write = (_record: unknown, line: string) => {
      if (lastLine && !line.slice(0, 200).includes(`"prev_hash":"${lastLine.slice(-66, -2)}"`)) {
        throw new Error(`the record does not continue ${real}; a wrapper needs its \`lastLine\``);
      }
      if (undo.length === 0) throw new Error(`${real} is closed`);
      const now = fs.statSync(real);
      if (now.size !== size || now.ino !== ino)
        throw new Error(`something else has changed ${real}; open it again`);
      try {
        fs.appendFileSync(file, `${line}\n`);
        if (sync) fs.fdatasyncSync(file);
      } catch (error) {
        fs.ftruncateSync(file, size);
        throw error;
      }
      [size, lastLine] = [size + Buffer.byteLength(line) + 1, line];
    };
    return Object.assign(write, { lastLine, close });
  } catch (cause) {
    close();
    throw failure("audit_failure", `cannot open the audit file ${path}`, cause);
  }
}

/** Gives the last whole line. One that a crash cut short is moved to a file beside the trail. */
function recover(engine: Engine, file: number, path: string, wanted = 0): string {
  const { size } = fs.fstatSync(file);
  const tail = Buffer.alloc(Math.min(wanted, size));
  fs.readSync(file, tail, 0, tail.length, size - tail.length);
  const step = engine.recover<Recovery>(tail, tail.length === size);
  if (typeof step === "number") return recover(engine, file, path, step);
  if (step.torn > 0) {
    const torn = Buffer.concat([tail.subarray(-step.torn), Buffer.from("\n")]);
    fs.appendFileSync(`${path}.torn`, torn, { mode: 0o600 });
    fs.ftruncateSync(file, size - step.torn);
  }
  fs.appendFileSync(file, step.append);
  return step.last_line;
}
