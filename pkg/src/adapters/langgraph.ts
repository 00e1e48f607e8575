// LangChain and LangGraph. The gate is in the tool, so it sees the arguments after all edits.

import { isGraphBubbleUp } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware, ToolMessage } from "langchain";
import type { ToolRequest as Request } from "../types.js";
import {
  Adapter,
  flagProviderTool,
  need,
  questionOf,
  toolCall,
  type WrapOptions,
} from "./adapter.js";
import { type Config, Task } from "./langgraph-task.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

interface Tool {
  name: string;
  type?: string;
  invoke?: unknown;
  call(input: unknown, config?: Config, ...rest: unknown[]): Promise<unknown>;
  _call(args: unknown, manager: unknown, config?: Config): unknown;
}

interface ToolRequest {
  tool?: Tool;
  toolCall: { name: string; args: unknown; id?: string };
  runtime: Config;
}

/** It passes through the tool's own code, which would take any returned value for a success. */
class Refusal extends Error {}

export class LangGraphAdapter extends Adapter {
  protected static override readonly canRaise = true;

  /** Gates all tools of a `createAgent`. List it last. */
  middleware(): AgentMiddleware {
    return createMiddleware({
      name: "Tollbar",
      wrapToolCall: (request: ToolRequest, handler: (request: ToolRequest) => unknown) => {
        const { tool, toolCall: call, runtime } = request;
        if (typeof tool?._call === "function")
          return handler({ ...request, tool: this.wrap(tool) });
        const config = { ...runtime, toolCall: call };
        return this.#pass(toolCall({}, call.name, call.args), config, () => handler(request)).catch(
          (error) => asMessage(error, call.name, call.id),
        );
      },
      wrapModelCall: (request: { tools: Tool[] }, handler: (request: object) => unknown) => {
        for (const tool of request.tools.filter((it) => !it.invoke)) this.wrap(tool);
        return handler(request);
      },
    });
  }

  protected gate(tool: Tool, options: WrapOptions): Tool {
    if (!tool.invoke) return flagProviderTool(tool, tool.name ?? tool.type);
    const isTool = typeof tool._call === "function";
    need(isTool, "this takes what `tool` gives; `middleware()` gates a runnable");
    const gated: Tool = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool);
    gated._call = (args, manager, config = {}) => {
      const call = toolCall(options, tool.name, typeof args === "string" ? { input: args } : args);
      return this.#pass(call, config, () => tool._call(args, manager, config));
    };
    gated.call = (input, config, ...rest) =>
      tool.call
        .call(gated, input, config, ...rest)
        .catch((error) => asMessage(error, tool.name, config?.toolCall?.id));
    return gated;
  }

  /** Throws a `Refusal` unless the call is allowed. */
  async #pass(request: Request, config: Config, run: () => unknown): Promise<unknown> {
    const task = Task.of(config);
    const earlier = task?.earlierOutput();
    if (earlier) return earlier;
    const describe = () => ({ ...request, callId: task?.callId });
    const pauses = task && this.pauses;
    const decide = async () => {
      const reply = task?.reply();
      // If the checkpoint cannot be read, the call is denied.
      const begin = { ...(await reply?.catch(() => ({}))), signal: config.signal };
      return this.decide(() => reply?.then(describe) ?? describe(), begin, !pauses);
    };
    const done = await (pauses ? task.inTurn(decide) : decide());
    if (done.result.needsApproval && pauses) task.pause(questionOf(request, done));
    task?.takeAnswer();
    if (done.error) throw new Refusal(this.told(done));
    const output = (async () => run())();
    task?.remember(output);
    return output.catch(async (error) => {
      task?.forget();
      if (task && isGraphBubbleUp(error)) await this.decide(describe, { kind: "suspend" });
      throw error;
    });
  }
}

function asMessage(error: unknown, name: string, id: string | undefined): unknown {
  if (!(error instanceof Refusal)) throw error;
  return id
    ? new ToolMessage({ content: error.message, tool_call_id: id, name, status: "error" })
    : error.message;
}
