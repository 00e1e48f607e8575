// A span for each check. The program hands in its OpenTelemetry, so this package imports none.

import { checkArgument } from "./options.js";
import type { Session } from "./steps.js";
import type { ActionRequest, Request, Result, ToolRequest } from "./types.js";

/** As much of OpenTelemetry's `TracerProvider` as Tollbar uses. Its `trace` object fits too. */
export interface TracerProvider {
  getTracer(name: string): { startSpan(name: string): Span };
}

interface Span {
  spanContext(): {
    traceId: string;
    spanId: string;
    traceFlags: number;
    traceState?: { serialize(): string } | undefined;
  };
  isRecording(): boolean;
  setAttribute(key: string, value: string): unknown;
  setStatus(status: { code: number }): unknown;
  end(): void;
}

export type TraceHeaders = [string, string][];

/** Global, since a CommonJS file often sets up the tracing of a program that imports the ESM build. */
const TRACER = Symbol.for("tollbar.tracer");
const everywhere = globalThis as { [TRACER]?: ReturnType<TracerProvider["getTracer"]> | undefined };

/** A caller chooses its ids, and a model a tool's name. */
const MAX_TEXT_LENGTH = 256;
const STATUS_ERROR = 2;
const FAILURES = ["failure", "host_auth", "host_not_found", "host_unreachable", "host_failure"];

/** Has each guard make a span of each check from now on: `instrument(trace)`. */
export function instrument(provider: TracerProvider): void {
  const message = "`instrument` takes `trace` from @opentelemetry/api, or a tracer provider";
  checkArgument(typeof provider?.getTracer === "function", message);
  everywhere[TRACER] = provider.getTracer("tollbar");
}

/** Ends what `instrument` began. */
export function uninstrument(): void {
  everywhere[TRACER] = undefined;
}

/** @internal */
export const isTracing = (): boolean => everywhere[TRACER] !== undefined;

/**
 * Runs `check` within a span. `ids` are those for a request that names none.
 * @internal
 */
export function traced<T extends Result | Promise<Result>>(
  request: Request,
  ids: Session,
  check: (headers: () => TraceHeaders) => T,
): T {
  const span = quietly(() => everywhere[TRACER]?.startSpan("tollbar.check"));
  if (!span) return check(() => []);
  const end = (result: Result) => {
    quietly(() => span.isRecording() && describeResult(span, result));
    quietly(() => span.end());
    return result;
  };
  quietly(() => span.isRecording() && describeRequest(span, request, ids));
  const decided = check(() => quietly(() => headersOf(span)) ?? []);
  if (!(decided instanceof Promise)) return end(decided as Result) as T;
  return decided.then(end, (error) => {
    end(error?.result);
    throw error;
  }) as T;
}

/** A fault in tracing must not change a decision. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** What the action holds may be secret, and so may a reason, which quotes it. Both are left out. */
function describeRequest(span: Span, request: Request, ids: Session): void {
  const { scope, tool, agentId, sessionId } = request as ActionRequest & Pick<ToolRequest, "tool">;
  setTexts(span, {
    "tollbar.scope": scope || (tool && "tool"),
    "gen_ai.tool.name": tool,
    "gen_ai.agent.id": agentId || ids.agent_id,
    "session.id": sessionId || ids.session_id,
  });
}

function describeResult(span: Span, result: Result | undefined): void {
  if (!result || FAILURES.includes(result.cause)) span.setStatus({ code: STATUS_ERROR });
  setTexts(span, {
    "tollbar.decision": result?.decision.toLowerCase(),
    "tollbar.observed": result?.observed?.toLowerCase(),
    "tollbar.cause": result?.cause,
    "tollbar.matched_rule": result?.matchedRule,
    "tollbar.approval_id": result?.approvalId,
    "tollbar.record_id": result?.id,
  });
}

function setTexts(span: Span, attributes: Record<string, unknown>): void {
  for (const [key, text] of Object.entries(attributes)) {
    if (!text || typeof text !== "string") continue;
    // A collector refuses a whole batch for one broken character.
    span.setAttribute(key, text.slice(0, MAX_TEXT_LENGTH).toWellFormed());
  }
}

/** As W3C Trace Context has them. A span of no SDK has only zeros for ids. */
function headersOf(span: Span): TraceHeaders {
  const { traceId, spanId, traceFlags, traceState } = span.spanContext();
  if (/^0*$/.test(traceId)) return [];
  const parent = `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, "0")}`;
  const state = traceState?.serialize();
  // Made here, where a value that no header can hold is only a fault in tracing.
  const headers: TraceHeaders = [];
  new Headers({ traceparent: parent, ...(state && { tracestate: state }) }).forEach(
    (value, name) => {
      headers.push([name, value]);
    },
  );
  return headers;
}
