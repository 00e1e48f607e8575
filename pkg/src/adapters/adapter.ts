// The shape that all adapters have.

import type { Gate } from "../gate.js";
import { type Describe, INSIDE, type Inside } from "../inside.js";
import type { Begin, Done } from "../steps.js";
import type { ContextValues, ToolRequest } from "../types.js";
import { warn } from "../warn.js";

/** How many paused calls an adapter remembers. */
const MAX_PAUSED = 1000;
/** @internal */
export const QUESTION = "tollbar_approval";

// biome-ignore lint/suspicious/noExplicitAny: each framework and program has a type of its own
type RunContext = any;
type Picked = ContextValues | undefined;

export interface AdapterOptions {
  /** Pause the run for a person where the framework can, unless the guard has `onApproval`. `true` by default. */
  pause?: boolean | undefined;
  /** How long a call waits where it does not pause, in milliseconds. Five minutes by default. */
  approvalTimeout?: number | undefined;
  /** For LangGraph and `dispatch`: throw as `authorize` does, in place of telling the model. */
  raiseOnDeny?: boolean | undefined;
  /** Picks what rules see as `context` from the framework's own run context, if it has one. */
  context?: ((own: RunContext) => Picked | PromiseLike<Picked>) | undefined;
  /** Offer the model only the tools that some arguments could get allowed or asked. */
  hideTools?: boolean | undefined;
}

export interface WrapOptions {
  /** What the policy calls the tool, in place of its own name. */
  name?: string | undefined;
  /** The expected cost of each call, in dollars. */
  estCost?: number | undefined;
}

/** @internal How a call comes. `own` is the framework's run context. */
export type Coming = Partial<Begin> & { own?: unknown };

type Named = { name?: string; id?: string; function?: Named; custom?: Named };

/** What the policy calls the tools that were wrapped under another name. */
const names = new WeakMap<object, string>();

export abstract class Adapter {
  protected static readonly canHide: boolean = true;
  protected static readonly canRaise: boolean = false;
  protected readonly pauses: boolean;
  /** Whether a wait can end in an answer, where the run does not pause after all. */
  protected readonly mayWait: boolean;
  protected readonly timeout: number;
  /** @internal */
  protected readonly inside: Inside;
  protected readonly hides: boolean;
  readonly #raises: boolean;
  readonly #guard: Gate;
  readonly #context: AdapterOptions["context"];

  constructor(guard: Gate, options: AdapterOptions = {}) {
    this.inside = guard?.[INSIDE];
    need(this.inside, "an adapter takes a guard, as `await Guard.load(…)` gives one");
    const { pause = true, approvalTimeout: timeout = 300_000, ...more } = options;
    const { raiseOnDeny, context, hideTools, ...rest } = more;
    refuseUnknown(new.target.canRaise || raiseOnDeny === undefined ? rest : { raiseOnDeny });
    for (const [name, flag = false] of Object.entries({ pause, raiseOnDeny, hideTools }))
      need(typeof flag === "boolean", `\`${name}\` is true or false`);
    need(new.target.canHide || !hideTools, "this adapter has no `hideTools`; use its `offered`");
    need(context === undefined || typeof context === "function", "`context` is a function");
    need(typeof timeout === "number" && timeout >= 0, "`approvalTimeout` is in milliseconds");
    const { hasHandler, isHosted } = this.inside;
    this.pauses = pause && !hasHandler;
    this.mayWait = isHosted || !this.pauses;
    this.timeout = timeout;
    this.hides = hideTools === true;
    this.#raises = raiseOnDeny === true;
    this.#guard = guard;
    this.#context = context;
  }

  /** Gives the tool with a check before each call. */
  wrap<T extends object>(tool: T, options: WrapOptions = {}): T {
    const { name, estCost, ...rest } = options;
    refuseUnknown(rest);
    const gated = this.inside.wrapped.has(tool) ? undefined : (this.gate(tool, options) as T);
    need(
      gated || (name === undefined && estCost === undefined),
      "this tool is wrapped already; wrap the original to change its name or cost",
    );
    this.inside.wrapped.add(gated ?? tool);
    if (gated && name) names.set(gated, name);
    return gated ?? tool;
  }

  /** Takes a list of tools, or an object of them by name. */
  wrapMany<const T extends readonly object[]>(tools: T): { -readonly [K in keyof T]: T[K] };
  wrapMany<T extends Record<string, object>>(tools: T): T;
  wrapMany(tools: readonly object[] | Record<string, object>): unknown {
    if (Array.isArray(tools)) return tools.map((tool) => this.wrap(tool));
    const named = ([name, tool]: [string, object]) => [
      name,
      this.inside.wrapped.has(tool) ? tool : this.wrap(tool, { name }),
    ];
    return Object.fromEntries(Object.entries(tools).map(named));
  }

  /**
   * Those of some tools, declarations or names that some arguments could get allowed or asked.
   * `own` is what the option `context` is given.
   */
  offered<T extends object | string>(tools: readonly T[], own?: unknown): Promise<T[]>;
  offered<T extends Record<string, object>>(tools: T, own?: unknown): Promise<T>;
  async offered(tools: object, own?: unknown): Promise<unknown> {
    const isList = Array.isArray(tools);
    const kept = [];
    for (const [key, tool] of Object.entries(tools)) {
      const name = names.get(tool) ?? (isList ? nameOf(tool) : key);
      if (!name || (await this.mayAllow(name, own))) kept.push([key, tool]);
    }
    return isList ? kept.map(([, tool]) => tool) : Object.fromEntries(kept);
  }

  protected abstract gate(tool: object, options: WrapOptions): object;

  /** @internal Books the call, and uses its approval. It may run unless there is an `error`. */
  protected decide(
    describe: Describe,
    { own, ...begin }: Coming = {},
    waits = true,
  ): Promise<Done> {
    const timeout = waits ? this.timeout : 0;
    const pick = this.#context;
    const whole = pick
      ? async () => ({ ...(await describe()), context: await pick(own) })
      : describe;
    return this.inside.follow(whole, { kind: "call", timeout, ...begin });
  }

  /** @internal Runs an allowed call, with a reviewer's arguments in place of `args` if there are any. */
  protected run<A, T>(done: Done, args: A, tool: (args: A) => T): T {
    return this.inside.within(done, () => tool((done.args as A) ?? args));
  }

  /** @internal Where it cannot tell, the tool stays, and its calls say what is wrong. */
  protected async mayAllow(name: string, own: unknown): Promise<boolean> {
    try {
      return this.#guard.mayAllow(name, { context: await this.#context?.(own) });
    } catch {
      return true;
    }
  }

  /** @internal Opens the call's approval if it needs one, and says if that is unanswered. */
  protected async mustPause(describe: Describe, own?: unknown): Promise<boolean> {
    const done = this.pauses
      ? await this.decide(describe, { kind: "open", own }, false)
      : undefined;
    return done?.error?.code === "approval_required";
  }

  /** @internal What the model is told of a call that did not run, unless that is to be thrown. */
  protected told({ error, text }: Done): string {
    if (this.#raises) throw error;
    return text;
  }
}

/** @internal */
export function toolCall(
  { name, estCost }: WrapOptions,
  ownName: string,
  args: unknown,
  id?: string,
): ToolRequest {
  return { tool: name ?? ownName, args, estCost, callId: id || undefined };
}

type Schema = { "~standard"?: { validate(value: unknown): { issues?: unknown } } };

/** @internal For a tool that runs a reviewer's arguments as they are: they must fit its schema. */
export const fitting = (schema?: unknown) => async (args: unknown) =>
  !(await (schema as Schema | undefined)?.["~standard"]?.validate(args))?.issues;

/** @internal For a tool that parses them again: that must not change what was approved. */
export const unchangedBy = (parse: (args: unknown) => unknown) => async (args: unknown) => {
  try {
    return sorted(await parse(args)) === sorted(args);
  } catch {
    return false;
  }
};

const sorted = (value: unknown) =>
  JSON.stringify(value, (_, it) =>
    it?.constructor === Object
      ? Object.fromEntries(Object.entries(it).sort(([a], [b]) => (a < b ? -1 : 1)))
      : it,
  );

function nameOf(tool: Named | string): string | undefined {
  return typeof tool === "string" ? tool : ((tool.function ?? tool.custom ?? tool).name ?? tool.id);
}

/** @internal What a paused run shows to a person, and stores with the call's `ids`. */
export function questionOf({ tool, args }: ToolRequest, { result, ids }: Done): object {
  const { reason, approvalId, approvalUrl, approvers } = result;
  return {
    type: QUESTION,
    tool,
    args,
    reason,
    approvalId,
    approvalUrl,
    ...(approvers && { approvers }),
    ids,
  };
}

/** @internal The result of an MCP call that did not run. */
export const mcpRefusal = ({ text }: Done) => ({
  content: [{ type: "text", text }],
  isError: true,
});

/** @internal Gives the tool back. */
export function flagProviderTool<T>(tool: T, name: string): T {
  const message = `The tool \`${name}\` does not run here, so Tollbar cannot judge its calls`;
  warn(message, "ProviderToolWarning");
  return tool;
}

/** @internal Drops the oldest entry to make room. */
export function remember<V>(map: Map<string, V>, key: string, value: V): void {
  if (map.set(key, value).size > MAX_PAUSED) map.delete(map.keys().next().value as string);
}

/** @internal */
export function need(condition: unknown, message: string): asserts condition {
  if (!condition) throw new TypeError(message);
}

function refuseUnknown(options: object): void {
  for (const name of Object.keys(options)) throw new TypeError(`unknown option \`${name}\``);
}
