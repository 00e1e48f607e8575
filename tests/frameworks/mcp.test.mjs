import assert from "node:assert/strict";
import { test } from "node:test";
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import {
  InMemoryTransport as InMemoryTransport2,
  McpServer as McpServer2,
} from "@modelcontextprotocol/server";
import { McpAdapter } from "tollbar/mcp";
import { z } from "zod";
import { fourWays, Shop, WAYS } from "./support/shop.mjs";

const SDKS = [
  [1, Client, McpServer, InMemoryTransport, ElicitRequestSchema],
  [2, Client2, McpServer2, InMemoryTransport2, "elicitation/create"],
];

for (const [version, Client, McpServer, Transport, elicitation] of SDKS) {
  async function connect(t, shop, { wrapServer = (it) => it, onElicit }) {
    const server = wrapServer(new McpServer({ name: "shop", version: "1" }));
    server.registerTool(
      "pay",
      { inputSchema: z.object({ amount: z.coerce.number() }) },
      (args) => ({ content: [{ type: "text", text: shop.pay(args) }] }),
    );
    const client = new Client(
      { name: "c", version: "1" },
      { capabilities: onElicit ? { elicitation: {} } : {} },
    );
    if (onElicit) client.setRequestHandler(elicitation, onElicit);
    const [near, far] = Transport.createLinkedPair();
    await Promise.all([server.connect(far), client.connect(near)]);
    t.after(() => client.close());
    return client;
  }
  const pay = (client, amount) => client.callTool({ name: "pay", arguments: { amount } });

  fourWays(`an MCP ${version} server asks its client`, async (shop, way, t) => {
    const onElicit = () => ({ action: "accept", content: { approved: way.verb === "approve" } });
    const client = await connect(t, shop, {
      wrapServer: (it) => new McpAdapter(shop.guard).wrap(it),
      onElicit,
    });
    const result = await pay(client, String(way.amount));
    shop.expect(way, result);
    assert.deepEqual(
      [Boolean(result.isError), shop.records[0].request.tool],
      [!way.runs, "shop:pay"],
    );
  });

  fourWays(`an MCP ${version} server waits`, async (shop, way, t) => {
    const client = await connect(t, shop, {
      wrapServer: (it) => new McpAdapter(shop.guard).wrap(it),
    });
    shop.expect(way, (await Promise.all([pay(client, way.amount), shop.answerSoon(way.verb)]))[0]);
  });

  fourWays(`an MCP ${version} client waits`, async (shop, way, t) => {
    const client = new McpAdapter(shop.guard).wrap(await connect(t, shop, {}), { name: "shop" });
    shop.expect(way, (await Promise.all([pay(client, way.amount), shop.answerSoon(way.verb)]))[0]);
  });

  test(`an MCP ${version} client's bare request is judged too`, async (t) => {
    const shop = await Shop.open();
    const client = new McpAdapter(shop.guard).wrap(await connect(t, shop, {}), { name: "shop" });
    const params = { name: "pay", arguments: { amount: 9999 } };
    shop.expect(WAYS.deny, await client.request({ method: "tools/call", params }));
  });
}

test("a client needs a name for its server", async () => {
  const adapter = new McpAdapter((await Shop.open()).guard);
  assert.throws(
    () => adapter.wrap(new Client({ name: "c", version: "1" })),
    /give the server a `name`/,
  );
});
