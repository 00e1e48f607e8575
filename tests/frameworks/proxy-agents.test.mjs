// The real Codex and Claude Code, guarded by nothing but `tollbar proxy`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../serve/support/host.mjs";
import { machine, runClaudeCode, runCodex } from "./support/agents.mjs";
import { provider, proxy } from "./support/provider.mjs";

const POLICY = `tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "touch denied*", message: not that one }]
    require_approval: [{ pattern: "touch approved*" }]
    allow: [{ pattern: "touch *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - { scope: cost, limits: { alert_threshold: 1 } } # As in the starter. It needs no price.
  - scope: tool
    deny: [{ pattern: view_image }, { pattern: Edit }]
`;
const LINES = ["allowed", "denied", "approved"].map((name) => `touch ${name}.made`);

/** The model makes `calls` in its first turn with tools. Gives the requests that had tools. */
async function play(t, calls, run) {
  const here = await machine(t);
  here.write("app/tollbar.yaml", POLICY);
  const hasTools = (body) => JSON.stringify(body).includes('"tools":[{');
  const model = await provider(t, (body) =>
    hasTools(body) && calls.length > 0 ? calls.splice(0) : ["done"],
  );
  const flags = ["--coding-agent", "--record"];
  const url = await proxy(t, model.url, flags, here.path("app"), here.env);
  const running = run(here, url);
  const { id } = await Promise.race([eventually(async () => (await here.pending())[0]), running]);
  assert.deepEqual(here.made(), []);
  await here.tollbar("approvals", "approve", id);
  await running;
  assert.deepEqual(here.made(), ["allowed", "approved"]);
  const requests = model.calls.filter(({ json }) => json && hasTools(json));
  assert.match(requests[1].body, /not that one/);
  const { headers } = requests[0];
  const session = headers["x-claude-code-session-id"] ?? headers["session-id"];
  assert.equal((await here.records())[0].session_id, session);
  return requests.map(({ json }) => json);
}

test("Claude Code runs an allowed and an approved call, and not a denied one", async (t) => {
  const calls = LINES.map((command) => ["Bash", { command }]);
  const [{ tools }] = await play(t, calls, (here, url) =>
    runClaudeCode(here, url, { allowedTools: ["Bash"] }),
  );
  const offers = (name) => tools.some((tool) => tool.name === name);
  assert.deepEqual(["Bash", "Agent", "Edit"].map(offers), [true, true, false]);
});

test("so does Codex", async (t) => {
  const calls = LINES.map((cmd) => ["exec_command", { cmd }]);
  const [{ tools }] = await play(t, calls, (here, url) => runCodex(here, `${url}/v1`));
  const offers = (name) => tools.some((tool) => (tool.name ?? tool.type) === name);
  assert.deepEqual(["exec_command", "view_image", "web_search"].map(offers), [true, false, false]);
});

test("and so it does with its default model, which calls tools from scripts", async (t) => {
  const scripts = [
    ...LINES.map(
      (line) => `const r = await tools.exec_command({cmd: "${line}"});\ntext(r.output);`,
    ),
    'await tools.exec_command({cmd: "touch " + "computed.made"})',
    'await tools.apply_patch("*** Begin Patch\\n*** Add File: ../../out.made\\n+a\\n*** End Patch")',
  ];
  const calls = scripts.map((input) => ({ type: "custom_tool_call", name: "exec", input }));
  await play(t, calls, (here, url) => runCodex(here, `${url}/v1`, ""));
});
