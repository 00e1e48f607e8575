// A ready audit sink and approval handler, for runtimes that have files and a terminal.

import { platform } from "built:platform";
import { TollbarError } from "./errors.js";
import type { ApprovalHandler, AuditFile, AuditFileOptions } from "./types.js";

/** An `audit` sink that appends to a JSONL file, and continues the chain that it finds there. */
export function auditFile(path: string | URL, options: AuditFileOptions = {}): AuditFile {
  if (!platform.auditFile)
    throw new TollbarError("invalid_option", "`auditFile` needs a file system");
  return platform.auditFile(path, options.sync !== false);
}

/** An `onApproval` handler that asks on the terminal. With no terminal, it denies. */
export const terminalPrompt: ApprovalHandler = (approval, options) => {
  if (!platform.prompt) throw new Error("there is no terminal here");
  return platform.prompt(approval, options);
};
