import type { Starter } from "../front/front.js";
import type { ApprovalHandler, AuditFile } from "../types.js";

/** What differs between runtimes. The build picks one file of this folder for each entry. */
export interface Platform {
  starter(): Promise<Starter>;
  /** Absent where there is no file system. */
  files?: Files;
  auditFile?(path: string | URL, sync: boolean): AuditFile;
  prompt?: ApprovalHandler;
  /** Absent where a value cannot follow the calls of an async function. */
  ambient?<T>(): Ambient<T>;
}

export interface Ambient<T> {
  getStore(): T | undefined;
  run<R>(value: T, work: () => R): R;
}

export type Files = typeof import("./node-files.js");
