// LangChain and LangGraph. The gate is in the tool, so it sees the arguments after all edits.

import { isGraphBubbleUp } from "@langchain/langgraph";
import { type AgentMiddleware, createMiddleware, ToolMessage } from "langchain";
import type { ToolRequest as Request } from "../types.js";
import {
  Adapter,
  type Coming,
  fitting,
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
  schema?: unknown;
  call(input: unknown, config?: Config, ...rest: unknown[]): Promise<unknown>;
  _call(args: unknown, manager: unknown, config?: Config): unknown;
}

interface ToolRequest {
  tool?: Tool;
  toolCall: { name: string; args: unknown; id?: string };
  runtime: Config;
}

interface ModelRequest {
  tools: Tool[];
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
        const run = (args: unknown) => handler({ ...request, toolCall: { ...call, args } });
        return this.#pass(toolCall({}, call.name, call.args), config, run, fitting()).catch(
          (error) => asMessage(error, call.name, call.id),
        );
      },
      wrapModelCall: async (request: ModelRequest, handler: (request: object) => unknown) => {
        for (const tool of request.tools.filter((it) => !it.invoke)) this.wrap(tool);
        if (!this.hides) return handler(request);
        return handler({
          ...request,
          tools: await this.offered(request.tools, request.runtime.context),
        });
      },
    });
  }

  protected gate(tool: Tool, options: WrapOptions): Tool {
    if (!tool.invoke) return flagProviderTool(tool, tool.name ?? tool.type);
    const isTool = typeof tool._call === "function";
    need(isTool, "this takes what `tool` gives; `middleware()` gates a runnable");
    const gated: Tool = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool);
    gated._call = (args, manager, config = {}) => {
      const isText = typeof args === "string";
      const call = toolCall(options, tool.name, isText ? { input: args } : args);
      const run = (it: unknown) => tool._call(isText ? args : it, manager, config);
      return this.#pass(call, config, run, isText ? undefined : fitting(tool.schema));
    };
    gated.call = (input, config, ...rest) =>
      tool.call
        .call(gated, input, config, ...rest)
        .catch((error) => asMessage(error, tool.name, config?.toolCall?.id));
    return gated;
  }

  /** Throws a `Refusal` unless the call is allowed. */
  async #pass(
    request: Request,
    config: Config,
    run: (args: unknown) => unknown,
    accepts: Coming["accepts"],
  ): Promise<unknown> {
    const task = Task.of(config);
    const earlier = task?.earlierOutput();
    if (earlier) return earlier;
    const describe = () => ({ ...request, callId: task?.callId });
    const own = config.context;
    const pauses = task && this.pauses;
    const decide = async () => {
      const reply = task?.reply();
      // If the checkpoint cannot be read, the call is denied.
      const begin = { ...(await reply?.catch(() => ({}))), signal: config.signal, own, accepts };
      return this.decide(() => reply?.then(describe) ?? describe(), begin, !pauses);
    };
    const done = await (pauses ? task.inTurn(decide) : decide());
    if (done.result.needsApproval && pauses) task.pause(questionOf(request, done));
    task?.takeAnswer();
    if (done.error) throw new Refusal(this.told(done));
    const output = (async () => this.run(done, request.args, run))();
    task?.remember(output);
    return output.catch(async (error) => {
      task?.forget();
      if (task && isGraphBubbleUp(error)) await this.decide(describe, { kind: "suspend", own });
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
