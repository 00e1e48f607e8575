import { platform } from "built:platform";
import { answerBy } from "./answer.js";
import { CHECK, MAX_POLICY_UNITS } from "./engine.js";
import { EngineHandle } from "./engine-handle.js";
import { Gate } from "./gate.js";
import { HostedGuard } from "./hosted/guard.js";
import { approvalId, checkArgument, pauseOrder, settlement } from "./options.js";
import { failure, toApproval, toPauses, type WirePauses } from "./result.js";
import { type Session, StepRunner } from "./steps.js";
import { isTracing, traced } from "./tracing.js";
import type {
  Approval,
  ConnectOptions,
  Context,
  Diagnostic,
  GuardOptions,
  Pause,
  PauseOrder,
  Request,
  Result,
  Reviewer,
  SettleOptions,
} from "./types.js";
import { warn } from "./warn.js";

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
    const { onApproval, agentId, sessionId } = options;
    return new Guard({ steps: new StepRunner(handle, onApproval), agentId, sessionId });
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
    return this.checkSoon(request, this.session);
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
  settle(id: string, cost: number, options: SettleOptions = {}): void {
    this.handle.checkOptions(options, "settle");
    this.handle.use((engine) => engine.step("settle", settlement(id, cost, options)));
  }

  /** Denies each check of an agent, a session or all, until it is resumed. Gives all pauses. */
  pause(order: PauseOrder): Pause[] {
    this.handle.checkOptions(order, "pause");
    return this.#pauses("pause", pauseOrder(order));
  }

  /** Ends a pause, and gives those that are left. */
  resume(order: PauseOrder): Pause[] {
    this.handle.checkOptions(order, "pause");
    return this.#pauses("resume", pauseOrder(order));
  }

  pauses(): Pause[] {
    return this.#pauses("pauses");
  }

  /** The ledger as text, to store and later `restore`. */
  snapshot(): string {
    return this.handle.use((engine) => engine.step("snapshot"));
  }

  /** Takes in a snapshot. Where the guard has a count too, the higher one stands. */
  restore(snapshot: string): void {
    checkArgument(typeof snapshot === "string", "a snapshot is a string");
    this.handle.use((engine) => engine.step("restore", snapshot));
    this.pauses();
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

  async settleAsync(id: string, cost: number, options?: SettleOptions): Promise<void> {
    this.settle(id, cost, options);
  }

  async pauseAsync(order: PauseOrder): Promise<Pause[]> {
    return this.pause(order);
  }

  async resumeAsync(order: PauseOrder): Promise<Pause[]> {
    return this.resume(order);
  }

  async pausesAsync(): Promise<Pause[]> {
    return this.pauses();
  }

  protected checkSoon(request: Request, session?: Session): Result {
    if (isTracing()) return this.#checkTraced(request, session);
    return this.handle.decide(CHECK, request, session);
  }

  #checkTraced(request: Request, session?: Session): Result {
    return traced(request, this.idsIn(session), () => this.handle.decide(CHECK, request, session));
  }

  #resolve(id: string, approved: boolean, reviewer: Reviewer): Approval {
    this.handle.checkOptions(reviewer, "reviewer");
    return this.shared.steps.resolve(approvalId(id), answerBy(reviewer, approved));
  }

  #pauses(name: "pause" | "resume" | "pauses", order?: object): Pause[] {
    const answer = this.handle.use((engine) => engine.step<WirePauses>(name, order));
    this.handle.pauses = answer.pauses;
    return toPauses(answer);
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
  for (const { line, column, message } of handle.policy.warnings)
    warn(`${source ?? "policy"}:${line}:${column}: ${message}`, "PolicyWarning");
}
