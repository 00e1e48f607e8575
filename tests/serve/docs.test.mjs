// The manual's examples that need a server, on a free port in place of 8080.

import assert from "node:assert/strict";
import { exec, execFile, execSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { blocksOf } from "../doc-blocks.mjs";
import { project, write } from "../node/support/installed.mjs";
import { built, eventually, Site } from "./support/host.mjs";

test("the server's, the routes' and the connected guard's examples, in order", async (t) => {
  const site = await Site.make(t);
  rmSync(join(site.folder, "tollbar.yaml"));
  const env = { ...site.environment, PATH: `${built("debug")}:${process.env.PATH}` };
  const printed = [];
  let host;
  const lines = ["server.md", "http.md"].flatMap((page) => blocksOf(page, "sh"));
  for (const line of lines.flatMap((block) => block.trim().split("\n"))) {
    if (line.startsWith("tollbar serve ")) host = await site.serve();
    else
      printed.push(
        `${execSync(line.replace(8080, host?.port), { cwd: site.folder, env, stdio: "pipe" })}`,
      );
  }
  const { approval_id } = JSON.parse(printed.at(-1));
  await host.json(`/v1/deny/${approval_id}`, {});

  const [code] = blocksOf("connected-guards.md", "ts");
  const agent = promisify(execFile)(
    process.execPath,
    [write("a.mjs", code.replace(8080, host.port))],
    {
      cwd: project,
      env: { TOLLBAR_API_KEY: printed[1].trim() },
    },
  );
  const { id } = await eventually(async () => (await host.json("/api/pending"))[0]);
  await host.json(`/v1/approve/${id}`, {});
  assert.equal((await agent).stdout, "ALLOW\n");
});

test("the guide to a team's server", async (t) => {
  const page = "guide-team-server.md";
  const site = await Site.make(t);
  const env = { ...site.environment, PATH: `${built("debug")}:${process.env.PATH}` };
  const options = { cwd: site.folder, env };
  const run = async (block) => (await promisify(exec)(`set -e\n${block}`, options)).stdout;
  const [serve, keys, start, audit, ...others] = blocksOf(page, "sh");
  assert.deepEqual(others, []);

  site.write("tollbar.yaml", blocksOf(page, "yaml")[0]);
  const host = await site.serve({ flags: serve.trim().split(" ").slice(2) });
  await run(keys);
  const [code] = blocksOf(page, "ts");
  site.write("agent.mjs", code.replace(8080, host.port));
  symlinkSync(join(project, "node_modules"), join(site.folder, "node_modules"));
  const agent = run(start);
  const { id } = await eventually(async () => (await host.json("/api/pending"))[0]);
  await host.json(`/v1/approve/${id}`, {}, site.read("ana.key").trim());

  assert.equal(await agent, code.match(/(?<=\/\/ → ).*\n/g).join(""));
  assert.match(await run(audit), /approved by ana.*local: whole/s);
});
