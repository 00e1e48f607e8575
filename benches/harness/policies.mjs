import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { rulesAt } from "../workload/index.mjs";

/** Each engine's policy files, written on first need. */
export class Policies {
  #root = mkdtempSync(join(tmpdir(), "tollbar-bench-"));
  #paths = new Map();

  pathOf(engine, size) {
    const key = `${engine.name} ${size}`;
    if (!this.#paths.has(key)) {
      const folder = mkdtempSync(join(this.#root, "policy-"));
      this.#paths.set(key, engine.prepare(rulesAt(size), folder));
    }
    return this.#paths.get(key);
  }

  remove() {
    rmSync(this.#root, { recursive: true });
  }
}
