// Approvals that the host keeps.

import type { EngineHandle } from "../engine-handle.js";
import { TollbarApprovalExpired } from "../errors.js";
import { errorOf, type Failure, toApproval, toResult } from "../result.js";
import type { Approval, Result } from "../types.js";
import type { Approvals, Wait } from "../wait.js";
import type { Wire } from "./wire.js";

/** Below the idle limit of the usual proxies. */
const HOLD_MS = 25_000;
const RETRY_MS = 500;
/** How long an approval is taken to last, until the host has said. */
const USUAL_LIFE_MS = 3_600_000;

export class HostedApprovals implements Approvals {
  readonly isAttended = true;
  readonly isHosted = true;
  readonly #wire: Wire;

  readonly #handle: EngineHandle;

  constructor(handle: EngineHandle, wire: Wire) {
    this.#handle = handle;
    this.#wire = wire;
  }

  /** It waits through a restart of the host. */
  async answer(id: string, wait: Wait, asked?: Result): Promise<Approval> {
    const known =
      asked ??
      toResult({
        decision: "REQUIRE_APPROVAL",
        reason: id,
        matched_rule: "",
        cause: "pending",
        approval_id: id,
      });
    for (let lapses = Date.now() + USUAL_LIFE_MS, held = 0; ; held = Math.min(wait.left, HOLD_MS)) {
      wait.signal?.throwIfAborted();
      const reply = await this.#wire.send(
        {
          path: `/status/${encodeURIComponent(id)}?wait=${(held / 1000).toFixed(3)}`,
          held_ms: held,
        },
        wait.signal,
      );
      wait.signal?.throwIfAborted();
      if (reply.status > 0 && reply.status < 500) {
        const { answer, error } = this.#handle.use((engine) =>
          engine.command<{ answer: { approval: never }; error?: Failure }>("reply", {
            ticket: 0,
            ...reply,
          }),
        );
        if (error) throw errorOf(error);
        const approval = toApproval(answer.approval);
        if (wait.isAnswered(approval, asked)) return approval;
        lapses = approval.expiresAt;
      } else {
        if (Date.now() >= lapses) throw new TollbarApprovalExpired(known);
        wait.throwIfOver(known);
        await wait.sleep(RETRY_MS);
      }
    }
  }
}
