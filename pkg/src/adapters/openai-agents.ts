// The OpenAI Agents SDK.

import { prepareFunctionToolInput } from "@openai/agents-core/utils/internal";
import { Adapter, flagProviderTool, toolCall, type WrapOptions } from "./adapter.js";
import { type Describe, dropOldest, forModel } from "./calls.js";
import { refusal } from "./mcp-result.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

const MAX_QUESTIONS = 1000;

interface RunContext {
  isToolApproved(call: { toolName: string; callId: string }): boolean | undefined;
  getRejectionMessage(toolName: string, callId: string): string | undefined;
}

interface ToolCall {
  callId: string;
  arguments: string;
  namespace?: string;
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
    if (tool.type !== "hosted_tool" && tool.type !== "shell") {
      throw new TypeError(`Tollbar cannot gate a tool of type ${tool.type}; use a function tool`);
    }
    flagProviderTool(tool.name);
    return tool;
  }

  #function(tool: FunctionTool, options: WrapOptions): FunctionTool {
    const { calls } = this;
    const open = new Map<string, Describe>();
    const admitted = new WeakMap<object, string>();
    /** The input of each call that has begun. An agent that is a tool may pause, and come again. */
    const begun = new Map<string, string>();
    const isApproved = (context: RunContext, callId = "") =>
      context?.isToolApproved({ toolName: tool.name, callId });
    const admit = (context: RunContext, input: string, { toolCall: call, signal }: Details) =>
      calls.decide(() => toolCall(options, tool.name, parsed(tool, input), call?.callId), {
        answer: call && isApproved(context, call.callId) ? { approved: true } : undefined,
        waits: calls.mayWait,
        signal,
      });

    // Not in `invoke` alone, where the tool's own timeout would end a wait for a person.
    const guardrail = async ({
      context,
      toolCall: call,
    }: {
      context: RunContext;
      toolCall: ToolCall;
    }) => {
      // The runner may also try guardrails before it pauses.
      const isEarly = open.has(call.callId) && isApproved(context, call.callId) === undefined;
      // Only `invoke` can tell whether a call that comes again goes on, or starts anew.
      const isLeft = isEarly || begun.has(call.callId);
      const result = isLeft ? undefined : await admit(context, call.arguments, { toolCall: call });
      if (result?.allowed === false)
        return { behavior: { type: "rejectContent", message: forModel(result) } };
      if (result) admitted.set(call, call.arguments);
      return { behavior: { type: "allow" } };
    };

    return {
      ...tool,
      inputGuardrails: [
        ...(tool.inputGuardrails ?? []),
        { type: "tool_input", name: "tollbar", run: guardrail },
      ],
      async needsApproval(context, given, callId = "") {
        const input = parsed(tool, JSON.stringify(given));
        const describe = () => toolCall(options, tool.name, input, callId);
        if (!(calls.pauses && (await calls.isWaiting(describe))))
          return tool.needsApproval(context, input, callId);
        open.set(callId, describe);
        dropOldest(open, MAX_QUESTIONS);
        return true;
      },
      async invoke(context, input, details = {}) {
        const call = details.toolCall ?? { callId: "" };
        const isAdmitted = admitted.get(call) === input && admitted.delete(call);
        const goesOn = details.resumeState !== undefined && begun.get(call.callId) === input;
        const result = isAdmitted || goesOn ? undefined : await admit(context, input, details);
        if (result?.allowed === false) return forModel(result);
        if (isAgent(tool)) dropOldest(begun.set(call.callId, input), MAX_QUESTIONS);
        return tool.invoke(context, input, details);
      },
      // The only hook that the runner calls after a rejection.
      async isEnabled(context, agent) {
        for (const [callId, describe] of open) {
          // An `alwaysReject` says no to other runs' calls too.
          if (
            isApproved(context, callId) !== false ||
            !JSON.stringify(approvalsOf(context)).includes(JSON.stringify(callId))
          )
            continue;
          open.delete(callId);
          await calls.reject(describe, { comment: context.getRejectionMessage(tool.name, callId) });
        }
        return tool.isEnabled(context, agent);
      },
    };
  }

  #shell(shell: NonNullable<AnyTool["shell"]>, options: WrapOptions): AnyTool["shell"] {
    return {
      run: async (action) => {
        const result = await this.calls.decide(() =>
          toolCall(options, "shell", { commands: action.commands }),
        );
        if (result.allowed) return shell.run(action);
        return {
          output: [
            { stdout: "", stderr: forModel(result), outcome: { type: "exit", exitCode: 1 } },
          ],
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
        const result = await this.calls.decide(() => toolCall(options, tool, args));
        return result.allowed
          ? editor[method]?.(operation, ...rest)
          : { status: "failed", output: forModel(result) };
      };
    const names = { createFile: "create_file", updateFile: "edit_file", deleteFile: "delete_file" };
    return Object.fromEntries(
      Object.entries(names).map(([method, name]) => [method, gated(method, name)]),
    );
  }

  /** In place, as it holds a connection. */
  #server(server: AnyTool, { name = server.name, estCost }: WrapOptions): AnyTool {
    // One of these methods calls the other.
    const admitted = new WeakSet<object>();
    for (const method of ["callTool", "callToolResult"] as const) {
      const ungated = server[method]?.bind(server) as
        | ((...args: unknown[]) => Promise<unknown>)
        | undefined;
      if (!ungated) continue;
      server[method] = async (tool: string, given: object, ...rest: unknown[]) => {
        if (admitted.delete(given)) return ungated(tool, given, ...rest);
        const args = { ...given };
        const result = await this.calls.decide(() =>
          toolCall({ estCost }, `${name}:${tool}`, args),
        );
        if (result.allowed) {
          admitted.add(args);
          return ungated(tool, args, ...rest);
        }
        return method === "callTool" ? refusal(result).content : refusal(result);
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

function approvalsOf(context: RunContext): unknown {
  const { context: _theUsers, ...rest } = (
    context as unknown as { toJSON(): Record<string, unknown> }
  ).toJSON();
  return rest;
}
