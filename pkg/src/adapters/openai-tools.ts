// Tool calls of the Chat Completions and Responses APIs, with no framework.

import type { Gate } from "../gate.js";
import type { Done } from "../steps.js";
import {
  Adapter,
  type AdapterOptions,
  fitting,
  flagProviderTool,
  need,
  toolCall,
  type WrapOptions,
} from "./adapter.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

/** A tool's function. It is given the arguments that the model wrote. */
export type ToolFunction = (args: never) => unknown;

export interface ChatToolCall {
  id: string;
  type: string;
  function?: { name: string; arguments: string };
  custom?: { name: string; input: string };
}

export interface ResponseToolCall {
  type: "function_call";
  call_id: string;
  name: string;
  arguments: string;
}

export interface DispatchOptions {
  signal?: AbortSignal;
  /** What rules see as `context`, or what the adapter's option of that name picks it from. */
  context?: unknown;
}

/** The calls of these types come back to the caller. */
const LOCAL_TYPES = ["function", "custom", "namespace"];

const originals = new WeakMap<object, [ToolFunction, WrapOptions]>();

export class OpenAIToolsAdapter extends Adapter {
  protected static override readonly canRaise = true;
  protected static override readonly canHide = false;

  constructor(guard: Gate, options: AdapterOptions = {}) {
    super(guard, { ...options, context: options.context ?? ((own) => own) });
  }

  /** Gives the declarations back, with a warning for each tool that `dispatch` will never see. */
  toolsPayload<T extends readonly { type: string }[]>(tools: T): T {
    for (const { type } of tools) if (!LOCAL_TYPES.includes(type)) flagProviderTool(type, type);
    return tools;
  }

  /** Runs the call if that is allowed, and gives the message that tells the model what came of it. */
  dispatch(
    tools: Record<string, ToolFunction>,
    call: ResponseToolCall,
    options?: DispatchOptions,
  ): Promise<{ type: "function_call_output"; call_id: string; output: string }>;
  dispatch(
    tools: Record<string, ToolFunction>,
    call: ChatToolCall,
    options?: DispatchOptions,
  ): Promise<{ role: "tool"; tool_call_id: string; content: string }>;
  async dispatch(
    tools: Record<string, ToolFunction>,
    call: ChatToolCall | ResponseToolCall,
    { signal, context: own }: DispatchOptions = {},
  ): Promise<object> {
    const asked = "call_id" in call ? call : (call.function ?? call.custom);
    let run = (_: Done): unknown => undefined;
    const describe = () => {
      const tool = asked && Object.hasOwn(tools, asked.name) && tools[asked.name];
      need(asked && tool, `there is no tool \`${asked?.name}\``);
      const original = this.inside.wrapped.has(tool) && originals.get(tool);
      const [ungated, options] = original || [tool, {}];
      const args = "input" in asked ? { input: asked.input } : JSON.parse(asked.arguments || "{}");
      run = (done) => this.run(done, args as never, ungated);
      const id = "call_id" in call ? call.call_id : call.id;
      return toolCall(options, asked.name, args, id);
    };
    const done = await this.decide(describe, { signal, own, accepts: fitting() });
    const output = done.error ? this.told(done) : await run(done);
    const text = typeof output === "string" ? output : (JSON.stringify(output) ?? "");
    return "call_id" in call
      ? { type: "function_call_output", call_id: call.call_id, output: text }
      : { role: "tool", tool_call_id: call.id, content: text };
  }

  /** Called directly, as by `runTools`, it gives a promise of the output or of why there is none. */
  protected gate(tool: ToolFunction, options: WrapOptions): ToolFunction {
    const isNamed = typeof tool === "function" && (options.name ?? tool.name);
    need(isNamed, "this takes a function, with `name` if it has none");
    const gated = async (args: never, ...rest: never[]) => {
      const done = await this.decide(() => toolCall(options, tool.name, args), {
        accepts: fitting(),
      });
      if (done.error) return this.told(done);
      return this.run(done, args, (it) => Reflect.apply(tool, undefined, [it, ...rest]));
    };
    originals.set(gated, [tool, options]);
    return Object.defineProperty(gated, "name", { value: tool.name });
  }
}
