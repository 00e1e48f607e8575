// Keeps a sound engine under a guard: one call at a time, and a new instance after a trap.

import { platform } from "built:platform";
import { Engine, type Operation, type PolicyInfo } from "./engine.js";
import { TollbarError } from "./errors.js";
import type { Starter } from "./front/front.js";
import { checkOptions } from "./options.js";
import { failed } from "./result.js";
import type { Session } from "./steps.js";
import { Trail } from "./trail.js";
import type { GuardOptions, Request, Result } from "./types.js";

const REENTERED = "the guard was called from within its own request or `audit`";

export class EngineHandle {
  /** Kept here, so that they outlast a trap. */
  pauses: object[] = [];
  readonly #renew: () => Engine;
  #engine: Engine;
  #setUp: ((engine: Engine) => void) | undefined;
  /** A request's getter or the audit sink could call back in while a step is half done. */
  #busy = false;

  /** `groups` names the options that it takes. */
  constructor(start: Starter, options: GuardOptions, groups = "guard local") {
    const first = new Engine(start());
    const own = checkOptions(first, options, groups);
    const { clock, audit, followSymlinks, root, home } = options;
    if (followSymlinks && !platform.files) {
      throw new TollbarError("invalid_option", "`followSymlinks` needs a file system");
    }
    const folders = platform.files?.folders(root, home);
    const open = (engine: Engine, ledger_lost: boolean) => {
      engine.command("open", { ...own, ...folders, ledger_lost, pauses: this.pauses });
      engine.clock = clock;
      engine.disk = followSymlinks ? platform.files : undefined;
      engine.trail = audit && Trail.of(audit);
      engine.follow();
      this.#setUp?.(engine);
      return engine;
    };
    this.#engine = open(first, false);
    this.#renew = () => open(new Engine(start()), true);
  }

  get policy(): PolicyInfo {
    return this.#engine.policy;
  }

  /** Does `work` now and, unless that throws, again on each new instance. */
  setUp(work: (engine: Engine) => void): void {
    this.use(work);
    this.#setUp = work;
  }

  /** Never throws. */
  decide(call: Operation, request: Request, session?: Session): Result {
    try {
      return this.use((engine) => engine.decide(call, request, session));
    } catch (error) {
      return failed(error);
    }
  }

  /** Work that holds a ticket names the engine that gave it, since no other knows it. */
  use<T>(work: (engine: Engine) => T, giver?: Engine): T {
    if (this.#busy) throw new TollbarError("invalid_argument", REENTERED);
    this.#busy = true;
    try {
      if (this.#engine.broken) this.#engine = this.#renew();
      if (giver && giver !== this.#engine) throw new Error("its engine was replaced meanwhile");
      return work(this.#engine);
    } finally {
      this.#busy = false;
    }
  }

  checkOptions(options: object, groups: string): void {
    this.use((engine) => checkOptions(engine, options, groups));
  }
}
