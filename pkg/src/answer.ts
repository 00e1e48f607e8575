import type { Reviewer } from "./types.js";

export interface Answer extends Reviewer {
  approved: boolean;
}

/** A yes or no, bare or with who gave it and why. Nothing if it is neither. */
export function answerOf(given: unknown): Answer | undefined {
  const { approved = given, by, comment } = Object(given);
  return typeof approved === "boolean"
    ? { approved, by: text(by), comment: text(comment) }
    : undefined;
}

/** A comment that was cut within an emoji is still an answer. */
const text = (value: unknown) => (typeof value === "string" ? value.toWellFormed() : undefined);
