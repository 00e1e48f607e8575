// Writes a request into the wasm's kept buffer, in the form that crates/embed/src/frame.rs reads.

import type { Request } from "./types.js";

const HEADER_BYTES = 5;
const FIRST_CAPACITY = 4096;
/** From this length on, `encodeInto` beats a loop. */
const LONG_TEXT = 96;

const EST_COST = 11;
const ARGS = 12;
const META = 13;
const PROBLEM = 255;

const FIELDS = [
  "scope",
  "action",
  "command",
  "path",
  "domain",
  "url",
  "cwd",
  "agentId",
  "sessionId",
  "parentSessionId",
  "estCost",
  "args",
  "meta",
] as const satisfies readonly (keyof Request)[];

const encoder = new TextEncoder();

export interface FrameMemory {
  readonly buffer: ArrayBuffer;
  /** The address of a buffer of `bytes`, with its content kept; 0 past the request limit. */
  reserve(bytes: number): number;
}

/** What is wrong with a request, in words that follow "The request is invalid: ". */
class Problem extends Error {}

export class FrameWriter {
  readonly #memory: FrameMemory;
  #address = 0;
  #capacity = 0;
  /** Empty once the memory has grown. */
  #bytes = new Uint8Array(0);
  #length = 0;

  constructor(memory: FrameMemory) {
    this.#memory = memory;
  }

  /** Writes `request`, and gives the frame's length. Throws if it cannot. */
  request(request: Request): number {
    if (typeof request !== "object" || request === null) throw new Problem("it must be an object");
    const fields: Record<string, unknown> =
      request.constructor === Object ? (request as never) : plainCopy(request);
    this.#length = 0;
    for (const key in fields) this.#field(key, fields[key]);
    return this.#length;
  }

  /** Writes, in place of a request, why it could not be written. */
  problem(error: unknown): number {
    const cause = error instanceof Error ? error.message : "one of its fields threw";
    const text = error instanceof Problem ? cause : `it cannot be read: ${cause}`;
    this.#length = 0;
    this.#text(PROBLEM, "", text.slice(0, 300).toWellFormed());
    return this.#length;
  }

  // biome-ignore format: a table
  #field(key: string, value: unknown): void {
    switch (key) {
      case "scope": this.#text(1, key, value); break;
      case "command": this.#text(3, key, value); break;
      case "action": this.#text(2, key, value); break;
      case "path": this.#text(4, key, value); break;
      case "domain": this.#text(5, key, value); break;
      case "url": this.#text(6, key, value); break;
      case "cwd": this.#text(7, key, value); break;
      case "agentId": this.#text(8, key, value); break;
      case "sessionId": this.#text(9, key, value); break;
      case "parentSessionId": this.#text(10, key, value); break;
      case "estCost": this.#cost(value); break;
      case "args": this.#json(ARGS, key, value); break;
      case "meta": this.#json(META, key, value); break;
      default: throw new Problem(unknownName("field", key, FIELDS));
    }
  }

  #text(tag: number, key: string, value: unknown): void {
    if (typeof value !== "string") {
      if (value === undefined || value === null) return;
      throw new Problem(`\`${key}\` must be a string`);
    }
    const start = this.#length + HEADER_BYTES;
    const units = value.length;
    const bytes = this.#room(start + units * 3);
    let written = 0;
    if (units < LONG_TEXT) {
      for (; written < units; written++) {
        const unit = value.charCodeAt(written);
        if (unit > 0x7f) break;
        bytes[start + written] = unit;
      }
    }
    if (written < units) {
      written = encoder.encodeInto(value, bytes.subarray(start)).written;
      if (written !== units && !value.isWellFormed()) {
        throw new Problem(`\`${key}\` holds a lone surrogate`);
      }
    }
    this.#close(bytes, tag, written);
  }

  #cost(value: unknown): void {
    if (value === undefined || value === null) return;
    if (typeof value !== "number") throw new Problem("`estCost` must be a number of dollars");
    const start = this.#length + HEADER_BYTES;
    const bytes = this.#room(start + 8);
    new DataView(bytes.buffer).setFloat64(bytes.byteOffset + start, value, true);
    this.#close(bytes, EST_COST, 8);
  }

  #json(tag: number, key: string, value: unknown): void {
    if (value === undefined || value === null) return;
    const json = JSON.stringify(value);
    if (json === undefined) throw new Problem(`\`${key}\` must be JSON data`);
    this.#text(tag, key, json);
  }

  #close(bytes: Uint8Array, tag: number, length: number): void {
    const at = this.#length;
    bytes[at] = tag;
    bytes[at + 1] = length;
    bytes[at + 2] = length >>> 8;
    bytes[at + 3] = length >>> 16;
    bytes[at + 4] = length >>> 24;
    this.#length = at + HEADER_BYTES + length;
  }

  #room(needed: number): Uint8Array {
    return needed <= this.#bytes.length ? this.#bytes : this.#renew(needed);
  }

  #renew(needed: number): Uint8Array {
    if (needed > this.#capacity) {
      const capacity = Math.min(Math.max(needed, FIRST_CAPACITY), 2 ** 31 - 1);
      const address = this.#memory.reserve(capacity) >>> 0;
      if (address === 0) throw new Problem("it is larger than 1 MiB");
      this.#address = address;
      this.#capacity = capacity;
    }
    this.#bytes = new Uint8Array(this.#memory.buffer, this.#address, this.#capacity);
    return this.#bytes;
  }
}

/** A class may keep fields in getters, which `for…in` would miss. */
function plainCopy(request: Request): Record<string, unknown> {
  if (Object.prototype.toString.call(request) !== "[object Object]") {
    throw new Problem("it must be a plain object");
  }
  return { ...request, ...Object.fromEntries(FIELDS.map((key) => [key, request[key]])) };
}

/** Says that `name` is none of `known`, and which one it may stand for. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const letters = (text: string) => text.toLowerCase().replaceAll(/[_-]/g, "");
  const meant = known.find((candidate) => letters(candidate) === letters(name));
  const hint = meant ? `did you mean \`${meant}\`?` : `the ${kind}s are ${known.join(", ")}`;
  return `unknown ${kind} \`${name.slice(0, 60)}\`; ${hint}`;
}
