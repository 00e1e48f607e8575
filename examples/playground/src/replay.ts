// Makes the calls in order, on a new guard with a clock of its own.

import { type Explanation, Guard, type Request, type Result } from "tollbar";
import { type Call, CallError, requestOf, waitMs } from "./call.js";
import { MAX_CALLS } from "./work.js";

export const FOLDERS = { root: "/project", home: "/home/dev" };

export interface Outcome {
  /** What the rules say, step by step. */
  plan: Explanation;
  /** What the agent is told, with limits and quotas too. */
  result: Result;
  /** What it is told after the approval, if the call asked and is set to be approved. */
  afterApproval?: Result;
}

/** A policy that uses no effects is explained without them, so this one is asked for those. */
let effectsGuard: Promise<Guard> | undefined;

/** For each call, its outcome or why it has none. Rejects if the policy does not load. */
export async function replay(policy: string, calls: Call[]): Promise<(Outcome | string)[]> {
  let now = Date.now();
  effectsGuard ??= Guard.load("{ tollbar: 1, effects: { allow: [inspect] } }", FOLDERS);
  const catalog = await effectsGuard;
  const guard = await Guard.load(policy, { ...FOLDERS, clock: () => now, maxPending: MAX_CALLS });
  return calls.map((call) => {
    try {
      const request = requestOf(call);
      now += waitMs(call);
      const plan = withEffects(guard.explain(request), catalog.explain(request));
      const result = guard.check(request);
      const isApproved = result.needsApproval && call.answer === "approve";
      return {
        plan,
        result,
        ...(isApproved && { afterApproval: approve(guard, request, result) }),
      };
    } catch (error) {
      return error instanceof CallError ? error.message : `No verdict: ${(error as Error).message}`;
    }
  });
}

function withEffects(plan: Explanation, other: Explanation): Explanation {
  if (plan.parts.some(({ effects }) => effects)) return plan;
  const known = new Map(other.parts.filter((it) => it.effects).map((it) => [it.text, it.effects]));
  const parts = plan.parts.map((part) =>
    part.scope === "shell" ? { ...part, effects: known.get(part.text) } : part,
  );
  return { ...plan, parts };
}

/** Answers as all the people whom the rules ask for, and makes the call again. */
function approve(guard: Guard, request: Request, asked: Result): Result {
  const { approvalId = "", approvers = [] } = asked;
  const groups = approvers.map(({ group }) => group).filter(Boolean);
  let people = 0;
  while (guard.approve(approvalId, { by: `reviewer ${++people}`, groups }).state === "pending");
  return guard.check({ ...request, approvalId });
}
