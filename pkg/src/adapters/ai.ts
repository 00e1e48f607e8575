// Vercel's AI SDK, 6 and 7. The gate is in `execute`, which no option of a call can override.

import type { Answer } from "../answer.js";
import type { Done } from "../steps.js";
import type { ToolRequest } from "../types.js";
import { Adapter, fitting, flagProviderTool, need, toolCall, type WrapOptions } from "./adapter.js";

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
  /** From 7 on: this tool's entry in `toolsContext`. */
  context?: unknown;
  experimental_context?: unknown;
}

interface Step {
  messages: Messages;
  toolsContext?: object;
  experimental_context?: unknown;
}

interface Tool {
  inputSchema?: unknown;
  execute?: (input: object, options: Options) => unknown;
  needsApproval?: boolean | ((input: object, options: Options) => boolean | PromiseLike<boolean>);
}

const describers = new WeakMap<object, (input: unknown, id?: string) => ToolRequest>();

export class AiSdkAdapter extends Adapter {
  /** For `generateText`, `streamText` or an agent: the tools, wrapped, and a step that notes rejections and hides tools. */
  settings<T extends Record<string, object>>(
    tools: T,
  ): {
    tools: T;
    prepareStep(step: Step): Promise<{ activeTools: (keyof T & string)[] } | undefined>;
  } {
    const gated = this.wrapMany(tools);
    // The SDK tells a tool nothing of its rejection.
    const prepareStep = async ({ messages, toolsContext = {}, experimental_context }: Step) => {
      const ownOf = (name: string) => toolsContext[name as never] ?? experimental_context;
      for (const [{ toolName = "", input, toolCallId }, answer] of answersIn(messages)) {
        const describe = describers.get(gated[toolName] ?? {});
        const coming = { kind: "reject", answer, own: ownOf(toolName) } as const;
        if (describe && !answer.approved)
          await this.decide(() => describe(input, toolCallId), coming, false);
      }
      if (!this.hides) return undefined;
      const activeTools: string[] = [];
      for (const [name, tool] of Object.entries(gated))
        activeTools.push(...Object.keys(await this.offered({ [name]: tool }, ownOf(name))));
      return activeTools.length < Object.keys(gated).length ? { activeTools } : undefined;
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
    const accepts = fitting(tool.inputSchema);
    const decide = (input: object, given: Options, waits: boolean) => {
      const coming = {
        answer: answerTo(given),
        signal: given.abortSignal,
        own: ownIn(given),
        accepts,
      };
      return this.decide(() => describe(input, given.toolCallId), coming, waits);
    };
    const admit = async (input: object, given: Options = { toolCallId: "" }) => {
      const done = await decide(input, given, this.mayWait);
      if (done.error) throw new Error(done.text);
      return done;
    };
    const run = (done: Done, input: object, given: Options) =>
      this.run(done, input, (args) => execute.call(tool, args, given));
    const { within } = this.inside;
    // The SDK looks for a stream before any promise has settled, so a plain function that may
    // give one is admitted a step early.
    const kind = Object.prototype.toString.call(execute).slice(8, -1);
    const admitted = new WeakMap<object, Done>();

    const gated: Tool = {
      ...tool,
      needsApproval: async (input, given) => {
        const isAnswered = answerTo(given) !== undefined;
        if (!isAnswered) {
          if (await this.mustPause(() => describe(input, given.toolCallId), ownIn(given)))
            return true;
          if (typeof own === "function" ? await own(input, given) : own) return true;
        }
        const isEarly = kind === "Function" && input instanceof Object;
        const done = isEarly && (await decide(input, given, false));
        if (done && !done.error) admitted.set(input, done);
        // Version 6 refuses an approved call that no longer needs approval.
        return isAnswered;
      },
      execute:
        kind === "AsyncGeneratorFunction"
          ? async function* (input, given) {
              const done = await admit(input, given);
              const stream = run(done, input, given) as AsyncGenerator<unknown>;
              // A generator's body runs wherever its `next` is called.
              const next = () => within(done, () => stream.next());
              yield* {
                [Symbol.asyncIterator]: () => ({ next, return: stream.return.bind(stream) }),
              };
            }
          : (input, given) => {
              const early = admitted.get(input);
              if (early && admitted.delete(input)) return run(early, input, given);
              return admit(input, given).then((done) =>
                within(done, () => lastOf(run(done, input, given))),
              );
            },
    };
    describers.set(gated, describe);
    return gated;
  }
}

const ownIn = (given: Options) => given.context ?? given.experimental_context;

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

async function lastOf(given: unknown): Promise<unknown> {
  const output = await given;
  if (!(Symbol.asyncIterator in Object(output))) return output;
  let last: unknown;
  for await (last of output as AsyncIterable<unknown>);
  return last;
}
