// Asks about one approval at a time on the terminal.

import { userInfo } from "node:os";
import type { Approval, ApprovalAnswer } from "../types.js";

let turn: Promise<unknown> = Promise.resolve();

export function prompt(
  approval: Approval,
  { signal }: { signal: AbortSignal },
): Promise<ApprovalAnswer> {
  const answer = turn.then(() => ask(approval, signal));
  turn = answer.catch(() => {});
  return answer;
}

async function ask({ request, reason }: Approval, signal: AbortSignal): Promise<ApprovalAnswer> {
  // Piped input is not a person, and may be what the agent wrote.
  if (!process.stdin.isTTY) throw new Error("there is no terminal to ask on");
  const { createInterface } = await import("node:readline");
  if (signal.aborted) return undefined;
  const fields = Object.entries(request).map(([name, value]) => {
    return `  ${name}: ${visible(typeof value === "string" ? value : JSON.stringify(value))}\n`;
  });
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const close = () => terminal.close();
  signal.addEventListener("abort", close);
  terminal.on("SIGINT", () => {
    close();
    process.kill(process.pid, "SIGINT");
  });
  const typed = await new Promise<string>((done) => {
    terminal.on("close", () => done(""));
    // What was typed ahead is no answer to a question that nobody had seen.
    const timer = setTimeout(() => {
      terminal.write(null, { ctrl: true, name: "u" });
      process.stderr.write(`\n${visible(reason)}\n${fields.join("")}`);
      terminal.question("Allow this once? [y/N] ", done);
    }, 50);
    terminal.on("close", () => clearTimeout(timer));
  });
  signal.removeEventListener("abort", close);
  close();
  return { approved: /^y(es)?$/i.test(typed.trim()), by: user() };
}

/** Spells out what could steer the terminal, or hide or reorder text. */
function visible(text: string): string {
  const spelt = (character: string) =>
    character === "\n" ? "\\n" : `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, spelt);
}

function user(): string {
  try {
    return userInfo().username;
  } catch {
    return "terminal";
  }
}
