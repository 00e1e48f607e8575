// Writes a tool's arguments as JSON that shows the policy what the tool will get.

/** What is wrong with a request, in words that follow "The request is invalid: ". */
export class Problem extends Error {}

export const TOO_LARGE = "it is larger than 64 MiB";
const MAX_TEXT_UNITS = 2 ** 26;

/** JSON shows these as `{}`, so no rule or reviewer would see what they hold. */
const HIDING_KINDS =
  /^(Set|Map|RegExp|Headers|URLSearchParams|FormData|Blob|File|ArrayBuffer|DataView|Promise|.*(Iterator|Generator))$/;

/** Throws a `Problem` for what JSON would change or hide. */
export function toJson(value: unknown): string {
  try {
    if (isPlain(value)) return JSON.stringify(value);
    return JSON.stringify(value, shown).replaceAll(/"\\ud800(-?\d+)"(?=[,\]}]|$)/g, "$1");
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(`it cannot be read as JSON: ${error}`);
  }
}

/** Most arguments are, and a replacer would triple their cost. */
export function isPlain(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return value.length <= MAX_TEXT_UNITS;
  if (typeof value === "boolean" || value === null || value === undefined) return true;
  if (typeof value !== "object") return Number.isFinite(value);
  if (depth > 8 || (value.constructor !== Object && !Array.isArray(value))) return false;
  return Object.values(value).every((item) => isPlain(item, depth + 1));
}

function shown(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  // No text passes for this mark, since one with a lone surrogate is refused.
  if (kind === "BigInt") return `\ud800${value}`;
  if (kind === "String" && String(value).length > MAX_TEXT_UNITS) throw new Problem(TOO_LARGE);
  if (kind === "String" && !String(value).isWellFormed()) {
    throw new Problem("it holds a lone surrogate");
  }
  if (kind === "Number" ? !Number.isFinite(Number(value)) : !value && this[key] instanceof Date) {
    throw new Problem("it holds a number that is not finite");
  }
  if (HIDING_KINDS.test(kind)) throw new Problem(`it holds a ${kind}, which JSON cannot show`);
  return value;
}
