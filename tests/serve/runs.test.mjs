// The runs protocol, with connectors on loopback.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ADMIN, endpoint, eventually, onBothEngines, POLICY, Site } from "./support/host.mjs";

const echo = (response, { body }) => response.end(`{"paid": ${body}}`);

async function scene(site, t, answer = echo, ...flags) {
  const bank = await endpoint(t, answer);
  const tool = site.cli(
    "tools",
    "add",
    "pay",
    "--url",
    `${bank.url}/pay`,
    "-H",
    "X-Bank: b1",
    ...flags,
  );
  const key = site.key("agent", "clerk");
  const agent = async (host) => {
    const send = (path, body, headers) =>
      host.send(path, { key: null, body, headers: { "x-api-key": key, ...headers } });
    const run = (await send("/v1/runs/start", { agent_id: "clerk" })).json.id;
    return {
      invoke: (payload, more, headers) =>
        send(`/v1/runs/${run}/invoke`, { tool_id: tool, payload, ...more }, headers),
      poll: async (id, wait = 30) => (await send(`/v1/approvals/${id}?wait=${wait}`)).json,
      complete: () => send(`/v1/runs/${run}/complete`, ""),
      run,
    };
  };
  const host = await site.serve();
  return { bank, host, agent, ...(await agent(host)) };
}

onBothEngines("the host runs an allowed call once for each idempotency key", async (site, t) => {
  const { bank, host, agent, invoke, complete, run } = await scene(site, t);
  const [once, other] = [{ "idempotency-key": "k1" }, await agent(await site.serve())];
  const answers = await Promise.all(
    [invoke, other.invoke, invoke, other.invoke].map((it) => it({ amount: 5 }, {}, once)),
  );
  for (const { json } of answers)
    assert.deepEqual([json.decision, json.result], ["allow", { paid: { amount: 5 } }]);
  assert.deepEqual(
    bank.calls.map((it) => [it.path, it.headers["x-bank"]]),
    [["/pay", "b1"]],
  );
  assert.equal((await invoke({ amount: 6 }, { idempotency_key: "k1" })).status, 409);
  assert.equal((await invoke({ amount: 6 }, { idempotencyKey: "k1" })).status, 400);
  assert.equal((await invoke({}, { tool_id: "other" })).status, 404);
  assert.equal((await invoke({ amount: 9001 })).json.decision, "deny");
  assert.deepEqual((await complete()).json, {});
  assert.deepEqual(
    [(await invoke({ amount: 7 })).status, (await invoke({ amount: 5 }, {}, once)).status],
    [409, 200],
  );
  assert.equal(bank.calls.length, 1);
  const trail = await host.json("/v1/audit");
  assert.deepEqual(
    [trail.map((it) => it.kind), trail[2].session_id],
    [["check", "execution", "check"], run],
  );
});

onBothEngines(
  "an approved call runs once, unmasked, after its run and its host have ended",
  async (site, t) => {
    const { bank, host, agent, invoke, poll, complete } = await scene(site, t, (response) =>
      response.end("done"),
    );
    const payload = { amount: 600, password: "hunter2-hunter2" };
    const { decision, approval_id } = (await invoke(payload, { idempotency_key: "k" })).json;
    assert.deepEqual(
      [decision, (await poll(approval_id, 0)).status],
      ["require_approval", "pending"],
    );
    assert.equal((await host.json("/api/pending"))[0].request.args.password, "[REDACTED]");
    await complete();
    await host.stop("SIGKILL");
    const hosts = [await site.serve(), await site.serve()];
    const again = await agent(hosts[0]);
    site.cli("approvals", "approve", approval_id);
    const { status, invocation } = await again.poll(approval_id);
    assert.deepEqual(
      [status, invocation],
      ["approved", { status: "completed", result: "done", error: null }],
    );
    for (const more of [{ approval_id }, { idempotency_key: "k" }])
      assert.equal((await again.invoke(payload, more)).json.result, "done");
    for (const it of hosts) await it.stop();
    assert.deepEqual(
      bank.calls.map((it) => JSON.parse(it.body)),
      [payload],
    );
    assert.match(site.cli("audit", "verify"), /whole/);
    if (!site.database) assert.ok(!readFileSync(site.store).includes("hunter2"));
  },
);

test("a call does not run if it is denied, the policy changes or its tool is removed", async (t) => {
  const site = await Site.make(t);
  const { bank, host, invoke, poll } = await scene(site, t);
  const ask = async (amount) => (await invoke({ amount })).json.approval_id;
  const ids = [await ask(601), await ask(2000), await ask(603)];
  const answer = async (verb, id) => {
    await host.json(`/v1/${verb}/${id}`, "");
    const { status, invocation } = await poll(id);
    return `${status} ${invocation.status} ${invocation.error}`;
  };
  assert.match(await answer("deny", ids[0]), /^denied not_run/);
  site.write("tollbar.yaml", POLICY.replace("9000", "1000"));
  await eventually(() => host.logged.includes("loaded the policy"));
  assert.match(await answer("approve", ids[1]), /^approved not_run the policy now refuses it/);
  const { cookie } = await host.signIn(ADMIN);
  assert.match(
    (await host.send(`/approvals/${ids[1]}`, { headers: { cookie } })).text,
    /call: not run/,
  );
  site.cli("tools", "remove", "pay");
  assert.match(await answer("approve", ids[2]), /^approved not_run the tool has been removed/);
  assert.equal(bank.calls.length, 0);
});

onBothEngines(
  "a crash in mid-call leaves its outcome unknown, and never a second run",
  async (site, t) => {
    const { bank, host, agent, invoke } = await scene(site, t, () => {}, "--timeout", "2s");
    const cut = invoke({ amount: 5 }, { idempotency_key: "k" }).catch(() => {});
    await eventually(() => bank.calls.length);
    await Promise.all([host.stop("SIGKILL"), cut]);
    const next = await site.serve();
    const { status, json } = await (await agent(next)).invoke(
      { amount: 5 },
      { idempotency_key: "k" },
    );
    assert.deepEqual(
      [status, json.invocation.status, "result" in json],
      [502, "outcome_unknown", false],
    );
    await eventually(() => site.cli("audit", "list").includes("execution outcome unknown"));
    assert.equal(bank.calls.length, 1);
  },
);

test("a connector's failure is told apart from a result, and its redirect is not followed", async (t) => {
  const answer = (response, { body }) => {
    const { status, hang, size } = JSON.parse(body);
    if (!hang) response.writeHead(status, { location: "/elsewhere" }).end("x".repeat(size ?? 1));
  };
  const { bank, invoke } = await scene(await Site.make(t), t, answer, "--timeout", "1s");
  const outcome = async (payload) => {
    const { status, json } = await invoke(payload);
    return `${status} ${json.invocation.status} ${json.invocation.error}`;
  };
  assert.match(await outcome({ status: 307 }), /^502 failed .*307/);
  assert.match(await outcome({ status: 500 }), /^502 failed .*500/);
  assert.match(await outcome({ status: 504 }), /^502 outcome_unknown/);
  assert.match(await outcome({ hang: true }), /^502 outcome_unknown/);
  assert.match(await outcome({ status: 200, size: 2 ** 21 }), /^200 completed .*1 MiB/);
  assert.deepEqual(new Set(bank.calls.map((it) => it.path)), new Set(["/pay"]));
  bank.close();
  assert.match(await outcome({}), /^502 failed .*not be reached/);
});

test("with no connector, the agent uses an approval by invoking again", async (t) => {
  const site = await Site.make(t);
  const { host, invoke, poll } = await scene(site, t);
  const tool_id = site.cli("tools", "add", "refund").toUpperCase();
  const call = async (amount, approval_id) =>
    (await invoke({ amount }, { tool_id, approval_id })).json;
  const small = await call(5);
  assert.deepEqual([small.decision, "invocation" in small], ["allow", false]);
  const { approval_id } = await call(600);
  await host.json(`/v1/approve/${approval_id}`, "");
  const { status, invocation } = await poll(approval_id);
  assert.deepEqual([status, invocation.status], ["approved", "client"]);
  const uses = [
    await call(601, approval_id),
    await call(600, approval_id),
    await call(600, approval_id),
  ];
  assert.deepEqual(
    uses.map((it) => it.decision),
    ["require_approval", "allow", "require_approval"],
  );
});

test("each idempotency key is one call, with or without a connector", async (t) => {
  const site = await Site.make(t);
  const { bank, host, agent, invoke } = await scene(site, t);
  for (const header of ["", "e"])
    await invoke({}, { idempotency_key: "e" }, { "idempotency-key": header });
  assert.equal(
    (await invoke({}, { idempotency_key: "e" }, { "idempotency-key": "f" })).status,
    400,
  );
  assert.equal(bank.calls.length, 1);
  const ask = async (idempotency_key) =>
    (await invoke({ amount: 600 }, { idempotency_key })).json.approval_id;
  assert.equal(new Set([await ask("a"), await ask("b"), await ask("a")]).size, 2);

  const own = { tool_id: site.cli("tools", "add", "refund"), idempotency_key: "z" };
  assert.equal((await invoke({}, own)).json.decision, "allow");
  assert.equal(
    (await (await agent(host)).invoke({}, own)).json.matched_rule,
    "deny:idempotency:used",
  );
  assert.equal((await invoke({ amount: 1 }, own)).status, 409);
});

test("a number reaches the connector unchanged, or is refused", async (t) => {
  const { bank, host, run } = await scene(await Site.make(t), t);
  const status = async (payload) =>
    (
      await host.send(`/v1/runs/${run}/invoke`, {
        body: `{"tool_id": "pay", "payload": {"n": ${payload}}}`,
      })
    ).status;
  for (const number of ["123456789012345678901234", '["\\\\", 0.123456789012345678]', "1e-999"])
    assert.equal(await status(number), 400, number);
  const kept = '[18446744073709551615,0.30000000000000004,-1.5e-7,"\\" 123456789012345678901234 "]';
  assert.deepEqual([await status(kept), bank.calls.map((it) => it.body)], [200, [`{"n":${kept}}`]]);
});
