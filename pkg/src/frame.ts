// Writes a request into the wasm's kept buffer, in the form that crates/embed/src/frame.rs reads.

import type { Front } from "./front/front.js";
import { Problem, TOO_LARGE, toJson } from "./json.js";
import type { Session } from "./steps.js";
import type { Request } from "./types.js";

const HEADER_BYTES = 5;
const FIRST_CAPACITY = 4096;
/** The engine refuses a longer text field, or a longer frame, so they need not be copied. */
const MAX_TEXT_UNITS = 2 ** 20;
const MAX_CAPACITY = 2 ** 27;
/** From this length on, `encodeInto` beats a loop. */
const LONG_TEXT = 96;

/** The tags below it are text; those above it, JSON. */
const EST_COST = 32;
const ADDED = { realPaths: 35, taskFiles: 38, begin: 48 };
const AROUND_CONTEXT = 40;
const PROBLEM = 255;

const FIELDS = `scope action command path domain url cwd agentId sessionId parentSessionId tool
  approvalId callId estCost args meta context`.split(/\s+/);

const encoder = new TextEncoder();

export class FrameWriter {
  readonly #front: Pick<Front, "memory" | "reserve">;
  #address = 0;
  #capacity = 0;
  /** Empty once the memory has grown. */
  #bytes = new Uint8Array(0);

  constructor(front: Pick<Front, "memory" | "reserve">) {
    this.#front = front;
  }

  /** Writes `request`, and gives the frame's length. Throws if it cannot. */
  request(request: Request, session?: Session): number {
    if (typeof request !== "object" || request === null) throw new Problem("it must be an object");
    const fields: Record<string, unknown> =
      request.constructor === Object ? (request as never) : plainCopy(request);
    let length = 0;
    for (const key in fields) {
      const value = fields[key];
      try {
        const tag = tagOf(key);
        length =
          typeof value === "string" && tag < EST_COST
            ? this.#text(length, tag, key, value)
            : this.#other(length, tag, key, value);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        // The other fields are still written, so that the record says which call was refused.
        length = this.problem(error, length);
        if (key === "args") length = this.#other(length, tagOf(key), key, shortTexts(value));
      }
    }
    if (session === undefined) return length;
    length = this.#other(length, AROUND_CONTEXT, "context", session.context);
    if (session.session_id === undefined) return length;
    length = this.#text(length, 14, "agentId", session.agent_id ?? "");
    length = this.#text(length, 15, "sessionId", session.session_id);
    return this.#text(length, 16, "parentSessionId", session.parent_session_id ?? "");
  }

  /** Adds a field of the binding's own to the frame of `length`. Gives the new length. */
  add(length: number, name: keyof typeof ADDED, value: object): number {
    return this.#text(length, ADDED[name], name, JSON.stringify(value));
  }

  /** For when the buffer may have moved. */
  forgetBuffer(): void {
    this.#capacity = 0;
    this.#bytes = new Uint8Array(0);
  }

  /** Writes why a request, or its field at `at`, could not be written. */
  problem(error: unknown, at = 0): number {
    const cause = error instanceof Error ? error.message : "one of its fields threw";
    const text = error instanceof Problem ? cause : `it cannot be read: ${cause}`;
    return this.#text(at, PROBLEM, "", text.slice(0, 300).toWellFormed());
  }

  /** Writes a field at `at`, and gives its end. */
  #text(at: number, tag: number, key: string, value: string): number {
    const start = at + HEADER_BYTES;
    const units = value.length;
    if (units > MAX_TEXT_UNITS && tag < EST_COST) throw new Problem("it is larger than 1 MiB");
    const needed = units > MAX_TEXT_UNITS ? encoder.encode(value).length : units * 3;
    const bytes = this.#room(start + needed);
    if (units < LONG_TEXT) {
      let seen = 0;
      for (let index = 0; index < units; index++) {
        const unit = value.charCodeAt(index);
        seen |= unit;
        bytes[start + index] = unit;
      }
      if (seen < 0x80) return close(bytes, at, tag, units);
    }
    return close(bytes, at, tag, encode(key, value, bytes.subarray(start)));
  }

  #other(at: number, tag: number, key: string, value: unknown): number {
    if (value === undefined || value === null) return at;
    if (tag < EST_COST) throw new Problem(`\`${key}\` must be a string`);
    if (tag > EST_COST) return this.#text(at, tag, key, toJson(value));
    if (typeof value !== "number") throw new Problem("`estCost` must be a number of dollars");
    const bytes = this.#room(at + HEADER_BYTES + 8);
    new DataView(bytes.buffer).setFloat64(bytes.byteOffset + at + HEADER_BYTES, value, true);
    return close(bytes, at, tag, 8);
  }

  #room(needed: number): Uint8Array {
    if (needed <= this.#bytes.length) return this.#bytes;
    if (needed > this.#capacity) {
      if (needed > MAX_CAPACITY) throw new Problem(TOO_LARGE);
      const capacity = Math.max(needed, FIRST_CAPACITY);
      const address = this.#front.reserve(capacity) >>> 0;
      if (address === 0) throw new Problem("the engine has no room for it");
      this.#address = address;
      this.#capacity = capacity;
    }
    this.#bytes = new Uint8Array(this.#front.memory.buffer, this.#address, this.#capacity);
    return this.#bytes;
  }
}

function tagOf(key: string): number {
  // biome-ignore format: a table, and several times faster than a Map
  switch (key) {
    case "scope": return 1;
    case "action": return 2;
    case "command": return 3;
    case "path": return 4;
    case "domain": return 5;
    case "url": return 6;
    case "cwd": return 7;
    case "agentId": return 8;
    case "sessionId": return 9;
    case "parentSessionId": return 10;
    case "tool": return 11;
    case "approvalId": return 12;
    case "callId": return 13;
    case "estCost": return EST_COST;
    case "args": return 33;
    case "meta": return 34;
    case "context": return 39;
    default: throw unknownField(key);
  }
}

/** What is recorded of arguments that cannot be written, such as their path. */
function shortTexts(args: unknown): object {
  const fields = typeof args === "object" && !Array.isArray(args) ? Object.entries(args ?? {}) : [];
  const isShort = (text: unknown) => typeof text === "string" && text.length <= 4096;
  const kept = fields.filter((field) => field.every(isShort) && field.join().isWellFormed());
  return Object.fromEntries(kept.slice(0, 64));
}

function encode(key: string, value: string, into: Uint8Array): number {
  const { written } = encoder.encodeInto(value, into);
  if (written === value.length || value.isWellFormed()) return written;
  throw new Problem(`\`${key}\` holds a lone surrogate`);
}

/** Writes the header of the field at `at`, and gives the field's end. */
function close(bytes: Uint8Array, at: number, tag: number, length: number): number {
  bytes[at] = tag;
  bytes[at + 1] = length;
  bytes[at + 2] = length >>> 8;
  bytes[at + 3] = length >>> 16;
  bytes[at + 4] = length >>> 24;
  return at + HEADER_BYTES + length;
}

/** A class may keep fields in getters, which `for…in` would miss. */
export function plainCopy(request: object): Record<string, unknown> {
  if (Object.prototype.toString.call(request) !== "[object Object]") {
    throw new Problem("it must be a plain object");
  }
  const fields = request as Record<string, unknown>;
  return { ...fields, ...Object.fromEntries(FIELDS.map((key) => [key, fields[key]])) };
}

function unknownField(name: string): Problem {
  const letters = (text: string) => text.toLowerCase().replaceAll(/[_-]/g, "");
  const meant = FIELDS.find((field) => letters(field) === letters(name));
  const hint = meant ? `did you mean \`${meant}\`?` : `the fields are ${FIELDS.join(", ")}`;
  return new Problem(`unknown field \`${name.slice(0, 60)}\`; ${hint}`);
}
