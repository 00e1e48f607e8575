// Turns the engine's answers, which have the wire's names, into this package's objects.

import type { Decision, ExplainedPart, Explanation, Result } from "./types.js";

export interface WireResult {
  decision: Decision;
  reason: string;
  matched_rule: string;
  observed?: Decision;
  id?: string;
}

export interface WireExplanation extends WireResult {
  line?: number;
  parts: (Omit<ExplainedPart, "matchedRule"> & WireResult)[];
}

export function toResult({ decision, reason, matched_rule, observed, id }: WireResult): Result {
  const result: Result = {
    decision,
    reason,
    matchedRule: matched_rule,
    allowed: decision === "ALLOW",
    denied: decision === "DENY",
    needsApproval: decision === "REQUIRE_APPROVAL",
  };
  if (observed !== undefined) result.observed = observed;
  if (id !== undefined) result.id = id;
  return result;
}

/** Each caller gets an object of its own, so that changing one affects no later answer. */
export function copyResult(result: Result): Result {
  if (result.observed !== undefined) return { ...result };
  const { decision, reason, matchedRule, allowed, denied, needsApproval } = result;
  return { decision, reason, matchedRule, allowed, denied, needsApproval };
}

export function toExplanation(wire: WireExplanation): Explanation {
  const parts = wire.parts.map(({ matched_rule, ...part }) => ({
    ...part,
    matchedRule: matched_rule,
  }));
  return { ...toResult(wire), ...(wire.line === undefined ? {} : { line: wire.line }), parts };
}
