// Shows options to the engine, which checks them by the table in crates/embed/src/options.rs.

import type { Engine } from "./engine.js";
import { TollbarError } from "./errors.js";
import { toJson } from "./json.js";
import { failure } from "./result.js";
import type { PauseOrder, SettleOptions } from "./types.js";

/** Throws unless each is right for one of the `groups`. Gives those that `open` takes. */
export function checkOptions(engine: Engine, options: object, groups: string): object {
  if (typeof options !== "object" || options === null) {
    throw new TollbarError("invalid_option", "the options must be an object");
  }
  const order = { groups, camel_case: true };
  // A class may keep options in getters, which only their names can find.
  const isPlain = Object.getPrototypeOf(options) === Object.prototype;
  const names = Object.keys(options).concat(isPlain ? [] : engine.command("options", order));
  const given = Object.fromEntries(names.map((name) => [name, described(options[name as never])]));
  return names.length > 0 ? engine.command("options", { ...order, given }) : {};
}

/** What JSON cannot hold becomes a list with the name of its kind. */
function described(value: unknown): unknown {
  if (value === undefined) return null;
  if (typeof value === "boolean" || (typeof value === "string" && value.isWellFormed()))
    return value;
  if (typeof value === "number" && value >= 0) return Math.min(value, Number.MAX_SAFE_INTEGER);
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (typeof value === "function") return [kind === "Function" ? "function" : "async function"];
  return [(value as AbortSignal)?.aborted === undefined ? kind.toLowerCase() : "signal"];
}

export function checkArgument(isRight: unknown, message: string): asserts isRight {
  if (!isRight) throw new TollbarError("invalid_argument", message);
}

/** A copy of `value` as JSON has it. Throws if that would change or hide anything. */
export function asJson(name: string, value: unknown): unknown {
  try {
    return value === undefined ? undefined : JSON.parse(toJson(value), unrounded);
  } catch (cause) {
    throw failure("invalid_argument", `\`${name}\` is invalid`, cause);
  }
}

function unrounded(_: string, value: unknown): unknown {
  if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
  throw new RangeError("a whole number past 2^53 would lose digits; write it as a string");
}

export function settlement(id: unknown, cost: unknown, { failed }: SettleOptions): object {
  const isRight = typeof id === "string" && typeof cost === "number";
  checkArgument(isRight, "`settle` takes a result's `id` and a number of dollars");
  return { id, cost, failed };
}

export function pauseOrder(order: PauseOrder): object {
  const { all, agentId, sessionId, by, reason } = order as Record<string, unknown>;
  return { all, agent_id: agentId, session_id: sessionId, by, reason };
}

export function approvalId(id: unknown): string {
  checkArgument(typeof id === "string", "an approval's id is a result's `approvalId`");
  return id;
}
