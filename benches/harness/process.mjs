import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { BenchError } from "./error.mjs";

/** An engine in a process of its own, so that engines share no heap and no optimiser state. */
export class EngineProcess {
  #name;
  #child;
  #answers;
  #closed;

  constructor({ name, command: [program, ...args] }) {
    this.#name = name;
    this.#child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
    this.#answers = createInterface({ input: this.#child.stdout })[Symbol.asyncIterator]();
    this.#closed = new Promise((resolve) => this.#child.on("close", resolve));
    // A worker that has died is reported by `ask`, which finds no answer.
    this.#child.stdin.on("error", () => {});
  }

  async ask(message) {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
    const { done, value } = await this.#answers.next();
    if (done) throw new BenchError(`${this.#name} ended without an answer.`);
    return JSON.parse(value);
  }

  async stop() {
    this.#child.kill();
    await this.#closed;
  }
}
