// One wasm instance, and the operations of docs/abi.md on it.

import { FrameWriter } from "./frame.js";
import type { Front } from "./front/front.js";
import type { Files } from "./platform/platform.js";
import { randomHex } from "./random.js";
import {
  copyResult,
  errorOf,
  type Failure,
  failure,
  messageOf,
  renamed,
  toResult,
  type WireResult,
} from "./result.js";
import type { Session } from "./steps.js";
import type { Trail } from "./trail.js";
import type { Diagnostic, Request, Result } from "./types.js";

export const EVALUATE = 0;
export const CHECK = 1;
export const EXPLAIN = 2;
export const ROUTE = 5;
const LOOKUPS = 6;
const BEGIN = 7;
export const MAY_ALLOW = 9;
const RECOVER = 15;
export type Operation = typeof EVALUATE | typeof CHECK | typeof EXPLAIN;

const COMMANDS = {
  open: 16,
  load: 17,
  validate: 18,
  settle: 19,
  snapshot: 20,
  restore: 21,
  seed: 22,
  follow: 23,
  undo: 24,
  resolve: 25,
  approval: 26,
  pending: 27,
  connect: 29,
  poll: 30,
  reply: 31,
  pause: 32,
  resume: 33,
  pauses: 34,
  advance: 40,
  session: 41,
  options: 48,
  question: 49,
  isYes: 50,
  holder: 51,
};
export type Command = keyof typeof COMMANDS;

const RECORDED: Command[] = ["settle", "resolve", "pause", "resume"];

/** Leaves the time to `Date.now`. */
const SYSTEM_TIME = -1;
/** A text of more UTF-16 units is past the policy limit whatever it holds; the rest need not be copied. */
export const MAX_POLICY_UNITS = 2 ** 24 + 4;

export interface PolicyInfo {
  name: string;
  warnings: Diagnostic[];
}

export class Engine {
  /** Set during each call into the wasm, so it stays set if one is cut short. */
  broken = false;
  policy: PolicyInfo = { name: "", warnings: [] };
  clock: (() => number) | undefined;
  /** Where links are followed and tasks are looked up. */
  disk: Files | undefined;
  trail: Trail | undefined;
  readonly #front: Front;
  readonly #frame: FrameWriter;
  /** The line of the trail that the wasm would continue from. */
  #lastLine: string | undefined;
  #isSeeded = false;
  /** The text of each rule's answer, by stock number. The wasm still decides every request. */
  #stock: Result[] = [];

  constructor(front: Front) {
    this.#front = front;
    const reserve = (bytes: number) => this.#enter(() => front.reserve(bytes));
    this.#frame = new FrameWriter({ memory: front.memory, reserve });
  }

  /** Replaces the policy, or throws and leaves the old one in force. */
  load(text: string, source?: string): void {
    this.adopt(okOf(this.#send("load", text, 0)[0], source));
  }

  adopt(policy: PolicyInfo): void {
    this.policy = policy;
    this.#stock = [];
  }

  decide(call: Operation, request: Request, session?: Session): Result {
    const now = this.#now();
    if (call === CHECK) this.#prepare();
    const length = this.#write(request, session);
    this.broken = true;
    const number = this.#front.decide(call, length, now);
    const stock = number < 0 ? undefined : this.#stock[number];
    const result = stock === undefined ? this.#takeAnswer(call) : copyResult(stock);
    this.broken = false;
    return result;
  }

  /** An operation on a request that is no plain decision. */
  ask<T>(operation: number, request: Request, session?: Session): T {
    this.#prepare();
    return JSON.parse(this.#run(operation, this.#write(request, session), this.#now()));
  }

  /** The first step of a tool call or a wait. */
  begin<T>(request: Request, session: Session | undefined, options: object): T {
    this.#prepare();
    const length = this.#frame.add(this.#write(request, session), "begin", options);
    return okOf(this.#run(BEGIN, length, this.#now()));
  }

  /** A command that needs neither the guard's time nor its trail. */
  command<T>(name: Command, input: string | object = ""): T {
    return okOf(this.#send(name, input, SYSTEM_TIME)[0]);
  }

  /** A command on the ledger. If its record cannot be stored, it is taken back. */
  step<T>(name: Command, input: string | object = ""): T {
    if (RECORDED.includes(name)) this.#prepare();
    const [json, line] = this.#send(name, input, this.#now());
    return okOf(this.#store(line) ?? json);
  }

  /** What to do with an audit file that ends in `tail`. */
  recover<T>(tail: Uint8Array, isWholeFile: boolean): T {
    const address = this.#front.reserve(tail.length + 1) >>> 0;
    if (address === 0) throw new Error("the engine has no room for it");
    const input = new Uint8Array(this.#front.memory.buffer, address);
    input[0] = Number(isWholeFile);
    input.set(tail, 1);
    return okOf(this.#run(RECOVER, tail.length + 1, 0));
  }

  follow(): void {
    const line = this.trail?.lastLine;
    if (line === undefined || line === this.#lastLine) return;
    this.command("follow", line);
    this.#lastLine = line;
  }

  /** Gives the frame's length. */
  #write(request: Request, session?: Session): number {
    try {
      const length = this.#frame.request(request, session);
      return this.disk === undefined ? length : this.#lookUp(length, this.disk);
    } catch (error) {
      if (this.broken) throw error;
      return this.#frame.problem(error);
    }
  }

  /** Not at the start, since workerd has no randomness at a module's top level. */
  #prepare(): void {
    if (!this.#isSeeded) this.command("seed", randomHex(32));
    this.#isSeeded = true;
    this.follow();
  }

  /** If the line cannot be stored, takes its step back and gives the reply that says so. */
  #store(line: string | undefined): string | undefined {
    if (line === undefined) return undefined;
    try {
      this.trail?.write(line);
      this.#lastLine = line;
      return undefined;
    } catch (error) {
      return this.#send("undo", messageOf(error), 0)[0];
    }
  }

  #now(): number {
    if (this.clock === undefined) return SYSTEM_TIME;
    const now = this.clock();
    if (Number.isFinite(now) && now >= 0) return now;
    throw new Error("`clock` must return a number of milliseconds");
  }

  /** Adds what the engine asks of the disk to the frame. A task's body may call for further files. */
  #lookUp(bare: number, disk: Files): number {
    const texts: Record<string, string> = {};
    for (let length = bare; ; length = this.#frame.add(bare, "taskFiles", texts)) {
      const wanted: Record<"paths" | "files", string[]> = JSON.parse(this.#run(LOOKUPS, length, 0));
      for (const path of wanted.files) texts[path] = disk.taskFile(path);
      if (wanted.files.length > 0) continue;
      const places = wanted.paths.map((path) => [path, disk.realPath(path)]);
      const moved = places.filter(([path, real]) => path !== real);
      return this.#frame.add(length, "realPaths", Object.fromEntries(moved));
    }
  }

  #run(operation: number, length: number, now: number): string {
    this.#enter(() => this.#front.decide(operation, length, now));
    return this.#enter(() => this.#front.answer());
  }

  #send(name: Command, input: string | object, now: number): [json: string, line?: string] {
    const text = typeof input === "string" ? input : JSON.stringify(input);
    const answer = this.#enter(() => this.#front.command(COMMANDS[name], text, now));
    this.#frame.forgetBuffer();
    return parted(answer);
  }

  #takeAnswer(call: Operation): Result {
    const [json, line] = parted(this.#front.answer());
    const answer = JSON.parse(json);
    if (call === EXPLAIN) return { ...toResult(answer), ...renamed<object>(answer) };
    const { result, stock }: { result: WireResult; stock?: number } = answer;
    if (stock !== undefined) this.#stock[stock] = toResult(result);
    const refusal = this.#store(line);
    return toResult(refusal ? JSON.parse(refusal).error.result : result);
  }

  #enter<T>(work: () => T): T {
    this.broken = true;
    try {
      const value = work();
      this.broken = false;
      return value;
    } catch (cause) {
      throw failure("engine_failure", "the engine failed, perhaps for lack of memory", cause);
    }
  }
}

function parted(answer: string): [json: string, line?: string] {
  const end = answer.indexOf("\n");
  return end < 0 ? [answer] : [answer.slice(0, end), answer.slice(end + 1)];
}

function okOf<T>(json: string, source?: string): T {
  const reply: { ok: T } | { error: Failure } = JSON.parse(json);
  if ("ok" in reply) return reply.ok;
  throw errorOf(reply.error, source);
}
