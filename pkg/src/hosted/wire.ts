// HTTP to one tenant of one host.

import { TollbarError } from "../errors.js";
import type { ConnectOptions } from "../types.js";

/** A request that the engine wants made: a POST if it has a body. */
export interface Exchange {
  path: string;
  body?: string | null;
  headers?: [string, string][];
  /** The headers that name the span which waits for it. */
  trace?: [string, string][] | undefined;
  /** How long the host is asked to hold its answer. */
  held_ms?: number;
}

export interface Reply {
  /** 0 if none came. `body` then says why. */
  status: number;
  body: string;
}

export const TOO_LATE: Reply = { status: 0, body: "it did not answer in time" };

export class Wire {
  readonly key: string;
  readonly timeout: number;
  readonly #base: string;

  constructor(address: string | URL, { apiKey = "", tenantId, timeout = 5000 }: ConnectOptions) {
    const url = URL.canParse(address) ? new URL(address) : undefined;
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.search) {
      throw new TollbarError("invalid_argument", "a host's URL is like http://127.0.0.1:8080");
    }
    const start = url.origin + url.pathname.replace(/(\/v1)?\/*$/, "");
    this.#base = `${start}/v1${tenantId ? `/t/${tenantId}` : ""}`;
    this.key = apiKey.trim();
    this.timeout = timeout;
  }

  /** Never throws. */
  async send(
    { path, body = null, held_ms = 0, ...more }: Exchange,
    signal?: AbortSignal,
  ): Promise<Reply> {
    const headers = new Headers(more.headers ?? { "content-type": "application/json" });
    for (const [name, value] of more.trace ?? []) headers.set(name, value);
    if (this.key) headers.set("authorization", `Bearer ${this.key}`);
    // A host whose store hangs then denies in time, and is not taken for one that is down.
    headers.set("x-tollbar-timeout-ms", `${Math.ceil(this.timeout)}`);
    const stop = new AbortController();
    const abort = () => stop.abort();
    const timer = setTimeout(abort, this.timeout + held_ms);
    signal?.addEventListener("abort", abort);
    try {
      const method = body === null ? "GET" : "POST";
      const order = { method, headers, body, redirect: "manual", signal: stop.signal } as const;
      const response = await fetch(this.#base + path, order);
      // A browser gives a redirect the status 0.
      return { status: response.status || 302, body: await response.text() };
    } catch (error) {
      const { message, cause } = error as Error;
      return stop.signal.aborted
        ? TOO_LATE
        : { status: 0, body: (cause as Error)?.message || message };
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}
