// Hands audit records to a sink. Guards that share a sink share its chain.

import { renamed } from "./result.js";
import type { AuditSink } from "./types.js";

const trails = new WeakMap<AuditSink, Trail>();

export class Trail {
  lastLine: string;
  readonly #sink: AuditSink;
  #isWriting = false;

  private constructor(sink: AuditSink) {
    this.#sink = sink;
    this.lastLine = sink.lastLine ?? "";
  }

  static of(sink: AuditSink): Trail {
    const trail = trails.get(sink) ?? new Trail(sink);
    trails.set(sink, trail);
    return trail;
  }

  write(line: string): void {
    if (this.#isWriting) throw new Error("`audit` called a guard that records to it");
    this.#isWriting = true;
    try {
      const returned = this.#sink(renamed(JSON.parse(line)), line) as unknown as Promise<void>;
      if (typeof returned?.then === "function") {
        returned.then(undefined, () => {});
        throw new Error("`audit` returned a promise; it must store the record before it returns");
      }
      this.lastLine = line;
    } finally {
      this.#isWriting = false;
    }
  }
}
