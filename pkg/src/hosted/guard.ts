import { platform } from "built:platform";
import { answerBy } from "../answer.js";
import { EngineHandle } from "../engine-handle.js";
import { Gate } from "../gate.js";
import { approvalId, pauseOrder, settlement } from "../options.js";
import { failed, toApproval, toPauses } from "../result.js";
import { type Session, StepRunner } from "../steps.js";
import { isTracing, type TraceHeaders, traced } from "../tracing.js";
import type {
  Approval,
  ConnectOptions,
  Pause,
  PauseOrder,
  Request,
  Result,
  Reviewer,
  SettleOptions,
} from "../types.js";
import { HostClient } from "./client.js";
import { Wire } from "./wire.js";

/**
 * Decides in process by its host's policy, and asks the host only for what is shared.
 *
 * It has no `check`: `check(request).denied` would test a promise, and let the action run.
 */
export class HostedGuard extends Gate {
  /** The same as `Guard.connect`. */
  static async connect(url: string | URL, options: ConnectOptions = {}): Promise<HostedGuard> {
    const handle = new EngineHandle(await platform.starter(), options, "guard hosted http");
    const wire = new Wire(url, options);
    const settings = {
      has_key: wire.key !== "",
      fails_open: options.failMode === "allow",
      always_asks: options.waitForHost,
      refresh_ms: options.refreshMs,
      max_queue: options.maxQueue,
    };
    handle.setUp((engine) => engine.command("connect", settings));
    const client = new HostClient(handle, wire, options.refreshMs);
    await client.start();
    const steps = new StepRunner(handle, undefined, wire);
    return new HostedGuard({
      steps,
      agentId: options.agentId,
      sessionId: options.sessionId,
      client,
    });
  }

  /** It throws only if the host refuses the key. */
  async checkAsync(request: Request): Promise<Result> {
    return this.checkSoon(request, this.session);
  }

  /** It takes an admin's key, whose name is recorded in place of `by`. */
  async approveAsync(id: string, reviewer: Reviewer = {}): Promise<Approval> {
    return this.#resolve(id, true, reviewer);
  }

  async denyAsync(id: string, reviewer: Reviewer = {}): Promise<Approval> {
    return this.#resolve(id, false, reviewer);
  }

  async settleAsync(id: string, cost: number, options: SettleOptions = {}): Promise<void> {
    this.handle.checkOptions(options, "settle");
    await this.#client.request("settle", settlement(id, cost, options));
  }

  /** It takes a reviewer's or an admin's key, whose name is recorded in place of `by`. */
  async pauseAsync(order: PauseOrder): Promise<Pause[]> {
    this.handle.checkOptions(order, "pause");
    return toPauses(await this.#client.request("pause", pauseOrder(order)));
  }

  async resumeAsync(order: PauseOrder): Promise<Pause[]> {
    this.handle.checkOptions(order, "pause");
    return toPauses(await this.#client.request("resume", pauseOrder(order)));
  }

  async pausesAsync(): Promise<Pause[]> {
    return toPauses(await this.#client.request("pauses", ""));
  }

  /** Returns once the host has the records of all decisions so far, and throws if it cannot. */
  flush(): Promise<void> {
    return this.#client.flush();
  }

  /** Flushes, and denies all checks from now on. If it throws, it can be called again. */
  close(): Promise<void> {
    return this.#client.close();
  }

  protected checkSoon(request: Request, session?: Session): Result | Promise<Result> {
    return isTracing() ? this.#checkTraced(request, session) : this.#check(request, session);
  }

  #checkTraced(request: Request, session?: Session): Result | Promise<Result> {
    return traced(request, this.idsIn(session), (trace) => this.#check(request, session, trace));
  }

  #check(
    request: Request,
    session?: Session,
    trace?: () => TraceHeaders,
  ): Result | Promise<Result> {
    try {
      return this.#client.check(request, session, trace);
    } catch (error) {
      return failed(error);
    }
  }

  get #client(): HostClient {
    return this.shared.client as HostClient;
  }

  async #resolve(id: string, approved: boolean, reviewer: Reviewer): Promise<Approval> {
    this.handle.checkOptions(reviewer, "reviewer");
    const resolution = answerBy(reviewer, approved);
    await this.#client.request("resolve", { id: approvalId(id), resolution });
    return toApproval((await this.#client.request<{ approval: never }>("approval", id)).approval);
  }
}
