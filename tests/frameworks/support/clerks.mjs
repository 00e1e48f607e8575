// One agent in each framework, with the tools `pay` and `wipe`, whose model calls `pay` once.
// Each gives what the model was `told` and `offered`, and a `resume` that says yes.

import { join } from "node:path";
import * as claude from "@anthropic-ai/claude-agent-sdk";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { Mastra } from "@mastra/core";
import { Agent as MastraAgent } from "@mastra/core/agent";
import { RequestContext } from "@mastra/core/request-context";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import * as client2 from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as server2 from "@modelcontextprotocol/server";
import * as agents from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import * as ai7 from "ai";
import { MockLanguageModelV4 } from "ai/test";
import * as ai6 from "ai6";
import { MockLanguageModelV3 } from "ai6/test";
import * as chain from "langchain";
import OpenAI from "openai";
import { AiSdkAdapter } from "tollbar/ai";
import { ClaudeSdkAdapter } from "tollbar/claude";
import { LangGraphAdapter } from "tollbar/langgraph";
import { MastraAdapter } from "tollbar/mastra";
import { McpAdapter } from "tollbar/mcp";
import { OpenAIAgentsAdapter } from "tollbar/openai-agents";
import { OpenAIToolsAdapter } from "tollbar/openai-tools";
import { Site } from "../../serve/support/host.mjs";
import { mockModel, scriptedChat, scriptedClaude } from "./models.mjs";

process.env.MASTRA_TELEMETRY_DISABLED = "1";

const NAMES = ["pay", "wipe"];
const byName = (make) => Object.fromEntries(NAMES.map((name) => [name, make(name)]));
const namesOf = (tools) => tools.map((tool) => tool.name);
const textOf = (value) => JSON.stringify(value) ?? "";
const mcpTool = (pay) => async (args) => ({ content: [{ type: "text", text: pay(args) }] });
/** A run's context also holds what JSON cannot. */
const ownOf = (user) => ({ user, connections: new Map() });
const context = ({ user }) => ({ user });

const aiSdk =
  (ai, Model, contextOf) =>
  async (_, { guard, user, pay, schema, amount, hide }) => {
    const model = mockModel(Model, { amount });
    const tools = byName(() => ai.tool({ inputSchema: schema, execute: pay }));
    const settings = new AiSdkAdapter(guard, { context, hideTools: hide }).settings(tools);
    const options = { model, stopWhen: ai.stepCountIs(3), ...settings, ...contextOf(ownOf(user)) };
    const say = async (messages) => {
      const result = await ai.generateText({ ...options, messages });
      const { approvalId } = result.content.find((part) => part.approvalId) ?? {};
      const content = [{ type: "tool-approval-response", approvalId, approved: true }];
      return {
        told: textOf(model.told),
        offered: namesOf(model.doGenerateCalls[0].tools),
        resume: () => say([...messages, ...result.response.messages, { role: "tool", content }]),
      };
    };
    return say([{ role: "user", content: "go" }]);
  };

async function openAiAgents(_, { guard, user, pay, schema, amount, hide }) {
  const adapter = new OpenAIAgentsAdapter(guard, { context, hideTools: hide });
  const toolOf = (name) =>
    agents.tool({ name, description: name, parameters: schema, execute: pay });
  const call = functionCall("pay", { amount }, { callId: "c1" });
  const model = new ScriptedModel([[call], [assistantMessage("done")]]);
  const agent = new agents.Agent({ name: "a", model, tools: adapter.wrapMany(NAMES.map(toolOf)) });
  const run = async (input, options) => {
    const { state } = await new agents.Runner({ tracingDisabled: true }).run(agent, input, options);
    return {
      told: textOf(model.calls.at(-1).request.input),
      offered: namesOf(model.calls[0].request.tools),
      resume() {
        state.approve(state.getInterruptions()[0]);
        return run(state);
      },
    };
  };
  return run("go", { context: ownOf(user) });
}

async function langGraph(_, { guard, user, pay, schema, amount, hide }) {
  const adapter = new LangGraphAdapter(guard, { context, hideTools: hide });
  const tool_calls = [{ name: "pay", args: { amount }, id: "c1" }];
  const model = chain
    .fakeModel()
    .respond(new chain.AIMessage({ content: "", tool_calls }))
    .respond(new chain.AIMessage("done"));
  let offered;
  const bindTools = model.bindTools.bind(model);
  model.bindTools = (tools) => {
    offered = namesOf(tools);
    return bindTools(tools);
  };
  const agent = chain.createAgent({
    model,
    tools: NAMES.map((name) => chain.tool(pay, { name, description: name, schema })),
    middleware: [adapter.middleware()],
    checkpointer: new MemorySaver(),
  });
  const run = async (input) => {
    const config = { configurable: { thread_id: "1" }, context: ownOf(user) };
    const { messages } = await agent.invoke(input, config);
    const resume = (answer) => run(new Command({ resume: { approved: true, ...answer } }));
    return { told: textOf(messages.map((it) => it.content)), offered, resume };
  };
  return run({ messages: ["go"] });
}

async function mastra(_, { guard, user, pay, schema, amount, hide }) {
  const adapter = new MastraAdapter(guard, { context: (own) => ({ user: own.get("user") }) });
  const toolOf = (id) => createTool({ id, description: id, inputSchema: schema, execute: pay });
  const all = adapter.wrapMany(byName(toolOf));
  const tools = hide ? ({ requestContext }) => adapter.offered(all, requestContext) : all;
  const model = mockModel(MockLanguageModelV3, { amount });
  const agent = new MastraAgent({ id: "clerk", instructions: "Pay.", model, tools });
  new Mastra({ agents: { agent }, storage: new InMemoryStore(), logger: false });
  const requestContext = new RequestContext([["user", user]]);
  const ended = ({ runId }) => ({
    told: textOf(model.told),
    offered: namesOf(model.doGenerateCalls[0].tools),
    resume: (answer) =>
      agent.resumeGenerate({ approved: true, ...answer }, { runId, requestContext }).then(ended),
  });
  return ended(await agent.generate("go", { requestContext }));
}

async function openAiTools(t, { guard, user, pay, amount, hide }) {
  const adapter = new OpenAIToolsAdapter(guard);
  const all = NAMES.map((name) => ({ type: "function", function: { name } }));
  const { url, requests } = await scriptedChat(t, ["pay", { amount }]);
  const reply = await new OpenAI({ baseURL: url, apiKey: "none" }).chat.completions.create({
    model: "m",
    messages: [],
    tools: hide ? await adapter.offered(all, { user }) : all,
  });
  const [call] = reply.choices[0].message.tool_calls;
  const { content } = await adapter.dispatch({ pay }, call, { context: { user } });
  const offered = JSON.parse(requests[0].body).tools.map((tool) => tool.function.name);
  return { told: content, offered };
}

const mcp =
  (Client, Server, Transport, side) =>
  async (t, { guard, user, pay, schema, amount, hide }) => {
    // A client has no run of its own, and a server knows who has logged in.
    const context = (own) => (side === "client" ? { user } : (own.http ?? own).authInfo.extra);
    const adapter = new McpAdapter(guard, { context, hideTools: hide });
    const [server, client] = [Server, Client].map((It) => new It({ name: "shop", version: "1" }));
    adapter.wrap(side === "client" ? client : server, { name: "shop" });
    for (const name of NAMES) server.registerTool(name, { inputSchema: schema }, mcpTool(pay));
    const [near, far] = Transport.createLinkedPair();
    const send = near.send.bind(near);
    near.send = (message) => send(message, { authInfo: { extra: { user } } });
    await Promise.all([server.connect(far), client.connect(near)]);
    t.after(() => client.close());
    const offered = namesOf((await client.listTools()).tools);
    return { told: textOf(await client.callTool({ name: "pay", arguments: { amount } })), offered };
  };

const claudeSdk =
  (how) =>
  async (t, { guard, user, pay, schema, amount, hide }) => {
    const { folder } = await Site.make(t);
    const adapter = new ClaudeSdkAdapter(guard, { context: () => ({ user }) });
    const model = await scriptedClaude(t, ["mcp__shop__pay", { amount }]);
    const all = NAMES.map((name) => claude.tool(name, name, schema.shape, mcpTool(pay)));
    const known = all.map((it) => (how === "hooks" ? it : adapter.wrap(it)));
    const tools = hide ? await adapter.offered(known) : known;
    const run = async (resume) => {
      const options = {
        cwd: folder,
        mcpServers: { shop: claude.createSdkMcpServer({ name: "shop", tools }) },
        tools: [],
        allowedTools: ["mcp__shop__pay"],
        settingSources: [],
        env: {
          PATH: process.env.PATH,
          HOME: folder,
          CLAUDE_CONFIG_DIR: join(folder, "config"),
          ...model.env,
        },
        hooks: how === "hooks" ? adapter.hooks() : {},
        resume,
      };
      const messages = [];
      for await (const message of claude.query({ prompt: "go", options })) messages.push(message);
      const start = messages.find((it) => it.subtype === "init");
      const offered = start?.tools.map((name) => name.replace("mcp__shop__", ""));
      return { told: textOf(model.told), offered, resume: () => run(messages.at(-1).session_id) };
    };
    return run();
  };

const SDK_1 = [Client, McpServer, InMemoryTransport];
const SDK_2 = [client2.Client, server2.McpServer, server2.InMemoryTransport];
const PAUSING = { hasSchema: true, pauses: true };
const PARSING = { hasSchema: true, parsesAgain: true };

/** With what each can do. The tool of one that `isRemote` does not run within the adapter. */
export const CLERKS = {
  "ai 6": Object.assign(
    aiSdk(ai6, MockLanguageModelV3, (own) => ({ experimental_context: own })),
    PAUSING,
  ),
  "ai 7": Object.assign(
    aiSdk(ai7, MockLanguageModelV4, (own) => ({ toolsContext: byName(() => own) })),
    PAUSING,
  ),
  "openai-agents": Object.assign(openAiAgents, PAUSING, PARSING),
  langgraph: Object.assign(langGraph, PAUSING, {
    suspend: (_, goOn) => interrupt("memo?") && goOn(),
  }),
  mastra: Object.assign(mastra, PAUSING, {
    suspend: ({ agent }, goOn) => (agent.resumeData ? goOn() : agent.suspend({ ask: "memo?" })),
  }),
  "openai-tools": openAiTools,
  "an MCP 1 server": Object.assign(mcp(...SDK_1, "server"), PARSING),
  "an MCP 2 server": Object.assign(mcp(...SDK_2, "server"), PARSING),
  "an MCP 1 client": Object.assign(mcp(...SDK_1, "client"), { isRemote: true }),
  "an MCP 2 client": Object.assign(mcp(...SDK_2, "client"), { isRemote: true }),
  "claude's hooks": Object.assign(claudeSdk("hooks"), { isRemote: true, pauses: true }),
  "claude's tools": claudeSdk("wrap"),
};
