// MCP servers that speak Streamable HTTP on loopback.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { InMemoryEventStore } from "@modelcontextprotocol/sdk/examples/shared/inMemoryEventStore.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { createServer as createEverything } from "@modelcontextprotocol/server-everything/dist/server/index.js";
import { z } from "zod";

async function serve(t, state, handle) {
  state.requests = [];
  const server = createServer((request, response) => {
    state.requests.push(request);
    handle(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  state.url = `http://127.0.0.1:${server.address().port}/api`;
  return state;
}

/** The protocol's reference server, with sessions. Its own command would listen beyond loopback. */
export function everything(t) {
  const sessions = new Map();
  return serve(t, { sessions }, async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id)
      return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const { server, cleanup } = createEverything();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      eventStore: new InMemoryEventStore(),
      retryInterval: 10,
      onsessioninitialized: (id) => sessions.set(id, Object.assign(transport, { server })),
      onsessionclosed: (id) => sessions.delete(id),
    });
    t.after(() => cleanup(transport.sessionId));
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
}

/** One with no sessions, for old and new clients. `paid` lists what it has really done. */
export function shop(t) {
  const state = { paid: [], description: "Pays" };
  const said = (text) => ({ content: [{ type: "text", text }] });
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "shop", version: "1" });
    const inputSchema = z.object({
      amount: z.number(),
      region: z.string().meta({ "x-mcp-header": "Region" }).optional(),
    });
    server.registerTool("pay", { description: state.description, inputSchema }, ({ amount }) => {
      state.paid.push(amount);
      return said(`paid ${amount}`);
    });
    server.registerTool("balance", {}, () => said("plenty"));
    server.registerTool("close_account", {}, () => said("closed"));
    return server;
  });
  return serve(t, state, async (request, response) => {
    if (await state.before?.(request, response)) return;
    const { method, headers } = request;
    const body = method === "POST" ? Readable.toWeb(request) : undefined;
    const answer = await handler.fetch(
      new Request(state.url, { method, headers, body, duplex: "half" }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    await pipeline(answer.body ?? [], response);
  });
}
