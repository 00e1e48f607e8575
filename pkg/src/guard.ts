import { platform } from "built:platform";
import { Desk } from "./desk.js";
import { type Call, CHECK, Engine, EVALUATE, EXPLAIN } from "./engine.js";
import { TollbarError } from "./errors.js";
import { plainCopy } from "./frame.js";
import { failed, Keeper } from "./keeper.js";
import { CHECKS_OF, checkOptions, readOptions } from "./options.js";
import { type Session, Sessions, within } from "./sessions.js";
import type {
  Approval,
  Context,
  Diagnostic,
  Explanation,
  GuardedOptions,
  GuardOptions,
  Request,
  Result,
  Reviewer,
  SessionOptions,
  WaitOptions,
} from "./types.js";

/**
 * A policy with its ledger of rate counts, spend, history and approvals.
 *
 * `evaluate`, `explain` and `check` never throw: what cannot be judged is denied, with the cause
 * as its reason.
 */
export class Guard {
  readonly #keeper: Keeper;
  readonly #desk: Desk;
  readonly #sessions: Sessions;
  /** Set on the guard that `run` hands out. */
  readonly #session: Session | undefined;

  private constructor(keeper: Keeper, desk: Desk, sessions: Sessions, session?: Session) {
    this.#keeper = keeper;
    this.#desk = desk;
    this.#sessions = sessions;
    this.#session = session;
  }

  static async #start(text: string, options: GuardOptions, source?: string): Promise<Guard> {
    const keeper = new Keeper(await platform.starter(), policyText(text), options, source);
    return new Guard(keeper, new Desk(keeper, options.onApproval), new Sessions(options.sessionId));
  }

  /** Loads a policy from YAML or JSON text. Rejects with a `TollbarPolicyError` if it is bad. */
  static async load(text: string, options: GuardOptions = {}): Promise<Guard> {
    return Guard.#start(text, options);
  }

  /** As `load`, from a UTF-8 file, where there is a file system. */
  static async loadFile(path: string | URL, options: GuardOptions = {}): Promise<Guard> {
    const text = await readPolicyFile(path);
    return Guard.#start(text, options, String(path));
  }

  /** Every error and warning in a policy's text, with the rules that can never decide. */
  static async validate(text: string, options: GuardOptions = {}): Promise<Diagnostic[]> {
    return new Engine((await platform.starter())(), ...readOptions(options)).validate(
      policyText(text),
    );
  }

  /** The policy's `name`. */
  get policyName(): string {
    return this.#keeper.policy.name;
  }

  /** What loaded, but may not mean what it seems to, such as a misspelt key. */
  get warnings(): readonly Diagnostic[] {
    return this.#keeper.policy.warnings;
  }

  /** Inside `run`, the id of its session. */
  get sessionId(): string | undefined {
    return this.#currentSession()?.sessionId;
  }

  /** Replaces the policy and keeps the ledger. If it throws, the old policy stays in force. */
  reload(text: string): void {
    this.#keeper.reload(policyText(text));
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

  /** As `check`, for code that may also be given a guard that has a host. */
  async checkAsync(request: Request): Promise<Result> {
    return this.check(request);
  }

  /** Checks, waits for a person if that is needed, and uses the approval. Throws unless allowed. */
  async authorize(request: Request, options: WaitOptions = {}): Promise<Result> {
    checkOptions(options, CHECKS_OF.wait);
    return this.#authorize(
      () => request,
      options,
      (result) => result,
    );
  }

  /** A function that runs `work` only once its call is authorized. */
  guarded<A extends unknown[], R, This = unknown>(
    work: (this: This, ...args: A) => R,
    options: GuardedOptions<A> = {},
  ): (this: This, ...args: A) => Promise<Awaited<R>> {
    checkOptions(options, CHECKS_OF.guarded);
    const {
      tool = work?.name,
      request,
      signal,
      timeout = this.#desk.handler ? undefined : 0,
    } = options;
    if (typeof work !== "function" || !(request || tool)) {
      throw new TollbarError(
        "invalid_argument",
        "`guarded` takes a function, with `tool` or `request` if it has no name",
      );
    }
    const describe =
      request ?? ((...args: A) => ({ tool, args: args.length > 1 ? args : args[0] }));
    const authorize = (args: A, act: () => R) =>
      this.#authorize(() => describe(...args), { timeout, signal }, act);
    return function (...args) {
      return authorize(args, () => work.apply(this, args));
    };
  }

  /** Lets the action of this approval run once. The first answer is final. */
  approve(id: string, reviewer: Reviewer = {}): Approval {
    return this.#desk.resolve(id, true, reviewer);
  }

  /** Refuses the action of this approval. The first answer is final. */
  deny(id: string, reviewer: Reviewer = {}): Approval {
    return this.#desk.resolve(id, false, reviewer);
  }

  /** The approvals that wait for an answer, oldest first. */
  pending(): Approval[] {
    return this.#keeper.use((engine) => engine.pending());
  }

  /** Waits until a person approves, and throws otherwise. Only a `check` with the id uses it. */
  async waitForApproval(id: string, options: WaitOptions = {}): Promise<Approval> {
    checkOptions(options, CHECKS_OF.wait);
    return this.#desk.waitForApproval(id, options);
  }

  /** Calls `work` with this guard in a new session, which is a child of the current one. */
  run<T>(work: (session: Guard) => T): T;
  run<T>(options: SessionOptions, work: (session: Guard) => T): T;
  run<T>(first: SessionOptions | ((session: Guard) => T), second?: (session: Guard) => T): T {
    const [options, work] = typeof first === "function" ? [{}, first] : [first, second];
    checkOptions(options, CHECKS_OF.session);
    if (typeof work !== "function")
      throw new TollbarError("invalid_argument", "`run` takes a function");
    return this.#sessions.run(options, this.#currentSession(), (session) =>
      work(new Guard(this.#keeper, this.#desk, this.#sessions, session)),
    );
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
    this.#keeper.use((engine) => engine.settle(id, cost));
  }

  /** The ledger as text, to store and later `restore`. */
  snapshot(): string {
    return this.#keeper.use((engine) => engine.snapshot());
  }

  /** Takes in a snapshot. Where the guard has a count too, the higher one stands. */
  restore(snapshot: string): void {
    if (typeof snapshot !== "string")
      throw new TollbarError("invalid_argument", "a snapshot is a string");
    this.#keeper.use((engine) => engine.restore(snapshot));
  }

  #decideTool(call: Call, tool: string, args: unknown, context: Context = {}): Result {
    try {
      return this.#decide(call, { ...plainCopy(context), tool, args });
    } catch (error) {
      return failed(error);
    }
  }

  #decide(call: Call, request: Request): Result {
    const session = this.#currentSession();
    if (session === undefined) return this.#keeper.decide(call, request);
    try {
      return this.#keeper.decide(call, within(session, request));
    } catch (error) {
      return failed(error);
    }
  }

  #currentSession(): Session | undefined {
    return this.#session ?? this.#sessions.current();
  }

  /** `describe` is called for each check, so that an action that changed meanwhile asks again. */
  #authorize<T>(
    describe: () => Request,
    options: WaitOptions,
    act: (result: Result) => T,
  ): Promise<Awaited<T>> {
    const check = (approvalId?: string) =>
      this.check(approvalId ? ({ ...plainCopy(describe()), approvalId } as Request) : describe());
    return this.#desk.authorize(check, options, act);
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
