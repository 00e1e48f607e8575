// What a person has made: a policy and the calls to try on it.

import { BLANK_CALL, type Call } from "./call.js";

/** Each keystroke replays them all. */
export const MAX_CALLS = 200;
const CHOICES = {
  kind: ["command", "tool", "file", "url", "cost", "other"],
  action: ["read", "write", "delete"],
  answer: ["", "approve"],
};

export interface Sequence {
  /** Never empty. */
  calls: Call[];
  /** The index of the call in the form. */
  selected: number;
}

export interface Work extends Sequence {
  policy: string;
}

/** The calls with their blank fields filled in, and the last one selected. */
export function sequenceOf(calls: Partial<Call>[]): Sequence {
  return { calls: calls.map((call) => ({ ...BLANK_CALL, ...call })), selected: calls.length - 1 };
}

/** Whether a value from a link or from storage, which anyone may have written, can be shown. */
export function isWork(value: unknown): value is Work {
  const { policy, calls, selected } = Object(value);
  return (
    typeof policy === "string" &&
    Array.isArray(calls) &&
    calls.length <= MAX_CALLS &&
    calls.every(isCall) &&
    Number.isInteger(selected) &&
    selected in calls
  );
}

function isCall(value: unknown): boolean {
  const call = Object(value);
  return (
    Object.keys(BLANK_CALL).every((name) => typeof call[name] === "string") &&
    Object.entries(CHOICES).every(([name, choices]) => choices.includes(call[name]))
  );
}
