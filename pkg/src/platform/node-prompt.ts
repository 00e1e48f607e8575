// Asks about one approval at a time on the terminal.

import { userInfo } from "node:os";
import type { Engine } from "../engine.js";
import type { Approval, ApprovalAnswer } from "../types.js";

let turn: Promise<unknown> = Promise.resolve();

export function prompt(
  engine: Engine,
  approval: Approval,
  signal: AbortSignal,
): Promise<ApprovalAnswer> {
  const answer = turn.then(() => ask(engine, approval, signal));
  turn = answer.catch(() => {});
  return answer;
}

async function ask(
  engine: Engine,
  approval: Approval,
  signal: AbortSignal,
): Promise<ApprovalAnswer> {
  // Piped input is not a person, and may be what the agent wrote.
  if (!process.stdin.isTTY) throw new Error("there is no terminal to ask on");
  const { createInterface } = await import("node:readline");
  if (signal.aborted) return undefined;
  const question = engine.command<string>("question", approval);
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
      // Readline draws its prompt again and again, so that is only the last line.
      const last = question.lastIndexOf("\n") + 1;
      process.stderr.write(question.slice(0, last));
      terminal.question(question.slice(last), done);
    }, 50);
    terminal.on("close", () => clearTimeout(timer));
  });
  signal.removeEventListener("abort", close);
  close();
  return { approved: engine.command<boolean>("isYes", typed), by: user() };
}

function user(): string {
  try {
    return userInfo().username;
  } catch {
    return "terminal";
  }
}
