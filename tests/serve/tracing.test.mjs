// Spans, as OpenTelemetry's own SDKs and a real collector see them.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { context, createTraceState, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import {
  BatchSpanProcessor,
  InMemorySpanExporter,
  NodeTracerProvider,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-node";
import { node, project, root, tollbar, write } from "../node/support/installed.mjs";
import { collector, python } from "./support/collector.mjs";
import { twoServers } from "./support/daemons.mjs";
import { endpoint, eventually, POLICY, Site, shell } from "./support/host.mjs";

const { Guard, instrument, uninstrument } = tollbar;
const [TRACE, PARENT] = ["0af7651916cd43dd8448eb211c80319c", "b7ad6b7169203331"];
const traceparent = (flags = "01") => `00-${TRACE}-${PARENT}-${flags}`;

const memory = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(memory)] }).register();

function traceInMemory(t) {
  memory.reset();
  instrument(trace);
  t.after(uninstrument);
}

const inTurn = (provider, work) =>
  provider.getTracer("agent").startActiveSpan("turn", async (span) => {
    await work();
    span.end();
    return span.spanContext();
  });

test("each decision is a span in its caller's trace, with two servers on one PostgreSQL", async (t) => {
  const otlp = await collector(t);
  const { site, hosts } = await twoServers(t, { env: { OTEL_EXPORTER_OTLP_ENDPOINT: otlp.url } });
  const [one, other] = hosts;
  const bank = await endpoint(t, (response) => response.end("{}"));
  const key = site.key("agent", "coder");
  const tool = site.cli("tools", "add", "refund", "--url", bank.url);

  const exporter = new OTLPTraceExporter({ url: `${otlp.url}/v1/traces` });
  const provider = new NodeTracerProvider({ spanProcessors: [new BatchSpanProcessor(exporter)] });
  instrument(provider);
  t.after(uninstrument);
  const guard = await Guard.connect(one.url, { apiKey: key, agentId: "coder", sessionId: "s1" });
  await inTurn(provider, async () => {
    await guard.checkAsync(shell("cat private-notes.txt"));
    await guard.checkToolAsync("pay", { amount: 700, to: "private-account" });
  });
  await Promise.all([guard.close(), provider.shutdown()]);
  await promisify(execFile)(python, ["traced_agent.py", otlp.url, other.url, key, tool]);

  // A call that one server takes, and that either runs once it is approved.
  const run = await one.json("/v1/runs/start", {}, key);
  const body = { tool_id: tool, payload: { amount: 600 } };
  const headers = { traceparent: traceparent() };
  const asked = (await one.send(`/v1/runs/${run.id}/invoke`, { key, body, headers })).json;
  await other.json(`/v1/approve/${asked.approval_id}`, {});
  await eventually(() => bank.calls.length === 2);

  const check = (traceparent, session_id) =>
    other.send("/v1/check", { body: shell("sudo ls", { session_id }), headers: { traceparent } });
  await check(traceparent("00"), "unsampled");
  assert.equal((await check("00-nonsense", "garbled")).json.decision, "DENY");
  const records = await one.json("/v1/audit");

  assert.deepEqual(await Promise.all(hosts.map((host) => host.stop())), [0, 0]);
  const spans = await otlp.spans();
  const childrenOf = ({ id }) => spans.filter((span) => span.parent === id);
  const turns = spans.filter((span) => span.name === "turn");
  assert.equal(turns.length, 2);
  for (const turn of turns) {
    const [local, remote] = childrenOf(turn).filter((span) => span.service === turn.service);
    const who = { "gen_ai.agent.id": "coder", "session.id": "s1" };
    const { "tollbar.record_id": _, ...told } = local.attributes;
    assert.deepEqual(told, {
      ...who,
      "tollbar.scope": "shell",
      "tollbar.decision": "allow",
      "tollbar.cause": "rule",
      "tollbar.matched_rule": "allow:shell:cat *",
    });
    assert.deepEqual([local.name, childrenOf(local)], ["tollbar.check", []]);

    const [served, ...more] = childrenOf(remote);
    const record = records.find((it) => it.id === served.attributes["tollbar.record_id"]);
    assert.deepEqual(remote.attributes, {
      ...who,
      "tollbar.scope": "tool",
      "gen_ai.tool.name": "pay",
      "tollbar.decision": "require_approval",
      "tollbar.cause": "rule",
      "tollbar.matched_rule": record.result.matched_rule,
      "tollbar.approval_id": record.result.approval_id,
      "tollbar.record_id": record.id,
    });
    assert.deepEqual(served.attributes, { ...remote.attributes, "tollbar.tenant": "local" });
    assert.deepEqual(
      [served.service, served.kind, served.trace, served.isError, more],
      ["tollbar", "SPAN_KIND_SERVER", turn.trace, false, []],
    );
  }
  const brief = ({ attributes: it }) => `${it["gen_ai.tool.name"]} ${it["tollbar.decision"]}`;
  const ofPython = childrenOf(turns.find((turn) => turn.service === "python-agent"));
  assert.deepEqual(ofPython.filter((it) => it.service === "tollbar").map(brief), ["refund allow"]);
  assert.deepEqual(childrenOf({ id: PARENT }).map(brief).sort(), [
    "refund allow",
    "refund require_approval",
  ]);
  const parentsIn = (session) =>
    spans.filter((it) => it.attributes["session.id"] === session).map((it) => it.parent);
  assert.deepEqual([parentsIn("unsampled"), parentsIn("garbled")], [[], [""]]);
  assert.doesNotMatch(otlp.printed, /private-/);
});

test("a server exports only as its variables say, and decides whatever the endpoint does", async (t) => {
  const site = await Site.make(t);
  const otlp = await endpoint(t, (response, { path }) =>
    response.writeHead(path === "/own" ? 200 : 401).end(),
  );
  const logOf = async (env) => {
    const host = await site.serve({ env });
    const headers = { traceparent: traceparent() };
    const { json } = await host.send("/v1/check", { body: shell("ls"), headers });
    assert.deepEqual([json.decision, await host.stop()], ["ALLOW", 0]);
    return host.logged;
  };
  const set = { OTEL_EXPORTER_OTLP_ENDPOINT: otlp.url };
  const [grpc, bare] = await Promise.all([
    logOf({ ...set, OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }),
    logOf({ OTEL_EXPORTER_OTLP_ENDPOINT: otlp.url.replace("http://", "") }),
    logOf({ ...set, OTEL_SDK_DISABLED: "TRUE" }),
    logOf({ ...set, OTEL_TRACES_EXPORTER: "none" }),
    // An export to the library's default address would come to this proxy.
    logOf({
      ALL_PROXY: otlp.url,
      NO_PROXY: "",
      no_proxy: "",
      OTEL_EXPORTER_OTLP_ENDPOINT: "",
    }).then((logged) => assert.doesNotMatch(logged, /spans/)),
  ]);
  assert.match(grpc, /no spans are exported: .* http\/protobuf/);
  assert.match(bare, /no spans are exported: .* starts with https/);
  assert.deepEqual(otlp.calls, []);

  await logOf({
    ...set,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${otlp.url}/own`,
    OTEL_EXPORTER_OTLP_HEADERS: "authorization=Bearer%20abc",
    OTEL_SERVICE_NAME: "gatekeeper",
  });
  const [{ path, headers, body }] = otlp.calls;
  assert.deepEqual([path, headers.authorization], ["/own", "Bearer abc"]);
  assert.match(body, /gatekeeper/);
  assert.match(await logOf(set), /the OTLP endpoint takes no spans: it answered 401/);
});

test("a guard has one span for each check, however it is asked, and none for a dry run", async (t) => {
  const guard = await Guard.load(POLICY, { agentId: "coder", onApproval: () => true });
  memory.reset();
  guard.check(shell("ls"));
  assert.deepEqual(memory.getFinishedSpans(), []);

  traceInMemory(t);
  const turn = await inTurn(trace, async () => {
    guard.evaluate(shell("ls"));
    guard.explain(shell("ls"));
    guard.run({ agentId: "helper", sessionId: "s2" }, () => guard.check(shell("sudo ls")));
    await guard.guarded(() => {}, { tool: "pay" })({ amount: 600 });
    guard.checkTool(`${"x".repeat(255)}😀`);
    guard.check(null);
  });
  uninstrument();
  guard.check(shell("ls"));
  const spans = memory.getFinishedSpans().slice(0, -1);
  assert.ok(spans.every((span) => span.parentSpanContext.spanId === turn.spanId));
  const keys = ["gen_ai.agent.id", "gen_ai.tool.name", "tollbar.decision", "tollbar.cause"];
  assert.deepEqual(
    spans.map((span) => keys.map((key) => span.attributes[key])),
    [
      ["helper", undefined, "deny", "rule"],
      ["coder", "pay", "require_approval", "rule"],
      ["coder", "pay", "allow", "approved"],
      ["coder", `${"x".repeat(255)}\ufffd`, "allow", "rule"],
      [undefined, undefined, "deny", "invalid_request"],
    ],
  );
  assert.ok(spans.every((span) => span.status.code === 0));
});

test("a host is sent the trace, and one that fails marks the span", async (t) => {
  traceInMemory(t);
  let status = 503;
  const host = await endpoint(t, (response) => response.writeHead(status).end("{}"));
  const guard = await Guard.connect(host.url);
  const traceState = createTraceState("vendor=1");
  const caller = { traceId: TRACE, spanId: PARENT, traceFlags: 1, traceState };
  const check = () => guard.checkAsync(shell("ls"));
  assert.ok((await context.with(trace.setSpanContext(context.active(), caller), check)).denied);
  const { headers } = host.calls.at(-1);
  status = 401;
  await assert.rejects(check(), { code: "auth" });
  const spans = memory.getFinishedSpans();
  assert.deepEqual(
    [headers.traceparent, headers.tracestate, ...spans.map((span) => span.status.code)],
    [`00-${TRACE}-${spans[0].spanContext().spanId}-01`, "vendor=1", 2, 2],
  );
});

test("a tracer that throws changes no decision", async (t) => {
  t.after(uninstrument);
  const fail = () => assert.fail("the tracer is broken");
  const guard = await Guard.load(POLICY);
  for (const startSpan of [fail, () => new Proxy({}, { get: () => fail })]) {
    instrument({ getTracer: () => ({ startSpan }) });
    assert.deepEqual(
      [guard.check(shell("ls")).allowed, guard.check(shell("sudo ls")).denied],
      [true, true],
    );
  }
  assert.throws(() => instrument(trace.getTracer("x")), { code: "invalid_argument" });
});

test("CommonJS can set up the tracing of an ESM program, and OpenTelemetry's types fit", async (t) => {
  memory.reset();
  createRequire(join(project, "setup.cjs"))("tollbar").instrument(trace);
  t.after(uninstrument);
  (await Guard.load(`mode: observe\n${POLICY}`)).check(shell("sudo ls"));
  const [{ attributes }] = memory.getFinishedSpans();
  assert.deepEqual(
    [attributes["tollbar.decision"], attributes["tollbar.observed"]],
    ["allow", "deny"],
  );

  const api = join(root, "tests/serve/node_modules/@opentelemetry/api/build/src/index.js");
  const [, example] = /```ts\n(.*?)```/s.exec(
    readFileSync(join(root, "docs/monitoring.md"), "utf8"),
  );
  const program = `${example.replace("@opentelemetry/api", api)}instrument(trace.getTracerProvider());`;
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "--strict", "--noEmit"];
  assert.equal(node(...tsc, "--module", "nodenext", write("traced.mts", program)), "");
  assert.equal(node(write("traced.mjs", program)), "");
});
