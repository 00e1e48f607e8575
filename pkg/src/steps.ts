// Does the effects that the engine asks for during a tool call or a wait, as docs/abi.md has them.

import { platform } from "built:platform";
import { type Answer, answerOf } from "./answer.js";
import type { Engine } from "./engine.js";
import type { EngineHandle } from "./engine-handle.js";
import { TollbarDenied, type TollbarError } from "./errors.js";
import type { Wire } from "./hosted/wire.js";
import type { Ambient } from "./platform/platform.js";
import {
  denial,
  errorOf,
  failed,
  messageOf,
  toApproval,
  toResult,
  toWire,
  type WireResult,
} from "./result.js";
import type { Approval, ApprovalHandler, Request, Result, WaitOptions } from "./types.js";

/** Those of a call or a session. */
export type Ids = {
  [Name in "agent" | "session" | "parent_session" | "call" | "approval" as `${Name}_id`]?:
    | string
    | undefined;
};

export type Session = Ids & { context?: unknown };

export interface Begin extends WaitOptions {
  kind: "authorize" | "wait" | "call" | "open" | "reject" | "suspend";
  approval_id?: string;
  resumed?: boolean;
  /** As `answerOf` takes it. */
  answer?: unknown;
  repeats?: boolean;
  paused?: Ids | undefined;
  /** Whether a reviewer's arguments can run. Absent if none can. */
  accepts?: ((args: never) => boolean | Promise<boolean>) | undefined;
}

export interface Done {
  result: Result;
  /** Absent if the action may run. */
  error?: TollbarError | undefined;
  /** With an `error`, what to tell the model. */
  text: string;
  approval?: Approval | undefined;
  ids?: Ids;
  /** What must run in place of the call's own arguments, if a reviewer has changed them. */
  args?: unknown;
}

export interface Action {
  /** For a tool call. */
  request?: Request | undefined;
  session?: Session | undefined;
  /** A promise only where it must wait. */
  decide(effect: "check" | "evaluate", ids?: Ids, args?: unknown): Result | Promise<Result>;
}

type Fields = Record<string, unknown>;
type Told = { text: string; ids: Ids; args?: unknown };

type Step = { ticket?: number } & (
  | { effect: "begin" | "check" | "evaluate"; ids?: Ids; args?: unknown }
  | { effect: "exchange"; path: string; body: string | null; ms: number }
  | { effect: "resolve"; id: string; resolution: Answer }
  | { effect: "ask"; approval: Fields }
  | { effect: "sleep"; ms: number }
  | ({ effect: "done"; result: WireResult; error?: string; approval?: Fields } & Told)
);

export class StepRunner {
  readonly wrapped = new WeakSet<object>();
  calls: Ambient<Result> | undefined;
  readonly #sleepers = new Set<() => void>();

  constructor(
    readonly handle: EngineHandle,
    readonly handler?: ApprovalHandler | undefined,
    readonly wire?: Wire,
  ) {}

  /** Calls `work` as the tool of a call that is allowed. */
  within<T>({ result }: Done, work: () => T): T {
    // Made late, so that a guard with nothing to settle pays nothing.
    if (result.id) this.calls ??= platform.ambient?.();
    return this.calls ? this.calls.run(result, work) : work();
  }

  resolve(id: string, resolution: Answer): Approval {
    const approval = this.handle.use((engine) => engine.step<never>("resolve", { id, resolution }));
    for (const wake of this.#sleepers) wake();
    return toApproval(approval);
  }

  /** `finish` follows the last check at once, so that nothing can change in between. */
  async run<T>(action: Action, begin: Begin, finish: (done: Done) => T): Promise<T> {
    const { signal, timeout: timeout_ms, accepts, ...options } = begin;
    const started = performance.now();
    let first: Engine | undefined;
    let asking: AbortController | undefined;
    /** How the handler ended, until the engine is told. */
    const heard: object[] = [];

    const next = ({ ticket }: Step, fact: object): Step =>
      this.handle.use((engine) => {
        first = engine;
        const elapsed_ms = performance.now() - started;
        if (ticket !== undefined) return engine.step("advance", { ticket, elapsed_ms, ...fact });
        const answer = answerOf(options.answer);
        const can = { has_handler: Boolean(this.handler), takes_args: Boolean(accepts) };
        const all = { ...options, answer, timeout_ms, ...can, ...fact };
        return engine.begin(action.request ?? ({} as Request), action.session, all);
      }, first);

    let step: Step = { effect: options.kind === "authorize" ? "check" : "begin" };
    try {
      signal?.throwIfAborted();
      while (step.effect !== "done") {
        let fact: object = {};
        if (step.effect === "check" || step.effect === "evaluate") {
          const fits = step.args === undefined || (await accepts?.(step.args as never));
          const decided = fits ? action.decide(step.effect, step.ids, step.args) : unfit();
          const result = decided instanceof Promise ? await decided : decided;
          // Most actions are allowed at their first check, and need no loop.
          if (!first && result.allowed && !signal?.aborted) return finish({ result, text: "" });
          fact = { result: toWire(result) };
        } else if (step.effect === "exchange") {
          fact = await (this.wire as Wire).send({ ...step, held_ms: step.ms }, signal);
        } else if (step.effect === "resolve") {
          try {
            this.resolve(step.id, step.resolution);
          } catch (error) {
            fact = { error: messageOf(error) };
          }
        } else if (step.effect === "ask") {
          asking?.abort();
          asking = new AbortController();
          heard.length = 0;
          this.#ask(toApproval(step.approval), asking.signal, heard);
        } else if (step.effect === "sleep") {
          if (heard.length === 0) await this.#sleep(step.ms, signal);
          fact = { ...heard.pop(), handler: "onApproval" };
        }
        signal?.throwIfAborted();
        try {
          step = next(step, fact);
        } catch (error) {
          return finish(refused(failed(error)));
        }
      }
    } finally {
      asking?.abort();
      try {
        if (step.effect !== "done" && step.ticket !== undefined) next(step, { cancel: true });
      } catch {} // The loop was lost with its engine.
    }
    const { result, error: code, text, ids, args } = step;
    const error = code ? errorOf({ code, message: result.reason, result }) : undefined;
    const approval = step.approval && toApproval(step.approval);
    return finish({ result: toResult(result), error, text, ids, approval, args });
  }

  async #ask(approval: Approval, signal: AbortSignal, heard: object[]): Promise<void> {
    try {
      const given = await this.handler?.call(undefined, approval, { signal });
      // The engine takes what is no answer for a no.
      const answer = given === undefined ? null : (answerOf(given) ?? "");
      if (!signal.aborted) heard.push({ answer });
    } catch (error) {
      if (!signal.aborted) heard.push({ error: messageOf(error) });
    }
    for (const wake of this.#sleepers) wake();
  }

  #sleep(ms: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((done) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        signal?.removeEventListener("abort", wake);
        done();
      };
      const timer = setTimeout(wake, ms);
      this.#sleepers.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }
}

export const unfit = () =>
  denial(
    "changed",
    "approval:changed",
    "A reviewer changed the arguments, and the tool cannot take them",
  );

/** The end of a call that the engine could not be asked about. */
export function refused(result: Result, error: TollbarError = new TollbarDenied(result)): Done {
  return { result, error, text: `This call did not run. ${result.reason}` };
}
