// The real coding agents, each set up to talk only to a scripted model.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { built, endpoint } from "../../serve/support/host.mjs";
import { claudeEnv, scriptedChat, scriptedClaude, scriptedResponses } from "./models.mjs";

const bin = (name) => resolve("node_modules/.bin", name);

/** A home folder and a repository, with `tollbar` on the path. Agents start in `app/src`. */
export async function machine(t) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "tollbar-agents-")));
  t.after(() => rmSync(top, { recursive: true, maxRetries: 5 }));
  // Whatever else an agent would call ends here.
  const { url: proxy } = await endpoint(t, (response) => response.writeHead(403).end());
  const here = {
    t,
    path: (name) => join(top, name),
    start: "app/src",
    env: {
      PATH: [built("debug"), process.env.PATH].join(delimiter),
      HOME: join(top, "home"),
      HTTP_PROXY: proxy,
      HTTPS_PROXY: proxy,
      NO_PROXY: "127.0.0.1",
    },
    write(name, content) {
      mkdirSync(dirname(here.path(name)), { recursive: true });
      const text = typeof content === "string" ? content : JSON.stringify(content);
      writeFileSync(here.path(name), text);
    },
    spawn(program, args, env, folder = here.start) {
      const options = { cwd: here.path(folder), env: { ...here.env, ...env }, timeout: 180_000 };
      return promisify(execFile)(program, args, options);
    },
    run(...command) {
      const running = here.spawn(...command);
      running.child.stdin.end();
      return running;
    },
    tollbar: async (...args) => (await here.run("tollbar", args)).stdout.trim(),
    records: async () => (await here.tollbar("audit", "export")).split("\n").map(JSON.parse),
    pending: async () => JSON.parse(await here.tollbar("approvals", "list", "--json")),
    made: () =>
      readdirSync(top, { recursive: true })
        .filter((name) => name.endsWith(".made"))
        .map((name) => basename(name, ".made"))
        .sort(),
  };
  here.write("home/.gitconfig", "[user]\nname = test\nemail = test@example.com\n");
  here.write("app/src/a.txt", "a\n");
  await here.run("git", ["init", "--quiet", here.path("app")]);
  return here;
}

// Each runs its agent until the model has made `calls`, and gives what the model was told.

export async function claudeCode(here, calls, options) {
  const model = await scriptedClaude(here.t, ...calls);
  const shown = await runClaudeCode(here, model.env.ANTHROPIC_BASE_URL, options);
  return { told: JSON.stringify(model.told), shown };
}

export async function runClaudeCode(here, url, { prompt = "go", ...more } = {}) {
  const options = {
    cwd: here.path(here.start),
    settingSources: ["user", "project"],
    env: { ...here.env, ...claudeEnv(url) },
    ...more,
  };
  const shown = [];
  for await (const message of query({ prompt, options })) shown.push(message);
  return JSON.stringify(shown);
}

export async function codex(here, calls) {
  const items = calls.map(([name, input], nth) => ({
    type: "function_call",
    call_id: `c${nth}`,
    name,
    arguments: JSON.stringify(input),
  }));
  const model = await scriptedResponses(here.t, ...items);
  await runCodex(here, model.url);
  return { told: JSON.stringify(model.told) };
}

export async function runCodex(here, url, settings = 'model = "m"') {
  here.write(
    "home/.codex/config.toml",
    `${settings}\nmodel_provider = "own"\ncheck_for_update_on_startup = false\nanalytics.enabled = false\nfeatures.plugins = false
[model_providers.own]\nname = "own"\nbase_url = "${url}"
[projects."${here.path("app")}"]\ntrust_level = "trusted"\n`,
  );
  const flags = ["--dangerously-bypass-hook-trust", "--sandbox", "danger-full-access"];
  await here.run(bin("codex"), ["exec", ...flags, "go"]);
}

export async function copilot(here, calls) {
  const model = await scriptedChat(here.t, ...calls);
  here.write("home/.copilot/config.json", { trustedFolders: [here.path("app")] });
  const { stdout } = await here.run(bin("copilot"), ["--prompt", "go"], {
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
    COPILOT_PROVIDER_BASE_URL: model.url,
    COPILOT_MODEL: "m",
    // It offers `apply_patch` only to some models.
    ...(calls.some(([name]) => name === "apply_patch") && { COPILOT_PROVIDER_MODEL_ID: "gpt-5.4" }),
  });
  return { told: JSON.stringify(model.told), shown: stdout };
}

/** It has a scripted model of its own, which keeps nothing that it is told. */
export async function geminiCli(here, calls) {
  const parts = [...calls.map(([name, args]) => ({ functionCall: { name, args } })), { text: "." }];
  const turn = (part) => ({
    method: "generateContentStream",
    response: [
      { candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] },
    ],
  });
  here.write("turns.jsonl", parts.map((part) => JSON.stringify(turn(part))).join("\n"));
  here.write(`${here.start}/.gemini/settings.json`, QUIET);
  const script = ["--fake-responses-non-strict", here.path("turns.jsonl")];
  const { stderr } = await here.run(
    bin("gemini"),
    ["--yolo", "--model", "gemini-2.5-flash", ...script, "--prompt", "go"],
    { GEMINI_API_KEY: "none", GEMINI_CLI_TRUST_WORKSPACE: "true" },
  );
  return { shown: stderr };
}

const QUIET = { privacy: { usageStatisticsEnabled: false }, general: { enableAutoUpdate: false } };

export async function opencode(here, calls) {
  const model = await scriptedChat(here.t, ...calls);
  const options = { baseURL: model.url, apiKey: "none" };
  here.write("home/.config/opencode/opencode.json", {
    autoupdate: false,
    share: "disabled",
    model: "own/m",
    provider: { own: { npm: "@ai-sdk/openai-compatible", options, models: { m: {} } } },
  });
  await here.run(bin("opencode"), ["run", "go"], {
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
    OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
    npm_config_offline: "true",
  });
  return { told: JSON.stringify(model.told) };
}

/** With `confirm`, it has a user, who answers its dialogs so. It needs Node.js 22, or Bun. */
export async function pi(here, calls, confirm) {
  const model = await scriptedChat(here.t, ...calls);
  const own = { baseUrl: model.url, api: "openai-completions", apiKey: "none" };
  here.write("home/.pi/agent/models.json", {
    providers: { own: { ...own, models: [{ id: "m" }] } },
  });
  const mode = confirm ? ["--mode", "rpc"] : ["--print", "go"];
  const running = here.spawn(bin("bun"), [bin("pi"), "--model", "own/m", ...mode], {
    PI_OFFLINE: "1",
    PI_TELEMETRY: "0",
    DO_NOT_TRACK: "1",
  });
  const { stdin, stdout } = running.child;
  if (confirm) {
    const send = (message) => stdin.write(`${JSON.stringify(message)}\n`);
    send({ type: "prompt", message: "go" });
    createInterface({ input: stdout }).on("line", (line) => {
      const { type, method, id, message } = JSON.parse(line);
      if (method === "confirm")
        send({ type: "extension_ui_response", id, confirmed: confirm(message) });
      if (type === "agent_end") stdin.end();
    });
  } else stdin.end();
  await running;
  return { told: JSON.stringify(model.told) };
}

export async function qwenCode(here, calls) {
  const model = await scriptedChat(here.t, ...calls);
  here.write(`${here.start}/.qwen/settings.json`, QUIET);
  await here.run(bin("qwen"), ["--auth-type", "openai", "--yolo", "--prompt", "go"], {
    OPENAI_API_KEY: "none",
    OPENAI_BASE_URL: model.url,
    OPENAI_MODEL: "m",
  });
  return { told: JSON.stringify(model.told) };
}
