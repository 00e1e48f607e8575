// The shape that all adapters have.

import type { Gate } from "../gate.js";
import { type Describe, INSIDE, type Inside } from "../inside.js";
import type { Begin, Done } from "../steps.js";
import type { ToolRequest } from "../types.js";

/** How many paused calls an adapter remembers. */
const MAX_PAUSED = 1000;
/** @internal */
export const QUESTION = "tollbar_approval";

export interface AdapterOptions {
  /** Pause the run for a person where the framework can, unless the guard has `onApproval`. `true` by default. */
  pause?: boolean | undefined;
  /** How long a call waits where it does not pause, in milliseconds. Five minutes by default. */
  approvalTimeout?: number | undefined;
  /** For LangGraph and `dispatch`: throw as `authorize` does, in place of telling the model. */
  raiseOnDeny?: boolean | undefined;
}

export interface WrapOptions {
  /** What the policy calls the tool, in place of its own name. */
  name?: string | undefined;
  /** The expected cost of each call, in dollars. */
  estCost?: number | undefined;
}

export abstract class Adapter {
  protected static readonly canRaise: boolean = false;
  protected readonly pauses: boolean;
  /** Whether a wait can end in an answer, where the run does not pause after all. */
  protected readonly mayWait: boolean;
  protected readonly timeout: number;
  /** @internal */
  protected readonly inside: Inside;
  readonly #raises: boolean;

  constructor(guard: Gate, options: AdapterOptions = {}) {
    this.inside = guard?.[INSIDE];
    need(this.inside, "an adapter takes a guard, as `await Guard.load(…)` gives one");
    const { pause = true, approvalTimeout: timeout = 300_000, raiseOnDeny, ...rest } = options;
    refuseUnknown(new.target.canRaise || raiseOnDeny === undefined ? rest : { raiseOnDeny });
    for (const [name, flag = false] of Object.entries({ pause, raiseOnDeny }))
      need(typeof flag === "boolean", `\`${name}\` is true or false`);
    need(typeof timeout === "number" && timeout >= 0, "`approvalTimeout` is in milliseconds");
    const { hasHandler, isHosted } = this.inside;
    this.pauses = pause && !hasHandler;
    this.mayWait = isHosted || !this.pauses;
    this.timeout = timeout;
    this.#raises = raiseOnDeny === true;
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

  protected abstract gate(tool: object, options: WrapOptions): object;

  /** @internal Books the call, and uses its approval. It may run unless there is an `error`. */
  protected decide(describe: Describe, begin: Partial<Begin> = {}, waits = true): Promise<Done> {
    const timeout = waits ? this.timeout : 0;
    return this.inside.follow(describe, { kind: "call", timeout, ...begin });
  }

  /** @internal Opens the call's approval if it needs one, and says if that is unanswered. */
  protected async mustPause(describe: Describe): Promise<boolean> {
    const done = this.pauses ? await this.decide(describe, { kind: "open" }, false) : undefined;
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

/** @internal What a paused run shows to a person, and stores with the call's `ids`. */
export function questionOf({ tool, args }: ToolRequest, { result, ids }: Done): object {
  const { reason, approvalId, approvalUrl } = result;
  return { type: QUESTION, tool, args, reason, approvalId, approvalUrl, ids };
}

/** @internal The result of an MCP call that did not run. */
export const mcpRefusal = ({ text }: Done) => ({
  content: [{ type: "text", text }],
  isError: true,
});

/** @internal Gives the tool back. */
export function flagProviderTool<T>(tool: T, name: string): T {
  const message = `The tool \`${name}\` does not run here, so Tollbar cannot judge its calls`;
  (globalThis.process?.emitWarning ?? console.warn)(message, "ProviderToolWarning");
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
