import assert from "node:assert/strict";
import { test } from "node:test";
import { tollbar, write } from "./support/installed.mjs";

const { Guard, TollbarError, TollbarPolicyError } = tollbar;

const POLICY = `version: 1
name: small
rules:
  - scope: shell
    deny:
      - { pattern: "sudo *", message: No root }
    allow:
      - pattern: "ls *"
  - scope: filesystem
    allow: [{ action: write, paths: ["/tmp/**"] }]
  - scope: cost
    limits: { max_per_session: 1 }
`;
const shell = (command) => ({ scope: "shell", command });

test("a result is whole, and the caller's own", async () => {
  const guard = await Guard.load(POLICY);
  for (let round = 0; round < 3; round++) {
    const result = guard.evaluate(shell("sudo ls"));
    assert.deepEqual(result, {
      decision: "DENY",
      reason: "No root",
      matchedRule: "deny:shell:sudo *",
      cause: "rule",
      allowed: false,
      denied: true,
      needsApproval: false,
    });
    result.decision = "ALLOW";
  }
});

test("explain gives each part with its rule and line", async () => {
  const guard = await Guard.load(POLICY);
  const { parts, line, reason } = guard.explain(shell("ls -l >/tmp/x && nice sudo id"));
  assert.deepEqual([line, reason], [6, "No root: `sudo id`"]);
  assert.deepEqual(
    parts.map((part) => [part.kind, part.scope, part.text, part.decision, part.line]),
    [
      ["command", "shell", "ls -l", "ALLOW", 8],
      ["file", "filesystem", "/tmp/x", "ALLOW", 10],
      ["command", "shell", "nice sudo id", "DENY", undefined],
      ["command", "shell", "sudo id", "DENY", 6],
    ],
  );
});

test("a reload changes the answers, also of rules that answered before", async () => {
  const guard = await Guard.load(POLICY);
  for (const _ of [1, 2]) assert.equal(guard.evaluate(shell("sudo ls")).denied, true);
  guard.reload("{version: 1, name: next, rules: [{scope: shell, allow: [{pattern: '*'}]}]}");
  for (const _ of [1, 2]) assert.equal(guard.evaluate(shell("sudo ls")).allowed, true);
  assert.equal(guard.policyName, "next");
});

test("guards do not share a ledger, and the default clock is the system's", async (t) => {
  const options = { sessionId: "s", sessionTtlMs: 1000 };
  const [first, second] = [await Guard.load(POLICY, options), await Guard.load(POLICY, options)];
  const spend = (guard) => guard.check({ scope: "cost", estCost: 1 }).decision;
  let now = 5000;
  t.mock.method(Date, "now", () => now);
  assert.deepEqual([spend(first), spend(first), spend(second)], ["ALLOW", "DENY", "ALLOW"]);
  now += 1000;
  assert.equal(spend(first), "ALLOW");
});

test("loadFile reads a file as Windows saves it, and names the file in errors", async () => {
  const guard = await Guard.loadFile(
    write("crlf.yaml", `\ufeff${POLICY.replaceAll("\n", "\r\n")}`),
  );
  assert.equal(guard.explain(shell("ls x")).line, 8);
  await assert.rejects(Guard.loadFile(write("twice.yaml", `${POLICY}name: again\n`)), (error) => {
    assert.ok(error instanceof TollbarPolicyError && error instanceof TollbarError);
    assert.deepEqual([error.code, error.line, error.column], ["duplicate_key", 13, 1]);
    assert.match(error.message, /twice\.yaml, line 13, column 1: the key `name` appears twice/);
    return true;
  });
  const utf16 = write("utf16.yaml", Buffer.from(`\ufeff${POLICY}`, "utf16le"));
  await assert.rejects(Guard.loadFile(utf16), { code: "unreadable_file", message: /utf-8/ });
  await assert.rejects(Guard.loadFile("absent.yaml"), { code: "unreadable_file" });
});

test("bad options and arguments are refused by name", async () => {
  for (const [options, message] of [
    [{ agent_id: "a" }, /did you mean `agentId`/],
    [{ agentId: 7 }, /`agentId` must be a string/],
    [{ sessionTtlMs: 0 }, /`sessionTtlMs` must be a whole number/],
    [Object.create({ agentId: 7 }), /`agentId` must be a string/],
    [{ agentId: null }, /`agentId` must be a string/],
    [{ refreshMs: 5 }, /for a guard with a host/],
    [null, /must be an object/],
  ]) {
    await assert.rejects(Guard.load(POLICY, options), { code: "invalid_option", message });
  }
  await assert.rejects(Guard.load(undefined), { code: "invalid_argument" });
});
