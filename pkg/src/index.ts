import starter from "built:starter";

export { auditFile, terminalPrompt } from "./builtins.js";
export * from "./errors.js";
export { Gate } from "./gate.js";
export { Guard } from "./guard.js";
export { HostedGuard } from "./hosted/guard.js";
export type * from "./types.js";

/** A cautious policy for a coding agent, as YAML text: `Guard.load(starterPolicy)`. */
export const starterPolicy: string = starter;
