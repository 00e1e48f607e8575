// What every adapter does with a tool call. The guard decides; this keeps track of the call.

import type { TollbarError } from "../errors.js";
import type { Gate } from "../gate.js";
import { INSIDE } from "../inside.js";
import { randomHex } from "../random.js";
import { denial, messageOf, toResult } from "../result.js";
import type { Session } from "../sessions.js";
import type { Result, Reviewer, ToolRequest } from "../types.js";

const MAX_CALLS = 10_000;

export interface Call {
  request: ToolRequest;
  /** The framework's, where it may bring the same call again. */
  id?: string | undefined;
}

/** Called within `decide`, so that a failure to read the call denies it. */
export type Describe = () => Call | Promise<Call>;

export interface Answer extends Reviewer {
  approved: boolean;
}

export interface Passage {
  /** For a person, if need be. `true` by default. */
  waits?: boolean | undefined;
  /** What a person told the framework. It counts only for a question that this very call asked. */
  answer?: Answer | undefined;
  isResumed?: boolean | undefined;
  /** If not, the call may come again for free. `true` by default. */
  runs?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

interface Known {
  callId: string;
  /** A question keeps it, as it may be answered in another run. */
  session: Session | undefined;
  approvalId?: string | undefined;
  rejection?: Result;
  hasRun?: boolean;
  isSuspended?: boolean;
}

interface State {
  /** Each call, in each session that has made it. */
  calls: Map<string, Known[]>;
  wrapped: WeakSet<object>;
}

/** No method throws. */
export class ToolCallTracker {
  readonly pauses: boolean;
  readonly isAttended: boolean;
  readonly timeout: number;
  /** The tools that this guard is already in front of. */
  readonly wrapped: WeakSet<object>;
  readonly #guard: Gate;
  readonly #known: State["calls"];

  constructor(guard: Gate, pause: boolean, timeout: number) {
    const { shared, isAttended, isHosted } = guard[INSIDE];
    shared.adapterState ??= { calls: new Map(), wrapped: new WeakSet() } satisfies State;
    ({ calls: this.#known, wrapped: this.wrapped } = shared.adapterState as State);
    this.#guard = guard;
    this.pauses = pause && (isHosted || !isAttended);
    this.isAttended = isAttended;
    this.timeout = timeout;
  }

  /** Whether a wait can end in an answer, where the run does not pause after all. */
  get mayWait(): boolean {
    return this.isAttended || !this.pauses;
  }

  /** Books the call, and uses its approval. */
  async decide(describe: Describe, passage: Passage = {}): Promise<Result> {
    const { waits = true, answer, isResumed = answer !== undefined, runs = true, signal } = passage;
    try {
      const call = await describe();
      const known = await this.#find(call, isResumed);
      if (known.isSuspended) {
        known.isSuspended = false;
        return toResult({
          decision: "ALLOW",
          reason: "It goes on after its own pause",
          matched_rule: "",
          cause: "other",
        });
      }
      if (known.hasRun)
        return denial("approval_used", "approval:used", "This call has already run");
      await this.#deliver(known, answer);
      if (known.rejection) return known.rejection;
      const result = await this.#authorize(call, known, waits ? this.timeout : 0, signal);
      if (!(result.allowed && runs)) return result;
      // Two resumes may have come at once.
      if (known.hasRun)
        return denial("approval_used", "approval:used", "This call has already run");
      known.hasRun = true;
      return result;
    } catch (error) {
      return adapterFailure(error);
    }
  }

  /** Opens the call's approval if it needs one, and says if that is unanswered. It uses none. */
  async isWaiting(describe: Describe): Promise<boolean> {
    try {
      const call = await describe();
      const known = await this.#find(call, false);
      const request = { ...call.request, ...known.session, callId: known.callId };
      if (known.rejection || this.#guard.evaluate(request).allowed) return false;
      const { needsApproval, approvalId } = await this.#guard.checkAsync(request);
      if (!needsApproval || !approvalId) return false;
      known.approvalId = approvalId;
      await this.#guard.waitForApproval(approvalId, { timeout: 0 });
      return false;
    } catch (error) {
      return (error as TollbarError)?.code === "approval_required";
    }
  }

  /** For a framework that does not bring a rejected call again. */
  async reject(describe: Describe, reviewer: Reviewer): Promise<void> {
    await this.decide(describe, { answer: { ...reviewer, approved: false }, waits: false });
  }

  /** The tool itself has paused, and the call's next coming is the rest of the same run. */
  async suspend(call: Call): Promise<void> {
    (await this.#find(call, true)).isSuspended = true;
  }

  async #find(call: Call, isResumed: boolean): Promise<Known> {
    const { session } = this.#guard[INSIDE];
    if (!call.id) return { callId: randomHex(12), session };
    const key = await digest(call);
    const all = this.#known.get(key) ?? [];
    const isHere = (it: Known) => it.session?.sessionId === session?.sessionId;
    const asked = all.filter((it) => it.approvalId);
    // A run may be resumed in a new session, if only one can be meant.
    const paused = asked.length > 0 ? asked : all;
    const found = all.find(isHere) ?? (isResumed && paused.length === 1 ? paused[0] : undefined);
    if (found && (isResumed || found.isSuspended || !found.hasRun)) return found;
    // Some models number their calls afresh, and a repeated id must not be a free call.
    const known = { callId: found ? `${call.id}#${randomHex(12)}` : call.id, session };
    this.#known.set(key, [...all.filter((it) => it !== found).slice(-100), known]);
    dropOldest(this.#known, MAX_CALLS);
    return known;
  }

  async #deliver(known: Known, answer: Answer | undefined): Promise<void> {
    if (!answer || known.rejection) return;
    const { approved, by, comment } = answer;
    if (!approved) {
      const reason = [`Denied by ${by || "a person"}`, comment].filter(Boolean).join(": ");
      known.rejection = denial("rejected", "approved", reason);
    }
    if (!known.approvalId) return;
    // It may have an answer already, and an agent's key cannot give one.
    await this.#guard[approved ? "approveAsync" : "denyAsync"](known.approvalId, {
      by,
      comment,
    }).catch(() => {});
  }

  async #authorize(
    call: Call,
    known: Known,
    timeout: number,
    signal?: AbortSignal,
  ): Promise<Result> {
    const { callId, approvalId, session } = known;
    const result = await this.#guard
      .authorize({ ...call.request, ...session, callId, approvalId }, { timeout, signal })
      .catch((error: TollbarError) => {
        if (error?.code === "approval_expired")
          return denial("expired", "approval:expired", error.message);
        return error?.result ?? adapterFailure(error);
      });
    known.approvalId = result.approvalId ?? approvalId;
    return result;
  }
}

/** The tool result of a call that did not run. */
export function forModel({ needsApproval, reason }: Result): string {
  const why = needsApproval
    ? "it needs a person's approval, and has none yet"
    : "Tollbar denied it";
  return `This call did not run: ${why}. ${reason}`;
}

export const adapterFailure = (error: unknown): Result =>
  denial("failure", "adapter:failure", `The call cannot be judged: ${messageOf(error)}`);

export function dropOldest(map: Map<string, unknown>, most: number): void {
  for (const key of map.keys()) {
    if (map.size <= most) return;
    map.delete(key);
  }
}

/** A database may give a saved call back with its keys in another order. */
async function digest(call: Call): Promise<string> {
  const sorted = (_key: string, value: unknown) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  const bytes = new TextEncoder().encode(JSON.stringify(call, sorted));
  return String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}
