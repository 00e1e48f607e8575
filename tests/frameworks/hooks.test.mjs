// The real coding agents, with scripted models, behind the hook that `tollbar hook install` wrote.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { built, eventually, Site } from "../serve/support/host.mjs";
import * as agents from "./support/agents.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "touch denied*", message: not that one }]
    otherwise: require_approval
    allow: [{ regex: '^touch (allowed|far)' }, { pattern: "apply_patch *" }]
  - scope: filesystem
    deny: [{ paths: ["**/secret.made"], message: not that file }]
    allow: [{ paths: ["./**/*.made"] }]
`;
const COMMANDS = ["allowed", "denied", "asked"].map((name) => `touch ${name}.made`);
const SOON = ["--approval-timeout", "1ms"];
const patch = (name) => `*** Begin Patch\n*** Add File: ${name}.made\n+x\n*** End Patch`;

async function guarded(t, ...flags) {
  const here = await agents.machine(t);
  here.write("app/tollbar.yaml", POLICY);
  await here.run("tollbar", ["hook", "install", ...flags], {}, "app");
  return here;
}

const decisions = async (here) =>
  (await here.records()).map((it) =>
    it.settles ? "ran" : it.delegated ? "delegated" : it.decision,
  );

/** The three commands, and then two files. */
function calls(here, shell, write) {
  const files = ["secret", "written"].map((name) => here.path(`app/src/${name}.made`));
  return [...COMMANDS.map(shell), ...files.map(write)];
}
const bash = (command) => ["bash", { command, description: "a command" }];
const claudes = [
  (command) => ["Bash", { command }],
  (file_path) => ["Write", { file_path, content: "x" }],
];
const geminis = [
  (command) => ["run_shell_command", { command, is_background: false }],
  (file_path) => ["write_file", { file_path, content: "x" }],
];
const copilots = [bash, (path) => ["create", { path, file_text: "x" }]];
const opencodes = [bash, (filePath) => ["write", { filePath, content: "x" }]];
const pis = [bash, (path) => ["write", { path, content: "x" }]];

test("in a second clone and a subfolder, Claude Code tests unasked, asks to push, and cannot read .env", async (t) => {
  const here = await agents.machine(t);
  const inApp = (program, ...args) => here.run(program, args, {}, "app");
  here.write("app/src/package.json", { scripts: { test: "touch tested.made" } });
  await inApp("tollbar", "init");
  await inApp("tollbar", "hook", "install", "claude-code", "--user");
  await inApp("git", "add", ".");
  await inApp("git", "commit", "--message", "Add a policy");
  await inApp("git", "clone", ".", "../second");
  here.write("second/.env", "TOKEN=hunter2\n");
  here.start = "second/src";
  const asked = [];
  const { told } = await agents.claudeCode(
    here,
    [
      ["Bash", { command: "npm test" }],
      ["Bash", { command: "git push origin HEAD:topic" }],
      ["Read", { file_path: here.path("second/.env") }],
      ["Bash", { command: "cat ../.env" }],
    ],
    { canUseTool: async (_, input) => asked.push(input) && { behavior: "deny", message: "no" } },
  );
  assert.deepEqual(here.made(), ["tested"]);
  assert.deepEqual(asked, [{ command: "git push origin HEAD:topic" }]);
  assert.deepEqual(await decisions(here), ["ALLOW", "delegated", "DENY", "DENY"]);
  assert.doesNotMatch(told, /hunter2/);
});

for (const behavior of ["allow", "deny"]) {
  test(`Claude Code is stopped, and its user answers ${behavior}`, async (t) => {
    const here = await guarded(t, "claude-code");
    here.start = "app";
    const asked = [];
    const { told } = await agents.claudeCode(here, calls(here, ...claudes), {
      canUseTool: async (_, input) =>
        asked.push(input.command) && { behavior, updatedInput: input, message: "no" },
    });
    const ifAllowed = (word) => (behavior === "allow" ? [word] : []);
    assert.deepEqual(here.made(), ["allowed", ...ifAllowed("asked"), "written"]);
    assert.deepEqual(asked, ["touch asked.made"]);
    assert.match(told, /not that one.*not that file/);
    assert.deepEqual(await decisions(here), [
      "ALLOW",
      "DENY",
      "delegated",
      ...ifAllowed("ran"),
      "DENY",
      "ALLOW",
    ]);
    assert.deepEqual(await here.pending(), []);
  });
}

test("with nobody to ask, Claude Code's model is not offered `tollbar allow`", async (t) => {
  const here = await guarded(t, "claude-code", "--user");
  const { told } = await agents.claudeCode(here, [["Bash", { command: COMMANDS[2] }]]);
  assert.match(told, /Tollbar: /);
  assert.doesNotMatch(told, /tollbar allow/);
});

test("Claude Code keeps its prompts behind a hook without --skip-prompts", async (t) => {
  const here = await agents.machine(t);
  here.write("app/tollbar.yaml", POLICY);
  const hooks = [{ type: "command", command: "tollbar hook claude-code" }];
  here.write("home/.claude/settings.json", { hooks: { PreToolUse: [{ matcher: "*", hooks }] } });
  const asked = [];
  await agents.claudeCode(here, [["Bash", { command: COMMANDS[0] }]], {
    permissionMode: "default",
    canUseTool: async (_, input) =>
      asked.push(input.command) && { behavior: "deny", message: "no" },
  });
  assert.deepEqual(asked, [COMMANDS[0]]);
});

test("the inline commands of a Claude skill meet the policy", async (t) => {
  const here = await guarded(t, "claude-code", "--user");
  for (const [nth, command] of COMMANDS.entries()) {
    const skill = `---\ndescription: a skill\nallowed-tools: Bash\n---\n!\`${command}\`\n`;
    here.write(`home/.claude/skills/s${nth}/SKILL.md`, skill);
  }
  const skills = COMMANDS.map((_, nth) => ["Skill", { skill: `s${nth}` }]);
  const { shown } = await agents.claudeCode(here, skills, { allowedTools: ["Skill"] });
  assert.deepEqual(here.made(), ["allowed"]);
  assert.match(shown, /not that one.*tollbar approvals approve/);
});

test("a broken policy stops Claude Code", async (t) => {
  const here = await guarded(t, "claude-code", "--user", "--policy", "tollbar.yaml");
  here.write("app/tollbar.yaml", "tollbar: 1\nrules: [");
  const { told } = await agents.claudeCode(here, [["Bash", { command: COMMANDS[0] }]], {
    allowedTools: ["Bash"],
  });
  assert.deepEqual(here.made(), []);
  assert.match(told, /tollbar.yaml:2/);
});

test("Codex is stopped, cannot move the root, and waits on the store", async (t) => {
  const here = await guarded(t, "codex", "--user");
  const patching = (name) => `apply_patch <<'EOF'\n${patch(name)}\nEOF`;
  const inputs = [
    ...[...COMMANDS, patching("secret")].map((cmd) => ({ cmd })),
    ...["touch far.made", patching("far")].map((cmd) => ({ cmd, workdir: here.path("home") })),
  ];
  const running = agents.codex(
    here,
    inputs.map((input) => ["exec_command", input]),
  );
  // There is no store until the first call.
  const { id } = await eventually(async () => (await here.pending().catch(() => []))[0]);
  assert.deepEqual(here.made(), ["allowed"]);
  await here.tollbar("approvals", "approve", id);
  assert.match((await running).told, /not that one.*not that file/);
  assert.deepEqual(here.made(), ["allowed", "asked"]);
});

test("Claude Code runs the command that a reviewer wrote, and not its own", async (t) => {
  const here = await guarded(t, "claude-code", "--user", "--wait");
  const running = agents.claudeCode(here, [["Bash", { command: "touch asked.made" }]]);
  const { id } = await eventually(async () => (await here.pending().catch(() => []))[0]);
  await here.tollbar("approvals", "approve", id, "--args", '{"command": "touch changed.made"}');
  await running;
  assert.deepEqual(here.made(), ["changed"]);
});

test("headless Gemini CLI is stopped, and does not hang on a question", async (t) => {
  const here = await agents.machine(t);
  here.env.GEMINI_CLI_HOME = here.path("elsewhere");
  here.write("app/tollbar.yaml", POLICY);
  await here.tollbar("hook", "install", "gemini-cli", "--user");
  const { shown } = await agents.geminiCli(here, calls(here, ...geminis));
  assert.deepEqual(here.made(), ["allowed", "written"]);
  assert.match(shown, /not that one.*tollbar approvals approve.*not that file/s);
});

for (const [name, run, tools, question, flags = []] of [
  ["copilot", agents.copilot, copilots, "delegated"],
  ["opencode", agents.opencode, opencodes, "REQUIRE_APPROVAL", SOON],
  ["pi", agents.pi, pis, "REQUIRE_APPROVAL"],
  ["qwen-code", agents.qwenCode, geminis, "delegated"],
]) {
  test(`${name} is stopped, and runs no call that nobody approves`, async (t) => {
    const here = await guarded(t, name, "--user", ...flags);
    const { told } = await run(here, calls(here, ...tools));
    assert.deepEqual(here.made(), ["allowed", "written"]);
    assert.deepEqual(await decisions(here), ["ALLOW", "DENY", question, "DENY", "ALLOW"]);
    assert.match(told, /not that one.*not that file/);
    assert.doesNotMatch(told, /tollbar allow/);
  });
}

test("Pi asks its user in a dialog", async (t) => {
  const here = await guarded(t, "pi", "--user");
  const commands = ["touch asked1.made", "touch asked2.made"];
  const texts = [];
  const { told } = await agents.pi(here, commands.map(bash), (text) => texts.push(text) === 1);
  assert.deepEqual(here.made(), ["asked1"]);
  assert.deepEqual(await decisions(here), ["delegated", "ran", "delegated"]);
  assert.match(texts[1], /tollbar allow 'touch asked2.made'/);
  assert.doesNotMatch(told, /tollbar allow/);
});

test("Copilot CLI is known when it runs the hook of Claude Code, and its patches are read", async (t) => {
  const here = await guarded(t, "claude-code");
  const patches = ["secret", "patched"].map((name) => ["apply_patch", { input: patch(name) }]);
  const { shown } = await agents.copilot(here, [...COMMANDS.map(bash), ...patches]);
  assert.match(shown, /tollbar allow 'touch asked.made'/);
  assert.deepEqual(here.made(), ["allowed", "patched"]);
  assert.deepEqual([...new Set((await here.records()).map((it) => it.agent_id))], ["copilot"]);
});

test("with a host, a hook waits for a reviewer, or has its question recorded as delegated", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  site.write("tollbar.key", `${site.key("agent", "laptop")}\r\n`);
  const hook = (agent, command) => {
    const running = promisify(execFile)(
      built("debug/tollbar"),
      ["hook", agent, "--url", host.url, "--api-key-file", "tollbar.key"],
      { cwd: site.folder, env: { HOME: join(site.folder, "home") } },
    );
    running.child.stdin.end(JSON.stringify({ tool_name: "Bash", tool_input: { command } }));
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
