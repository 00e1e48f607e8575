// Does the effects that the engine asks for during a tool call or a wait, as docs/abi.md has them.

import type { Engine } from "./engine.js";
import type { EngineHandle } from "./engine-handle.js";
import { TollbarDenied, type TollbarError } from "./errors.js";
import type { Reply, Wire } from "./hosted/wire.js";
import {
  errorOf,
  failed,
  messageOf,
  toApproval,
  toResult,
  toWire,
  type WireResult,
} from "./result.js";
import type { Approval, ApprovalHandler, Request, Result, Reviewer, WaitOptions } from "./types.js";

/** Those of a call or a session. */
export type Ids = {
  [Name in "agent" | "session" | "parent_session" | "call" | "approval" as `${Name}_id`]?:
    | string
    | undefined;
};

export interface Answer extends Reviewer {
  approved: boolean;
}

export interface Begin extends WaitOptions {
  kind: "authorize" | "wait" | "call" | "open" | "reject" | "suspend";
  approval_id?: string;
  resumed?: boolean;
  answer?: Answer | undefined;
  repeats?: boolean;
  paused?: Ids | undefined;
}

export interface Done {
  result: Result;
  /** Absent if the action may run. */
  error?: TollbarError | undefined;
  /** With an `error`, what to tell the model. */
  text: string;
  approval?: Approval | undefined;
  ids?: Ids;
}

export interface Action {
  /** For a tool call. */
  request?: Request | undefined;
  session?: Ids | undefined;
  /** A promise only where it must wait. */
  decide?(effect: "check" | "evaluate", ids?: Ids): Result | Promise<Result>;
}

type Step = { ticket?: number } & (
  | { effect: "begin" | "check" | "evaluate"; ids?: Ids }
  | { effect: "exchange"; path: string; body: string | null; ms: number }
  | { effect: "resolve"; id: string; resolution: Answer }
  | { effect: "ask"; approval: Record<string, unknown> }
  | { effect: "sleep"; ms: number }
  | { effect: "done"; result: WireResult; error?: string; text: string; ids: Ids; approval?: never }
);

type Fact = { result?: Result; error?: string } | Reply;

/** What stops the handler that a loop has started, and the fact of how it ended. */
type Question = { stop?: AbortController; heard?: object | undefined };

export class StepRunner {
  readonly #sleepers = new Set<() => void>();

  constructor(
    readonly handle: EngineHandle,
    readonly handler?: ApprovalHandler | undefined,
    readonly wire?: Wire,
  ) {}

  resolve(id: string, resolution: Answer): Approval {
    const approval = this.handle.use((engine) => engine.step<never>("resolve", { id, resolution }));
    this.#wake();
    return toApproval(approval);
  }

  /** `finish` follows the last check at once, so that nothing can change in between. */
  async run<T>(action: Action, begin: Begin, finish: (done: Done) => T): Promise<T> {
    const { signal, timeout: timeout_ms, ...options } = begin;
    const started = performance.now();
    const question: Question = {};
    let first: Engine | undefined;
    const next = (ticket: number | undefined, fact: object): Step =>
      this.handle.use((engine) => {
        first ??= engine;
        if (first !== engine) throw new Error("its engine was replaced meanwhile");
        if (ticket !== undefined)
          return engine.step("advance", {
            ticket,
            elapsed_ms: performance.now() - started,
            ...fact,
          });
        const all = { ...options, timeout_ms, has_handler: Boolean(this.handler), ...fact };
        return engine.begin(action.request ?? ({} as Request), action.session, all);
      });

    let step: Step = { effect: options.kind === "authorize" ? "check" : "begin" };
    try {
      while (step.effect !== "done") {
        signal?.throwIfAborted();
        let fact: Fact | Promise<Fact> = this.#do(step, action, question, signal);
        if (fact instanceof Promise) fact = await fact;
        signal?.throwIfAborted();
        const result = "result" in fact ? fact.result : undefined;
        // Most actions are allowed at their first check, and need no loop.
        if (!first && result?.allowed) return finish({ result, text: "" });
        try {
          step = next(step.ticket, result ? { result: toWire(result) } : fact);
        } catch (error) {
          return finish(refused(failed(error)));
        }
      }
    } finally {
      question.stop?.abort();
      try {
        if (step.effect !== "done" && step.ticket !== undefined)
          next(step.ticket, { cancel: true });
      } catch {} // The loop was lost with its engine.
    }
    const { result, error: code, text, ids, approval } = step;
    const error = code ? errorOf({ code, message: result.reason, result }) : undefined;
    return finish({
      result: toResult(result),
      error,
      text,
      ids,
      approval: approval && toApproval(approval),
    });
  }

  #do(step: Step, action: Action, question: Question, signal?: AbortSignal): Fact | Promise<Fact> {
    switch (step.effect) {
      case "check":
      case "evaluate": {
        const result = action.decide?.(step.effect, step.ids) as Result | Promise<Result>;
        return result instanceof Promise ? result.then((result) => ({ result })) : { result };
      }
      case "exchange":
        return (this.wire as Wire).send({ ...step, held_ms: step.ms }, signal);
      case "resolve":
        try {
          return this.resolve(step.id, step.resolution) && {};
        } catch (error) {
          return { error: messageOf(error) };
        }
      case "ask":
        this.#ask(toApproval(step.approval), question);
        return {};
      case "sleep":
        return this.#sleep(step.ms, question, signal);
      default:
        return {};
    }
  }

  async #ask(approval: Approval, question: Question): Promise<void> {
    question.stop?.abort();
    const { signal } = Object.assign(question, {
      stop: new AbortController(),
      heard: undefined,
    }).stop;
    let heard: object;
    try {
      const given = await this.handler?.(approval, { signal });
      const { approved = given, by, comment } = Object(given);
      heard = { answer: given === undefined ? null : { approved, by, comment } };
    } catch (error) {
      heard = { error: messageOf(error) };
    }
    if (signal.aborted) return;
    question.heard = { ...heard, handler: "onApproval" };
    this.#wake();
  }

  async #sleep(ms: number, question: Question, signal?: AbortSignal): Promise<Fact> {
    await new Promise<void>((done) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        signal?.removeEventListener("abort", wake);
        done();
      };
      const timer = setTimeout(wake, ms);
      this.#sleepers.add(wake);
      signal?.addEventListener("abort", wake);
      if (question.heard) wake();
    });
    const { heard = {} } = question;
    question.heard = undefined;
    return heard;
  }

  #wake(): void {
    for (const wake of this.#sleepers) wake();
  }
}

/** The end of a call that the engine could not be asked about. */
export function refused(result: Result, error: TollbarError = new TollbarDenied(result)): Done {
  return { result, error, text: `This call did not run. ${result.reason}` };
}
