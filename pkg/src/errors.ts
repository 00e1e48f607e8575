import type { Diagnostic, Result } from "./types.js";

/** Every error that Tollbar throws. */
export class TollbarError extends Error {
  override readonly name: string = "TollbarError";
  /** Stable, unlike the message. */
  readonly code: string;
  /** The decision that it is about, if there is one. */
  readonly result: Result | undefined;

  constructor(code: string, message: string, options?: { cause?: unknown; result?: Result }) {
    super(message, options);
    this.code = code;
    this.result = options?.result;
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

/** The action must not run. */
export class TollbarDenied extends TollbarError {
  override readonly name: string = "TollbarDenied";
  declare readonly result: Result;

  constructor(result: Result, code = "denied") {
    super(code, result.reason, { result });
  }
}

/** A person refused the action. */
export class TollbarApprovalDenied extends TollbarDenied {
  override readonly name: string = "TollbarApprovalDenied";

  constructor(result: Result) {
    super(result, "approval_denied");
  }
}

/** The action needs an approval, and the caller did not want to wait for one. */
export class TollbarApprovalRequired extends TollbarError {
  override readonly name: string = "TollbarApprovalRequired";
  declare readonly result: Result;

  constructor(result: Result) {
    super("approval_required", `Approval is needed: ${result.reason}`, { result });
  }
}

/** The approval lapsed. */
export class TollbarApprovalExpired extends TollbarError {
  override readonly name: string = "TollbarApprovalExpired";
  declare readonly result: Result;

  constructor(result: Result) {
    super("approval_expired", `The approval has expired: ${result.reason}`, { result });
  }
}

/** The caller's `timeout` passed. The approval is still pending. */
export class TollbarApprovalTimeout extends TollbarError {
  override readonly name: string = "TollbarApprovalTimeout";
  declare readonly result: Result;

  constructor(result: Result) {
    super("approval_timeout", `Nobody answered in time: ${result.reason}`, { result });
  }
}

/** The host refused the key. */
export class TollbarAuthError extends TollbarError {
  override readonly name: string = "TollbarAuthError";
  declare readonly result: Result;

  constructor(result: Result) {
    super("auth", `The host refused the key: ${result.reason}`, { result });
  }
}

/** A host ran an allowed call, and that failed. A guard with no host never throws it. */
export class TollbarExecutionError extends TollbarError {
  override readonly name: string = "TollbarExecutionError";
  declare readonly result: Result;

  constructor(result: Result) {
    super("execution", `The call failed: ${result.reason}`, { result });
  }
}
