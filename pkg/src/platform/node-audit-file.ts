// Appends audit lines to a file.

import { Buffer } from "node:buffer";
import {
  appendFileSync,
  closeSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { TollbarError } from "../errors.js";
import type { AuditFile } from "../types.js";
import { lock } from "./node-lock.js";

const OPENING = '{"format":';
const CLOSING = /,"hash":"[0-9a-f]{64}"\}\s*$/;
const LINE_FEED = 10;
/** No record is longer. */
const MAX_LINE_BYTES = 64 << 20;

export function auditFile(path: string | URL, sync: boolean): AuditFile {
  const undo: (() => void)[] = [];
  const close = () => {
    for (const step of undo.splice(0)) step();
  };
  try {
    const file = openSync(path, "a+", 0o600);
    undo.push(() => closeSync(file));
    const real = realpathSync(path);
    undo.push(lock(`${real}.lock`));
    const lastLine = mendTail(file, real);
    let { size, ino } = fstatSync(file);
    let end = hashOf(lastLine);
    const write = (_record: unknown, line: string) => {
      if (end && !line.slice(0, 200).includes(`"prev_hash":"${end}"`)) {
        throw new Error(`the record does not continue ${real}; a wrapper needs its \`lastLine\``);
      }
      if (undo.length === 0) throw new Error(`${real} is closed`);
      const now = statSync(real);
      if (now.size !== size || now.ino !== ino)
        throw new Error(`something else has changed ${real}; open it again`);
      const bytes = Buffer.from(`${line}\n`);
      try {
        appendFileSync(file, bytes);
        if (sync) fdatasyncSync(file);
      } catch (error) {
        ftruncateSync(file, size);
        throw error;
      }
      size += bytes.length;
      end = hashOf(line);
    };
    return Object.assign(write, { lastLine, close });
  } catch (cause) {
    close();
    throw new TollbarError(
      "audit_failure",
      `cannot open the audit file ${path}: ${(cause as Error).message}`,
      { cause },
    );
  }
}

const hashOf = (line: string) => line.slice(-66, -2);

/** Gives the last whole line. One that a crash cut short is moved to a file beside the trail. */
function mendTail(file: number, path: string): string {
  const { size } = fstatSync(file);
  const tail = lineBefore(file, size);
  // A power cut can leave zeros where the data had not arrived.
  const text = tail.toString().replaceAll("\0", "").trim();
  if (CLOSING.test(text) && !tail.includes(0)) {
    appendFileSync(file, "\n");
    return text;
  }
  if (!text.startsWith(OPENING) && !OPENING.startsWith(text))
    throw new Error("it is not an audit trail");
  let end = size - tail.length;
  if (tail.length > 0) {
    appendFileSync(`${path}.torn`, Buffer.concat([tail, Buffer.of(LINE_FEED)]), { mode: 0o600 });
    ftruncateSync(file, end);
  }
  while (end > 0) {
    const line = lineBefore(file, end - 1);
    if (line.toString().trim()) return line.toString().trim();
    end -= line.length + 1;
  }
  return "";
}

/** The bytes between the last line feed before `end`, and `end`. */
function lineBefore(file: number, end: number): Buffer {
  for (let wanted = 4096; wanted <= MAX_LINE_BYTES; wanted *= 4) {
    const bytes = Buffer.alloc(Math.min(wanted, end));
    readSync(file, bytes, 0, bytes.length, end - bytes.length);
    const start = bytes.lastIndexOf(LINE_FEED) + 1;
    if (start > 0 || bytes.length === end) return bytes.subarray(start);
  }
  throw new Error("it is not an audit trail");
}
