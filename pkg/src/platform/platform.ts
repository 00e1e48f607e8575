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

export interface Files {
  readText(path: string | URL): Promise<string>;
  /** The guard's folders, made absolute, or their defaults. An empty one is unknown. */
  folders(root: string | undefined, home: string | undefined): { root: string; home: string };
  /** Where `path` leads, also if its last names do not exist yet or its link points at nothing. */
  realPath(path: string): string;
  /** The text of a file of tasks: empty if there is none, and a NUL if it cannot be read. */
  taskFile(path: string): string;
}
