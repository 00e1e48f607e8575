// As much of the optional peers as the adapters use, so that the package builds without them.
// tests/frameworks checks the published types against the real ones.

declare module "langchain" {
  export type AgentMiddleware = object;
  export function createMiddleware(config: object): AgentMiddleware;
  export class ToolMessage {
    constructor(fields: object);
  }
}

declare module "@langchain/langgraph" {
  export function interrupt(value: unknown): unknown;
  export function isGraphInterrupt(error: unknown): boolean;
  export function isGraphBubbleUp(error: unknown): boolean;
}

declare module "@anthropic-ai/claude-agent-sdk" {
  export type HookCallbackMatcher = object;
}

declare module "@openai/agents-core/utils/internal" {
  export function prepareFunctionToolInput(
    tool: object,
    input: string,
  ): { result: { success: boolean; value?: unknown } } | undefined;
}

declare module "@mastra/core/package.json" {
  const core: { version: string };
  export default core;
}

declare module "@mastra/core/tools" {
  export const MASTRA_TOOL_MARKER: symbol;
  export function createTool(options: object): {
    suspendSchema: unknown;
    execute(...args: unknown[]): Promise<unknown>;
  };
  export function isValidationError(value: unknown): boolean;
}
