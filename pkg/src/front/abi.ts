// tollbar.wasm, for runtimes that take their wasm as a file. See docs/abi.md.

import { TollbarError } from "../errors.js";
import type { Front, Starter } from "./front.js";

const ABI_VERSION = 1;
const RESERVE = 8;
const REFUSED = -2;

/** The offsets of the mailbox's fields. */
const OPERATION = 0;
const LENGTH = 4;
const NOW = 8;
const RESULT = 16;
const ANSWER = 20;
const BUFFER = 28;

interface Exports {
  memory: WebAssembly.Memory;
  tollbar_abi_version(): number;
  tollbar_mailbox(): number;
  tollbar_run(): void;
}

export function abiStarter(module: WebAssembly.Module): Starter {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (!names.includes("tollbar_abi_version") || WebAssembly.Module.imports(module).length > 0) {
    throw new TollbarError("invalid_module", "this WebAssembly module is not tollbar.wasm");
  }
  return () => new AbiFront(new WebAssembly.Instance(module).exports as unknown as Exports);
}

class AbiFront implements Front {
  readonly memory: WebAssembly.Memory;
  readonly #exports: Exports;
  readonly #mailbox: number;
  #view: DataView;

  constructor(exports: Exports) {
    const version = exports.tollbar_abi_version();
    if (version !== ABI_VERSION) {
      const message = `this tollbar.wasm has ABI version ${version}, but the package needs ${ABI_VERSION}`;
      throw new TollbarError("invalid_module", message);
    }
    this.memory = exports.memory;
    this.#exports = exports;
    this.#mailbox = exports.tollbar_mailbox() >>> 0;
    this.#view = new DataView(this.memory.buffer, this.#mailbox);
  }

  reserve(bytes: number): number {
    return this.decide(RESERVE, bytes, 0) === REFUSED ? 0 : this.#view.getUint32(BUFFER, true);
  }

  decide(operation: number, length: number, now: number): number {
    const time = now < 0 ? Date.now() : now;
    this.#view.setUint32(OPERATION, operation, true);
    this.#view.setUint32(LENGTH, length, true);
    this.#view.setUint32(NOW, time, true);
    this.#view.setUint32(NOW + 4, time / 2 ** 32, true);
    this.#exports.tollbar_run();
    if (this.#view.buffer !== this.memory.buffer)
      this.#view = new DataView(this.memory.buffer, this.#mailbox);
    return this.#view.getInt32(RESULT, true);
  }

  answer(): string {
    const address = this.#view.getUint32(ANSWER, true);
    const length = this.#view.getUint32(ANSWER + 4, true);
    return new TextDecoder().decode(new Uint8Array(this.memory.buffer, address, length));
  }

  command(number: number, text: string, now: number): string {
    const bytes = new TextEncoder().encode(text);
    const address = this.reserve(bytes.length);
    const error = { code: "too_large", message: "the engine has no room for this text" };
    if (address === 0) return JSON.stringify({ error });
    new Uint8Array(this.memory.buffer, address).set(bytes);
    this.decide(number, bytes.length, now);
    return this.answer();
  }
}
