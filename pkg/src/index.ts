import starter from "built:starter";

export { auditFile, terminalPrompt } from "./builtins.js";
export * from "./errors.js";
export { Guard } from "./guard.js";
export type * from "./types.js";

/** A cautious policy for a coding agent, as YAML text: `Guard.load(starterPolicy)`. */
export const starterPolicy: string = starter;
