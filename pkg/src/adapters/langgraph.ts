// LangChain and LangGraph. The gate is in the tool, so it sees the arguments after all edits.

import { isGraphBubbleUp } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware, ToolMessage } from "langchain";
import type { Result } from "../types.js";
import { Adapter, flagProviderTool, toolCall, type WrapOptions } from "./adapter.js";
import { adapterFailure, type Call, forModel } from "./calls.js";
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
  /** Gates all tools of a `createAgent`. List it last. */
  middleware(): AgentMiddleware {
    const flagged = new WeakSet<object>();
    return createMiddleware({
      name: "Tollbar",
      wrapToolCall: (request: ToolRequest, handler: (request: ToolRequest) => unknown) => {
        const { tool, toolCall: call, runtime } = request;
        if (typeof tool?._call === "function")
          return handler({ ...request, tool: this.wrap(tool) });
        const passing = this.#pass(
          toolCall({}, call.name, call.args),
          { ...runtime, toolCall: call },
          () => handler(request),
        );
        return passing.catch((error) => told(error, call.name, call.id));
      },
      wrapModelCall: (request: { tools: Tool[] }, handler: (request: object) => unknown) => {
        for (const tool of request.tools.filter((it) => !it.invoke && !flagged.has(it))) {
          flagged.add(tool);
          flagProviderTool(tool.name ?? tool.type);
        }
        return handler(request);
      },
    });
  }

  protected gate(tool: Tool, options: WrapOptions): Tool {
    if (!tool.invoke) {
      flagProviderTool(tool.name ?? tool.type);
      return tool;
    }
    if (typeof tool._call !== "function")
      throw new TypeError("this takes what `tool` gives; `middleware()` gates a runnable");
    const gated: Tool = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool);
    gated._call = (args, manager, config = {}) =>
      this.#pass(
        toolCall(options, tool.name, typeof args === "string" ? { input: args } : args),
        config,
        () => tool._call(args, manager, config),
      );
    gated.call = (input, config, ...rest) =>
      tool.call
        .call(gated, input, config, ...rest)
        .catch((error) => told(error, tool.name, config?.toolCall?.id));
    return gated;
  }

  /** Throws a `Refusal` unless the call is allowed. */
  async #pass({ request }: Call, config: Config, run: () => unknown): Promise<unknown> {
    const toolCallId = config.toolCall?.id;
    const task = toolCallId ? Task.of(config, toolCallId) : undefined;
    const call = { request, id: task?.callId };
    const earlier = task?.earlierOutput();
    if (earlier) return earlier;
    const decide = () => this.#decide(call, config, task).catch(adapterFailure);
    const result = await (task && this.calls.pauses ? task.inTurn(decide) : decide());
    if (result.needsApproval && task && this.calls.pauses) {
      const { reason, approvalId, approvalUrl } = result;
      task.pause({ tool: request.tool, args: request.args, reason, approvalId, approvalUrl });
    }
    task?.takeAnswer();
    if (!result.allowed) throw new Refusal(forModel(result));
    const output = (async () => run())();
    task?.remember(output);
    return output.catch(async (error) => {
      task?.forget();
      if (task && isGraphBubbleUp(error)) await this.calls.suspend(call);
      throw error;
    });
  }

  async #decide(call: Call, { signal }: Config, task: Task | undefined): Promise<Result> {
    const reply = await task?.reply();
    return this.calls.decide(() => call, {
      waits: !(task && this.calls.pauses),
      isResumed: reply !== undefined,
      answer: reply?.answer,
      signal,
    });
  }
}

function told(error: unknown, name: string, id: string | undefined): unknown {
  if (!(error instanceof Refusal)) throw error;
  return id
    ? new ToolMessage({ content: error.message, tool_call_id: id, name, status: "error" })
    : error.message;
}
