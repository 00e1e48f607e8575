// What an adapter may know of a guard. Each adapter is a bundle of its own, so the key is global.

import type { Session } from "./sessions.js";

export const INSIDE = Symbol.for("tollbar.inside");

export interface Inside {
  /** One object for a guard and all of its sessions. */
  shared: { adapterState?: unknown };
  /** Whether somebody hears of a new approval. */
  isAttended: boolean;
  isHosted: boolean;
  session: Session | undefined;
}
