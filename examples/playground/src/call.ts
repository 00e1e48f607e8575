// A call as it is typed, and the request that it stands for.

import type { Request } from "tollbar";

/** Each field of the form, as its text. */
export const BLANK_CALL = {
  kind: "command",
  command: "",
  tool: "",
  args: "",
  action: "read",
  path: "",
  url: "",
  scope: "",
  text: "",
  agent: "",
  session: "",
  cost: "",
  wait: "",
  context: "",
  answer: "",
};
export type Call = typeof BLANK_CALL;

/** What keeps a call from being a request, in words for the person who typed it. */
export class CallError extends Error {}

const UNIT_MS: Record<string, number> = { s: 1e3, m: 60e3, h: 3600e3, d: 86_400e3 };

export function requestOf(call: Call): Request {
  return {
    ...subjectOf(call),
    agentId: call.agent.trim() || undefined,
    sessionId: call.session.trim() || "main",
    estCost: costOf(call),
    context: parseJson(call.context, "The context is"),
  };
}

/** How long after the call before it this one is made. */
export function waitMs(call: Call): number {
  const text = call.wait.trim().toLowerCase();
  if (!text) return 0;
  const [, count, unit = ""] = /^(\d{1,5}(?:\.\d+)?) *([smhd])$/.exec(text) ?? [];
  const unitMs = UNIT_MS[unit];
  if (!unitMs) throw new CallError("Write the wait as `30s`, `5m`, `2h` or `1d`.");
  return Math.round(Number(count) * unitMs);
}

/** One line that tells a call from the others in a sequence. */
export function summaryOf(call: Call): string {
  const summaries: Record<string, string> = {
    command: call.command,
    tool: `${call.tool} ${call.args}`,
    file: `${call.action} ${call.path}`,
    url: call.url,
    cost: `cost ${call.cost}`,
    other: `${call.scope} ${call.text}`,
  };
  return String(summaries[call.kind]).slice(0, 200);
}

function subjectOf(call: Call): Request {
  switch (call.kind) {
    case "command":
      required(call.command, "a command");
      return { scope: "shell", command: call.command };
    case "tool":
      return {
        tool: required(call.tool, "a tool's name"),
        args: parseJson(call.args, "The arguments are") ?? {},
      };
    case "file":
      return { scope: "filesystem", action: call.action, path: required(call.path, "a path") };
    case "url": {
      const target = required(call.url, "a URL or a host");
      return { scope: "network", [/[/@]/.test(target) ? "url" : "domain"]: target };
    }
    case "cost":
      required(call.cost, "a cost");
      return { scope: "cost" };
    default:
      return { scope: required(call.scope, "a scope"), command: call.text };
  }
}

function required(text: string, what: string): string {
  if (!text.trim()) throw new CallError(`Type ${what}.`);
  return text.trim();
}

function costOf({ cost }: Call): number | undefined {
  if (!cost.trim()) return undefined;
  const [, dollars] = /^\$? *(-?(?:\d+\.?\d*|\.\d+))$/.exec(cost.trim()) ?? [];
  if (!dollars) throw new CallError("Write the cost in dollars, as `0.25` or `$1200`.");
  return Number(dollars);
}

function parseJson(text: string, subject: string): object | undefined {
  // A long whole number, such as an account's, must not be rounded.
  const exact = (_key: string, value: unknown, { source = "" } = {}) =>
    /^-?\d+$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value;
  try {
    return text.trim() ? JSON.parse(text, exact) : undefined;
  } catch (error) {
    throw new CallError(`${subject} not JSON: ${(error as Error).message}`);
  }
}
