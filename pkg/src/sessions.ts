// The session that a request belongs to when it names none.

import { platform } from "built:platform";
import { plainCopy } from "./frame.js";
import type { Ambient } from "./platform/platform.js";
import { randomHex } from "./random.js";
import type { Request, SessionOptions } from "./types.js";

export interface Session extends SessionOptions {
  sessionId: string;
}

export class Sessions {
  /** Made at the first `run`, so that a guard with none pays nothing. */
  #ambient: Ambient<Session> | undefined;
  readonly #outermost: string | undefined;

  constructor(guardsOwn: string | undefined) {
    this.#outermost = guardsOwn;
  }

  /** That of the innermost `run` around the caller, where the runtime can tell. */
  current(): Session | undefined {
    return this.#ambient?.getStore();
  }

  run<T>(options: SessionOptions, around: Session | undefined, work: (session: Session) => T): T {
    const session = {
      sessionId: options.sessionId || `se_${randomHex(16)}`,
      parentSessionId: options.parentSessionId ?? around?.sessionId ?? this.#outermost,
      agentId: options.agentId ?? around?.agentId,
    };
    this.#ambient ??= platform.ambient?.();
    return this.#ambient ? this.#ambient.run(session, () => work(session)) : work(session);
  }
}

/** `request`, with the agent and session that it lacks. What is no request is left to the engine. */
export function within(session: Session, request: Request): Request {
  if (Object.prototype.toString.call(request) !== "[object Object]") return request;
  const fields = plainCopy(request);
  if (isAbsent(fields.agentId)) fields.agentId = session.agentId;
  if (isAbsent(fields.sessionId) || fields.sessionId === session.sessionId) {
    fields.sessionId = session.sessionId;
    if (isAbsent(fields.parentSessionId)) fields.parentSessionId = session.parentSessionId;
  }
  return fields as unknown as Request;
}

const isAbsent = (id: unknown) => (id ?? "") === "";
