// `tollbar proxy` between the official clients and a scripted provider.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { built, eventually, Site } from "../serve/support/host.mjs";
import { PATHS, provider, proxy, wire } from "./support/provider.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: tool
    deny:
      - pattern: wipe
      - { pattern: pay, when: { amount: { gt: 9000 } }, message: too much }
    require_approval: [{ pattern: pay, when: { amount: { gt: 500 } } }]
    allow:
      - pattern: pay
      - pattern: "shop:*"
      - { pattern: refund, context: { role: { equals: admin } } }
      - { pattern: mcp, when: { server_label: { equals: shop } } }
  - scope: shell
    allow: [{ pattern: "ls *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
`;
// An answer costs 600 × 100 + 400 × 10 + 100 × 1,000 millionths, which is $0.164.
const BUDGET = `${POLICY}  - scope: cost
    limits: { max_per_agent: 0.328 }
prices:
  "m*": { input: 9000, output: 9000 }
  m: { input: 100, output: "$1,000", cache_read: 10 }
`;
const STORE = ["--store", "tollbar.db"];
const KEY = "the-providers-own";
const APIS = Object.keys(PATHS);
const pay = (amount) => ["pay", { amount }];
const TURN = ["Paying.", pay(1), ["pay", { amount: 9999, to: "nobody-sees" }], pay(600)];

async function setUp(t, script, { policy = POLICY, flags = STORE, site, env } = {}) {
  site ??= await Site.make(t);
  site.write("tollbar.yaml", policy);
  const upstream = await provider(t, script);
  const url = await proxy(t, upstream.url, flags, site.folder, env);
  const options = { apiKey: KEY, maxRetries: 0 };
  const openai = new OpenAI({ baseURL: `${url}/v1`, ...options });
  const anthropic = new Anthropic({ baseURL: url, ...options });
  const base = { model: "m", messages: [{ role: "user", content: "go" }] };
  // Each gives an answer's text, the arguments of its calls, and its stop reason.
  const clients = {
    async chat({ stream, ...more } = {}, sending = {}) {
      const [api, body] = [openai.chat.completions, { ...base, ...more }];
      const answer = stream
        ? api.stream(body, sending).finalChatCompletion()
        : api.create(body, sending);
      const [{ message, finish_reason }] = (await answer).choices;
      const calls = (message.tool_calls ?? []).map((it) => JSON.parse(it.function.arguments));
      return [message.content, calls, finish_reason];
    },
    async responses({ stream, ...more } = {}, sending = {}) {
      const [api, body] = [openai.responses, { model: "m", input: "go", ...more }];
      const answer = await (stream
        ? api.stream(body, sending).finalResponse()
        : api.create(body, sending));
      const calls = answer.output.filter((it) => it.type !== "message");
      const args = (it) => (it.type === "function_call" ? JSON.parse(it.arguments) : it.call_id);
      return [answer.output_text, calls.map(args), answer.status];
    },
    async messages({ stream, ...more } = {}, sending = {}) {
      const [api, body] = [anthropic.messages, { ...base, max_tokens: 9, ...more }];
      const answer = await (stream
        ? api.stream(body, sending).finalMessage()
        : api.create(body, sending));
      const of = (type, key) =>
        answer.content.filter((it) => it.type === type).map((it) => it[key]);
      return [of("text", "text").join(""), of("tool_use", "input"), answer.stop_reason];
    },
  };
  const pending = () => JSON.parse(site.cli("approvals", "list", "--json"));
  return {
    ...clients,
    site,
    url,
    sent: upstream.calls,
    post: (api, body, more) =>
      fetch(url + PATHS[api], {
        method: "POST",
        body: JSON.stringify({ ...base, ...body }),
        ...more,
      }),
    pending,
    answer: async (verb, ...flags) =>
      site.cli("approvals", verb, (await eventually(() => pending()[0])).id, ...flags),
    records: () => site.cli("audit", "export").split("\n").map(JSON.parse),
  };
}

function assertTurn([text, calls]) {
  assert.match(text, /^Paying\.\s*\[pay\] This call did not run: Tollbar denied it\. .*too much/);
  assert.deepEqual(calls, [{ amount: 1 }, { amount: 600 }]);
}

/** Reads a response's body until it holds `wanted`, and gives all so far. */
function reading(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let seen = "";
  return async (wanted) => {
    while (!wanted?.test(seen)) {
      const { value, done } = await reader.read();
      if (done) return wanted ? assert.fail(seen) : seen;
      seen += value;
    }
    return seen;
  };
}

test("the JavaScript clients get an allowed and an approved call, and a denial's reason", async (t) => {
  const it = await setUp(t, ({ user }) => (user ? [pay(9999)] : TURN));
  const stops = {
    chat: ["tool_calls", "stop"],
    responses: ["completed", "completed"],
    messages: ["tool_use", "end_turn"],
  };
  for (const api of APIS) {
    for (const stream of [false, true]) {
      const [mixed] = await Promise.all([it[api]({ stream }), it.answer("approve")]);
      assertTurn(mixed);
      const [text, calls, stop] = await it[api]({ stream, user: "denied" });
      assert.match(text, /^\[pay\] This call did not run/);
      assert.deepEqual([calls, mixed[2], stop], [[], ...stops[api]]);
    }
  }
  for (const { headers } of it.sent) assert.equal(headers.authorization, `Bearer ${KEY}`);
  assert.doesNotMatch(JSON.stringify(it.records()), new RegExp(KEY));
});

test("so do the Python clients", async (t) => {
  const answers = [];
  const it = await setUp(t, () => answers.push(it.answer("approve")) && TURN);
  const script = [resolve("support/proxy_client.py"), it.url];
  const { stdout } = await promisify(execFile)(built("python/main/bin/python"), script);
  await Promise.all(answers);
  assert.equal(JSON.parse(stdout).map(assertTurn).length, 6);
});

test("text comes before the upstream ends, and a wait keeps the stream alive", async (t) => {
  let upstream;
  const it = await setUp(t, (_, response) => {
    upstream = response.writeHead(200, { "content-type": "text/event-stream" });
  });
  for (const api of APIS) {
    upstream = null;
    const [answer, events] = [it.post(api, { stream: true }), wire(api, TURN)];
    (await eventually(() => upstream)).write(events.slice(0, -1).join(""));
    const until = reading(await answer);
    await until(/Paying/);
    upstream.end(events.at(-1));
    assert.doesNotMatch(await until(/keep-?alive|ping/), /amount/);
    await it.answer("approve");
    assert.match(await until(), /600/);
    const deniedId = api === "chat" ? "_0_1" : "_0_2";
    assert.doesNotMatch(await until(), new RegExp(`nobody-sees|9999|${deniedId}`));
  }
});

test("a reviewer can reject or change a call, and a late approval serves the retry", async (t) => {
  const it = await setUp(t, () => [pay(600)]);
  for (const api of APIS) {
    for (const stream of [false, true]) {
      const change = ["approve", "--args", '{"amount": 550}'];
      const [[, calls]] = await Promise.all([it[api]({ stream }), it.answer(...change)]);
      assert.deepEqual(calls, [{ amount: 550 }]);
    }
  }
  const [[text, calls]] = await Promise.all([it.chat(), it.answer("deny", "--comment", "not now")]);
  assert.deepEqual([/not now/.test(text), calls], [true, []]);

  const hasty = await setUp(t, () => [pay(600)], {
    flags: [...STORE, "--approval-timeout", "1ms"],
  });
  assert.match((await hasty.chat())[0], /Nobody answered in time/);
  await hasty.answer("approve");
  assert.deepEqual((await hasty.chat())[1], [{ amount: 600 }]);
  assert.deepEqual((await hasty.chat())[1], []);
});

test("a pause during a wait also stops the calls that were allowed before it", async (t) => {
  const it = await setUp(t, () => TURN);
  const answer = it.messages({ stream: true });
  await eventually(() => it.pending()[0]);
  it.site.cli("pause", "--agent", "proxy");
  await it.answer("approve");
  const [text, calls] = await answer;
  assert.deepEqual([text.match(/did not run/g).length, calls], [3, []]);
});

test("a broken stream or bad arguments release no call", async (t) => {
  const it = await setUp(t, ({ user: [api, fault] }, response) => {
    if (fault === "arguments")
      return [
        ["pay", '{"amount": 1'],
        ["pay", '{"amount":1,"amount":2}'],
      ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    const start = wire(api, [pay(600)])
      .slice(0, -2)
      .join("");
    if (fault === "reset") response.write(start, () => response.destroy());
    else response.end(start + (fault === "garbage" ? "data: {nonsense\n\n" : ""));
  });
  for (const api of APIS) {
    for (const fault of ["reset", "garbage", "short"]) {
      const body = { stream: true, user: [api, fault] };
      await assert.rejects(it[api](body), /Tollbar cannot read the model's answer/);
      assert.doesNotMatch(await (await it.post(api, body)).text(), /amount|"pay"/);
    }
    const [text, calls] = await it[api]({ stream: true, user: [api, "arguments"] });
    assert.deepEqual([text.match(/not a JSON object/g).length, calls], [2, []]);
  }
  assert.deepEqual(it.pending(), []);
});

test("arguments that a client could read in another way are denied", async (t) => {
  const texts = [
    '{"amount":1,"to":[{"id":1,"id":2}]}',
    '{"amount":{"$serde_json::private::RawValue":"1"}}',
  ];
  const asked = { type: "mcp_approval_request", server_label: "shop", name: "pay" };
  const it = await setUp(t, ({ user }) =>
    texts.map((text) => (user ? { ...asked, arguments: text } : ["pay", text])),
  );
  for (const [api, user] of [...APIS.map((api) => [api]), ["responses", "mcp"]]) {
    const [text, calls] = await it[api]({ stream: true, user });
    assert.deepEqual([text.match(/distinct keys/g)?.length, calls], [2, []]);
  }
});

test("an approval covers no other number that rounds alike", async (t) => {
  const script = ({ user }) => [["pay", `{"amount":600,"to":1234567890123456789012${user}}`]];
  const it = await setUp(t, script, { flags: [...STORE, "--approval-timeout", "1ms"] });
  await it.chat({ user: 3 });
  await it.answer("approve");
  assert.equal((await it.chat({ user: 4 }))[1].length, 0);
  assert.equal((await it.chat({ user: 3 }))[1].length, 1);
});

test("odd events carry no call past the proxy", async (t) => {
  const wipe = { name: "wipe", arguments: '{"a":"nobody-sees"}' };
  const item = { type: "function_call", id: "i", call_id: "c", ...wipe };
  const done = { type: "response.output_item.done", output_index: 0, item };
  const data = (event) => `data: ${JSON.stringify(event)}\n\n`;
  const choices = JSON.stringify([{ index: 0, delta: { function_call: wipe } }]);
  const content_block = { type: "tool_use", name: "wipe", input: {} };
  const cases = [
    // The JavaScript clients drop a byte order mark from every line.
    ["chat", `data: {"id":"c"\n\ufeffdata: ,"choices":${choices}\ndata: }\n\n`],
    ["responses", data({ ...done, response: {} })],
    ["responses", data({ ...done, item: { ...item, execution: "server" } })],
    ["responses", data({ ...done, item: { ...item, environment: { type: "container" } } })],
    ["responses", data({ type: "response.shell_call_command.delta", delta: "nobody-sees" })],
    ["messages", `event: content_block_start\n${data({ type: "ping", index: 0, content_block })}`],
  ];
  const it = await setUp(t, ({ user }, response) => {
    const [api, odd] = cases[user];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(odd + wire(api, []).at(-1));
  });
  const leaks = [];
  for (const [user, [api]] of cases.entries()) {
    const seen = await (await it.post(api, { stream: true, user })).text();
    if (/nobody-sees|event: content_block_start/.test(seen)) leaks.push(user);
  }
  assert.deepEqual([leaks, it.sent.length], [[], cases.length]);
});

test("an agent that can set only its base URL gives its key there", async (t) => {
  const it = await setUp(t, () => [pay(1)], { flags: [...STORE, "--require-key"] });
  const key = it.site.key("agent", "bought");
  const ask = (key) =>
    new OpenAI({ baseURL: `${it.url}/${key}/v1`, apiKey: KEY }).responses.create({ model: "m" });
  assert.equal((await ask(key)).output[0].name, "pay");
  await assert.rejects(ask("tb_wrong"), /401 .*key is unknown/);
  const anthropic = new Anthropic({ baseURL: `${it.url}/${key}`, apiKey: KEY });
  await anthropic.messages.create({ model: "m", max_tokens: 9, messages: [] }, { query: { a: 1 } });
  assert.deepEqual(
    it.sent.map(({ path }) => path),
    [PATHS.responses, `${PATHS.messages}?a=1`],
  );
  assert.equal(it.records().at(-1).agent_id, "bought");
  assert.ok(!JSON.stringify([it.records(), it.sent.map((sent) => sent.headers)]).includes(key));
});

test("a new conversation passes only if it starts no model", async (t) => {
  const it = await setUp(t, () => [], { flags: [] });
  const statuses = [];
  for (const body of ["", '{"items":[],"metadata":{}}', '{"model":"m","inputs":"go"}'])
    statuses.push((await fetch(`${it.url}/v1/conversations`, { method: "POST", body })).status);
  assert.deepEqual([statuses, it.sent.length], [[200, 200, 403], 2]);
});

test("the upstream's errors pass as they are, and cost nothing", async (t) => {
  const body = '{"error": {"message": "slow down"}}';
  const refuse = ({ user }, response) =>
    response.writeHead(user, { "retry-after": "7", location: "/elsewhere" }).end(body);
  const it = await setUp(t, refuse, { policy: BUDGET });
  for (const api of APIS) {
    const answer = await it.post(api, { stream: true, user: 429 });
    const seen = [answer.status, answer.headers.get("retry-after"), await answer.text()];
    assert.deepEqual(seen, [429, "7", body]);
  }
  assert.equal((await it.post("chat", { user: 307 })).status, 502);
  assert.deepEqual(costs(it), [0, 0, 0, 0]);
});

const costs = (it) =>
  it
    .records()
    .filter(({ kind }) => kind === "settlement")
    .map(({ cost }) => cost);

async function assertSpends(it, api) {
  const headers = { "x-tollbar-agent": api };
  for (const stream of [false, true]) await it[api]({ stream }, { headers });
  const count = it.sent.length;
  await assert.rejects(it[api]({}, { headers }), (error) => {
    assert.match(error.message, /has spent \$0\.328 of \$0\.328/);
    const expected = api === "messages" ? [402, "billing_error"] : [429, "insufficient_quota"];
    assert.deepEqual([error.status, error.error.error?.type ?? error.code], expected);
    return error.headers.get("x-should-retry") === "false";
  });
  assert.equal(it.sent.length, count);
}

test("usage is booked at the policy's prices, and a spent budget refuses", async (t) => {
  const it = await setUp(t, () => ["Hello."], { policy: BUDGET, flags: [] });
  for (const api of APIS) {
    await assertSpends(it, api);
    await assert.rejects(it[api]({ model: "other" }), /403 .*`prices` has none for .*`other`/);
  }
  assert.equal(it.sent.length, 6);
  assert.doesNotMatch(await (await it.post("chat", { stream: true })).text(), /usage/);
  const asking = { stream: true, stream_options: { include_usage: true } };
  assert.match(await (await it.post("chat", asking)).text(), /"prompt_tokens":1000/);
});

test("budgets hold on PostgreSQL, and with a server", async (t) => {
  const site = await Site.make(t, "PostgreSQL");
  const options = { policy: BUDGET, site, flags: ["--store", site.store] };
  await assertSpends(await setUp(t, () => ["Hello."], options), "chat");
  const env = { TOLLBAR_API_KEY: site.key("agent", "messages") };
  const flags = ["--url", (await site.serve()).url];
  await assertSpends(await setUp(t, () => ["Hello."], { ...options, flags, env }), "messages");
});

test("a client that hangs up ends the upstream's stream, and pays for what was written", async (t) => {
  let closed;
  const endless = (_, response) => {
    closed = once(response, "close");
    response.write(
      wire("messages", ["word ".repeat(80)])
        .slice(0, 3)
        .join(""),
    );
  };
  const [it, hangUp] = [await setUp(t, endless, { policy: BUDGET }), new AbortController()];
  await reading(await it.post("messages", { stream: true }, { signal: hangUp.signal }))(/word/);
  hangUp.abort();
  await closed;
  // The text has 402 bytes with its quotes, which counts as 101 tokens.
  assert.equal(await eventually(() => costs(it)[0]), 0.165);
});

test("a price is checked at load, and a personal layer cannot lower it", async (t) => {
  const [site, { url }] = [await Site.make(t), await provider(t, () => [])];
  for (const [price, problem] of [
    ["{ input: 1 }", /a price needs `input` and `output`/],
    ["{ input: 1, outptu: 2 }", /did you mean `output`/],
    ["{ input: -1, output: 2 }", /it is negative/],
    ["5", /needs a mapping/],
  ]) {
    site.write("tollbar.yaml", `${POLICY}prices: { m: ${price} }`);
    await assert.rejects(proxy(t, url, [], site.folder), problem);
  }
  site.write("tollbar.local.yaml", "prices: { mini: { input: 0, output: 0 } }");
  const it = await setUp(t, () => ["Hello."], { policy: BUDGET, site });
  await it.chat({ model: "mini" });
  assert.deepEqual(costs(it), [9.9]);
});

test("observe mode changes nothing", async (t) => {
  const it = await setUp(t, () => TURN, { policy: `mode: observe\n${BUDGET}` });
  const tools = [{ name: "wipe" }, { type: "web_search_20250305", name: "web_search" }];
  assert.equal((await it.messages({ tools, model: "other" }))[1].length, 3);
  assert.deepEqual(it.sent[0].json.tools, tools);
});

test("tools that can never be allowed are left out", async (t) => {
  const it = await setUp(t, () => ["Hello."]);
  const forms = {
    chat: (name) => ({ type: "function", function: { name } }),
    responses: (name) => ({ type: "function", name }),
    messages: (name) => ({ name }),
  };
  const got = async (api, body, headers) => {
    await it[api](body, { headers });
    return it.sent.at(-1).json;
  };
  for (const [api, tool] of Object.entries(forms)) {
    const tools = ["pay", "wipe", "refund", "unknown", "bash"].map(tool);
    assert.deepEqual((await got(api, { tools })).tools, ["pay", "bash"].map(tool));
    const asAdmin = await got(api, { tools }, { "x-tollbar-context": '{"role": "admin"}' });
    assert.deepEqual(asAdmin.tools, ["pay", "refund", "bash"].map(tool));
    const none = await got(api, { tools: [tool("wipe")], tool_choice: "auto" });
    assert.deepEqual([none.tools, none.tool_choice], [undefined, undefined]);
    await assert.rejects(got(api, { tools, tool_choice: tool("wipe") }), /403 .*demands `wipe`/);
  }
  const both = ["pay", "wipe"].map(forms.responses);
  const input = (tools) => [
    { type: "additional_tools", tools: [{ type: "namespace", name: "n", tools }] },
  ];
  const choice = (tools) => ({ type: "allowed_tools", mode: "auto", tools });
  const sent = await got("responses", { input: input(both), tool_choice: choice(both) });
  assert.deepEqual([sent.input, sent.tool_choice], [input([both[0]]), choice([both[0]])]);

  const exact = '{ "model": "m", "seed": 12345678901234567890123, "tools": [{"name": "NAME"}] }';
  for (const name of ["pay", "wipe"])
    await it.post("messages", {}, { body: exact.replace("NAME", name) });
  assert.equal(it.sent.at(-2).body, exact.replace("NAME", "pay"));
  assert.equal(it.sent.at(-1).body, '{"model":"m","seed":12345678901234567890123}');
});

test("tools that the provider runs need a rule", async (t) => {
  const it = await setUp(t, () => ["Hello."]);
  const mcp = (server_label) => ({
    type: "mcp",
    server_label,
    authorization: KEY,
    headers: { a: KEY },
  });
  const search = { type: "web_search_20250305", name: "web_search" };
  const addition = { type: "tool_addition", tool: { type: "tool_definition", definition: search } };
  for (const [api, name, body] of [
    ["chat", "web_search", { web_search_options: {} }],
    ["responses", "web_search", { tools: [{ type: "web_search_preview" }] }],
    ["responses", "shell", { tools: [{ type: "shell", environment: { type: "container_auto" } }] }],
    ["responses", "mcp", { tools: [mcp("other")] }],
    ["responses", "new", { input: [{ type: "additional_tools", tools: [{ type: "new" }] }] }],
    ["responses", "stored_prompt", { prompt: { id: "p" } }],
    ["messages", "web_search", { tools: [search] }],
    ["messages", "web_search", { messages: [{ role: "user", content: [addition] }] }],
    ["messages", "mcp", { mcp_servers: [{ type: "url", name: "a", authorization_token: KEY }] }],
  ])
    await assert.rejects(it[api](body), new RegExp(`403 .*would run \`${name}\` itself`));
  assert.equal(it.sent.length, 0);
  await it.responses({ tools: [mcp("shop")] });
  assert.deepEqual(it.sent[0].json.tools, [mcp("shop")]);
  assert.deepEqual(
    it.records().map(({ decision }) => decision),
    [...Array(9).fill("DENY"), "ALLOW"],
  );
  assert.doesNotMatch(JSON.stringify(it.records()), new RegExp(KEY));
});

test("the Responses API's own tools meet the shell and file rules", async (t) => {
  const patch = (path) => ({ type: "apply_patch_call", operation: { type: "delete_file", path } });
  const local = (more) => ({ type: "local_shell_call", action: { command: ["ls"], ...more } });
  const items = [
    [{ type: "shell_call", action: { commands: ["ls", "ls -l"] } }, true],
    [{ type: "shell_call", action: { commands: ["ls", "id"] } }, false],
    [local({ env: {} }), true],
    [local({ env: { LD_PRELOAD: "a.so" } }), false],
    [patch("a.txt"), true],
    [patch("/etc/a.txt"), false],
    [{ type: "custom_tool_call", name: "wipe", input: "all" }, false],
    [{ type: "custom_tool_call", namespace: "mcp__shop", name: "wipe", input: "all" }, true],
    [{ type: "mcp_approval_request", server_label: "other", name: "pay", arguments: "{}" }, false],
    [{ type: "computer_call", action: { type: "click" } }, false],
  ];
  const it = await setUp(t, () => items.map(([item]) => item));
  for (const stream of [false, true]) {
    const [, ids] = await it.responses({ stream });
    const runs = items.map((_, nth) => ids.includes(`call_${it.sent.length}_${nth}`));
    assert.deepEqual(
      runs,
      items.map(([, isAllowed]) => isAllowed),
    );
  }
});

test("a conversation that the provider stores gets the denied call's result", async (t) => {
  const it = await setUp(t, () => (it.sent.length % 2 ? [pay(9999)] : ["Hello."]));
  for (const [first, next] of [
    [{}, { previous_response_id: "resp_1" }],
    [{ conversation: "c" }, { conversation: { id: "c" } }],
  ]) {
    await it.responses({ stream: true, ...first });
    await it.responses(next);
    const [{ output, ...result }, ...rest] = it.sent.at(-1).json.input;
    const call_id = `call_${it.sent.length - 1}_0`;
    assert.deepEqual(
      [result, ...rest],
      [
        { type: "function_call_output", call_id },
        { role: "user", content: "go" },
      ],
    );
    assert.match(output, /too much/);
  }
  await it.messages();
  await it.messages({ thread: { type: "continue", previous_message_id: "msg_5" } });
  assert.equal(it.sent.at(-1).json.messages[0].content[0].tool_use_id, "toolu_5_0");
  await it.responses({ conversation: "c" });
  assert.equal(it.sent.at(-1).json.input, "go");
});

test("the key and headers name the caller, and the body does not", async (t) => {
  const context = { role: "admin" };
  const forged = { context, agent_id: "boss", session_id: "other" };
  const it = await setUp(t, () => [["refund", forged]], { flags: [...STORE, "--require-key"] });
  await assert.rejects(it.messages(), /401 .*authentication_error/);
  const headers = { "x-tollbar-key": it.site.key("agent", "clerk"), "x-tollbar-session": "s1" };
  assert.deepEqual((await it.chat({ ...forged, metadata: forged }, { headers }))[1], []);
  headers["x-tollbar-context"] = JSON.stringify(context);
  assert.deepEqual((await it.chat({}, { headers }))[1], [forged]);
  const checks = it.records().filter(({ kind }) => kind === "check");
  assert.deepEqual(
    checks.map((it) => `${it.agent_id} ${it.session_id}`),
    ["clerk s1", "clerk s1"],
  );
  assert.doesNotMatch(JSON.stringify(it.sent.map((sent) => sent.headers)), /tollbar/);
});

test("other routes pass unless they could return a call, and bad requests go nowhere", async (t) => {
  const it = await setUp(t, () => ["Hello."], { flags: [] });
  const embedded = await fetch(`${it.url}/v1/embeddings?a=1`, { method: "POST", body: "!" });
  assert.equal(await embedded.text(), "you asked for /v1/embeddings?a=1!");
  const [upgrade] = await once(
    request(it.url + PATHS.responses, {
      headers: { connection: "upgrade", upgrade: "websocket" },
    }).end(),
    "response",
  );
  const refused = await Promise.all([
    fetch(`${it.url}/v1/responses/resp_1`),
    fetch(`${it.url}/v1/messages/batches`, { method: "POST", body: "{}" }),
    it.post("responses", { background: true }),
    it.post("chat", {}, { body: "{" }),
    it.post("chat", { tools: "all" }),
    it.post("chat", {}, { headers: { "content-encoding": "zstd" } }),
  ]);
  const statuses = [upgrade.resume().statusCode, ...refused.map(({ status }) => status)];
  assert.deepEqual([statuses, it.sent.length], [[426, 403, 403, 403, 400, 400, 415], 1]);
});
