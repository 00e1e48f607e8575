// Shows options to the engine, which checks them by the table in crates/embed/src/options.rs.

import type { Engine } from "./engine.js";
import { TollbarError } from "./errors.js";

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
  if (typeof value !== "function")
    return [(value as AbortSignal)?.aborted === undefined || "signal"];
  const isPlain = Object.prototype.toString.call(value) === "[object Function]";
  return [isPlain ? "function" : "async function"];
}

export function checkArgument(isRight: unknown, message: string): asserts isRight {
  if (!isRight) throw new TollbarError("invalid_argument", message);
}

export function settlement(id: unknown, cost: unknown): object {
  const isRight = typeof id === "string" && typeof cost === "number";
  checkArgument(isRight, "`settle` takes a result's `id` and a number of dollars");
  return { id, cost };
}

export function approvalId(id: unknown): string {
  checkArgument(typeof id === "string", "an approval's id is a result's `approvalId`");
  return id;
}
