import { asJson } from "./options.js";
import type { Reviewer } from "./types.js";

export interface Answer extends Reviewer {
  approved: boolean;
}

/** A yes or no, bare or with who gave it and why. Nothing if it is neither. */
export function answerOf(given: unknown): Answer | undefined {
  const { approved = given } = Object(given);
  return typeof approved === "boolean" ? answerBy(Object(given), approved) : undefined;
}

export function answerBy(reviewer: Reviewer, approved: boolean): Answer {
  const { by, comment, groups, revision } = reviewer;
  const args = asJson("args", reviewer.args);
  return { approved, by: text(by), comment: text(comment), groups, args, revision };
}

/** A comment that was cut within an emoji is still an answer. */
const text = (value: unknown) => (typeof value === "string" ? value.toWellFormed() : undefined);
