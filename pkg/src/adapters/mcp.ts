// The MCP SDK, 1 and 2: a server's own tools, or a client's calls. A tool is known as `server:tool`.

import { randomHex } from "../random.js";
import type { Result } from "../types.js";
import { Adapter, toolCall, type WrapOptions } from "./adapter.js";
import type { Answer, Call } from "./calls.js";
import { refusal } from "./mcp-result.js";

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

interface Client {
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
    if (!name)
      throw new TypeError("give the server a `name`: a policy cannot trust the one that it claims");
    const [callTool, request] = [client.callTool.bind(client), client.request.bind(client)];
    // `callTool` may go through `request`, as the calls that stream do.
    const admitted = new WeakSet<object>();
    const pass = async (params: Params, rest: Options[], send: (params: Params) => unknown) => {
      const args = { ...(params.arguments as object) };
      const describe = () => toolCall({ estCost }, `${name}:${params.name}`, args);
      const result = await this.calls.decide(describe, { signal: rest.at(-1)?.signal });
      if (!result.allowed) return refusal(result);
      admitted.add(args);
      return send({ ...params, arguments: args });
    };
    client.callTool = (params, ...rest) => pass(params, rest, (it) => callTool(it, ...rest));
    client.request = (message, ...rest) =>
      message.method === "tools/call" && !admitted.has(message.params.arguments as object)
        ? pass(message.params, rest, (params) => request({ ...message, params }, ...rest))
        : request(message, ...rest);
  }

  #server(outer: McpServer, { name, estCost }: WrapOptions): void {
    const server = outer.server ?? (outer as Server);
    const handlers = server._requestHandlers;
    if (!(handlers instanceof Map)) throw new TypeError("this takes an MCP server or client");
    const describe = async ({ name: own, arguments: given = {} }: Params): Promise<Call> => {
      const tool = outer._registeredTools?.[own];
      const args = tool?.inputSchema ? await outer.validateToolInput?.(tool, given, own) : given;
      return toolCall(
        { estCost },
        `${name ?? server._serverInfo.name}:${own}`,
        args ?? given,
        randomHex(12),
      );
    };
    // At look-up, so that a handler that is set later is gated too.
    const lookUp = handlers.get.bind(handlers);
    handlers.get = (method) => {
      const handler = lookUp(method);
      if (method !== "tools/call" || !handler) return handler;
      return async (request, extra) => {
        const result = await this.#decide(server, describe(request.params), extra);
        return result.allowed ? handler(request, extra) : refusal(result);
      };
    };
  }

  async #decide(server: Server, call: Promise<Call>, extra: Extra): Promise<Result> {
    const { calls } = this;
    const { signal = extra.signal, id: relatedRequestId = extra.requestId } = extra.mcpReq ?? {};
    const offer = server.getClientCapabilities()?.elicitation;
    // With a host, the answer is for its reviewers to give, and not for the client.
    const asks = !calls.mayWait && offer !== undefined && (offer.form !== undefined || !offer.url);
    const result = await calls.decide(() => call, { waits: !asks, signal });
    if (!asks || !result.needsApproval) return result;
    const { tool, args } = (await call).request;
    const question = {
      message: `${result.reason}\n\n${tool} ${JSON.stringify(args)}`,
      requestedSchema: FORM,
    };
    const answer = await server
      .elicitInput(question, {
        timeout: Math.min(calls.timeout, 2 ** 31 - 1),
        signal,
        relatedRequestId,
      })
      .then(
        ({ action, content }): Answer => ({
          approved: action === "accept" && content?.approved === true,
          by: "the MCP client's user",
        }),
        () => undefined,
      );
    return answer ? calls.decide(() => call, { answer, waits: false, signal }) : result;
  }
}
