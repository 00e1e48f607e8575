import { platform } from "built:platform";
import {
  type Call,
  CHECK,
  Engine,
  EVALUATE,
  EXPLAIN,
  type PolicyInfo,
  type Surroundings,
} from "./engine.js";
import { TollbarError } from "./errors.js";
import { plainCopy } from "./frame.js";
import type { Starter } from "./front/front.js";
import { newInstance, readOptions } from "./options.js";
import { toResult } from "./result.js";
import type { Context, Diagnostic, Explanation, GuardOptions, Request, Result } from "./types.js";

/**
 * A policy with its ledger of rate counts, spend and history.
 *
 * `evaluate`, `explain` and `check` never throw: what cannot be judged is denied, with the cause
 * as its reason.
 */
export class Guard {
  readonly #start: Starter;
  readonly #options: Record<string, unknown>;
  readonly #surroundings: Surroundings;
  #engine: Engine;
  #text: string;
  #policy: PolicyInfo;
  /** A request's getter could call back in while its frame is half written. */
  #busy = false;

  private constructor(start: Starter, text: string, options: GuardOptions, source?: string) {
    this.#start = start;
    [this.#options, this.#surroundings] = readOptions(options);
    this.#engine = new Engine(start(), this.#options, this.#surroundings);
    this.#text = policyText(text);
    this.#policy = this.#engine.load(text, source);
  }

  /** Loads a policy from YAML or JSON text. Rejects with a `TollbarPolicyError` if it is bad. */
  static async load(text: string, options: GuardOptions = {}): Promise<Guard> {
    return new Guard(await platform.starter(), text, options);
  }

  /** As `load`, from a UTF-8 file, where there is a file system. */
  static async loadFile(path: string | URL, options: GuardOptions = {}): Promise<Guard> {
    const text = await readPolicyFile(path);
    return new Guard(await platform.starter(), text, options, String(path));
  }

  /** Every error and warning in a policy's text, with the rules that can never decide. */
  static async validate(text: string, options: GuardOptions = {}): Promise<Diagnostic[]> {
    return new Engine((await platform.starter())(), ...readOptions(options)).validate(
      policyText(text),
    );
  }

  /** The policy's `name`. */
  get policyName(): string {
    return this.#policy.name;
  }

  /** What loaded, but may not mean what it seems to, such as a misspelt key. */
  get warnings(): readonly Diagnostic[] {
    return this.#policy.warnings;
  }

  /** Replaces the policy and keeps the ledger. If it throws, the old policy stays in force. */
  reload(text: string): void {
    this.#policy = this.#soundEngine().load(policyText(text));
    this.#text = text;
  }

  /** Decides by the rules, with no side effect. It ignores rate limits and session budgets. */
  evaluate(request: Request): Result {
    return this.#decide(EVALUATE, request);
  }

  /** As `evaluate`, with each part of the request and the rule, with its line, that decided it. */
  explain(request: Request): Explanation {
    const result: Result & Partial<Explanation> = this.#decide(EXPLAIN, request);
    return { ...result, parts: result.parts ?? [] };
  }

  /** Decides with rate limits and budgets too, and books the call. Use it just before acting. */
  check(request: Request): Result {
    return this.#decide(CHECK, request);
  }

  /** As `evaluate`, for a tool call: its name, and the commands, files and URLs in `args`. */
  evaluateTool(name: string, args?: unknown, context?: Context): Result {
    return this.#decideTool(EVALUATE, name, args, context);
  }

  /** As `check`, for a tool call. It is booked once, or not at all. */
  checkTool(name: string, args?: unknown, context?: Context): Result {
    return this.#decideTool(CHECK, name, args, context);
  }

  /** Corrects the estimate of the call that `check` gave `id` to its real `cost` in dollars. */
  settle(id: string, cost: number): void {
    if (typeof id !== "string" || typeof cost !== "number") {
      throw new TollbarError(
        "invalid_argument",
        "`settle` takes a result's `id` and a number of dollars",
      );
    }
    this.#soundEngine().settle(id, cost);
  }

  /** The ledger as text, to store and later `restore`. */
  snapshot(): string {
    return this.#soundEngine().snapshot();
  }

  /** Takes in a snapshot. Where the guard has a count too, the higher one stands. */
  restore(snapshot: string): void {
    if (typeof snapshot !== "string")
      throw new TollbarError("invalid_argument", "a snapshot is a string");
    this.#soundEngine().restore(snapshot);
  }

  #decideTool(call: Call, tool: string, args: unknown, context: Context = {}): Result {
    try {
      return this.#decide(call, { ...plainCopy(context), tool, args });
    } catch (error) {
      return failure(error);
    }
  }

  #decide(call: Call, request: Request): Result {
    if (this.#busy) return failure(new Error("the guard was called from within its own request"));
    this.#busy = true;
    try {
      return this.#soundEngine().decide(call, request);
    } catch (error) {
      return failure(error);
    } finally {
      this.#busy = false;
    }
  }

  /** An instance that trapped is never used again. Its successor knows that the ledger is lost. */
  #soundEngine(): Engine {
    if (this.#engine.broken) {
      const engine = new Engine(
        this.#start(),
        { ...this.#options, ledger_lost: true, instance: newInstance() },
        this.#surroundings,
      );
      engine.load(this.#text);
      this.#engine = engine;
    }
    return this.#engine;
  }
}

async function readPolicyFile(path: string | URL): Promise<string> {
  try {
    if (!platform.files)
      throw new Error("there is no file system here; pass its text to `Guard.load`");
    return await platform.files.readText(path);
  } catch (cause) {
    const message = `cannot read the policy ${path}: ${(cause as Error).message}`;
    throw new TollbarError("unreadable_file", message, { cause });
  }
}

function policyText(text: unknown): string {
  if (typeof text === "string" && /^[^\s{]+\.(ya?ml|json)$/.test(text.slice(0, 4096))) {
    throw new TollbarError(
      "invalid_argument",
      `\`${text}\` is a file's name; use \`Guard.loadFile\``,
    );
  }
  if (typeof text === "string") return text;
  throw new TollbarError("invalid_argument", "the policy must be YAML or JSON text, as a string");
}

function failure(error: unknown): Result {
  const reason = `The guard failed: ${error instanceof Error ? error.message : "unknown cause"}`;
  return toResult({ decision: "DENY", reason, matched_rule: "deny:engine:failure" });
}
