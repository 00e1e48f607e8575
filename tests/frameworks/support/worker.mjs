// One worker of a fleet: `worker.mjs FRAMEWORK URL [ANSWER]`. With no answer it starts a run that
// pays 600, and with one it resumes the run that is saved in its working folder.

import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { deserialize, serialize } from "node:v8";
import { Guard } from "tollbar";
import { z } from "zod";
import { mockModel } from "./models.mjs";
import { Shop } from "./shop.mjs";

const [framework, url, answer] = process.argv.slice(2);
const approved = answer === "yes";
const guard = await Guard.connect(url, { apiKey: process.env.AGENT_KEY });
const shop = new Shop();
const schema = z.object({ amount: z.number() });
const named = { name: "pay", description: "Pays." };
const options = { approvalTimeout: 1000 };
const save = (state) => writeFileSync("saved/run", serialize(state));
const saved = () => deserialize(readFileSync("saved/run"));

async function aiSdk(name, modelName) {
  const [ai, mocks] = [await import(name), await import(`${name}/test`)];
  const { AiSdkAdapter } = await import("tollbar/ai");
  const messages = answer ? saved() : [{ role: "user", content: "go" }];
  if (answer) {
    const { approvalId } = messages.at(-1).content.at(-1);
    const content = [{ type: "tool-approval-response", approvalId, approved }];
    messages.push({ role: "tool", content });
  }
  const pay = ai.tool({ inputSchema: schema, execute: async (args) => shop.pay(args) });
  const { content, response } = await ai.generateText({
    model: mockModel(mocks[modelName], { amount: 600 }),
    messages,
    stopWhen: ai.stepCountIs(3),
    ...new AiSdkAdapter(guard, options).settings({ pay }),
  });
  save([...messages, ...response.messages]);
  return content.some((part) => part.type === "tool-approval-request");
}

/** Each gives whether the run has paused. */
const frameworks = {
  ai6: () => aiSdk("ai6", "MockLanguageModelV3"),
  ai7: () => aiSdk("ai", "MockLanguageModelV4"),

  async "openai-agents"() {
    const { Agent, Runner, RunState, tool } = await import("@openai/agents");
    const { assistantMessage, functionCall, ScriptedModel } = await import(
      "@openai/agents/testing"
    );
    const { OpenAIAgentsAdapter } = await import("tollbar/openai-agents");
    const pay = tool({ ...named, parameters: schema, execute: shop.pay });
    const turn = answer
      ? assistantMessage("done")
      : functionCall("pay", { amount: 600 }, { callId: "c1" });
    const agent = new Agent({
      name: "clerk",
      tools: [new OpenAIAgentsAdapter(guard, options).wrap(pay)],
      model: new ScriptedModel([[turn]]),
    });
    const state = answer && (await RunState.fromString(agent, saved()));
    if (state) state[approved ? "approve" : "reject"](state.getInterruptions()[0]);
    const result = await new Runner({ tracingDisabled: true }).run(agent, state || "go");
    save(result.state.toString());
    return result.interruptions.length > 0;
  },

  async langgraph() {
    const { Command, MemorySaver } = await import("@langchain/langgraph");
    const { AIMessage, createAgent, fakeModel, tool } = await import("langchain");
    const { LangGraphAdapter } = await import("tollbar/langgraph");
    const checkpointer = Object.assign(new MemorySaver(), answer && saved());
    const tool_calls = answer ? [] : [{ name: "pay", args: { amount: 600 }, id: "c1" }];
    const state = await createAgent({
      model: fakeModel().respond(new AIMessage({ content: "", tool_calls })),
      tools: [new LangGraphAdapter(guard, options).wrap(tool(shop.pay, { ...named, schema }))],
      checkpointer,
    }).invoke(answer ? new Command({ resume: { approved } }) : { messages: ["go"] }, {
      configurable: { thread_id: "1" },
    });
    save({ storage: checkpointer.storage, writes: checkpointer.writes });
    return "__interrupt__" in state;
  },

  /** Its answer is given on the host alone. */
  async claude() {
    const { createSdkMcpServer, query, tool } = await import("@anthropic-ai/claude-agent-sdk");
    const { ClaudeSdkAdapter } = await import("tollbar/claude");
    const pay = tool("pay", "Pays.", schema.shape, async (args) => ({
      content: [{ type: "text", text: shop.pay(args) }],
    }));
    const messages = query({
      prompt: "go",
      options: {
        mcpServers: { shop: createSdkMcpServer({ name: "shop", tools: [pay] }) },
        allowedTools: ["mcp__shop__pay"],
        settingSources: [],
        env: { ...process.env, CLAUDE_CONFIG_DIR: resolve("saved/claude") },
        hooks: new ClaudeSdkAdapter(guard, options).hooks(),
        ...(answer && { resume: saved() }),
      },
    });
    let end;
    for await (const message of messages) if (message.type === "result") end = message;
    save(end.session_id);
    return end.deferred_tool_use !== undefined;
  },

  async mastra() {
    const { Mastra } = await import("@mastra/core");
    const { Agent } = await import("@mastra/core/agent");
    const { createTool } = await import("@mastra/core/tools");
    const { LibSQLStore } = await import("@mastra/libsql");
    const { MockLanguageModelV3 } = await import("ai6/test");
    const { MastraAdapter } = await import("tollbar/mastra");
    const pay = createTool({ ...named, id: "pay", inputSchema: schema, execute: shop.pay });
    const clerk = new Agent({
      id: "clerk",
      instructions: "Pay.",
      model: mockModel(MockLanguageModelV3, { amount: 600 }),
      tools: new MastraAdapter(guard, options).wrapMany({ pay }),
    });
    const storage = new LibSQLStore({ id: "runs", url: "file:saved/mastra.db" });
    new Mastra({ agents: { clerk }, storage, logger: false });
    const { runId, finishReason } = await (answer
      ? clerk.resumeGenerate({ approved }, { runId: saved() })
      : clerk.generate("go"));
    save(runId);
    return finishReason === "suspended";
  },
};

const isPaused = await guard.run(frameworks[framework]);
// Its last records cannot be sent to a host that is down.
await guard.close().catch((error) => {
  if (error.code !== "host_unreachable") throw error;
});
console.log(JSON.stringify({ isPaused, paid: shop.paid }));
