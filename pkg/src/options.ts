// Checks a guard's options, since a misspelt `agentId` would silently drop that agent's rules.

import { platform } from "built:platform";
import type { Surroundings } from "./engine.js";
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
  root: text,
  home: text,
  followSymlinks: ["true or false", (value) => typeof value === "boolean"],
  sessionTtlMs: count(Number.MAX_SAFE_INTEGER),
  maxLedgerBytes: count(2 ** 30),
  clock: ["a function", (value) => typeof value === "function"],
};

/** Splits the options into the engine's own, under the wire's names, and its surroundings. */
export function readOptions(options: GuardOptions): [Record<string, unknown>, Surroundings] {
  if (typeof options !== "object" || options === null) refuse("the options must be an object");
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(CHECKS, name)) refuse(unknownName("option", name, Object.keys(CHECKS)));
  }
  for (const [name, [wanted, passes]] of Object.entries(CHECKS)) {
    const value = options[name as keyof GuardOptions];
    if (value !== undefined && !passes(value)) refuse(`\`${name}\` must be ${wanted}`);
  }
  const { files } = platform;
  if (options.followSymlinks && !files) refuse("`followSymlinks` needs a file system");
  const wire = {
    agent_id: options.agentId,
    session_id: options.sessionId,
    ...(files?.folders(options.root, options.home) ?? { root: options.root, home: options.home }),
    session_ttl_ms: options.sessionTtlMs,
    max_ledger_bytes: options.maxLedgerBytes,
    instance: newInstance(),
  };
  return [
    wire,
    { clock: options.clock, realPath: options.followSymlinks ? files?.realPath : undefined },
  ];
}

/** Sets one engine's ids apart from another's. They are no secret. */
export function newInstance(): string {
  return Math.random().toString(36).slice(2);
}

function refuse(message: string): never {
  throw new TollbarError("invalid_option", message);
}
