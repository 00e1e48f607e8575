// Arguments that JSON cannot carry as they are, and large ones.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { tollbar } from "./support/installed.mjs";

const corpus = JSON.parse(readFileSync(new URL("../conformance/values.json", import.meta.url)));
const [ALLOWED, DENIED, INVALID] = ["allow:tool:pay", "deny:tool:pay", "deny:request:invalid"];

async function recording(policy = corpus.policy_text) {
  const records = [];
  const audit = (record) => void records.push(record);
  return { guard: await tollbar.Guard.load(policy, { audit }), records };
}

test("values are decided as in every runtime", async () => {
  const { guard } = await recording();
  for (const { name, args, expect_rule } of corpus.cases) {
    const value = runInThisContext(`(${args.replace(/\d{16,}/, "$&n")})`);
    assert.equal(guard.checkTool("pay", value).matchedRule, expect_rule, name);
  }
});

test("JavaScript's own values show the policy what they hold, or are refused", async () => {
  const { guard, records } = await recording();
  for (const [args, rule] of [
    [{ amount: 101n }, DENIED],
    [{ amount: 5n, note: undefined, done() {} }, ALLOWED],
    [{ amount: Object(Number.NaN) }, INVALID],
    [{ amount: { toJSON: () => Number.NaN } }, INVALID],
    [{ amount: { toJSON: () => 101 } }, DENIED],
    [{ amounts: Float64Array.of(Number.NaN) }, INVALID],
    [{ at: new Date(Number.NaN) }, INVALID],
    [{ at: new Date(0), 1: '"\\ud8001"' }, ALLOWED],
    [{ amounts: new Map([[1, 101]]) }, INVALID],
  ]) {
    assert.equal(guard.checkTool("pay", args).matchedRule, rule, Object.keys(args).join());
  }
  assert.deepEqual(records[7].request.args, { at: "1970-01-01T00:00:00.000Z", 1: '"\\ud8001"' });
});

test("a large call is taken, and a refused one keeps its path", async () => {
  const { guard, records } = await recording(
    "{tollbar: 1, rules: [{scope: filesystem, allow: [{paths: ['/a/**']}]}]}",
  );
  const write = (content) => guard.checkTool("Write", { content, file_path: "/a/b" });
  for (const content of ["語\n".repeat(2 ** 19), "a".repeat(2 ** 26 - 100)]) {
    assert.equal(write(content).decision, "ALLOW");
    const kept = records.at(-1).request.args.content;
    assert.ok(
      kept.length < 1200 && kept.includes(createHash("sha256").update(content).digest("hex")),
    );
  }
  for (const [content, cause] of [
    ["語".repeat(22 * 2 ** 20), /larger than 64 MiB/],
    ["a".repeat(2 ** 28), /larger than 64 MiB/],
    [Array(2 ** 21).fill(0), /1,048,576 values/],
    [Number.NaN, /not finite/],
    ["\ud800", /lone surrogate/],
  ]) {
    assert.match(write(content).reason, cause);
    const { tool, args } = records.at(-1).request;
    assert.deepEqual([tool, args.file_path], ["Write", "/a/b"]);
  }
});
