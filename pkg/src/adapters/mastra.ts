// Mastra. The gate is in `execute`, and asks by suspending the call: `requireApproval` sees neither
// the call's id nor its parsed arguments, and never hears of a rejection.

import core from "@mastra/core/package.json" with { type: "json" };
import * as tools from "@mastra/core/tools";
import type { Done, Ids } from "../steps.js";
import {
  Adapter,
  fitting,
  flagProviderTool,
  need,
  QUESTION,
  questionOf,
  toolCall,
  type WrapOptions,
} from "./adapter.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

// A peer range would keep Tollbar itself from being installed beside an older Mastra.
if (core.version.localeCompare("1.83", "en", { numeric: true }) < 0)
  throw new Error(`tollbar/mastra needs @mastra/core 1.83 or later, but has ${core.version}`);
const { createTool, isValidationError, MASTRA_TOOL_MARKER } = tools;

interface Context {
  abortSignal?: AbortSignal;
  requestContext?: unknown;
  agent?: {
    suspend(question: object, ...rest: unknown[]): Promise<unknown>;
    resumeData?: { approved?: unknown; by?: string; reason?: string; args?: unknown } | undefined;
    /** Mastra alone sets it, while a model can put `resumeData` among its arguments. */
    suspendPayload?: { type?: string; ids?: Ids; tollbarArgs?: unknown } | undefined;
  };
}

interface Tool {
  id: string;
  inputSchema?: unknown;
  suspendSchema?: unknown;
  resumeSchema?: unknown;
  execute?(input: unknown, context?: Context): Promise<unknown>;
}

export class MastraAdapter extends Adapter {
  protected static override readonly canHide = false;

  protected gate(tool: Tool, options: WrapOptions): Tool {
    if (!tool.execute) return flagProviderTool(tool, options.name ?? tool.id);
    need(MASTRA_TOOL_MARKER in tool, "this takes what `createTool` gives");
    const gated: Tool = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool);
    // Without one, Mastra runs calls side by side, and cannot resume two that suspend together.
    if (this.pauses) gated.suspendSchema = createTool({ suspendSchema: {} }).suspendSchema;
    gated.execute = async (input, context) => {
      const { agent, abortSignal: signal, requestContext: own } = context ?? {};
      const { suspendPayload: asked, resumeData } = agent ?? {};
      const goesOn = asked && asked.type !== QUESTION;
      if (agent && asked && !goesOn) agent.resumeData = agent.suspendPayload = undefined;
      // Only Mastra knows whether it has parsed the input yet.
      const { id, inputSchema } = gated;
      const parser = createTool({ id, inputSchema, execute: (args: unknown) => args });
      const args = await parser.execute(input, context);
      if (isValidationError(args)) return args;

      // The model's own id may come again in another run.
      const callId = (!goesOn && asked?.ids?.call_id) || crypto.randomUUID();
      const call = toolCall(options, id, args, callId);
      const run = (done: Done) => {
        if (agent && done.args !== undefined) keepArgs(agent, done.args);
        return this.run(done, args, (it) => executeParsed(tool, it, context));
      };
      if (goesOn) {
        // Perhaps in another process, so the engine hears of the tool's own pause only now.
        await this.decide(() => call, { kind: "suspend", own });
        const done = await this.decide(() => call, { own });
        if (done.error) throw new Error(done.text);
        return run({ ...done, args: asked.tollbarArgs });
      }
      const { reason: comment, ...reply } = (asked && resumeData) || {};
      const pauses = this.pauses && agent && agent.resumeData == null && !tool.resumeSchema;
      const again = {
        resumed: asked !== undefined,
        paused: asked?.ids,
        answer: { ...reply, comment },
      };
      const coming = { ...again, signal, own, accepts: fitting(inputSchema) };
      const done = await this.decide(() => call, coming, !pauses);
      if (!done.error) return run(done);
      if (!(pauses && done.result.needsApproval)) throw new Error(done.text);
      await agent.suspend(questionOf(call, done));
      return undefined;
    };
    return gated;
  }
}

/** Mastra resumes a tool that has suspended itself with the model's arguments, not a reviewer's. */
function keepArgs(agent: NonNullable<Context["agent"]>, tollbarArgs: unknown): void {
  const { suspend } = agent;
  agent.suspend = (payload, ...rest) => {
    need(payload?.constructor === Object, "a call with changed arguments suspends with an object");
    return suspend({ ...payload, tollbarArgs }, ...rest);
  };
}

/** A tool reads its schema before its first `await`, and would apply a transform a second time. */
function executeParsed(tool: Tool, args: unknown, context: Context | undefined): unknown {
  const { inputSchema } = tool;
  tool.inputSchema = undefined;
  try {
    return tool.execute?.(args, context);
  } finally {
    tool.inputSchema = inputSchema;
  }
}
