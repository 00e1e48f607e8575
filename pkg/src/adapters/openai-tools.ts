// Tool calls of the Chat Completions and Responses APIs, with no framework.

import { Adapter, flagProviderTool, need, toolCall, type WrapOptions } from "./adapter.js";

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

/** The calls of these types come back to the caller. */
const LOCAL_TYPES = ["function", "custom", "namespace"];

const originals = new WeakMap<object, [ToolFunction, WrapOptions]>();

export class OpenAIToolsAdapter extends Adapter {
  protected static override readonly canRaise = true;

  /** Gives the declarations back, with a warning for each tool that `dispatch` will never see. */
  toolsPayload<T extends readonly { type: string }[]>(tools: T): T {
    for (const { type } of tools) if (!LOCAL_TYPES.includes(type)) flagProviderTool(type, type);
    return tools;
  }

  /** Runs the call if that is allowed, and gives the message that tells the model what came of it. */
  dispatch(
    tools: Record<string, ToolFunction>,
    call: ResponseToolCall,
    options?: { signal?: AbortSignal },
  ): Promise<{ type: "function_call_output"; call_id: string; output: string }>;
  dispatch(
    tools: Record<string, ToolFunction>,
    call: ChatToolCall,
    options?: { signal?: AbortSignal },
  ): Promise<{ role: "tool"; tool_call_id: string; content: string }>;
  async dispatch(
    tools: Record<string, ToolFunction>,
    call: ChatToolCall | ResponseToolCall,
    { signal }: { signal?: AbortSignal } = {},
  ): Promise<object> {
    const asked = "call_id" in call ? call : (call.function ?? call.custom);
    let run = (): unknown => undefined;
    const describe = () => {
      const tool = asked && Object.hasOwn(tools, asked.name) && tools[asked.name];
      need(asked && tool, `there is no tool \`${asked?.name}\``);
      const original = this.inside.wrapped.has(tool) && originals.get(tool);
      const [ungated, options] = original || [tool, {}];
      const args = "input" in asked ? { input: asked.input } : JSON.parse(asked.arguments || "{}");
      run = () => ungated(args as never);
      return toolCall(options, asked.name, args, "call_id" in call ? call.call_id : call.id);
    };
    const done = await this.decide(describe, { signal });
    const output = done.error ? this.told(done) : await run();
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
      const done = await this.decide(() => toolCall(options, tool.name, args));
      return done.error ? this.told(done) : Reflect.apply(tool, undefined, [args, ...rest]);
    };
    originals.set(gated, [tool, options]);
    return Object.defineProperty(gated, "name", { value: tool.name });
  }
}
