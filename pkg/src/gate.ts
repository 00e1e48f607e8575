import { EVALUATE, EXPLAIN, type Operation } from "./engine.js";
import type { EngineHandle } from "./engine-handle.js";
import { TollbarApprovalDenied, TollbarDenied, TollbarError } from "./errors.js";
import { plainCopy } from "./frame.js";
import { INSIDE, type Inside } from "./inside.js";
import { failed } from "./result.js";
import { type Session, type Sessions, within } from "./sessions.js";
import type {
  Approval,
  Context,
  Diagnostic,
  Explanation,
  GuardedOptions,
  Request,
  Result,
  Reviewer,
  SessionOptions,
  WaitOptions,
} from "./types.js";
import { type Approvals, approvalId, resultOf, Wait } from "./wait.js";

/** What a `Guard` and a `HostedGuard` have in common. Code that takes this works with either. */
export abstract class Gate {
  protected readonly sessions: Sessions;
  readonly #handle: EngineHandle;
  readonly #approvals: Approvals;
  /** Set on the guard that `run` hands out. */
  readonly #session: Session | undefined;

  protected constructor(
    handle: EngineHandle,
    approvals: Approvals,
    sessions: Sessions,
    session?: Session,
  ) {
    this.sessions = sessions;
    this.#handle = handle;
    this.#approvals = approvals;
    this.#session = session;
  }

  /** Decides with rate limits and budgets too, and books the call. Use it just before acting. */
  abstract checkAsync(request: Request): Promise<Result>;

  /** Lets the action of this approval run once. The first answer is final. */
  abstract approveAsync(id: string, reviewer?: Reviewer): Promise<Approval>;

  /** Refuses the action of this approval. The first answer is final. */
  abstract denyAsync(id: string, reviewer?: Reviewer): Promise<Approval>;

  /** Corrects the estimate of the call that a check gave `id` to its real `cost` in dollars. */
  abstract settleAsync(id: string, cost: number): Promise<void>;

  /** A promise only where it must wait. */
  protected abstract checkSoon(request: Request): Result | Promise<Result>;

  protected abstract inSession(session: Session): this;

  /** The policy's `name`. */
  get policyName(): string {
    return this.#handle.policy.name;
  }

  /** What loaded, but may not mean what it seems to, such as a misspelt key. */
  get warnings(): readonly Diagnostic[] {
    return this.#handle.policy.warnings;
  }

  /** Inside `run`, the id of its session. */
  get sessionId(): string | undefined {
    return this.currentSession()?.sessionId;
  }

  /** Decides by the rules, with no side effect. It ignores rate limits and session budgets. */
  evaluate(request: Request): Result {
    return this.decide(EVALUATE, request);
  }

  /** As `evaluate`, with each part of the request and the rule, with its line, that decided it. */
  explain(request: Request): Explanation {
    const result: Result & Partial<Explanation> = this.decide(EXPLAIN, request);
    return { ...result, parts: result.parts ?? [] };
  }

  /** Checks, waits for a person if that is needed, and uses the approval. Throws unless allowed. */
  async authorize(request: Request, options: WaitOptions = {}): Promise<Result> {
    this.#handle.checkOptions(options, "wait");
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
    this.#handle.checkOptions(options, "wait guarded");
    const {
      tool = work?.name,
      request,
      signal,
      timeout = this.#approvals.isAttended ? undefined : 0,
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

  /** Calls `work` with this guard in a new session, which is a child of the current one. */
  run<T>(work: (session: this) => T): T;
  run<T>(options: SessionOptions, work: (session: this) => T): T;
  run<T>(first: SessionOptions | ((session: this) => T), second?: (session: this) => T): T {
    const [options, work] = typeof first === "function" ? [{}, first] : [first, second];
    this.#handle.checkOptions(options, "session");
    if (typeof work !== "function")
      throw new TollbarError("invalid_argument", "`run` takes a function");
    return this.sessions.run(options, this.currentSession(), (session) =>
      work(this.inSession(session)),
    );
  }

  /** As `evaluate`, for a tool call: its name, and the commands, files and URLs in `args`. */
  evaluateTool(name: string, args?: unknown, context?: Context): Result {
    return this.decideTool(EVALUATE, name, args, context);
  }

  /** As `checkAsync`, for a tool call. */
  async checkToolAsync(name: string, args?: unknown, context: Context = {}): Promise<Result> {
    return this.checkAsync(toolCall(name, args, context));
  }

  /** Waits until a person approves, and throws otherwise. Only a check with the id uses it. */
  async waitForApproval(id: string, options: WaitOptions = {}): Promise<Approval> {
    this.#handle.checkOptions(options, "wait");
    const approval = await this.#approvals.answer(approvalId(id), new Wait(options));
    if (approval.state === "denied") throw new TollbarApprovalDenied(resultOf(approval));
    return approval;
  }

  /** @internal */
  get [INSIDE](): Inside {
    const { isAttended, isHosted } = this.#approvals;
    return { shared: this.#handle as object, isAttended, isHosted, session: this.currentSession() };
  }

  protected decideTool(
    call: Operation,
    tool: string,
    args: unknown,
    context: Context = {},
  ): Result {
    try {
      return this.decide(call, toolCall(tool, args, context));
    } catch (error) {
      return failed(error);
    }
  }

  protected decide(call: Operation, request: Request): Result {
    const session = this.currentSession();
    if (session === undefined) return this.#handle.decide(call, request);
    try {
      return this.#handle.decide(call, within(session, request));
    } catch (error) {
      return failed(error);
    }
  }

  protected currentSession(): Session | undefined {
    return this.#session ?? this.sessions.current();
  }

  /**
   * Checks until the action is allowed, waiting for a person in between. `describe` is called for
   * each check, so that an action that changed meanwhile asks again, and `act` follows at once.
   */
  async #authorize<T>(
    describe: () => Request,
    options: WaitOptions,
    act: (result: Result) => T,
  ): Promise<Awaited<T>> {
    const wait = new Wait(options);
    for (let approvalId: string | undefined; ; ) {
      options.signal?.throwIfAborted();
      let result = this.checkSoon(
        approvalId ? ({ ...plainCopy(describe()), approvalId } as Request) : describe(),
      );
      if (result instanceof Promise) {
        const checked = deed(describe());
        result = await result;
        options.signal?.throwIfAborted();
        if (result.allowed && deed(describe()) !== checked) {
          result = failed(new Error("the action changed while the host decided"));
        }
      }
      if (result.allowed) return await act(result);
      if (!result.needsApproval || result.approvalId === undefined) {
        throw result.cause === "rejected"
          ? new TollbarApprovalDenied(result)
          : new TollbarDenied(result);
      }
      approvalId = result.approvalId;
      await this.#approvals.answer(approvalId, wait, result);
    }
  }
}

const toolCall = (tool: string, args: unknown, context: Context): Request => ({
  ...plainCopy(context),
  tool,
  args,
});

/** Without what a caller may well make afresh each time. */
const deed = (request: Request) => JSON.stringify({ ...plainCopy(request), callId: 0, meta: 0 });
