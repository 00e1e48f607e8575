// The real coding agents, with scripted models, behind the hook that `tollbar hook install` wrote.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { built, endpoint, eventually, Site } from "../serve/support/host.mjs";
import { scriptedClaude, scriptedResponses } from "./support/models.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "touch denied*", message: not that one }]
    require_approval: [{ pattern: "touch asked*" }]
    allow: [{ pattern: "touch *" }, { pattern: "apply_patch *" }]
  - scope: filesystem
    deny: [{ paths: ["**/secret.made"], message: not that file }]
    allow: [{ paths: ["./*.made"] }]
`;
const COMMANDS = ["allowed", "denied", "asked"].map((name) => `touch ${name}.made`);

async function project(t, agent) {
  const site = await Site.make(t);
  site.write("tollbar.yaml", POLICY);
  const home = join(site.folder, "home");
  mkdirSync(home);
  // Whatever else an agent would call ends here.
  const { url: proxy } = await endpoint(t, (response) => response.writeHead(403).end());
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
    NO_PROXY: "127.0.0.1",
  };
  const run = (program, args, more) => {
    const running = promisify(execFile)(program, args, {
      cwd: site.folder,
      env: { ...env, ...more },
      timeout: 120_000,
    });
    running.child.stdin.end();
    return running;
  };
  await run(built("debug/tollbar"), ["hook", "install", ...agent]);
  const made = () =>
    readdirSync(site.folder)
      .filter((name) => name.endsWith(".made"))
      .sort();
  const records = () => site.cli("audit", "export").split("\n").map(JSON.parse);
  return { site, home, env, run, made, records };
}

async function claudeCode({ site, env }, model, more) {
  const options = {
    cwd: site.folder,
    allowedTools: ["Bash", "Write"],
    settingSources: ["project"],
    env: { ...env, ...model.env },
    ...more,
  };
  for await (const _ of query({ prompt: "go", options }));
}

for (const behavior of ["allow", "deny"]) {
  test(`Claude Code is stopped, and its user answers ${behavior}`, async (t) => {
    const here = await project(t, ["claude-code"]);
    const write = ["Write", { file_path: join(here.site.folder, "secret.made"), content: "x" }];
    const model = await scriptedClaude(
      t,
      ...COMMANDS.map((command) => ["Bash", { command }]),
      write,
    );
    const asked = [];
    await claudeCode(here, model, {
      canUseTool: async (_, input) =>
        asked.push(input.command) && { behavior, updatedInput: input, message: "no" },
    });
    assert.deepEqual(
      here.made(),
      behavior === "allow" ? ["allowed.made", "asked.made"] : ["allowed.made"],
    );
    assert.deepEqual(asked, ["touch asked.made"]);
    assert.match(JSON.stringify(model.told), /not that one.*not that file/);
    assert.deepEqual(
      here.records().map((it) => (it.delegated ? "delegated" : it.decision)),
      ["ALLOW", "DENY", "delegated", "DENY"],
    );
    assert.equal(here.site.cli("approvals", "list", "--json"), "[]");
  });
}

test("a broken policy stops Claude Code", async (t) => {
  const here = await project(t, ["claude-code"]);
  here.site.write("tollbar.yaml", "tollbar: 1\nrules: [");
  const model = await scriptedClaude(t, ["Bash", { command: COMMANDS[0] }]);
  await claudeCode(here, model);
  assert.deepEqual(here.made(), []);
  assert.match(JSON.stringify(model.told), /tollbar.yaml:2/);
});

test("Codex is stopped, and waits on the store", async (t) => {
  const here = await project(t, ["codex", "--user"]);
  const patch =
    "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: secret.made\n+x\n*** End Patch\nEOF";
  const calls = [...COMMANDS, patch].map((cmd, nth) => ({
    type: "function_call",
    call_id: `c${nth}`,
    name: "exec_command",
    arguments: JSON.stringify({ cmd }),
  }));
  const model = await scriptedResponses(t, ...calls);
  writeFileSync(
    join(here.home, ".codex/config.toml"),
    `model = "m"\nmodel_provider = "own"\ncheck_for_update_on_startup = false\nanalytics.enabled = false\nfeatures.plugins = false
[model_providers.own]\nname = "own"\nbase_url = "${model.url}"\n`,
  );
  here.site.cli("check", "touch first.made");
  const flags = [
    "--skip-git-repo-check",
    "--dangerously-bypass-hook-trust",
    "--sandbox",
    "danger-full-access",
  ];
  const running = here.run(resolve("node_modules/.bin/codex"), ["exec", ...flags, "go"]);
  const { id } = await eventually(
    () => JSON.parse(here.site.cli("approvals", "list", "--json"))[0],
  );
  assert.deepEqual(here.made(), ["allowed.made"]);
  here.site.cli("approvals", "approve", id);
  await running;
  assert.deepEqual(here.made(), ["allowed.made", "asked.made"]);
  assert.match(JSON.stringify(model.told), /not that one.*not that file/);
});

test("Gemini CLI is stopped, and runs no call that nobody approves", async (t) => {
  const here = await project(t, ["gemini-cli", "--user", "--wait", "--approval-timeout", "1ms"]);
  const calls = [
    ...COMMANDS.slice(0, 2).map((command) => ({ name: "run_shell_command", args: { command } })),
    { name: "write_file", args: { file_path: "secret.made", content: "x" } },
    { name: "run_shell_command", args: { command: COMMANDS[2] } },
  ];
  const turn = (part) =>
    JSON.stringify({
      method: "generateContentStream",
      response: [
        { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] },
      ],
    });
  here.site.write(
    "turns.jsonl",
    [...calls.map((functionCall) => ({ functionCall })), { text: "done" }].map(turn).join("\n"),
  );
  mkdirSync(join(here.site.folder, ".gemini"));
  here.site.write(
    ".gemini/settings.json",
    JSON.stringify({
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    }),
  );
  const flags = [
    "--yolo",
    "--model",
    "gemini-2.5-flash",
    "--fake-responses-non-strict",
    "turns.jsonl",
    "--prompt",
    "go",
  ];
  await here.run(resolve("node_modules/.bin/gemini"), flags, {
    GEMINI_API_KEY: "none",
    GEMINI_CLI_TRUST_WORKSPACE: "true",
  });
  assert.deepEqual(here.made(), ["allowed.made"]);
  assert.deepEqual(
    here.records().map((it) => it.decision),
    ["ALLOW", "DENY", "DENY", "REQUIRE_APPROVAL"],
  );
});

test("with a host, a hook waits for a reviewer, or has its question recorded as delegated", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  site.write("tollbar.key", `${site.key("agent", "laptop")}\r\n`);
  const hook = (agent, command) => {
    const running = promisify(execFile)(
      built("debug/tollbar"),
      ["hook", agent, "--url", host.url, "--api-key-file", "tollbar.key"],
      { cwd: site.folder },
    );
    running.child.stdin.end(
      JSON.stringify({ tool_name: "Bash", tool_input: { command }, cwd: "/a/project" }),
    );
    return running.catch((failure) => failure);
  };
  assert.equal((await hook("codex", "cat ./a")).code, undefined);
  assert.equal((await hook("codex", "cat ../a")).code, 2);
  assert.match((await hook("claude-code", "git push")).stdout, /"ask"/);
  assert.deepEqual(await host.json("/api/pending"), []);
  const waiting = hook("codex", "git push");
  await host.json(
    `/v1/approve/${(await eventually(async () => (await host.json("/api/pending"))[0])).id}`,
    {},
  );
  assert.equal((await waiting).code, undefined);
  await host.stop();
  assert.match((await hook("codex", "ls")).stdout, /"deny".*cannot be reached/);
});
