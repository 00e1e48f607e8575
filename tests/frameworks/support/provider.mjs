// A scripted provider of all three model APIs, in their full forms, and `tollbar proxy` before it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { built, endpoint } from "../../serve/support/host.mjs";

export const PATHS = {
  chat: "/v1/chat/completions",
  responses: "/v1/responses",
  messages: "/v1/messages",
};

const halves = (text) => [text.slice(0, text.length / 2), text.slice(text.length / 2)];
const json = (args) => (typeof args === "string" ? args : JSON.stringify(args));

// Each gives a whole answer and its events. A part is a text or `[tool, arguments]`, and for
// Responses also an item. Each answer reads 1,000 tokens, 400 from the cache, and writes 100.
const FORMS = {
  chat(parts, id, request) {
    const content = parts.filter((part) => typeof part === "string").join("") || null;
    const calls = parts.filter(Array.isArray).map(([name, args], nth) => ({
      id: `call_${id}_${nth}`,
      type: "function",
      function: { name, arguments: json(args) },
    }));
    const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
    const usage = { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 };
    usage.prompt_tokens_details = { cached_tokens: 400 };
    const head = { id: `chatcmpl-${id}`, object: "chat.completion.chunk", created: 1, model: "m" };
    const chunk = (delta, finish_reason = null) => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const pieces = calls.flatMap((call, index) => [
      { ...call, index, function: { ...call.function, arguments: "" } },
      ...halves(call.function.arguments).map((it) => ({ index, function: { arguments: it } })),
    ]);
    const message = { role: "assistant", content, ...(calls.length > 0 && { tool_calls: calls }) };
    const choices = [{ index: 0, message, finish_reason }];
    return [
      { ...head, object: "chat.completion", choices, usage },
      [
        chunk({ role: "assistant", content }),
        ...pieces.map((piece) => chunk({ tool_calls: [piece] })),
        chunk({}, finish_reason),
        ...(request.stream_options?.include_usage ? [{ ...head, choices: [], usage }] : []),
        "[DONE]",
      ],
    ];
  },

  responses(parts, id) {
    const textPart = (text) => ({ type: "output_text", text, annotations: [] });
    const output = parts.map((part, nth) => {
      const item = { id: `item_${id}_${nth}`, status: "completed" };
      if (typeof part === "string")
        return { ...item, type: "message", role: "assistant", content: [textPart(part)] };
      item.call_id = `call_${id}_${nth}`;
      if (!Array.isArray(part)) return { ...item, ...part };
      return { ...item, type: "function_call", name: part[0], arguments: json(part[1]) };
    });
    const eventsOf = (item) => {
      const [part] = item.content ?? [];
      if (part)
        return [
          ["output_item.added", { item: { ...item, content: [] } }],
          ["content_part.added", { content_index: 0, part: textPart("") }],
          ["output_text.delta", { content_index: 0, delta: part.text, logprobs: [] }],
          ["content_part.done", { content_index: 0, part }],
        ];
      if (item.type !== "function_call") return [["output_item.added", { item }]];
      return [
        ["output_item.added", { item: { ...item, arguments: "", status: "in_progress" } }],
        ...halves(item.arguments).map((delta) => ["function_call_arguments.delta", { delta }]),
        ["function_call_arguments.done", { arguments: item.arguments }],
      ];
    };
    const usage = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
    usage.input_tokens_details = { cached_tokens: 400 };
    const head = { id: `resp_${id}`, object: "response", created_at: 1, model: "m" };
    const response = { ...head, status: "completed", output, usage };
    const events = [
      ["created", { response: { ...head, status: "in_progress", output: [] } }],
      ...output.flatMap((item, output_index) =>
        [...eventsOf(item), ["output_item.done", { item }]].map(([type, rest]) => [
          type,
          { output_index, ...(!rest.item && { item_id: item.id }), ...rest },
        ]),
      ),
      ["completed", { response }],
    ];
    const numbered = ([type, rest], n) => ({
      type: `response.${type}`,
      sequence_number: n,
      ...rest,
    });
    return [response, events.map(numbered)];
  },

  messages(parts, id) {
    const blocks = parts.map((part, nth) => {
      if (typeof part === "string")
        return [{ type: "text", text: "" }, { text: part }, [{ type: "text_delta", text: part }]];
      const [name, input] = part;
      return [
        { type: "tool_use", id: `toolu_${id}_${nth}`, name, input: {} },
        { input },
        halves(json(input)).map((it) => ({ type: "input_json_delta", partial_json: it })),
      ];
    });
    const stop_reason = parts.some(Array.isArray) ? "tool_use" : "end_turn";
    const usage = { input_tokens: 600, cache_read_input_tokens: 400, output_tokens: 1 };
    const message = { id: `msg_${id}`, type: "message", role: "assistant", model: "m", usage };
    const content = blocks.map(([start, end]) => ({ ...start, ...end }));
    return [
      { ...message, content, stop_reason, usage: { ...usage, output_tokens: 100 } },
      [
        { type: "message_start", message: { ...message, content: [], stop_reason: null } },
        ...blocks.flatMap(([content_block, , deltas], index) => [
          { type: "content_block_start", index, content_block },
          ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
          { type: "content_block_stop", index },
        ]),
        { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 100 } },
        { type: "message_stop" },
      ],
    ];
  },
};

/** The events of an answer, each as it goes over the wire. */
export const wire = (api, parts, id = 0, request = {}) =>
  FORMS[api](parts, id, request)[1].map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${json(event)}\n\n`,
  );

/** `script(request, response)` gives an answer's parts, or nothing if it answers by itself. */
export async function provider(t, script) {
  const made = await endpoint(t, (response, sent) => {
    const api = Object.keys(PATHS).find((it) => sent.path.split("?")[0] === PATHS[it]);
    if (!api) return response.end(`you asked for ${sent.path}${sent.body}`);
    sent.json = JSON.parse(sent.body);
    const [parts, id] = [script(sent.json, response), made.calls.length];
    if (!Array.isArray(parts)) return;
    const type = sent.json.stream ? "text/event-stream" : "application/json";
    response.writeHead(200, { "content-type": type });
    if (sent.json.stream) return response.end(wire(api, parts, id, sent.json).join(""));
    response.end(JSON.stringify(FORMS[api](parts, id, sent.json)[0]));
  });
  return made;
}

/** Starts it in `cwd`, and gives its URL. */
export async function proxy(t, upstream, flags, cwd, env = {}) {
  const args = ["proxy", "--listen", "0", "--upstream", upstream, ...flags];
  const child = spawn(built("debug/tollbar"), args, { cwd, env: { HOME: cwd, ...env } });
  const [ended, said] = [once(child, "close"), []];
  t.after(() => child.kill("SIGKILL") && ended);
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (it) => said.push(it));
  const url = () => /Listening on (\S+)\n/.exec(said.join(""))?.[1];
  const failed = ended.then(() => assert.fail(said.join("")));
  return Promise.race([failed, once(child.stdout, "data").then(url)]);
}
