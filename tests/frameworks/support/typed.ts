// A user's program, which must keep its types.

import { tool as claudeTool, createSdkMcpServer, query } from "@anthropic-ai/claude-agent-sdk";
import { Agent as MastraAgent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { Agent, tool as agentsTool } from "@openai/agents";
import { generateText, tool } from "ai";
import { generateText as generateText6, tool as tool6 } from "ai6";
import { tool as chainTool, createAgent } from "langchain";
import OpenAI from "openai";
import { Guard } from "tollbar";
import { AiSdkAdapter } from "tollbar/ai";
import { ClaudeSdkAdapter } from "tollbar/claude";
import { LangGraphAdapter } from "tollbar/langgraph";
import { MastraAdapter } from "tollbar/mastra";
import { McpAdapter } from "tollbar/mcp";
import { OpenAIAgentsAdapter } from "tollbar/openai-agents";
import { OpenAIToolsAdapter } from "tollbar/openai-tools";
import { z } from "zod";

const [guard, hosted] = [await Guard.load(""), await Guard.connect("")];
const schema = z.object({ amount: z.number() });
const execute = async ({ amount }: { amount: number }) => ({ amount });
const named = { name: "pay", description: "Pays." };

interface Login {
  user: { id: string };
}
const login: Login = { user: { id: "u1" } };
guard.run({ context: login }, () => guard.checkTool("pay", {}, { context: login }));

const ai = new AiSdkAdapter(hosted, { context: (own: Login) => own, hideTools: true });
const results = [
  ...(
    await generateText({
      model: "m",
      prompt: "",
      ...ai.settings({ pay: tool({ inputSchema: schema, execute }) }),
    })
  ).staticToolResults,
  ...(
    await generateText6({
      model: "m",
      prompt: "",
      ...ai.settings({ pay: tool6({ inputSchema: schema, execute }) }),
    })
  ).staticToolResults,
];
results[0].output.amount satisfies number;
// @ts-expect-error
results[0].output.amount satisfies string;

new Agent({
  name: "a",
  tools: new OpenAIAgentsAdapter(guard).wrapMany([
    agentsTool({ ...named, parameters: schema, execute }),
  ]),
});

const chain = new LangGraphAdapter(guard);
const pay = chain.wrap(chainTool(execute, { ...named, schema }));
createAgent({ model: "m", tools: [pay], middleware: [chain.middleware()] });
// @ts-expect-error
pay.invoke({ amount: "5" });

const claude = new ClaudeSdkAdapter(guard);
const tools = claude.wrapMany([
  claudeTool("pay", "Pays.", schema.shape, async () => ({ content: [] })),
]);
query({
  prompt: "",
  options: { hooks: claude.hooks(), mcpServers: { a: createSdkMcpServer({ name: "a", tools }) } },
});

const mastraTools = new MastraAdapter(guard).wrapMany({
  pay: createTool({ id: "pay", description: "Pays.", inputSchema: schema, execute }),
});
new MastraAgent({ id: "a", name: "a", instructions: "", model: "a/b", tools: mastraTools });
new MastraAgent({
  id: "a",
  name: "a",
  instructions: "",
  model: "a/b",
  tools: ({ requestContext }) => new MastraAdapter(guard).offered(mastraTools, requestContext),
});

new McpAdapter(guard)
  .wrap(new McpServer({ name: "a", version: "1" }))
  .registerTool("a", {}, () => ({ content: [] }));

const messages: OpenAI.ChatCompletionMessageParam[] = [];
const reply = await new OpenAI().chat.completions.create({ model: "m", messages });
for (const call of reply.choices[0].message.tool_calls ?? [])
  messages.push(await new OpenAIToolsAdapter(guard).dispatch({ execute }, call));
