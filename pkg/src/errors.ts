import type { Diagnostic } from "./types.js";

/** Every error that Tollbar throws. */
export class TollbarError extends Error {
  override readonly name: string = "TollbarError";
  /** Stable, unlike the message. */
  readonly code: string;

  constructor(code: string, message: string, options?: { cause: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** A policy did not load. `code`, `line` and `column` are those of its first error. */
export class TollbarPolicyError extends TollbarError {
  override readonly name: string = "TollbarPolicyError";
  readonly line: number;
  readonly column: number;
  /** Every error and warning, in file order. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(first: Diagnostic, diagnostics: readonly Diagnostic[] = [first], source = "policy") {
    super(first.code, `${source}, line ${first.line}, column ${first.column}: ${first.message}`);
    this.line = first.line;
    this.column = first.column;
    this.diagnostics = diagnostics;
  }
}
