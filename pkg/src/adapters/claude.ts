// The Claude Agent SDK, whose tools run in the CLI and are gated by a hook.

import type { HookCallbackMatcher } from "@anthropic-ai/claude-agent-sdk";
import type { Result } from "../types.js";
import {
  Adapter,
  fitting,
  mcpRefusal,
  need,
  remember,
  toolCall,
  type WrapOptions,
} from "./adapter.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

const DAY_SECONDS = 86_400;
/** The CLI's limit for the hook lies this far beyond our own wait. */
const SPARE_SECONDS = 60;

interface Input {
  session_id: string;
  prompt_id?: string;
  cwd: string;
  tool_name: string;
  tool_input: unknown;
  tool_use_id: string;
}

interface Tool {
  name: string;
  handler(args: unknown, extra: { signal?: AbortSignal } | undefined): Promise<unknown>;
}

export class ClaudeSdkAdapter extends Adapter {
  protected static override readonly canHide = false;
  readonly #deferred = new Map<string, Result>();
  /** The call that each session has deferred, and in which turn. */
  readonly #turns = new Map<string, { id: string; turn: string | undefined; result: Result }>();

  /** The question of each call that is deferred, by `deferred_tool_use.id`. */
  get deferred(): ReadonlyMap<string, Result> {
    return this.#deferred;
  }

  /** For `options.hooks`, also when a session is resumed. */
  hooks(): { PreToolUse: HookCallbackMatcher[] } {
    const timeout = Math.min(Math.ceil(this.timeout / 1000), DAY_SECONDS) + SPARE_SECONDS;
    const hook = (input: unknown, _id: unknown, options?: { signal: AbortSignal }) =>
      this.#hook(input as Input, options?.signal);
    return { PreToolUse: [{ hooks: [hook], timeout, onFailure: "block" }] };
  }

  /** A tool of an in-process server, in place of the hooks. */
  protected gate(tool: Tool, options: WrapOptions): Tool {
    need(typeof tool.handler === "function", "this takes what the SDK's `tool` gives");
    const handler: Tool["handler"] = async (args, extra) => {
      const coming = { signal: extra?.signal, own: extra, accepts: fitting() };
      const done = await this.decide(() => toolCall(options, tool.name, args), coming);
      return done.error ? mcpRefusal(done) : this.run(done, args, (it) => tool.handler(it, extra));
    };
    return { ...tool, handler };
  }

  async #hook(input: Input, signal: AbortSignal | undefined): Promise<object> {
    const { session_id: session, cwd, tool_name: tool, tool_input: args, tool_use_id: id } = input;
    const request = { tool, args, cwd, callId: id, meta: { tollbar_conversation: session } };
    // The hook is not told whether a call has been deferred, perhaps by another process.
    const begin = { repeats: true, resumed: this.pauses, signal, own: input, accepts: fitting() };
    const done = await this.decide(() => request, begin, !this.pauses);
    const { result, error, text, args: changed } = done;
    const last = this.#turns.get(session);
    if (last?.id === id) {
      this.#turns.delete(session);
      if (this.#deferred.get(id) === last.result) this.#deferred.delete(id);
    }
    // Of two calls that are deferred together, the CLI would lose the second.
    const isTaken = last && last.id !== id && last.turn === input.prompt_id;
    if (result.needsApproval && this.pauses && !isTaken) {
      remember(this.#deferred, id, result);
      remember(this.#turns, session, { id, turn: input.prompt_id, result });
      return decision("defer", result.reason);
    }
    if (error) return decision("deny", text);
    // Claude's own permissions still apply, unless a person has just been asked.
    return result.approvalId ? decision("allow", result.reason, changed) : {};
  }
}

const decision = (
  permissionDecision: string,
  permissionDecisionReason: string,
  updatedInput?: unknown,
) => ({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision,
    permissionDecisionReason,
    ...(updatedInput ? { updatedInput } : {}),
  },
});
