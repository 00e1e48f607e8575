// Waiting for a person. What an approval allows is in the conformance corpus.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { DOLLAR, LS, load, POLICY, PUSH } from "./support/asking.mjs";
import { node, project, tollbar, write } from "./support/installed.mjs";

const failure = (promise) =>
  promise.then(
    () => assert.fail("it was allowed"),
    (error) => error,
  );

test("ids differ between guards, and pending shows the masked action", async () => {
  const [a, b] = [await load({ clock: () => 5 }), await load()];
  const request = { tool: "pay", args: { to_account: "x", api_key: "k" }, agentId: "w" };
  const id = a.check(request).approvalId;
  assert.match(id, /^ap_[0-9a-f]{32}$/);
  assert.notEqual(id, b.check(request).approvalId);
  const [{ reason, ...shown }] = a.pending();
  assert.match(reason, /line/);
  assert.deepEqual(shown, {
    id,
    state: "pending",
    request: { ...request, args: { to_account: "x", api_key: "[REDACTED]" } },
    matchedRule: "require_approval:tool:pay",
    createdAt: 5,
    expiresAt: 3_600_005,
  });
  assert.deepEqual(a.deny(id, { by: "ana", comment: "no" }).resolution, {
    approved: false,
    by: "ana",
    comment: "no",
    at: 5,
  });
  assert.deepEqual(a.pending(), []);
  assert.throws(() => b.approve(id), { code: "unknown_id" });
  assert.throws(() => a.approve(undefined), { code: "invalid_argument" });
  assert.throws(() => a.approve(id, { coment: "" }), { code: "invalid_option" });
});

test("one approval lets one of two waiting callers through", async () => {
  const [guard, done] = [await load(), []];
  const both = [1, 2].map((nth) => guard.authorize(PUSH).then(() => done.push(nth)));
  guard.approve(guard.pending()[0].id);
  await tick();
  assert.deepEqual([done, guard.pending().length], [[1], 1]);
  guard.deny(guard.pending()[0].id);
  assert.ok((await failure(both[1])) instanceof tollbar.TollbarApprovalDenied);
});

test("each way of not being allowed has its error, with the result", async () => {
  let now = 0;
  const guard = await load({ clock: () => now });
  const denied = await failure(guard.authorize({ ...LS, command: "id" }));
  assert.deepEqual(
    [denied.name, denied.code, denied.result.denied],
    ["TollbarDenied", "denied", true],
  );
  const required = await failure(guard.authorize(PUSH, { timeout: 0 }));
  const late = await failure(guard.authorize(PUSH, { timeout: 5 }));
  const id = guard.pending()[0].id;
  assert.deepEqual(
    [required.name, late.name, late.result.approvalId],
    ["TollbarApprovalRequired", "TollbarApprovalTimeout", id],
  );
  const stop = new AbortController();
  const aborted = failure(guard.waitForApproval(id, { signal: stop.signal }));
  stop.abort("enough");
  assert.equal(await aborted, "enough");
  const expired = failure(guard.authorize(PUSH));
  now = 3_600_000;
  assert.ok((await expired) instanceof tollbar.TollbarApprovalExpired);
  assert.ok(tollbar.TollbarApprovalDenied.prototype instanceof tollbar.TollbarDenied);
});

test("waiting uses nothing", async () => {
  const guard = await load();
  const { approvalId } = guard.check(PUSH);
  const waiting = guard.waitForApproval(approvalId);
  guard.approve(approvalId);
  assert.equal((await waiting).state, "approved");
  assert.equal(guard.check({ ...PUSH, approvalId }).allowed, true);
});

test("only a clear yes from the handler allows", async () => {
  const throwing = () => {
    throw new Error("no reviewer");
  };
  for (const onApproval of [
    () => false,
    () => "yes",
    () => 1,
    () => null,
    () => ({ approved: "no" }),
    throwing,
  ]) {
    assert.equal(
      (await failure((await load({ onApproval })).authorize(PUSH))).name,
      "TollbarApprovalDenied",
    );
  }
  const guard = await load({ onApproval: async () => ({ approved: true, by: "ana" }) });
  assert.equal((await guard.authorize(PUSH)).reason, "Approved by ana");
});

test("a handler is asked once, and its late yes counts for nothing", async () => {
  const asked = [];
  const guard = await load({
    onApproval: (_, { signal }) => new Promise((answer) => asked.push({ signal, answer })),
  });
  // The first to wait leaves last: a caller that outlasts it would ask again.
  const stop = new AbortController();
  const first = failure(guard.authorize(PUSH, { signal: stop.signal }));
  await failure(guard.authorize(PUSH, { timeout: 5 }));
  stop.abort();
  await first;
  assert.deepEqual(
    asked.map(({ signal }) => signal.aborted),
    [true],
  );
  asked[0].answer(true);
  await tick();
  assert.equal(guard.pending().length, 1);
});

test("a guarded function runs once, with the arguments that were approved", async () => {
  const [guard, paid] = [await load(), []];
  const pay = guard.guarded(function pay({ amount }) {
    return paid.push(amount);
  });
  const { result } = await failure(pay({ amount: 5 }));
  guard.approve(result.approvalId);
  await failure(pay({ amount: 6 }));
  assert.equal(await pay({ amount: 5 }), 1);
  await failure(pay({ amount: 5 }));

  const [order, shown] = [{ command: "git push a" }, []];
  const onApproval = ({ request }) => {
    order.command = "git push b";
    return shown.push(request.command) === 1;
  };
  const run = (await load({ onApproval })).guarded(() => paid.push(0), {
    request: ({ command }) => ({ ...PUSH, command }),
  });
  await failure(run(order));
  assert.deepEqual([paid, shown], [[5], ["git push a", "git push b"]]);
});

test("a guarded function starts before its arguments can change", async () => {
  const run = (await load()).guarded(({ command }) => command, {
    request: ({ command }) => ({ ...PUSH, command }),
  });
  const order = { command: LS.command };
  const ran = run(order);
  order.command = "git push";
  assert.equal(await ran, LS.command);
});

test("arguments that JSON would show as empty are refused", async () => {
  const guard = await load();
  for (const to of [new Set(["ana"]), new Map([["a", 1]]), /x/, new URLSearchParams("a=1")]) {
    assert.equal(guard.check({ ...PUSH, args: [{ to }] }).matchedRule, "deny:request:invalid");
  }
  assert.ok(guard.check({ ...PUSH, args: { to: {}, at: new Date() } }).needsApproval);
});

test("sessions nest, and those that run side by side stay apart", async () => {
  const seen = [];
  const guard = await load({
    audit: (it) => seen.push([it.agentId, it.sessionId, it.parentSessionId].join()),
  });
  await guard.run({ sessionId: "top", agentId: "lead" }, async (top) => {
    const child = async (sessionId) =>
      guard.run({ sessionId }, async () => {
        await tick();
        assert.deepEqual([guard.check(DOLLAR).allowed, guard.sessionId], [true, sessionId]);
        top.check(LS);
      });
    await Promise.all([child("a"), child("b")]);
    assert.match(
      top.run((inner) => inner.sessionId),
      /^se_/,
    );
  });
  guard.check(LS);
  assert.deepEqual(seen, ["lead,a,top", "lead,top,", "lead,b,top", "lead,top,", ",,"]);
});

test("a `run` with the id of a session that it is in is not its own parent", async () => {
  const seen = [];
  const audit = (it) => seen.push([it.sessionId, it.parentSessionId].join());
  const guard = await load({ sessionId: "own", audit });
  const within = (sessionId, work) => guard.run({ sessionId }, work);
  const check = () => guard.check(LS);
  within("own", check);
  within("a", () => within("a", check));
  within("a", () => within("b", () => within("a", check)));
  assert.deepEqual(seen, ["own,", "a,own", "a,own"]);
});

test("restoring a snapshot twice yields no approval twice", async () => {
  const guard = await load();
  const { approvalId } = guard.check(PUSH);
  const whilePending = guard.snapshot();
  guard.approve(approvalId);
  const whileApproved = guard.snapshot();
  assert.equal(guard.check({ ...PUSH, approvalId }).allowed, true);
  for (const other of [guard, await load()]) {
    for (const snapshot of [whileApproved, whilePending]) {
      other.restore(snapshot);
      assert.equal(other.check({ ...PUSH, approvalId }).allowed, false);
    }
  }
});

test("a flood of large questions is refused, and drops none that waits", async () => {
  const guard = await load({ maxLedgerBytes: 100_000 });
  const ask = (nth) =>
    guard.check({ ...PUSH, agentId: `${nth}`, meta: { note: "x".repeat(20_000) } });
  assert.deepEqual(
    [0, 1, 2, 3, 4].map((nth) => ask(nth).denied),
    [false, false, false, false, true],
  );
  guard.deny(guard.pending()[0].id);
  assert.deepEqual([ask(4).needsApproval, guard.pending().length], [true, 4]);
});

const PROMPTING = `import { Guard, terminalPrompt } from "tollbar";
const guard = await Guard.load(${JSON.stringify(POLICY)}, { onApproval: terminalPrompt });
const asked = guard.authorize({ scope: "shell", command: "git push '\\u001b[2K'" });
console.log(await asked.then(() => "it ran", (error) => error.message));`;

for (const [typed, expected] of [
  ["y\r", /it ran/],
  ["\r", /Denied by/],
  ["\u0004", /Denied by/],
]) {
  test(`the terminal prompt, answered with ${JSON.stringify(typed)}`, async () => {
    const command = `"${process.execPath}" "${write("prompt.mjs", PROMPTING)}"`;
    const terminal = spawn("script", ["-qec", command, "/dev/null"], { cwd: project });
    let shown = "";
    terminal.stdout.on("data", (data) => {
      const wasAsked = shown.includes("[y/N]");
      shown += data;
      if (!wasAsked && shown.includes("[y/N]")) terminal.stdin.write(typed);
    });
    await once(terminal, "close");
    assert.match(shown, expected);
    assert.ok(shown.includes("command: git push '\\u{1b}[2K'"), shown);
  });
}

test("with no terminal, the prompt denies", () => {
  assert.match(node(write("prompt.mjs", PROMPTING)), /no terminal/);
});

test("a timeout may be Infinity", async () => {
  const guard = await load({ onApproval: () => true });
  assert.ok((await guard.authorize(PUSH, { timeout: Infinity })).allowed);
});

test("a comment that was cut within an emoji is still an answer", async () => {
  const guard = await load({
    onApproval: () => ({ approved: false, comment: "no 👎".slice(0, 4) }),
  });
  await assert.rejects(guard.authorize(PUSH), { code: "approval_denied", message: /no \ufffd/ });
});

test("a handler gets no `this`, and what it throws is told, from any realm", async () => {
  for (const thrown of ["chat is down", runInNewContext("new Error('chat is down')")]) {
    const guard = await load({
      onApproval() {
        throw this ?? thrown;
      },
    });
    await assert.rejects(guard.authorize(PUSH), { message: /chat is down/ });
  }
});

test("`checkToolAsync` denies what `checkTool` denies, and does not throw", async () => {
  const guard = await load();
  assert.deepEqual(await guard.checkToolAsync("a", {}, null), guard.checkTool("a", {}, null));
});
