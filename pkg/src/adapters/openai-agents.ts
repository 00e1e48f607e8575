// The OpenAI Agents SDK.

import { prepareFunctionToolInput } from "@openai/agents-core/utils/internal";
import type { Done } from "../steps.js";
import {
  Adapter,
  fitting,
  flagProviderTool,
  mcpRefusal,
  need,
  toolCall,
  unchangedBy,
  type WrapOptions,
} from "./adapter.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

const ALLOW = { behavior: { type: "allow" } };

interface RunContext {
  context: unknown;
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
  getRejectionMessage(toolName: string, callId: string): string | undefined;
  toJSON(): { approvals: Record<string, { rejected: boolean | string[]; messages?: object }> };
}

interface ToolCall {
  callId: string;
  arguments: string;
}

interface Details {
  toolCall?: ToolCall;
  resumeState?: string;
  signal?: AbortSignal;
}

interface FunctionTool {
  name: string;
  invoke(context: RunContext, input: string, details?: Details): Promise<unknown>;
  needsApproval(context: RunContext, input: unknown, callId?: string): Promise<boolean>;
  isEnabled(context: RunContext, agent: unknown): Promise<boolean>;
  inputGuardrails?: unknown[];
}

type Method = (...args: never[]) => Promise<unknown>;

interface AnyTool {
  type?: string;
  name: string;
  shell?: { run(action: { commands: string[] }): Promise<unknown> };
  editor?: Record<
    string,
    (operation: { path: string; moveTo?: string }, ...rest: unknown[]) => Promise<unknown>
  >;
  callTool?: Method;
  callToolResult?: Method;
}

export class OpenAIAgentsAdapter extends Adapter {
  protected gate(tool: AnyTool, options: WrapOptions): object {
    const own = tool as unknown as FunctionTool;
    // In place, since the runner finds a paused agent by its tool's identity.
    if (isAgent(tool)) return Object.assign(tool, this.#function({ ...own }, options));
    if (tool.type === "function") return this.#function(own, options);
    if (tool.callTool) return this.#server(tool, options);
    if (tool.shell) return { ...tool, shell: this.#shell(tool.shell, options) };
    if (tool.editor) return { ...tool, editor: this.#editor(tool.editor, options) };
    const isRemote = tool.type === "hosted_tool" || tool.type === "shell";
    need(isRemote, `Tollbar cannot gate a tool of type ${tool.type}; use a function tool`);
    return flagProviderTool(tool, tool.name);
  }

  #function(tool: FunctionTool, options: WrapOptions): FunctionTool {
    const admitted = new WeakMap<object, { input: string; done: Done }>();
    const isApproved = (context: RunContext, callId = "") =>
      context?.isToolApproved({ toolName: tool.name, callId });
    const describe = (input: string, callId?: string) => () =>
      toolCall(options, tool.name, parsed(tool, input), callId);
    const accepts = unchangedBy((args) => {
      const result = prepareFunctionToolInput(tool, JSON.stringify(args))?.result;
      return result ? result.success && result.value : args;
    });
    const admit = (context: RunContext, input: string, { toolCall: call, signal }: Details) => {
      const answer = call && isApproved(context, call.callId) ? { approved: true } : undefined;
      const coming = { answer, signal, own: context?.context, accepts };
      return this.decide(describe(input, call?.callId), coming, this.mayWait);
    };

    // Not in `invoke` alone, where the tool's own timeout would end a wait for a person.
    const run = async (given: { context: RunContext; toolCall: ToolCall }) => {
      const { context, toolCall: call } = given;
      // Only `invoke` can tell whether an agent goes on after its own pause, or starts anew.
      if (isAgent(tool)) return ALLOW;
      // The runner may also try guardrails before it pauses.
      const isUnanswered = isApproved(context, call.callId) === undefined;
      if (
        isUnanswered &&
        (await this.mustPause(describe(call.arguments, call.callId), context.context))
      )
        return ALLOW;
      const done = await admit(context, call.arguments, { toolCall: call });
      if (done.error) return { behavior: { type: "rejectContent", message: done.text } };
      admitted.set(call, { input: call.arguments, done });
      return ALLOW;
    };
    const guardrail = { type: "tool_input", name: "tollbar", run };

    return {
      ...tool,
      inputGuardrails: [...(tool.inputGuardrails ?? []), guardrail],
      needsApproval: async (context, given, callId = "") => {
        const input = JSON.stringify(given);
        if (await this.mustPause(describe(input, callId), context?.context)) return true;
        return tool.needsApproval(context, parsed(tool, input), callId);
      },
      invoke: async (context, input, details = {}) => {
        const call = details.toolCall ?? {};
        const early = admitted.get(call);
        const isAdmitted = early?.input === input && admitted.delete(call);
        if (isAgent(tool) && details.resumeState) return tool.invoke(context, input, details);
        const done = isAdmitted ? early.done : await admit(context, input, details);
        if (done.error) return done.text;
        const text = done.args === undefined ? input : JSON.stringify(done.args);
        return this.inside.within(done, () => tool.invoke(context, text, details));
      },
      // The only hook that the runner calls after a rejection.
      isEnabled: async (context, agent) => {
        for (const callId of rejectedIn(context)) {
          if (isApproved(context, callId) !== false) continue;
          const answer = {
            approved: false,
            comment: context.getRejectionMessage(tool.name, callId),
          };
          const call = toolCall(options, tool.name, undefined, callId);
          await this.decide(() => call, { kind: "reject", answer, own: context.context }, false);
        }
        const isHidden =
          this.hides && !(await this.mayAllow(options.name ?? tool.name, context.context));
        return !isHidden && tool.isEnabled(context, agent);
      },
    };
  }

  #shell(shell: NonNullable<AnyTool["shell"]>, options: WrapOptions): AnyTool["shell"] {
    return {
      run: async (action) => {
        const { commands } = action;
        const done = await this.decide(() => toolCall(options, "shell", { commands }));
        if (!done.error) return this.run(done, action, (it) => shell.run(it));
        return {
          output: [{ stdout: "", stderr: done.text, outcome: { type: "exit", exitCode: 1 } }],
        };
      },
    };
  }

  #editor(editor: NonNullable<AnyTool["editor"]>, options: WrapOptions): AnyTool["editor"] {
    const gated =
      (method: string, name: string) =>
      async (operation: { path: string; moveTo?: string }, ...rest: unknown[]) => {
        const { path, moveTo, ...change } = operation;
        const [tool, args] = moveTo
          ? ["move_file", { ...change, source: path, destination: moveTo }]
          : [name, operation];
        const own = (rest[0] as { runContext?: RunContext } | undefined)?.runContext?.context;
        const done = await this.decide(() => toolCall(options, tool, args), { own });
        if (done.error) return { status: "failed", output: done.text };
        return this.run(done, operation, (it) => editor[method]?.(it, ...rest));
      };
    return {
      createFile: gated("createFile", "create_file"),
      updateFile: gated("updateFile", "edit_file"),
      deleteFile: gated("deleteFile", "delete_file"),
    };
  }

  /** In place, as it holds a connection. */
  #server(server: AnyTool, { name = server.name, estCost }: WrapOptions): AnyTool {
    // One of these methods calls the other.
    const admitted = new WeakSet<object>();
    for (const method of ["callTool", "callToolResult"] as const) {
      const own = server[method];
      if (!own) continue;
      const ungated = (...args: unknown[]) => Reflect.apply(own, server, args);
      server[method] = async (tool: string, given: object, ...rest: unknown[]) => {
        if (admitted.delete(given)) return ungated(tool, given, ...rest);
        const args = { ...given };
        const describe = () => toolCall({ estCost }, `${name}:${tool}`, args);
        const done = await this.decide(describe, { accepts: fitting() });
        if (done.error) return method === "callTool" ? mcpRefusal(done).content : mcpRefusal(done);
        admitted.add(done.args ?? args);
        return this.run(done, args, (it) => ungated(tool, it, ...rest));
      };
    }
    return server;
  }
}

const isAgent = (tool: object) => "invoke" in tool && "on" in tool;

/** As the function will get them. If they do not fit its schema, it will not run. */
function parsed(tool: FunctionTool, input: string): unknown {
  const result = prepareFunctionToolInput(tool, input)?.result;
  return result?.success ? result.value : JSON.parse(input || "{}");
}

/** After an `alwaysReject`, only its message names the call. */
const rejectedIn = (context: RunContext) =>
  Object.values(context.toJSON().approvals).flatMap(({ rejected, messages = {} }) =>
    Array.isArray(rejected) ? rejected : Object.keys(messages),
  );
