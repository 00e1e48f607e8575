// Mastra. The gate is in `execute`, and asks by suspending the call: `requireApproval` sees neither
// the call's id nor its parsed arguments, and never hears of a rejection.

import { createTool, isValidationError, MASTRA_TOOL_MARKER } from "@mastra/core/tools";
import { Adapter, flagProviderTool, toolCall, type WrapOptions } from "./adapter.js";
import { forModel } from "./calls.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

const QUESTION = "tollbar_approval";

interface Context {
  abortSignal?: AbortSignal;
  agent?: {
    toolCallId: string;
    suspend(question: object): Promise<unknown>;
    resumeData?: { approved?: unknown; by?: string; reason?: string } | undefined;
    /** Mastra alone sets it, while a model can put `resumeData` among its arguments. */
    suspendPayload?: { type?: string; callId?: string } | undefined;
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
  protected gate(tool: Tool, options: WrapOptions): Tool {
    if (!tool.execute) {
      flagProviderTool(options.name ?? tool.id);
      return tool;
    }
    if (!(MASTRA_TOOL_MARKER in tool)) throw new TypeError("this takes what `createTool` gives");
    const gated: Tool = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool);
    // Without one, Mastra runs calls side by side, and cannot resume two that suspend together.
    if (this.calls.pauses) gated.suspendSchema = createTool({ suspendSchema: {} }).suspendSchema;
    gated.execute = async (input, context) => {
      const { agent, abortSignal: signal } = context ?? {};
      const { suspendPayload: asked, resumeData } = agent ?? {};
      if (asked && asked.type !== QUESTION) return tool.execute?.(input, context);
      if (agent && asked) agent.resumeData = agent.suspendPayload = undefined;
      // Only Mastra knows whether it has parsed the input yet.
      const { id, inputSchema } = gated;
      const parser = createTool({ id, inputSchema, execute: (args: unknown) => args });
      const args = await parser.execute(input, context);
      if (isValidationError(args)) return args;

      const callId = asked?.callId ?? crypto.randomUUID();
      const { approved, by, reason: comment } = (asked && resumeData) || {};
      const pauses = this.calls.pauses && agent && agent.resumeData == null && !tool.resumeSchema;
      const call = toolCall(options, id, args, callId);
      const result = await this.calls.decide(() => call, {
        waits: !pauses,
        isResumed: asked !== undefined,
        answer: typeof approved === "boolean" ? { approved, by, comment } : undefined,
        signal,
      });
      if (result.allowed) return executeParsed(tool, args, context);
      if (!(pauses && result.needsApproval)) throw new Error(forModel(result));
      const { reason, approvalId, approvalUrl } = result;
      const question = { type: QUESTION, tool: call.request.tool, args, callId };
      await agent.suspend({ ...question, reason, approvalId, approvalUrl });
      return undefined;
    };
    return gated;
  }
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
