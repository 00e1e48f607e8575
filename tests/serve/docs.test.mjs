// The manual's examples that need a server, on a free port in place of 8080.

import assert from "node:assert/strict";
import { execFile, execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { blocksOf } from "../doc-blocks.mjs";
import { project, write } from "../node/support/installed.mjs";
import { built, eventually, Site } from "./support/host.mjs";

test("the server's, the routes' and the connected guard's examples, in order", async (t) => {
  const site = await Site.make(t);
  rmSync(join(site.folder, "tollbar.yaml"));
  const env = { PATH: `${built("debug")}:${process.env.PATH}` };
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
