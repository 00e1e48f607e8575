// Turns the engine's answers, which have the wire's names, into this package's objects.

import * as errors from "./errors.js";
import type { Approval, Approvers, Cause, Decision, Diagnostic, Pause, Result } from "./types.js";

export interface WireResult {
  decision: Decision;
  reason: string;
  matched_rule: string;
  cause: Cause;
  observed?: Decision;
  approval_id?: string;
  approval_url?: string | null;
  id?: string;
  approvers?: Approvers[];
  args?: unknown;
}

export function toResult(wire: WireResult, approvalUrl = wire.approval_url): Result {
  const { decision, reason, matched_rule, cause, observed, approval_id, id } = wire;
  const result: Result = {
    decision,
    reason,
    matchedRule: matched_rule,
    cause,
    allowed: decision === "ALLOW",
    denied: decision === "DENY",
    needsApproval: decision === "REQUIRE_APPROVAL",
  };
  if (observed !== undefined) result.observed = observed;
  if (approval_id !== undefined) result.approvalId = approval_id;
  if (approvalUrl) result.approvalUrl = approvalUrl;
  if (wire.approvers) result.approvers = wire.approvers;
  if (wire.args !== undefined) result.args = wire.args;
  if (id !== undefined) result.id = id;
  return result;
}

export function toWire({ matchedRule, approvalId, approvalUrl, ...result }: Result): object {
  const { allowed: _, denied: __, needsApproval: ___, ...same } = result;
  return { ...same, matched_rule: matchedRule, approval_id: approvalId, approval_url: approvalUrl };
}

/** Each caller gets an object of its own, so that changing one affects no later answer. */
export function copyResult(result: Result): Result {
  if (result.approvers) return structuredClone(result);
  if (result.observed !== undefined) return { ...result };
  const { decision, reason, matchedRule, cause, allowed, denied, needsApproval } = result;
  return { decision, reason, matchedRule, cause, allowed, denied, needsApproval };
}

/** A denial that is made outside the engine. `label` is what follows `deny:` in `matchedRule`. */
export function denial(cause: Cause, label: string, reason: string): Result {
  return toResult({ decision: "DENY", reason, matched_rule: `deny:${label}`, cause });
}

/** The denial for when the engine cannot answer. */
export function failed(error: unknown): Result {
  return denial("failure", "engine:failure", `The guard failed: ${messageOf(error)}`);
}

/** An error, as the engine gives it. */
export interface Failure {
  code: string;
  message: string;
  result?: WireResult;
  policy?: { first: Diagnostic; diagnostics: Diagnostic[] };
}

const ABOUT_A_RESULT: Record<string, new (result: Result) => errors.TollbarError> = {
  denied: errors.TollbarDenied,
  approval_denied: errors.TollbarApprovalDenied,
  approval_required: errors.TollbarApprovalRequired,
  approval_timeout: errors.TollbarApprovalTimeout,
  approval_expired: errors.TollbarApprovalExpired,
  auth: errors.TollbarAuthError,
};

export function errorOf(
  { code, message, result, policy }: Failure,
  source?: string,
): errors.TollbarError {
  if (policy) return new errors.TollbarPolicyError(policy.first, policy.diagnostics, source);
  const kind = ABOUT_A_RESULT[code];
  if (result && kind) return new kind(toResult(result));
  const known = code === "unknown_option" ? "invalid_option" : code;
  return new errors.TollbarError(known, message, result && { result: toResult(result) });
}

/** Says what could not be done, and why. */
export function failure(code: string, what: string, cause: unknown): errors.TollbarError {
  return new errors.TollbarError(code, `${what}: ${messageOf(cause)}`, { cause });
}

/** Not by `instanceof`: under Jest, Node's own errors come from another realm. */
export function messageOf(error: unknown): string {
  const text = typeof error === "string" ? error : (error as Error | undefined)?.message;
  return (typeof text === "string" && text.toWellFormed()) || "unknown cause";
}

const camelNames = new Map<string, string>();

function camelName(key: string): string {
  const name = key.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  camelNames.set(key, name);
  return name;
}

/** Renames the fields, also in `request` and `parts`. What a user or model named stays as it is. */
export function renamed<T>(wire: object): T {
  const fields: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(wire)) {
    const inner = key === "request" ? renamed(value) : key === "parts" ? value.map(renamed) : value;
    fields[camelNames.get(key) ?? camelName(key)] = inner;
  }
  return fields as T;
}

/** The engine's own, and no part of an `Approval`. */
const UNSHOWN = ["digest", "agent_id", "requester", "changed_digest", "whole_args"];

export function toApproval(wire: object): Approval {
  return renamed(
    Object.fromEntries(Object.entries(wire).filter(([key]) => !UNSHOWN.includes(key))),
  );
}

export interface WirePauses {
  pauses: object[];
}

export const toPauses = ({ pauses }: WirePauses) => pauses.map(renamed<Pause>);
