// Checks a guard's options, since a misspelt `agentId` would silently drop that agent's rules.

import { TollbarError } from "./errors.js";
import { unknownName } from "./frame.js";
import type { GuardOptions } from "./types.js";

type Check = [wanted: string, passes: (value: unknown) => boolean];

const text: Check = ["a string", (value) => typeof value === "string" && value.isWellFormed()];
const count = (max: number): Check => [
  `a whole number from 1 to ${max}`,
  (value) => typeof value === "number" && Number.isInteger(value) && value >= 1 && value <= max,
];

const CHECKS: Record<keyof GuardOptions, Check> = {
  agentId: text,
  sessionId: text,
  sessionTtlMs: count(Number.MAX_SAFE_INTEGER),
  maxLedgerBytes: count(2 ** 30),
  clock: ["a function", (value) => typeof value === "function"],
};

/** The options that the engine takes, under the wire's names. */
export function engineOptions(options: GuardOptions): Record<string, unknown> {
  if (typeof options !== "object" || options === null) refuse("the options must be an object");
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(CHECKS, name)) refuse(unknownName("option", name, Object.keys(CHECKS)));
  }
  const wire: Record<string, unknown> = {};
  for (const [name, [wanted, passes]] of Object.entries(CHECKS)) {
    const value = options[name as keyof GuardOptions];
    if (value === undefined) continue;
    if (!passes(value)) refuse(`\`${name}\` must be ${wanted}`);
    if (typeof value !== "function") wire[name.replace(/[A-Z]/g, "_$&").toLowerCase()] = value;
  }
  return wire;
}

function refuse(message: string): never {
  throw new TollbarError("invalid_option", message);
}
