// What an adapter may know of a guard. Each adapter is a bundle of its own, so the key is global.

import type { Begin, Done } from "./steps.js";
import type { ToolRequest } from "./types.js";

export const INSIDE = Symbol.for("tollbar.inside");

/** If it throws, the call is denied. */
export type Describe = () => ToolRequest | Promise<ToolRequest>;

export interface Inside {
  /** The tools that this guard is already in front of. */
  wrapped: WeakSet<object>;
  hasHandler: boolean;
  isHosted: boolean;
  /** Never throws. */
  follow(describe: Describe, begin: Begin): Promise<Done>;
}
