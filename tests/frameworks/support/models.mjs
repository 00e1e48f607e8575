// Models on loopback that make given tool calls, and then stop. `told` has the calls' results.

import { endpoint } from "../../serve/support/host.mjs";

function stream(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(
    events
      .map(([type, rest]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`)
      .join(""),
  );
}

export async function scriptedClaude(t, ...calls) {
  const told = [];
  const { url } = await endpoint(t, (response, sent) => {
    const body = JSON.parse(sent.body || "{}");
    if (!body.stream) return response.writeHead(404).end("{}");
    const parts = body.messages.flatMap((message) => message.content);
    told.push(...parts.filter((part) => part.type === "tool_result"));
    const now = body.tools?.length ? calls.splice(0) : [];
    const blocks = now.map(([name, input], nth) => [
      { type: "tool_use", id: `toolu_${nth}`, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]);
    if (now.length === 0)
      blocks.push([
        { type: "text", text: "" },
        { type: "text_delta", text: "done" },
      ]);
    const usage = { input_tokens: 1, output_tokens: 1 };
    stream(response, [
      [
        "message_start",
        {
          message: {
            id: `msg_${parts.length}`,
            type: "message",
            role: "assistant",
            model: "m",
            content: [],
            usage,
          },
        },
      ],
      ...blocks.flatMap(([content_block, delta], index) => [
        ["content_block_start", { index, content_block }],
        ["content_block_delta", { index, delta }],
        ["content_block_stop", { index }],
      ]),
      [
        "message_delta",
        { delta: { stop_reason: now.length > 0 ? "tool_use" : "end_turn" }, usage },
      ],
      ["message_stop", {}],
    ]);
  });
  return { env: claudeEnv(url), told };
}

export const claudeEnv = (url) => ({
  ANTHROPIC_BASE_URL: url,
  ANTHROPIC_API_KEY: "none",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
});

/** Behind OpenAI's Responses API. Each item is a turn. */
export async function scriptedResponses(t, ...items) {
  const told = [];
  const { url } = await endpoint(t, (response, sent) => {
    if (!sent.path.endsWith("/responses")) return response.writeHead(404).end("{}");
    told.splice(
      0,
      Infinity,
      ...JSON.parse(sent.body).input.filter((item) => item.type?.endsWith("_output")),
    );
    const item = items.shift() ?? {
      type: "message",
      role: "assistant",
      content: [{ type: "output_text", text: "done" }],
    };
    stream(response, [
      ["response.created", { response: { id: "r" } }],
      ["response.output_item.done", { item }],
      ["response.completed", { response: { id: "r" } }],
    ]);
  });
  return { url, told };
}

/** Behind OpenAI's Chat Completions API. Each call is a turn. */
export async function scriptedChat(t, ...calls) {
  const told = [];
  const { url, calls: requests } = await endpoint(t, (response, sent) => {
    if (!sent.path.endsWith("/chat/completions")) return response.writeHead(404).end("{}");
    const body = JSON.parse(sent.body);
    told.push(...body.messages.filter((message) => message.role === "tool"));
    // A request without tools is for a title or a summary.
    const [name, input] = (body.tools?.length && calls.shift()) || [];
    const call = { name, arguments: JSON.stringify(input) };
    const tool_calls = [{ index: 0, id: `call_${calls.length}`, type: "function", function: call }];
    const message = { role: "assistant", ...(name ? { tool_calls } : { content: "done" }) };
    const finish_reason = name ? "tool_calls" : "stop";
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const reply = (choice) =>
      JSON.stringify({ id: "r", model: "m", choices: [{ index: 0, ...choice }], usage });
    const type = body.stream ? "text/event-stream" : "application/json";
    response.writeHead(200, { "content-type": type });
    if (!body.stream) return response.end(reply({ message, finish_reason }));
    const chunks = [reply({ delta: message }), reply({ delta: {}, finish_reason }), "[DONE]"];
    response.end(chunks.map((chunk) => `data: ${chunk}\n\n`).join(""));
  });
  return { url, told, requests };
}

/** A mock of the AI SDK that calls `pay` with each of `inputs` at once. `told` has the results. */
export function mockModel(Mock, ...inputs) {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
  const turn = ({ prompt }) => {
    model.told = prompt.filter(({ role }) => role === "tool");
    const isFirst = prompt.at(-1).role === "user";
    const content = (isFirst ? inputs : []).map((input, nth) => ({
      type: "tool-call",
      toolCallId: `c${nth + 1}`,
      toolName: "pay",
      input: JSON.stringify(input),
    }));
    return { content, finishReason: { unified: isFirst ? "tool-calls" : "stop" }, usage };
  };
  const model = new Mock({
    doGenerate: async (call) => ({ ...turn(call), warnings: [] }),
    doStream: async (call) => {
      const { content, ...end } = turn(call);
      return { stream: ReadableStream.from([...content, { type: "finish", ...end }]) };
    },
  });
  return model;
}
