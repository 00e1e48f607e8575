// An MCP server on stdio, for old and new clients.

import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const said = (text) => ({ content: [{ type: "text", text }] });
let count = 0;

serveStdio(() => {
  const server = new McpServer({ name: "shop", version: "1" });
  server.registerTool("pay", { inputSchema: z.object({ amount: z.number() }) }, ({ amount }) =>
    said(`paid ${amount}, call ${++count}`),
  );
  server.registerTool("crash", {}, () => process.exit(7));
  server.registerTool("environment", {}, () => said(Object.keys(process.env).join()));
  return server;
});
