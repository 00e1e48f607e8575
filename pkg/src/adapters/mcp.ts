// The MCP SDK, 1 and 2: a server's own tools, or a client's calls. A tool is known as `server:tool`.

import { toJson } from "../json.js";
import { randomHex } from "../random.js";
import type { Done } from "../steps.js";
import type { ToolRequest } from "../types.js";
import {
  Adapter,
  type Coming,
  fitting,
  mcpRefusal,
  need,
  toolCall,
  unchangedBy,
  type WrapOptions,
} from "./adapter.js";

export type { AdapterOptions, WrapOptions } from "./adapter.js";

const FORM = {
  type: "object",
  properties: { approved: { type: "boolean", title: "Allow this once", default: false } },
  required: ["approved"],
};

interface Params {
  name: string;
  arguments?: unknown;
}

interface Extra {
  signal?: AbortSignal;
  requestId?: unknown;
  mcpReq?: { signal?: AbortSignal; id?: unknown };
}

type Handler = (request: { params: Params }, extra: Extra) => Promise<unknown>;

interface Server {
  _requestHandlers: Map<string, Handler>;
  _serverInfo: { name: string };
  getClientCapabilities(): { elicitation?: { form?: object; url?: object } } | undefined;
  elicitInput(
    params: object,
    options: object,
  ): Promise<{ action: string; content?: { approved?: unknown } }>;
}

interface McpServer {
  server?: Server;
  _registeredTools?: Record<string, { inputSchema?: unknown }>;
  validateToolInput?(tool: object, args: unknown, name: string): Promise<unknown>;
}

type Options = { signal?: AbortSignal } | undefined;

interface Listing {
  tools: { name: string }[];
}

interface Client {
  listTools(...rest: unknown[]): Promise<Listing>;
  callTool(params: Params, ...rest: Options[]): Promise<unknown>;
  request(message: { method: string; params: Params }, ...rest: Options[]): Promise<unknown>;
}

export class McpAdapter extends Adapter {
  /** In place. `name` is the server's. */
  protected gate(peer: object, options: WrapOptions): object {
    if ("callTool" in peer) this.#client(peer as Client, options);
    else this.#server(peer, options);
    return peer;
  }

  #client(client: Client, { name, estCost }: WrapOptions): void {
    need(name, "give the server a `name`: a policy cannot trust the one that it claims");
    const [callTool, request] = [client.callTool.bind(client), client.request.bind(client)];
    // `callTool` may go through `request`, as the calls that stream do.
    const admitted = new WeakSet<object>();
    const pass = async (params: Params, rest: Options[], send: (params: Params) => unknown) => {
      const args = { ...(params.arguments as object) };
      const describe = () => toolCall({ estCost }, `${name}:${params.name}`, args);
      const done = await this.decide(describe, { signal: rest.at(-1)?.signal, accepts: fitting() });
      if (done.error) return mcpRefusal(done);
      admitted.add(done.args ?? args);
      return send({ ...params, arguments: done.args ?? args });
    };
    const listTools = client.listTools.bind(client);
    if (this.hides)
      client.listTools = async (...rest) => this.#shown(name, await listTools(...rest));
    client.callTool = (params, ...rest) => pass(params, rest, (it) => callTool(it, ...rest));
    client.request = (message, ...rest) =>
      message.method === "tools/call" && !admitted.has(message.params.arguments as object)
        ? pass(message.params, rest, (params) => request({ ...message, params }, ...rest))
        : request(message, ...rest);
  }

  #server(outer: McpServer, { name, estCost }: WrapOptions): void {
    const server = outer.server ?? (outer as Server);
    const handlers = server._requestHandlers;
    need(handlers instanceof Map, "this takes an MCP server or client");
    const known = name ?? server._serverInfo.name;
    const parse = async (own: string, given: unknown) => {
      const tool = outer._registeredTools?.[own];
      return (tool?.inputSchema && (await outer.validateToolInput?.(tool, given, own))) ?? given;
    };
    const describe = async ({ name: own, arguments: given = {} }: Params) =>
      toolCall({ estCost }, `${known}:${own}`, await parse(own, given), randomHex(12));
    // At look-up, so that a handler that is set later is gated too.
    const lookUp = handlers.get.bind(handlers);
    handlers.get = (method) => {
      const handler = lookUp(method);
      if (handler && method === "tools/list" && this.hides)
        return async (request, extra) =>
          this.#shown(known, (await handler(request, extra)) as Listing, extra);
      if (method !== "tools/call" || !handler) return handler;
      return async (request, extra) => {
        const { params } = request;
        const accepts = unchangedBy((args) => parse(params.name, args));
        const done = await this.#decide(server, describe(params), extra, { accepts, own: extra });
        if (done.error) return mcpRefusal(done);
        const changed =
          done.args === undefined
            ? request
            : { ...request, params: { ...params, arguments: done.args } };
        return this.inside.within(done, () => handler(changed, extra));
      };
    };
  }

  async #shown(server: string, listing: Listing, own?: Extra): Promise<Listing> {
    const isShown = await Promise.all(
      listing.tools.map(({ name }) => this.mayAllow(`${server}:${name}`, own)),
    );
    return { ...listing, tools: listing.tools.filter((_, nth) => isShown[nth]) };
  }

  async #decide(
    server: Server,
    call: Promise<ToolRequest>,
    extra: Extra,
    coming: Coming,
  ): Promise<Done> {
    const { signal = extra.signal, id: relatedRequestId = extra.requestId } = extra.mcpReq ?? {};
    const offer = server.getClientCapabilities()?.elicitation;
    // With a host, the answer is for its reviewers to give, and not for the client.
    const asks = !this.mayWait && offer !== undefined && (offer.form !== undefined || !offer.url);
    const done = await this.decide(() => call, { ...coming, signal }, !asks);
    if (!asks || !done.result.needsApproval) return done;
    const { tool, args } = await call;
    const message = `${done.result.reason}\n\n${tool} ${toJson(args)}`;
    const options = { timeout: Math.min(this.timeout, 2 ** 31 - 1), signal, relatedRequestId };
    const question = { message, requestedSchema: FORM };
    const reply = await server.elicitInput(question, options).catch(() => undefined);
    if (!reply) return done;
    const approved = reply.action === "accept" && reply.content?.approved === true;
    const answer = { approved, by: "the MCP client's user" };
    return this.decide(() => call, { ...coming, answer, signal }, false);
  }
}
