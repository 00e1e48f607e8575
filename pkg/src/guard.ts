import { type Call, CHECK, Engine, EVALUATE, EXPLAIN, type PolicyInfo } from "./engine.js";
import { TollbarError } from "./errors.js";
import { engineOptions } from "./options.js";
import { compiledModule, readPolicyFile } from "./platform.js";
import { toResult } from "./result.js";
import type { Diagnostic, Explanation, GuardOptions, Request, Result } from "./types.js";

/**
 * A policy with its ledger of rate counts, spend and history.
 *
 * `evaluate`, `explain` and `check` never throw: what cannot be judged is denied, with the cause
 * as its reason.
 */
export class Guard {
  readonly #module: WebAssembly.Module;
  readonly #options: Record<string, unknown>;
  readonly #clock: (() => number) | undefined;
  #engine: Engine;
  #text: string;
  #policy: PolicyInfo;
  /** A request's getter could call back in while its frame is half written. */
  #busy = false;

  private constructor(
    module: WebAssembly.Module,
    text: string,
    options: GuardOptions,
    source?: string,
  ) {
    this.#module = module;
    this.#options = engineOptions(options);
    this.#clock = options.clock;
    this.#engine = new Engine(module, this.#options, this.#clock);
    this.#text = policyText(text);
    this.#policy = this.#engine.load(text, source);
  }

  /** Loads a policy from YAML or JSON text. Rejects with a `TollbarPolicyError` if it is bad. */
  static async load(text: string, options: GuardOptions = {}): Promise<Guard> {
    return new Guard(await compiledModule(), text, options);
  }

  /** As `load`, from a UTF-8 file. */
  static async loadFile(path: string | URL, options: GuardOptions = {}): Promise<Guard> {
    const text = await readPolicyFile(path);
    return new Guard(await compiledModule(), text, options, String(path));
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
      const engine = new Engine(this.#module, { ...this.#options, ledger_lost: true }, this.#clock);
      engine.load(this.#text);
      this.#engine = engine;
    }
    return this.#engine;
  }
}

function policyText(text: unknown): string {
  if (typeof text === "string") return text;
  throw new TollbarError("invalid_argument", "the policy must be YAML or JSON text, as a string");
}

function failure(error: unknown): Result {
  const reason = `The guard failed: ${error instanceof Error ? error.message : "unknown cause"}`;
  return toResult({ decision: "DENY", reason, matched_rule: "deny:engine:failure" });
}
