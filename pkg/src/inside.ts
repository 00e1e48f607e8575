// The parts of a guard that its users do not see.

import type { HostClient } from "./hosted/client.js";
import type { Ambient } from "./platform/platform.js";
import type { Begin, Done, Session, StepRunner } from "./steps.js";
import type { ToolRequest } from "./types.js";

/** Each adapter is a bundle of its own, so the key is global. */
export const INSIDE = Symbol.for("tollbar.inside");

/** If it throws, the call is denied. */
export type Describe = () => ToolRequest | Promise<ToolRequest>;

/** What a guard has in common with those that its `run` hands out. */
export interface Shared {
  steps: StepRunner;
  client?: HostClient;
  agentId: string | undefined;
  sessionId: string | undefined;
  /** The sessions around the caller. Made at the first `run`, so that a guard with none pays nothing. */
  ambient?: Ambient<Session[]> | undefined;
}

/** What an adapter may know of a guard. */
export interface Inside {
  /** The tools that this guard is already in front of. */
  wrapped: WeakSet<object>;
  hasHandler: boolean;
  isHosted: boolean;
  within: StepRunner["within"];
  /** Never throws. */
  follow(describe: Describe, begin: Begin): Promise<Done>;
}
