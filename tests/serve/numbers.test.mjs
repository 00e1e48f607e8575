// An approval covers one number, and no other that a double would round alike.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { ADMIN, built, eventually, Site } from "./support/host.mjs";

const RULES = "{tollbar: 1, rules: [{scope: tool, require_approval: [{pattern: '*'}]}]}";
const [ONE, OTHER] = [12345678901234567890123n, 12345678901234567890124n];

async function scene(t) {
  const site = await Site.make(t);
  site.write("tollbar.yaml", RULES);
  const run = (args, input) =>
    spawnSync(built("debug/tollbar"), [...args, "--store", site.store], {
      cwd: site.folder,
      env: { HOME: site.folder },
      encoding: "utf8",
      input,
      timeout: 20_000,
    });
  return { site, run };
}

test("in a guard, alone or connected", async (t) => {
  const host = await (await scene(t)).site.serve();
  const connected = await tollbar.Guard.connect(host.url, { apiKey: ADMIN });
  t.after(() => connected.close());
  const alone = await tollbar.Guard.load(RULES);
  for (const guard of [alone, connected]) {
    for (const place of ["args", "context"]) {
      const check = (to, approvalId) =>
        guard.checkAsync({ tool: "pay", [place]: { to: [to] }, approvalId });
      const { approvalId } = await check(ONE);
      await guard.approveAsync(approvalId);
      for (const other of [OTHER, Number(ONE), String(ONE)]) {
        assert.equal((await check(other, approvalId)).decision, "REQUIRE_APPROVAL");
      }
      assert.equal((await check(ONE, approvalId)).decision, "ALLOW");
    }
  }
  const long = { id: 2n ** 53n + 1n };
  assert.throws(() => alone.run({ context: long }, () => {}), /would lose digits/);
  const { approvalId } = alone.checkTool("pay", { id: 1 });
  assert.throws(() => alone.approve(approvalId, { args: long }), /would lose digits/);
  const noted = (id) => alone.check({ tool: "pay", meta: { id } }).approvalId;
  assert.notEqual(noted(ONE), noted(OTHER));
});

test("a guard reads each double as it is", async () => {
  const guard = await tollbar.Guard.load(RULES);
  const args = Array.from(
    { length: 2000 },
    (_, nth) => Math.sin(nth + 1) * 10 ** ((nth % 60) - 45),
  );
  guard.checkTool("plot", args);
  const [{ request }] = guard.pending();
  // Some runs of digits pass for a card's number.
  const kept = args.map((it, nth) =>
    typeof request.args[nth] === "string" ? request.args[nth] : it,
  );
  assert.deepEqual([request.args, request.meta], [kept, undefined]);
});

test("at the route, whatever the order of keys, and never through a change", async (t) => {
  const host = await (await scene(t)).site.serve();
  const ask = async (args) => (await host.check(`{"tool":"pay","args":${args}}`)).approval_id;
  const id = await ask(`{"a":${ONE},"b":${OTHER}}`);
  assert.equal(await ask(`{"b":${OTHER}, "a":${ONE}}`), id);
  assert.notEqual(await ask(`{"b":${ONE},"a":${OTHER}}`), id);
  assert.notEqual(await ask("[0.12345678901234567891]"), await ask("[0.12345678901234567892]"));
  for (const ignored of ['"\\ud800"', "[".repeat(200) + "]".repeat(200)]) {
    assert.equal(await ask(`{"a":${ONE},"b":${OTHER}},"ignored":${ignored}`), id);
  }
  const { request } = (await host.json(`/v1/status/${id}`)).approval;
  for (const [target, args] of [
    [id, JSON.stringify({ ...request.args, c: 1 })],
    [await ask('{"a":1}'), `{"a":${ONE}}`],
    [await ask('{"a":1}'), '{"a":0.12345678901234567891}'],
  ]) {
    const { status, json } = await host.send(`/v1/approve/${target}`, { body: `{"args":${args}}` });
    assert.deepEqual([status, /digits/.test(json.error)], [400, true]);
  }
});

test("in the command, its hook and the gateway", async (t) => {
  const { site, run } = await scene(t);
  for (const number of [ONE, OTHER]) {
    const args = `{"to":${number}}`;
    run(["check", "--tool", "flag", "--args", args]);
    run(["check", "--jsonl"], `{"tool":"line","args":${args}}`);
    const input = `{"hook_event_name":"PreToolUse","tool_name":"mcp__a__pay","tool_input":${args}}`;
    run(["hook", "codex", "--approval-timeout", "1ms", "--policy", "tollbar.yaml"], input);
    const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":${args}}}\n`;
    const server = [process.execPath, "-e", "process.stdin.resume()"];
    const options = { cwd: site.folder, env: { HOME: site.folder } };
    const gateway = spawn(
      built("debug/tollbar"),
      ["mcp", "--store", site.store, "--name", "shop", "--", ...server],
      options,
    );
    gateway.stdin.write(call);
    await eventually(() => site.cli("approvals", "list").split(number).length === 5).finally(() =>
      gateway.kill("SIGKILL"),
    );
  }
  assert.equal(JSON.parse(site.cli("approvals", "list", "--json")).length, 8);
});
