import { platform } from "built:platform";
import { EVALUATE, EXPLAIN, MAY_ALLOW } from "./engine.js";
import { TollbarError } from "./errors.js";
import { plainCopy } from "./frame.js";
import { INSIDE, type Inside, type Shared } from "./inside.js";
import { isPlain, toJson } from "./json.js";
import { approvalId, asJson, checkArgument } from "./options.js";
import { randomHex } from "./random.js";
import { denial, failed, messageOf, renamed } from "./result.js";
import {
  type Action,
  type Done,
  type Ids,
  refused,
  type Session,
  type StepRunner,
  unfit,
} from "./steps.js";
import type {
  Approval,
  AuthorizeOptions,
  Context,
  Diagnostic,
  Explanation,
  GuardedOptions,
  Pause,
  PauseOrder,
  Request,
  Result,
  Reviewer,
  SessionOptions,
  SettleOptions,
  WaitOptions,
} from "./types.js";

/** What a `Guard` and a `HostedGuard` have in common. Code that takes this works with either. */
export abstract class Gate {
  /** Private, so that a guard that is logged does not show its key. */
  readonly #shared: Shared;
  /** On the guard that `run` hands out: the sessions that are open, outermost first. */
  readonly #sessions: Session[] | undefined;

  protected constructor(shared: Shared, sessions?: Session[]) {
    this.#shared = shared;
    this.#sessions = sessions;
  }

  /** Decides with rate limits and budgets too, and books the call. Use it just before acting. */
  abstract checkAsync(request: Request): Promise<Result>;

  /** Lets the action of this approval run once. The first answer is final. */
  abstract approveAsync(id: string, reviewer?: Reviewer): Promise<Approval>;

  /** Refuses the action of this approval. The first answer is final. */
  abstract denyAsync(id: string, reviewer?: Reviewer): Promise<Approval>;

  /** Corrects the estimate of the call that a check gave `id` to its real `cost` in dollars. */
  abstract settleAsync(id: string, cost: number, options?: SettleOptions): Promise<void>;

  /** Denies each check of an agent, a session or all, until it is resumed. Gives all pauses. */
  abstract pauseAsync(order: PauseOrder): Promise<Pause[]>;

  /** Ends a pause, and gives those that are left. */
  abstract resumeAsync(order: PauseOrder): Promise<Pause[]>;

  abstract pausesAsync(): Promise<Pause[]>;

  /** A promise only where it must wait. */
  protected abstract checkSoon(request: Request, session?: Session): Result | Promise<Result>;

  /** The policy's `name`. */
  get policyName(): string {
    return this.handle.policy.name;
  }

  /** What loaded, but may not mean what it seems to, such as a misspelt key. */
  get warnings(): readonly Diagnostic[] {
    return this.handle.policy.warnings;
  }

  /** Inside `run`, the id of its session. */
  get sessionId(): string | undefined {
    return this.session?.session_id;
  }

  /** Inside a gated tool, the result that allowed it, to `settle`. Only in Node, Bun and Deno. */
  get currentCall(): Result | undefined {
    return this.shared.steps.calls?.getStore();
  }

  /** Whether any arguments could get a call of this tool allowed or asked. Still check each call. */
  mayAllow(name: string, context: Context = {}): boolean {
    const request = { ...plainCopy(context), tool: name };
    return this.handle.use((engine) => engine.ask(MAY_ALLOW, request, this.session));
  }

  /** Decides by the rules, with no side effect. It ignores rate limits and session budgets. */
  evaluate(request: Request): Result {
    return this.handle.decide(EVALUATE, request, this.session);
  }

  /** As `evaluate`, with each part of the request and the rule, with its line, that decided it. */
  explain(request: Request): Explanation {
    return { parts: [], ...this.handle.decide(EXPLAIN, request, this.session) };
  }

  /** Checks, waits for a person if that is needed, and uses the approval. Throws unless allowed. */
  async authorize(request: Request, options: AuthorizeOptions = {}): Promise<Result> {
    this.handle.checkOptions(options, "wait authorize");
    const { timeout, signal, takesArgs } = options;
    const begin = {
      kind: "authorize",
      timeout,
      signal,
      accepts: takesArgs ? () => true : undefined,
    } as const;
    return this.shared.steps.run(
      this.#action(() => request),
      begin,
      (done) => {
        const { result, args } = passed(done);
        return args === undefined ? result : { ...result, args };
      },
    );
  }

  /** A function that runs `work` only once its call is authorized. */
  guarded<A extends unknown[], R, This = unknown>(
    work: (this: This, ...args: A) => R,
    options: GuardedOptions<A> = {},
  ): (this: This, ...args: A) => Promise<Awaited<R>> {
    this.handle.checkOptions(options, "wait guarded");
    const { steps } = this.shared;
    const isAttended = steps.handler || steps.wire;
    const { tool = work?.name, request, signal, timeout = isAttended ? undefined : 0 } = options;
    const message = "`guarded` takes a function, with `tool` or `request` if it has no name";
    checkArgument(typeof work === "function" && (request || tool), message);
    const describe =
      request ?? ((...args: A) => ({ tool, args: args.length > 1 ? args : args[0] }));
    const action = (args: A) => this.#action(() => describe(...args));
    return async function (...args): Promise<Awaited<R>> {
      const isList = args.length > 1;
      // Nothing leads back from a request of the caller's own to the function's arguments.
      const accepts = request ? undefined : (changed: unknown) => !isList || Array.isArray(changed);
      const act = (done: Done) => {
        const changed = passed(done).args;
        const own = changed === undefined ? args : ((isList ? changed : [changed]) as A);
        return steps.within(done, () => work.apply(this, own));
      };
      return await steps.run(action(args), { kind: "authorize", timeout, signal, accepts }, act);
    };
  }

  /** Calls `work` with this guard in a new session, which is a child of the current one. */
  run<T>(work: (session: this) => T): T;
  run<T>(options: SessionOptions, work: (session: this) => T): T;
  run<T>(first: SessionOptions | ((session: this) => T), second?: (session: this) => T): T {
    const [options, work] = typeof first === "function" ? [{}, first] : [first, second];
    this.handle.checkOptions(options, "session");
    checkArgument(typeof work === "function", "`run` takes a function");
    const { shared } = this;
    const around = this.#open ?? [{ session_id: shared.sessionId }];
    const own = {
      agent_id: options.agentId,
      session_id: options.sessionId || `se_${randomHex(16)}`,
      parent_session_id: options.parentSessionId,
      context: asJson("context", options.context),
    };
    const open = [
      ...around,
      this.handle.use((it) => it.step<Session>("session", [...around, own])),
    ];
    const enter = () => work(Reflect.construct(this.constructor, [shared, open]));
    shared.ambient ??= platform.ambient?.();
    return shared.ambient ? shared.ambient.run(open, enter) : enter();
  }

  /** As `evaluate`, for a tool call: its name, and the commands, files and URLs in `args`. */
  evaluateTool(name: string, args?: unknown, context?: Context): Result {
    return this.withTool(name, args, context, (request) => this.evaluate(request));
  }

  /** As `checkAsync`, for a tool call. */
  async checkToolAsync(name: string, args?: unknown, context?: Context): Promise<Result> {
    return this.withTool(name, args, context, (request) => this.checkAsync(request));
  }

  /** Waits until a person approves, and throws otherwise. Only a check with the id uses it. */
  async waitForApproval(id: string, options: WaitOptions = {}): Promise<Approval> {
    this.handle.checkOptions(options, "wait");
    const { timeout, signal } = options;
    const begin = { kind: "wait", approval_id: approvalId(id), timeout, signal } as const;
    const action = this.#action(() => ({}) as Request);
    return this.shared.steps.run(action, begin, (done) => passed(done).approval as Approval);
  }

  /** @internal */
  get [INSIDE](): Inside {
    const { steps } = this.shared;
    const follow: Inside["follow"] = async (describe, begin) => {
      try {
        const request = await describe();
        return await steps.run({ ...this.#action(() => request), request }, begin, (done) => done);
      } catch (error) {
        if (error instanceof TollbarError && error.result) return refused(error.result, error);
        const reason = `The call cannot be judged: ${messageOf(error)}`;
        return refused(denial("failure", "adapter:failure", reason));
      }
    };
    const { wrapped, handler, wire } = steps;
    const within = steps.within.bind(steps);
    return { wrapped, hasHandler: !!handler, isHosted: !!wire, within, follow };
  }

  protected get shared(): Shared {
    return this.#shared;
  }

  protected get handle(): StepRunner["handle"] {
    return this.shared.steps.handle;
  }

  /** Those of a request that names none. */
  protected idsIn(session?: Session): Ids {
    const { agentId, sessionId } = this.shared;
    return { agent_id: session?.agent_id || agentId, session_id: session?.session_id || sessionId };
  }

  protected get session(): Session | undefined {
    return this.#open?.at(-1);
  }

  protected withTool<T>(tool: string, args: unknown, context = {}, decide: (it: Request) => T) {
    try {
      return decide({ ...plainCopy(context), tool, args });
    } catch (error) {
      return failed(error);
    }
  }

  get #open(): Session[] | undefined {
    return this.#sessions ?? this.shared.ambient?.getStore();
  }

  /** `describe` is called for each check, so that an action that changed meanwhile asks again. */
  #action(describe: () => Request): Action {
    const { session } = this;
    const decide = (effect: string, ids?: Ids, args?: unknown) => {
      // A reviewer's JSON could not stand for a `Date` or a class.
      if (args !== undefined && !isPlain(describe().args)) return unfit();
      const laid = ids && renamed<Request>(args === undefined ? ids : { ...ids, args });
      const request = laid ? { ...plainCopy(describe()), ...laid } : describe();
      const around = ids?.call_id ? { context: session?.context } : session;
      if (effect === "evaluate") return this.handle.decide(EVALUATE, request, around);
      const result = this.checkSoon(request, around);
      if (!(result instanceof Promise)) return result;
      const checked = deed(describe());
      return result.then((it) =>
        it.allowed && deed(describe()) !== checked
          ? failed(new Error("the action changed while the host decided"))
          : it,
      );
    };
    return { session, decide };
  }
}

function passed(done: Done): Done {
  if (done.error) throw done.error;
  return done;
}

/** Without what a caller may well make afresh each time. */
const deed = (request: Request) => toJson({ ...plainCopy(request), callId: 0, meta: 0 });
