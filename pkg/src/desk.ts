// Where callers wait for a person. The engine alone says what an approval allows.

import {
  TollbarApprovalDenied,
  TollbarApprovalExpired,
  TollbarApprovalRequired,
  TollbarApprovalTimeout,
  TollbarDenied,
  TollbarError,
} from "./errors.js";
import type { Keeper } from "./keeper.js";
import { CHECKS_OF, checkOptions } from "./options.js";
import { toResult } from "./result.js";
import type {
  Approval,
  ApprovalAnswer,
  ApprovalHandler,
  Result,
  Reviewer,
  WaitOptions,
} from "./types.js";

/** An answer wakes its waiters at once. This is for expiry, since the guard may have its own clock. */
const LOOK_EVERY_MS = 250;

export class Desk {
  readonly handler: ApprovalHandler | undefined;
  readonly #keeper: Keeper;
  readonly #sleepers = new Set<() => void>();
  /** The approvals that the handler has been given, for as long as its caller waits. */
  readonly #asked = new Set<string>();

  constructor(keeper: Keeper, handler: ApprovalHandler | undefined) {
    this.#keeper = keeper;
    this.handler = handler;
  }

  resolve(id: string, approved: boolean, reviewer: Reviewer): Approval {
    checkOptions(reviewer, CHECKS_OF.reviewer);
    const approval = this.#keeper.use((engine) =>
      engine.resolve(approvalId(id), approved, reviewer),
    );
    for (const wake of this.#sleepers) wake();
    return approval;
  }

  /**
   * Checks until the action is allowed, waiting for a person in between. `act` follows the last
   * check at once, so that nothing can change what was checked.
   */
  async authorize<T>(
    check: (approvalId?: string) => Result,
    { timeout, signal }: WaitOptions,
    act: (result: Result) => T,
  ): Promise<Awaited<T>> {
    const deadline = performance.now() + (timeout ?? Infinity);
    signal?.throwIfAborted();
    let result = check();
    // It asks again if the action has changed, or another caller has used the approval.
    while (result.needsApproval && result.approvalId !== undefined) {
      await this.#wait(result.approvalId, { timeout, signal }, deadline, result);
      signal?.throwIfAborted();
      result = check(result.approvalId);
    }
    if (result.allowed) return await act(result);
    throw result.matchedRule === "deny:approved"
      ? new TollbarApprovalDenied(result)
      : new TollbarDenied(result);
  }

  async waitForApproval(id: string, options: WaitOptions): Promise<Approval> {
    const approval = await this.#wait(
      approvalId(id),
      options,
      performance.now() + (options.timeout ?? Infinity),
    );
    if (approval.state === "denied") throw new TollbarApprovalDenied(resultOf(approval));
    return approval;
  }

  /** Gives the approval once it is answered. With the result that `asked`, the handler is called. */
  async #wait(
    id: string,
    { timeout, signal }: WaitOptions,
    deadline: number,
    asked?: Result,
  ): Promise<Approval> {
    let asking: AbortController | undefined;
    let trouble: { error: unknown } | undefined;
    try {
      for (;;) {
        signal?.throwIfAborted();
        if (trouble) throw trouble.error;
        const approval = this.#keeper.use((engine) => engine.approval(id));
        const result = asked ?? resultOf(approval);
        if (approval.state === "expired") throw new TollbarApprovalExpired(result);
        if (approval.state !== "pending") return approval;
        if (timeout === 0) throw new TollbarApprovalRequired(result);
        if (performance.now() >= deadline) throw new TollbarApprovalTimeout(result);
        const slept = this.#sleep(Math.min(deadline - performance.now(), LOOK_EVERY_MS), signal);
        if (asked && this.handler && !this.#asked.has(id)) {
          this.#asked.add(id);
          asking = new AbortController();
          this.#ask(this.handler, approval, asking.signal).catch((error) => {
            trouble = { error };
          });
        }
        await slept;
      }
    } finally {
      if (asking) this.#asked.delete(id);
      asking?.abort();
    }
  }

  async #ask(handler: ApprovalHandler, approval: Approval, signal: AbortSignal): Promise<void> {
    const { id } = approval;
    let answer: ApprovalAnswer;
    try {
      answer = checked(await handler(approval, { signal }));
    } catch (error) {
      const cause =
        error instanceof Error ? error.message.slice(0, 1000).toWellFormed() : "it threw";
      answer = { approved: false, by: "onApproval", comment: `the handler failed: ${cause}` };
    }
    if (answer === undefined || signal.aborted) return;
    const { approved, by, comment } =
      typeof answer === "boolean"
        ? ({ approved: answer } as Reviewer & { approved: boolean })
        : answer;
    if (this.#keeper.use((engine) => engine.approval(id)).state !== "pending") return;
    this.resolve(id, approved, { by: by ?? "onApproval", comment });
  }

  #sleep(milliseconds: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((done) => {
      const wake = () => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        signal?.removeEventListener("abort", wake);
        done();
      };
      const timer = setTimeout(wake, milliseconds);
      this.#sleepers.add(wake);
      signal?.addEventListener("abort", wake);
    });
  }
}

/** Such as the text `"no"`, which must not pass for a yes. */
function checked(answer: unknown): ApprovalAnswer {
  const approved = (answer as { approved?: unknown } | null)?.approved ?? answer;
  if (answer === undefined || typeof approved === "boolean") return answer as ApprovalAnswer;
  throw new Error("it must give true, false, `{ approved }` or nothing");
}

function approvalId(id: unknown): string {
  if (typeof id === "string") return id;
  throw new TollbarError(
    "invalid_argument",
    "an approval's id is a result's `approvalId`, a string",
  );
}

function resultOf({ id, state, reason, matchedRule, resolution }: Approval): Result {
  if (state !== "denied") {
    return toResult({
      decision: "REQUIRE_APPROVAL",
      reason,
      matched_rule: matchedRule,
      approval_id: id,
    });
  }
  const why = [`Denied by ${resolution?.by || "a person"}`, resolution?.comment]
    .filter(Boolean)
    .join(": ");
  return toResult({
    decision: "DENY",
    reason: why,
    matched_rule: "deny:approved",
    approval_id: id,
  });
}
