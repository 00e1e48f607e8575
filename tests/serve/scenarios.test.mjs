// The corpus in tests/scenarios, which Python and the command run too.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { tollbar, write } from "../node/support/installed.mjs";
import { ADMIN, eventually, Site } from "./support/host.mjs";

const { auditFile, Guard } = tollbar;
const { OpenAIToolsAdapter } = await import(
  pathToFileURL(write("adapter.js", 'export * from "tollbar/openai-tools";'))
);

const CORPUS = new URL("../scenarios/", import.meta.url);
const read = (name) => readFileSync(new URL(name, CORPUS), "utf8");
const assertKnown = (rest) => assert.deepEqual(rest, {}, "the runner does not know these");

/** Gives the engine the facts that a framework would. */
class ScriptedAdapter extends OpenAIToolsAdapter {
  async follow(kind, request, facts) {
    if (kind === "open")
      return { outcome: (await this.mustPause(() => request)) ? "paused" : "passes" };
    return this.decide(() => request, { kind, ...facts });
  }
}

class Local {
  #records = [];

  constructor(site, policy) {
    this.site = site;
    this.policy = policy;
  }

  async restart() {
    const [root, home] = [0, 1].map(() => mkdtempSync(join(this.site.folder, "worker-")));
    this.guard = await this.open({ agentId: "agent", root, home });
  }

  open(options) {
    const audit = (_, line) => this.#records.push(JSON.parse(line));
    return Guard.load(this.policy, { ...options, audit });
  }

  pending = () => this.guard.pending();
  review = async (id, { approved, ...reviewer }) =>
    this.guard[approved ? "approve" : "deny"](id, reviewer);
  records = () => this.#records;
}

class Hosted extends Local {
  async open(options) {
    await this.guard?.close();
    return Guard.connect(this.host.url, { ...options, apiKey: this.apiKey });
  }

  pending = () => this.host.json("/api/pending");
  #keys = new Map();
  review = async (id, { approved, by, groups = [], ...body }) => {
    const flags = groups.flatMap((group) => ["--group", group]);
    if (by && !this.#keys.has(by)) this.#keys.set(by, this.site.key("reviewer", by, ...flags));
    return this.host.json(`/v1/${approved ? "approve" : "deny"}/${id}`, body, this.#keys.get(by));
  };
  records = async () => {
    await this.guard.flush();
    return this.site
      .cli("audit", "export")
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line))
      .filter((it) => it.kind !== "change");
  };
}

async function call(worker, kind, step) {
  const { id, tool, args = {}, sessions = [], conversation, wait_ms = 0, ...more } = step;
  const { meanwhile, resumed, answer, repeats, takes_args = true, ...rest } = more;
  assertKnown(rest);
  const meta = conversation && { tollbar_conversation: conversation };
  const request = { tool, args, callId: id, meta };
  const adapter = new ScriptedAdapter(worker.guard, { approvalTimeout: wait_ms });
  const act = () =>
    kind === "authorize"
      ? worker.guard.authorize(request, { timeout: wait_ms, takesArgs: takes_args }).then(
          (result) => ({ result, args: result.args }),
          (error) => ({ result: error.result, error, text: error.message }),
        )
      : adapter.follow(kind, request, {
          resumed,
          answer,
          repeats,
          accepts: takes_args ? () => true : undefined,
        });
  const inside = (work, sessionId) => () => worker.guard.run({ sessionId }, work);
  const review = async () =>
    worker.review((await eventually(async () => (await worker.pending())[0])).id, meanwhile);
  const [done] = await Promise.all([sessions.reduceRight(inside, act)(), meanwhile && review()]);
  const stopped = done.result?.needsApproval ? "paused" : "refused";
  return { outcome: done.error ? stopped : "runs", ...done, args: done.args ?? args };
}

function recovered(site, content) {
  const path = join(mkdtempSync(join(site.folder, "audit-")), "audit.jsonl");
  const text = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");
  writeFileSync(path, content);
  let sink;
  try {
    sink = auditFile(path);
    sink.close();
  } catch (error) {
    assert.equal(error.code, "audit_failure");
  }
  const files = { content: text(path), torn: text(`${path}.torn`) };
  return { opens: sink !== undefined, ...files, last_line: sink?.lastLine ?? "" };
}

async function play(worker, labels, { do: kind, expect, ...step }) {
  if (["call", "open", "reject", "suspend", "authorize"].includes(kind)) {
    const done = await call(worker, kind, step);
    const { outcome, cause, approval, text, args, ...rest } = expect ?? {};
    assertKnown(rest);
    if (outcome) assert.equal(done.outcome, outcome, done.text);
    if (cause) assert.equal(done.result.cause, cause, done.text);
    if (args) assert.deepEqual(done.args, args);
    if (text) assert.ok(done.text.includes(text), done.text);
    if (approval) {
      const id = done.result?.approvalId ?? (await worker.pending()).at(-1).id;
      assert.ok(labels.has(approval) || ![...labels.values()].includes(id), "it is no new one");
      assert.equal(id, labels.get(approval) ?? labels.set(approval, id).get(approval));
    }
  } else if (kind === "recover") {
    const { content, ...rest } = step;
    assertKnown(rest);
    assert.deepEqual(recovered(worker.site, content), expect);
  } else if (kind === "review") {
    const { approval, approved, comment, args, by, groups, refused, ...rest } = step;
    assertKnown(rest);
    const given = worker.review(labels.get(approval), { approved, comment, args, by, groups });
    await (refused ? assert.rejects(given) : given);
  } else {
    assertKnown(step);
    if (kind === "restart") return worker.restart();
    if (kind === "pending") return assert.equal((await worker.pending()).length, expect);
    assert.equal(kind, "records");
    const checks = (await worker.records()).filter((record) => record.kind === "check");
    const shown = checks.map(({ request, decision }, nth) => {
      const fields = { ...request, decision };
      return Object.fromEntries(Object.keys(expect[nth] ?? {}).map((it) => [it, fields[it] ?? ""]));
    });
    assert.deepEqual(shown, expect);
  }
}

const files = readdirSync(CORPUS).filter((name) => name.endsWith(".json"));
assert.ok(files.length > 0);
for (const scenario of files.flatMap((name) => JSON.parse(read(name)))) {
  const { name, steps, modes = ["local", "host"], policy = "policy.yaml", key, ...rest } = scenario;
  for (const mode of modes) {
    test(`${name} (${mode})`, async (t) => {
      assertKnown(rest);
      const site = await Site.make(t);
      const worker = new { local: Local, host: Hosted }[mode](site, read(policy));
      if (mode === "host") {
        site.write("tollbar.yaml", worker.policy);
        worker.host = await site.serve();
        worker.apiKey = key === "agent" ? site.key("agent", "agent") : ADMIN;
      }
      await worker.restart();
      const labels = new Map();
      for (const [nth, step] of steps.entries()) {
        await play(worker, labels, step).catch((cause) => {
          throw new Error(`step ${nth + 1}: ${cause.message}`, { cause });
        });
      }
      await worker.guard.close?.();
    });
  }
}
