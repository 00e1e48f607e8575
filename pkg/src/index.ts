import starter from "built:starter";

export { TollbarError, TollbarPolicyError } from "./errors.js";
export { Guard } from "./guard.js";
export type * from "./types.js";

/** A cautious policy for a coding agent, as YAML text: `Guard.load(starterPolicy)`. */
export const starterPolicy: string = starter;
