// Carries what the engine wants sent to the host, and the answers back. It decides nothing.

import { type Command, type Engine, type PolicyInfo, ROUTE } from "../engine.js";
import type { EngineHandle } from "../engine-handle.js";
import { errorOf, type Failure, failed, toResult, type WireResult } from "../result.js";
import type { Session } from "../steps.js";
import type { TraceHeaders } from "../tracing.js";
import type { Request, Result } from "../types.js";
import { warn } from "../warn.js";
import { type Exchange, type Reply, TOO_LATE, type Wire } from "./wire.js";

/** What a guard with a host must send, or has come to know. */
interface News {
  result: WireResult | null;
  error?: Failure | undefined;
  warning?: string;
  answer?: unknown;
  approval_url: string | null;
  policy: PolicyInfo | null;
  /** At least one, unless it comes of a poll or has a result. */
  exchanges: [Exchange & { ticket: number }];
  queued: number;
  sent: number;
}

/** Long enough for records to gather into a batch. */
const SEND_AFTER_MS = 50;
const TIMER_IS_LOST_MS = 1000;
const FLUSH_LOOKS_EVERY_MS = 2;

/** An edge worker silently drops the timers and fetches of a finished request, so none is relied on. */
export class HostClient {
  readonly wire: Wire;
  readonly #handle: EngineHandle;
  readonly #lookEvery: number;
  /** What ends each exchange that is under way, and when it is overdue. */
  readonly #underWay = new Map<(reply: Reply) => News, number>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Until when a timer for new records is counted on. */
  #soonUntil = 0;
  #isClosed = false;

  constructor(handle: EngineHandle, wire: Wire, refreshMs = 1000) {
    this.#handle = handle;
    this.wire = wire;
    this.#lookEvery = Math.min(refreshMs, 1000);
  }

  /** Asks for the policy once. A host that is down is no error. */
  async start(): Promise<void> {
    const { error } = await this.#poll("");
    if (error?.code === "auth" || error?.code === "host_not_found") throw errorOf(error);
    this.#plan();
  }

  check(request: Request, session?: Session, trace?: () => TraceHeaders): Result | Promise<Result> {
    if (this.#isClosed) throw new Error("it has been closed");
    const [engine, news] = this.#ask((it) => it.ask(ROUTE, request, session));
    const conclude = ({ result, error, approval_url, queued }: News) => {
      if (error) throw errorOf(error);
      if (queued > 0) this.#plan(SEND_AFTER_MS);
      return toResult(result as WireResult, approval_url);
    };
    return news.result
      ? conclude(news)
      : this.#carry(engine, { ...news.exchanges[0], trace: trace?.() }).then(conclude, failed);
  }

  /** Gives what the host answers to a command on its ledger. */
  async request<T>(name: Command, input: string | object): Promise<T> {
    const [engine, { exchanges }] = this.#ask((it) => it.command(name, input));
    const { answer, error } = await this.#carry(engine, exchanges[0]);
    if (error) throw errorOf(error);
    return answer as T;
  }

  /** Returns once the host has all records so far. */
  async flush(): Promise<void> {
    for (let goal: number | undefined; ; ) {
      for (const end of [...this.#underWay.keys()]) {
        for (; this.#underWay.has(end); this.#endOverdue()) {
          await new Promise((done) => setTimeout(done, FLUSH_LOOKS_EVERY_MS));
        }
      }
      const { queued, sent, error } = await this.#poll("flush");
      goal ??= sent + queued;
      if (queued === 0 || sent >= goal) return;
      if (error) throw errorOf(error);
    }
  }

  /** If it throws, the records are still queued, and it can be called again. */
  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    return this.flush();
  }

  #ask(work: (engine: Engine) => News): [Engine, News] {
    return this.#handle.use((engine) => [engine, work(engine)]);
  }

  async #carry(engine: Engine, exchange: News["exchanges"][0]): Promise<News> {
    let news: News | undefined;
    const end = (reply: Reply) => {
      this.#underWay.delete(end);
      const fact = { ticket: exchange.ticket, ...reply };
      if (news) return news;
      news = this.#handle.use((it) => it.command<News>("reply", fact), engine);
      if (news.policy) engine.adopt(news.policy);
      if (news.warning) warn(news.warning, "AuditWarning");
      return news;
    };
    this.#underWay.set(end, Date.now() + this.wire.timeout);
    return end(await this.wire.send(exchange));
  }

  #endOverdue(): void {
    for (const [end, due] of this.#underWay) if (Date.now() > due) end(TOO_LATE);
  }

  /** Gives the news from before, with the first error that came of its exchanges. */
  async #poll(manner: "flush" | ""): Promise<News> {
    this.#endOverdue();
    const [engine, news] = this.#ask((it) => it.command("poll", manner));
    const replies = await Promise.all(news.exchanges.map((it) => this.#carry(engine, it)));
    if (replies.some((it) => !it.error && it.queued > 0)) this.#plan(0);
    return { ...news, error: replies.find((it) => it.error)?.error };
  }

  /** Only a timer for new records, which has a `delay`, keeps the process alive. */
  #plan(delay?: number): void {
    if (this.#isClosed || (delay !== 0 && Date.now() < this.#soonUntil)) return;
    clearTimeout(this.#timer);
    this.#soonUntil = delay === undefined ? 0 : Date.now() + TIMER_IS_LOST_MS;
    this.#timer = setTimeout(() => {
      this.#soonUntil = 0;
      this.#plan();
      // A trapped engine is replaced at the next use, and starts again.
      this.#poll("").catch(() => {});
    }, delay ?? this.#lookEvery);
    if (delay === undefined) this.#timer.unref?.();
  }
}
