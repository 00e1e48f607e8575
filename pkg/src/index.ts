import coding from "built:coding";
import starter from "built:starter";

export { auditFile, terminalPrompt } from "./builtins.js";
export * from "./errors.js";
export { Gate } from "./gate.js";
export { Guard } from "./guard.js";
export { HostedGuard } from "./hosted/guard.js";
export { instrument, type TracerProvider, uninstrument } from "./tracing.js";
export type * from "./types.js";

/** A coding agent's policy, as YAML text: routine work passes, and the rest asks. */
export const codingPolicy: string = coding;

/** A stricter one, which lists the commands that may run and denies all others. */
export const starterPolicy: string = starter;
