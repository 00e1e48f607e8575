// One wasm instance, and the calls into it.

import { createGlue, type Glue, type RawExports } from "built:glue";
import { TollbarError, TollbarPolicyError } from "./errors.js";
import { FrameWriter } from "./frame.js";
import {
  copyResult,
  toExplanation,
  toResult,
  type WireExplanation,
  type WireResult,
} from "./result.js";
import type { Diagnostic, Request, Result } from "./types.js";

export const EVALUATE = 0;
export const CHECK = 1;
export const EXPLAIN = 2;
export type Call = typeof EVALUATE | typeof CHECK | typeof EXPLAIN;

/** Leaves the time to `Date.now`. */
const SYSTEM_TIME = -1;
/** A text of more UTF-16 units is past the policy limit whatever it holds; the rest need not be copied. */
const MAX_POLICY_UNITS = 2 ** 24 + 4;

export interface PolicyInfo {
  name: string;
  warnings: Diagnostic[];
}

type Loaded = { policy: PolicyInfo } | { error: { first: Diagnostic; diagnostics: Diagnostic[] } };

export class Engine {
  /** Set during each call into the wasm, so it stays set if one is cut short. */
  broken = false;
  readonly #glue: Glue;
  readonly #exports: RawExports;
  readonly #frame: FrameWriter;
  readonly #clock: (() => number) | undefined;
  /** The text of each rule's answer, by stock number. The wasm still decides every request. */
  #stock: Result[] = [];

  constructor(module: WebAssembly.Module, options: object, clock: (() => number) | undefined) {
    this.#glue = createGlue();
    const exports = this.#glue.initSync({ module });
    const problem = this.#glue.open(JSON.stringify(options));
    if (problem) throw new TollbarError("invalid_option", problem);
    this.#exports = exports;
    this.#clock = clock;
    this.#frame = new FrameWriter({
      get buffer() {
        return exports.memory.buffer;
      },
      reserve: (bytes) => this.#enter(() => exports.reserve(bytes)),
    });
  }

  /** Replaces the policy, or throws and leaves the old one in force. */
  load(text: string, source?: string): PolicyInfo {
    const loaded = this.#enter(() => {
      const loaded: Loaded = JSON.parse(this.#glue.load(text.slice(0, MAX_POLICY_UNITS)));
      if ("policy" in loaded) this.#stock = [];
      return loaded;
    });
    if ("policy" in loaded) return loaded.policy;
    throw new TollbarPolicyError(loaded.error.first, loaded.error.diagnostics, source);
  }

  decide(call: Call, request: Request): Result {
    const now = this.#clock === undefined ? SYSTEM_TIME : readClock(this.#clock);
    let length: number;
    try {
      length = this.#frame.request(request);
    } catch (error) {
      if (this.broken) throw error;
      length = this.#frame.problem(error);
    }
    this.broken = true;
    const number = this.#exports.decide(call, length, now);
    const stock = number < 0 ? undefined : this.#stock[number];
    const result = stock === undefined ? this.#takeAnswer(call) : copyResult(stock);
    this.broken = false;
    return result;
  }

  #takeAnswer(call: Call): Result {
    const json = this.#glue.takeAnswer();
    if (call === EXPLAIN) return toExplanation(JSON.parse(json) as WireExplanation);
    const { result, stock }: { result: WireResult; stock?: number } = JSON.parse(json);
    if (stock !== undefined) this.#stock[stock] = toResult(result);
    return toResult(result);
  }

  #enter<T>(work: () => T): T {
    this.broken = true;
    const value = work();
    this.broken = false;
    return value;
  }
}

function readClock(clock: () => number): number {
  const now = clock();
  if (Number.isFinite(now) && now >= 0) return now;
  throw new Error("`clock` must return a number of milliseconds");
}
