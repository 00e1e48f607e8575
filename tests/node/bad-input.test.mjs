import assert from "node:assert/strict";
import { test } from "node:test";
import { tollbar } from "./support/installed.mjs";

const { Guard } = tollbar;

const PERMISSIVE = `version: 1
name: permissive
rules:
  - { scope: shell, deny: [{ pattern: "rm *" }], allow: [{ pattern: "*" }] }
  - { scope: cost, limits: { max_per_session: 5 } }
`;
const shell = (command) => ({ scope: "shell", command });
const guard = await Guard.load(PERMISSIVE, { sessionId: "s" });

test("a malformed request is denied with its cause, and harms nothing", () => {
  const circular = {};
  circular.self = circular;
  const ls = shell("ls");
  for (const [request, cause] of [
    [undefined, /must be an object/],
    ["ls", /must be an object/],
    [[ls], /plain object/],
    [Promise.resolve(ls), /plain object/],
    [{ ...ls, comand: "rm x" }, /unknown field `comand`/],
    [{ ...ls, agent_id: "a" }, /did you mean `agentId`/],
    [shell(["ls"]), /`command` must be a string/],
    [shell("ls \ud800"), /lone surrogate/],
    [shell(`${"ls ".repeat(100)}\udc00`), /lone surrogate/],
    [{ ...ls, args: { text: "\ud800" } }, /lone surrogate/],
    [{ ...ls, args: circular }, /circular/],
    [{ ...ls, args: JSON.parse("[".repeat(500) + "]".repeat(500)) }, /recursion limit/],
    [{ ...ls, meta: [1] }, /`meta`/],
    [{ scope: "cost", estCost: "1" }, /`estCost` must be a number/],
    [{ scope: "cost", estCost: Number.NaN }, /number of dollars/],
    [{ scope: "cost", estCost: 1e300 }, /number of dollars/],
    [shell("a".repeat(2 ** 20 + 1)), /larger than 1 MiB/],
    [shell("語".repeat(2 ** 19)), /larger than 1 MiB/],
    [shell("a".repeat(2 ** 28)), /larger than 1 MiB/],
    [{ ...ls, sessionId: "s".repeat(1025) }, /1,024 bytes/],
  ]) {
    for (const call of ["evaluate", "check", "explain"]) {
      const { decision, matchedRule, reason } = guard[call](request);
      assert.deepEqual([decision, matchedRule], ["DENY", "deny:request:invalid"], String(cause));
      assert.match(reason, cause);
    }
  }
  assert.equal(guard.check({ scope: "cost", estCost: 1 }).allowed, true);
});

test("fields in a class's getters count, and a getter cannot swap the request", () => {
  class Dear {
    scope = "cost";
    get estCost() {
      return 100;
    }
  }
  assert.equal(guard.check(new Dear()).matchedRule, "deny:cost:max_per_session");
  const reentrant = {
    scope: "shell",
    command: "rm x",
    get agentId() {
      return guard.evaluate(shell("ls x")).decision;
    },
  };
  assert.equal(guard.evaluate(reentrant).matchedRule, "deny:shell:rm *");
});

test("large real input is read to its end", () => {
  const heredoc = `cat <<'EOF'\n${"rm -rf $(x)\n".repeat(9000)}EOF\n`;
  for (const start of [heredoc, "echo a;".repeat(2000), `echo ${"é".repeat(500_000)};`]) {
    assert.equal(guard.evaluate(shell(`${start}ls`)).decision, "ALLOW");
    assert.equal(guard.evaluate(shell(`${start}rm x`)).matchedRule, "deny:shell:rm *");
  }
});

test("a line past the reader's limits is denied, and no instance traps", () => {
  for (const opener of ["(", "$(", "{ ", '"$(', "${a:-", "$((", "if ", "eval ", "nice ", "a;"]) {
    const { matchedRule } = guard.evaluate(shell(`${opener.repeat(100_000)}x`));
    assert.equal(matchedRule, "deny:shell:unparseable_command", opener);
  }
  assert.equal(guard.check({ scope: "cost", estCost: 1 }).allowed, true);
});

test("a policy past its limits is refused, and the old one stays with its ledger", () => {
  const levels = Array.from(
    { length: 12 },
    (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
  );
  const bomb = ["a0: &a0 [x]", ...levels].join("\n");
  for (const text of [bomb, `#${"x".repeat(2 ** 24)}`, "- ".repeat(5000)]) {
    assert.throws(() => guard.reload(text), { name: "TollbarPolicyError", code: "too_large" });
  }
  assert.equal(guard.check({ scope: "cost", estCost: 1 }).allowed, true);
});

test("a clock that fails denies", async () => {
  const timeless = await Guard.load(PERMISSIVE, { clock: () => Number.NaN });
  assert.match(timeless.check(shell("ls")).reason, /`clock` must return/);
  assert.equal(timeless.check(shell("ls")).denied, true);
});

test("after a trap, rules still decide but no budget comes back", async (t) => {
  const trapped = await Guard.load(PERMISSIVE, { sessionId: "s" });
  const spend = () => trapped.check({ scope: "cost", estCost: 5 }).matchedRule;
  assert.equal(spend(), "allow:cost:within_limits");
  // The wasm calls Date.now, so this unwinds it in mid-call.
  const failing = t.mock.method(Date, "now", () => {
    throw new WebAssembly.RuntimeError("unreachable");
  });
  const { matchedRule } = trapped.check(shell("ls"));
  failing.mock.restore();
  assert.equal(matchedRule, "deny:engine:failure");
  assert.equal(trapped.check(shell("ls")).allowed, true);
  assert.equal(trapped.check(shell("rm x")).matchedRule, "deny:shell:rm *");
  assert.equal(spend(), "deny:ledger:unavailable");
});
