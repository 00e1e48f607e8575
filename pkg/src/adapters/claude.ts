// The Claude Agent SDK, whose tools run in the CLI and are gated by a hook.

import type { HookCallbackMatcher } from "@anthropic-ai/claude-agent-sdk";
import type { Result } from "../types.js";
import { Adapter, toolCall, type WrapOptions } from "./adapter.js";
import { dropOldest, forModel } from "./calls.js";
import { refusal } from "./mcp-result.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

const DAY_SECONDS = 86_400;
/** The CLI's limit for the hook lies this far beyond our own wait. */
const SPARE_SECONDS = 60;
const MAX_DEFERRED = 1000;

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
  readonly #deferred = new Map<string, Result>();
  /** The call that each session has deferred, and in which turn. */
  readonly #turns = new Map<string, Input>();

  /** The question of each call that is deferred, by `deferred_tool_use.id`. */
  get deferred(): ReadonlyMap<string, Result> {
    return this.#deferred;
  }

  /** For `options.hooks`, also when a session is resumed. */
  hooks(): { PreToolUse: HookCallbackMatcher[] } {
    const timeout = Math.min(Math.ceil(this.calls.timeout / 1000), DAY_SECONDS) + SPARE_SECONDS;
    const hook = (input: unknown, _id: unknown, options?: { signal: AbortSignal }) =>
      this.#hook(input as Input, options?.signal);
    return { PreToolUse: [{ hooks: [hook], timeout, onFailure: "block" }] };
  }

  /** A tool of an in-process server, in place of the hooks. */
  protected gate(tool: Tool, options: WrapOptions): Tool {
    if (typeof tool.handler !== "function")
      throw new TypeError("this takes what the SDK's `tool` gives");
    const handler: Tool["handler"] = async (args, extra) => {
      const result = await this.calls.decide(() => toolCall(options, tool.name, args), {
        signal: extra?.signal,
      });
      return result.allowed ? tool.handler(args, extra) : refusal(result);
    };
    return { ...tool, handler };
  }

  async #hook(input: Input, signal: AbortSignal | undefined): Promise<object> {
    const { session_id: session, cwd, tool_name: tool, tool_input: args, tool_use_id: id } = input;
    const { pauses } = this.calls;
    const isResumed = this.#deferred.delete(id);
    const result = await this.calls.decide(() => ({ request: { tool, args, cwd }, id }), {
      waits: !pauses,
      runs: false,
      isResumed,
      signal,
    });
    const other = this.#turns.get(session);
    // Of two calls that are deferred together, the CLI would lose the second.
    const isTaken =
      other && this.#deferred.has(other.tool_use_id) && other.prompt_id === input.prompt_id;
    if (result.needsApproval && pauses && !isTaken) {
      for (const map of [this.#deferred.set(id, result), this.#turns.set(session, input)])
        dropOldest(map, MAX_DEFERRED);
      return decision("defer", result.reason);
    }
    if (!result.allowed) return decision("deny", forModel(result));
    // Claude's own permissions still apply, unless a person has just been asked.
    return result.approvalId ? decision("allow", result.reason) : {};
  }
}

const decision = (permissionDecision: string, permissionDecisionReason: string) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
});
