import { platform } from "built:platform";
import { CHECK, MAX_POLICY_UNITS } from "./engine.js";
import { EngineHandle } from "./engine-handle.js";
import { Gate } from "./gate.js";
import { HostedGuard } from "./hosted/guard.js";
import { approvalId, checkArgument, settlement } from "./options.js";
import { failure, toApproval } from "./result.js";
import { type Ids, StepRunner } from "./steps.js";
import type {
  Approval,
  ConnectOptions,
  Context,
  Diagnostic,
  GuardOptions,
  Request,
  Result,
  Reviewer,
} from "./types.js";

/**
 * A policy with its ledger of rate counts, spend, history and approvals.
 *
 * `evaluate`, `explain` and `check` never throw: what cannot be judged is denied, with the cause
 * as its reason.
 */
export class Guard extends Gate {
  static async #start(text: string, options: GuardOptions, source?: string): Promise<Guard> {
    const handle = new EngineHandle(await platform.starter(), options);
    load(handle, text, source);
    const { onApproval, sessionId } = options;
    return new Guard({ steps: new StepRunner(handle, onApproval), sessionId });
  }

  /**
   * A guard that follows the policy of the host at `url`. It rejects if the host refuses the key
   * or has no such tenant, but not if the host is down.
   */
  static connect(url: string | URL, options: ConnectOptions = {}): Promise<HostedGuard> {
    return HostedGuard.connect(url, options);
  }

  /** Loads a policy from YAML or JSON text. Rejects with a `TollbarPolicyError` if it is bad. */
  static async load(text: string, options: GuardOptions = {}): Promise<Guard> {
    return Guard.#start(text, options);
  }

  /** As `load`, from a UTF-8 file, where there is a file system. */
  static async loadFile(path: string | URL, options: GuardOptions = {}): Promise<Guard> {
    return Guard.#start(await readPolicyFile(path), options, String(path));
  }

  /** Every error and warning in a policy's text, with the rules that can never decide. */
  static async validate(text: string, options: GuardOptions = {}): Promise<Diagnostic[]> {
    const handle = new EngineHandle(await platform.starter(), options);
    return handle.use((engine) => engine.command("validate", policyText(text)));
  }

  /** Replaces the policy and keeps the ledger. If it throws, the old policy stays in force. */
  reload(text: string): void {
    load(this.handle, text);
  }

  /** Decides with rate limits and budgets too, and books the call. Use it just before acting. */
  check(request: Request): Result {
    return this.handle.decide(CHECK, request, this.session);
  }

  /** Lets the action of this approval run once. The first answer is final. */
  approve(id: string, reviewer: Reviewer = {}): Approval {
    return this.#resolve(id, true, reviewer);
  }

  /** Refuses the action of this approval. The first answer is final. */
  deny(id: string, reviewer: Reviewer = {}): Approval {
    return this.#resolve(id, false, reviewer);
  }

  /** The approvals that wait for an answer, oldest first. */
  pending(): Approval[] {
    return this.handle.use((engine) => engine.step<[]>("pending")).map(toApproval);
  }

  /** As `check`, for a tool call. It is booked once, or not at all. */
  checkTool(name: string, args?: unknown, context?: Context): Result {
    return this.withTool(name, args, context, (request) => this.check(request));
  }

  /** Corrects the estimate of the call that `check` gave `id` to its real `cost` in dollars. */
  settle(id: string, cost: number): void {
    this.handle.use((engine) => engine.step("settle", settlement(id, cost)));
  }

  /** The ledger as text, to store and later `restore`. */
  snapshot(): string {
    return this.handle.use((engine) => engine.step("snapshot"));
  }

  /** Takes in a snapshot. Where the guard has a count too, the higher one stands. */
  restore(snapshot: string): void {
    checkArgument(typeof snapshot === "string", "a snapshot is a string");
    this.handle.use((engine) => engine.step("restore", snapshot));
  }

  async checkAsync(request: Request): Promise<Result> {
    return this.check(request);
  }

  async approveAsync(id: string, reviewer?: Reviewer): Promise<Approval> {
    return this.approve(id, reviewer);
  }

  async denyAsync(id: string, reviewer?: Reviewer): Promise<Approval> {
    return this.deny(id, reviewer);
  }

  async settleAsync(id: string, cost: number): Promise<void> {
    this.settle(id, cost);
  }

  protected checkSoon(request: Request, session?: Ids): Result {
    return this.handle.decide(CHECK, request, session);
  }

  #resolve(id: string, approved: boolean, reviewer: Reviewer): Approval {
    this.handle.checkOptions(reviewer, "reviewer");
    const { by, comment } = reviewer;
    return this.shared.steps.resolve(approvalId(id), { approved, by, comment });
  }
}

async function readPolicyFile(path: string | URL): Promise<string> {
  try {
    if (!platform.files)
      throw new Error("there is no file system here; pass its text to `Guard.load`");
    return await platform.files.readText(path);
  } catch (cause) {
    throw failure("unreadable_file", `cannot read the policy ${path}`, cause);
  }
}

function policyText(text: unknown): string {
  checkArgument(typeof text === "string", "the policy must be YAML or JSON text, as a string");
  const start = text.slice(0, 4096);
  const isName = /^[^\s{]+\.(ya?ml|json)$/.test(start);
  checkArgument(!isName, `\`${start}\` is a file's name; use \`Guard.loadFile\``);
  return text.slice(0, MAX_POLICY_UNITS);
}

function load(handle: EngineHandle, text: string, source?: string): void {
  handle.setUp((engine) => engine.load(policyText(text), source));
  const warn = globalThis.process?.emitWarning ?? console.warn;
  for (const { line, column, message } of handle.policy.warnings)
    warn(`${source ?? "policy"}:${line}:${column}: ${message}`, "PolicyWarning");
}
