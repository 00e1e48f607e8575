// Calls of more than 1 MiB, through the server and each front of the command.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { built, endpoint, eventually, Site } from "./support/host.mjs";

const MIB = 2 ** 20;
const CONTENT = "a line of text.\n".repeat(2 ** 17);
const DIGEST = createHash("sha256").update(CONTENT).digest("hex");
const policy = (notices = "") => `tollbar: 1
${notices}
rules:
  - scope: filesystem
    deny: [{ paths: ["**/.env"] }]
    require_approval: [{ paths: ["/ask/**"] }]
    allow: [{ paths: ["/a/**"] }]
  - scope: tool
    require_approval: [{ pattern: pay }]
    allow: [{ pattern: "files:*" }]
`;
const args = (path, content = CONTENT) => ({ file_path: path, content });

async function scene(t, text = policy()) {
  const site = await Site.make(t);
  site.write("tollbar.yaml", text);
  return site;
}

/** Gives what the command printed. */
function feed(site, words, input, more = {}) {
  const home = join(site.folder, "home");
  const env = { PATH: process.env.PATH, HOME: home, ...more };
  return new Promise((resolve) => {
    const done = (_, out, err) => resolve(out + err);
    const child = execFile(built("debug/tollbar"), words, { cwd: site.folder, env }, done);
    // It need not read all of an input that is too large.
    child.stdin.on("error", () => {}).end(input);
  });
}

function lastRecord(site) {
  const line = site.cli("audit", "export").split("\n").at(-1);
  assert.ok(line.length < 4096);
  return JSON.parse(line);
}

for (const place of ["--store", "--url"]) {
  test(`a hook with ${place} takes a large Write, and names why it refuses one`, async (t) => {
    const site = await scene(t);
    const host = await site.serve();
    const env = { TOLLBAR_API_KEY: site.key("agent", "coder") };
    const flags = [place, place === "--url" ? host.url : site.store, "--skip-prompts"];
    const hook = (tool_input, hook_event_name = "PreToolUse") => {
      const input = { hook_event_name, cwd: site.folder, tool_name: "Write", tool_input };
      return feed(site, ["hook", "claude-code", ...flags], JSON.stringify(input), env);
    };
    assert.doesNotMatch(await hook(args("/a/b")), /deny/);
    assert.equal(lastRecord(site).decision, "ALLOW");
    assert.ok(lastRecord(site).request.args.content.includes(DIGEST));
    for (const [input, cause] of [
      [args("/a/.env"), /\.env/],
      [args("/a/65", "a".repeat(65 * MIB)), /larger than 64 MiB/],
      [args("/a/129", "a".repeat(129 * MIB)), /larger than 64 MiB/],
      [args("/a/broken", "\ud800"), /lone surrogate/],
    ]) {
      assert.match(await hook(input), cause);
      const { decision, request } = lastRecord(site);
      assert.deepEqual([decision, request.args.file_path], ["DENY", input.file_path]);
    }
    assert.equal(await hook(args("/a/b", "a".repeat(129 * MIB)), "PostToolUse"), "");
  });
}

test("`check` takes a large call, and keeps the path of one that it refuses", async (t) => {
  const site = await scene(t);
  const lines = [args("/a/b"), { content: "a".repeat(129 * MIB), file_path: "/a/last" }]
    .map((args) => JSON.stringify({ tool: "Write", args }))
    .join("\n");
  const printed = await feed(site, ["check", "--jsonl", "--store", site.store], lines);
  assert.match(printed, /^.*"ALLOW".*\n.*larger than 64 MiB/);
  assert.equal(lastRecord(site).request.args.file_path, "/a/last");
});

test("the gateway passes a large call on whole, and outlives one that is too large", async (t) => {
  const site = await scene(t);
  site.write(
    "server.mjs",
    `import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, params } = JSON.parse(line);
      console.log(JSON.stringify({ jsonrpc: "2.0", id, result: params.arguments.content.length }));
    }`,
  );
  const calls = [args("/a/b"), args("/a/129", "a".repeat(129 * MIB)), args("/a/c", "abc")];
  const lines = calls.map((given, id) => {
    const params = { name: "write_file", arguments: given };
    return `${JSON.stringify({ method: "tools/call", params, jsonrpc: "2.0", id })}\n`;
  });
  const flags = ["--name", "files", "--store", site.store];
  const printed = await feed(site, ["mcp", ...flags, "--", "node", "server.mjs"], lines.join(""));
  const answers = printed.trim().split("\n").map(JSON.parse);
  const [large, refused, small] = answers.sort((a, b) => a.id - b.id).map((it) => it.result);
  assert.deepEqual([large, refused.isError, small], [CONTENT.length, true, 3]);
  assert.match(refused.content[0].text, /larger than 64 MiB/);
  assert.match(site.cli("audit", "export"), /"file_path":"\/a\/129"/);
});

test("a connected guard's approval covers the content, and its notice has the digest", async (t) => {
  const hook = await endpoint(t, (response) => response.end());
  const notices = `notifications: { approval_required: [{ type: slack, url: "${hook.url}" }] }`;
  const site = await scene(t, policy(notices));
  const host = await site.serve();
  const guard = await tollbar.Guard.connect(host.url, { apiKey: site.key("agent", "coder") });
  t.after(() => guard.close().catch(() => {}));
  const write = (content, approvalId) =>
    guard.checkAsync({ tool: "Write", args: args("/ask/a", content), approvalId });
  const { approvalId } = await write(CONTENT);
  const { body } = await eventually(() => hook.calls[0]);
  assert.ok(body.length < 4096 && body.includes(DIGEST) && body.includes("/ask/a"), body);
  site.cli("approvals", "approve", approvalId);
  assert.equal((await write(`${CONTENT}!`, approvalId)).decision, "REQUIRE_APPROVAL");
  assert.equal((await write(CONTENT, approvalId)).decision, "ALLOW");
});

test("a large call does not fail open, since its size may be why no answer came", async (t) => {
  const limited = "  - { scope: cost, limits: { max_per_session: 10 } }\n";
  const site = await scene(t, policy() + limited);
  const host = await site.serve();
  const options = { apiKey: site.key("agent", "coder"), failMode: "allow" };
  const guard = await tollbar.Guard.connect(host.url, options);
  t.after(() => guard.close().catch(() => {}));
  await host.stop();
  const write = (content) =>
    guard.checkAsync({ tool: "Write", args: args("/a/b", content), estCost: 1 });
  assert.deepEqual(
    [(await write("a")).decision, (await write(CONTENT)).decision],
    ["ALLOW", "DENY"],
  );
});

test("the server answers many large calls at once, and says when a body is too large", async (t) => {
  const site = await scene(t);
  const host = await site.serve();
  const calls = Array.from({ length: 12 }, () => host.check({ tool: "Write", args: args("/a/b") }));
  assert.ok((await Promise.all(calls)).every((it) => it.decision === "ALLOW"));
  const rows = await host.check({ tool: "Write", args: args("/a/rows", Array(2 * MIB).fill({})) });
  assert.match(rows.reason, /1,048,576 values/);
  assert.equal(lastRecord(site).request.args.file_path, "/a/rows");
  const { status, text } = await host.send("/v1/check", { body: " ".repeat(140 * MIB) });
  assert.deepEqual([status, /larger than 128 MiB/.test(text)], [413, true]);
});

test("the server decides values as every runtime does", async (t) => {
  const corpus = JSON.parse(readFileSync(new URL("../conformance/values.json", import.meta.url)));
  const host = await (await scene(t, corpus.policy_text)).serve();
  for (const { name, args, expect_rule } of corpus.cases) {
    const { status, json } = await host.send("/v1/check", {
      body: `{"tool":"pay","args":${args}}`,
    });
    // These two words are no JSON.
    if (/NaN|Infinity/.test(args)) assert.equal(status, 400, name);
    else assert.equal(json.matched_rule, expect_rule, name);
  }
  assert.equal((await host.check({ tool: "pay", meta: { n: 1 } })).decision, "ALLOW");
});

test("a plain call's approval passes to a worker with other folders", async (t) => {
  const site = await scene(t);
  const host = await site.serve();
  const pay = (root, approval_id) =>
    host.check({ tool: "pay", args: { to: "bo" }, root, home: root, approval_id });
  const { approval_id } = await pay("/one");
  site.cli("approvals", "approve", approval_id);
  assert.equal((await pay("/two", approval_id)).decision, "ALLOW");
});
