// Vercel's AI SDK, 6 and 7. The gate is in `execute`, which no option of a call can override.

import type { Answer } from "../answer.js";
import type { ToolRequest } from "../types.js";
import { Adapter, flagProviderTool, need, toolCall, type WrapOptions } from "./adapter.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

interface Part {
  type: string;
  approvalId?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  approved?: boolean;
  reason?: string;
}

type Messages = readonly { role: string; content: unknown }[];

interface Options {
  toolCallId: string;
  messages?: Messages;
  abortSignal?: AbortSignal;
}

interface Tool {
  execute?: (input: object, options: Options) => unknown;
  needsApproval?: boolean | ((input: object, options: Options) => boolean | PromiseLike<boolean>);
}

const describers = new WeakMap<object, (input: unknown, id?: string) => ToolRequest>();

export class AiSdkAdapter extends Adapter {
  /** For `generateText`, `streamText` or an agent: the tools, wrapped, and a step that notes rejections. */
  settings<T extends Record<string, object>>(
    tools: T,
  ): { tools: T; prepareStep(step: { messages: Messages }): Promise<undefined> } {
    const gated = this.wrapMany(tools);
    // The SDK tells a tool nothing of its rejection.
    const prepareStep = async ({ messages }: { messages: Messages }) => {
      for (const [{ toolName = "", input, toolCallId }, answer] of answersIn(messages)) {
        const describe = describers.get(gated[toolName] ?? {});
        if (describe && !answer.approved)
          await this.decide(() => describe(input, toolCallId), { kind: "reject", answer }, false);
      }
      return undefined;
    };
    return { tools: gated, prepareStep };
  }

  protected gate(tool: Tool, options: WrapOptions): Tool {
    const { execute, needsApproval: own } = tool;
    need(
      options.name,
      "a tool of this SDK has no name: give one, or use `settings({ name: tool })`",
    );
    if (!execute) return flagProviderTool(tool, options.name);
    const describe = (input: unknown, id?: string) => toolCall(options, "", input, id);
    const answerTo = ({ messages = [], toolCallId }: Options) =>
      answersIn(messages).find(([call]) => call.toolCallId === toolCallId)?.[1];
    const decide = (input: object, given: Options, waits: boolean) => {
      const begin = { answer: answerTo(given), signal: given.abortSignal };
      return this.decide(() => describe(input, given.toolCallId), begin, waits);
    };
    const run = async (input: object, given: Options = { toolCallId: "" }) => {
      const { error, text } = await decide(input, given, this.mayWait);
      if (error) throw new Error(text);
      return execute.call(tool, input, given);
    };
    // The SDK looks for a stream before any promise has settled, so a plain function that may
    // give one is admitted a step early.
    const kind = Object.prototype.toString.call(execute).slice(8, -1);
    const admitted = new WeakSet<object>();

    const gated: Tool = {
      ...tool,
      needsApproval: async (input, given) => {
        const isAnswered = answerTo(given) !== undefined;
        if (!isAnswered) {
          if (await this.mustPause(() => describe(input, given.toolCallId))) return true;
          if (typeof own === "function" ? await own(input, given) : own) return true;
        }
        const isEarly = kind === "Function" && input instanceof Object;
        if (isEarly && !(await decide(input, given, false)).error) admitted.add(input);
        // Version 6 refuses an approved call that no longer needs approval.
        return isAnswered;
      },
      execute:
        kind === "AsyncGeneratorFunction"
          ? async function* (input, given) {
              yield* (await run(input, given)) as AsyncIterable<unknown>;
            }
          : (input, given) =>
              admitted.delete(input)
                ? execute.call(tool, input, given)
                : run(input, given).then(lastOf),
    };
    describers.set(gated, describe);
    return gated;
  }
}

/** The answers with which a run is being resumed, each with its call. */
function answersIn(messages: Messages): [Part, Answer][] {
  const partsOf = (some: Messages) =>
    some.flatMap(({ content }) => (Array.isArray(content) ? (content as Part[]) : []));
  const recent = partsOf(messages.slice(messages.findLastIndex(({ role }) => role !== "tool") + 1));
  const responses = recent.filter(({ type }) => type === "tool-approval-response");
  const parts = responses.length > 0 ? partsOf(messages) : [];
  return responses.flatMap(({ approvalId, approved, reason }) => {
    const id = parts.findLast(
      (it) => it.type === "tool-approval-request" && it.approvalId === approvalId,
    )?.toolCallId;
    const call = parts.findLast((it) => it.type === "tool-call" && it.toolCallId === id);
    return call ? [[call, { approved: approved === true, comment: reason }]] : [];
  });
}

async function lastOf(output: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}
