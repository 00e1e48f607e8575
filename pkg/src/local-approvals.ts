// Where callers wait for a person. The engine alone says what an approval allows.

import type { EngineHandle } from "./engine-handle.js";
import { toApproval } from "./result.js";
import type { Approval, ApprovalAnswer, ApprovalHandler, Result, Reviewer } from "./types.js";
import { type Approvals, approvalId, type Wait } from "./wait.js";

/** An answer wakes its waiters at once. This is for expiry, since the guard may have its own clock. */
const LOOK_EVERY_MS = 250;

export class LocalApprovals implements Approvals {
  readonly isHosted = false;
  readonly #handler: ApprovalHandler | undefined;
  readonly #handle: EngineHandle;
  readonly #sleepers = new Set<() => void>();
  /** The approvals that the handler has been given, for as long as its caller waits. */
  readonly #asked = new Set<string>();

  constructor(handle: EngineHandle, handler: ApprovalHandler | undefined) {
    this.#handle = handle;
    this.#handler = handler;
  }

  resolve(id: string, approved: boolean, reviewer: Reviewer): Approval {
    this.#handle.checkOptions(reviewer, "reviewer");
    const approval = this.#handle.use((engine) =>
      toApproval(
        engine.step("resolve", {
          id: approvalId(id),
          resolution: { approved, by: reviewer.by, comment: reviewer.comment },
        }),
      ),
    );
    for (const wake of this.#sleepers) wake();
    return approval;
  }

  get isAttended(): boolean {
    return this.#handler !== undefined;
  }

  /** With the result that `asked`, the handler is called. */
  async answer(id: string, wait: Wait, asked?: Result): Promise<Approval> {
    let asking: AbortController | undefined;
    let trouble: { error: unknown } | undefined;
    try {
      for (;;) {
        wait.signal?.throwIfAborted();
        if (trouble) throw trouble.error;
        const approval = this.#handle.use((engine) => toApproval(engine.step("approval", id)));
        if (wait.isAnswered(approval, asked)) return approval;
        const slept = wait.sleep(LOOK_EVERY_MS, this.#sleepers);
        if (asked && this.#handler && !this.#asked.has(id)) {
          this.#asked.add(id);
          asking = new AbortController();
          this.#ask(this.#handler, approval, asking.signal).catch((error) => {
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
    if (this.#handle.use((engine) => toApproval(engine.step("approval", id))).state !== "pending")
      return;
    this.resolve(id, approved, { by: by ?? "onApproval", comment });
  }
}

/** Such as the text `"no"`, which must not pass for a yes. */
function checked(answer: unknown): ApprovalAnswer {
  const approved = (answer as { approved?: unknown } | null)?.approved ?? answer;
  if (answer === undefined || typeof approved === "boolean") return answer as ApprovalAnswer;
  throw new Error("it must give true, false, `{ approved }` or nothing");
}
