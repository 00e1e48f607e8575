// A run that pauses in one process, and resumes in another with another working folder and home.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Site } from "../serve/support/host.mjs";
import { scriptedClaude } from "./support/models.mjs";

const WORKER = fileURLToPath(new URL("support/worker.mjs", import.meta.url));
const UNPAID = { isPaused: false, paid: [] };

/** Pauses a run, has a reviewer answer with `verb`, if any, and gives a function that resumes it in a new worker. */
async function answeredRun(t, framework, verb) {
  const site = await Site.make(t);
  let host = await site.serve();
  const claude = await scriptedClaude(t, ["mcp__shop__pay", { amount: 600 }]);
  const env = {
    PATH: process.env.PATH,
    AGENT_KEY: site.key("agent", "clerk"),
    MASTRA_TELEMETRY_DISABLED: "1",
    ...claude.env,
  };
  const folder = () => mkdtempSync(join(site.folder, "worker-"));
  const work = async (cwd, ...answer) => {
    const args = [WORKER, framework, host.url, ...answer];
    const options = { cwd, env: { ...env, HOME: folder() }, timeout: 120_000 };
    return JSON.parse((await promisify(execFile)(process.execPath, args, options)).stdout);
  };

  const first = folder();
  mkdirSync(join(first, "saved"));
  assert.deepEqual(await work(first), { isPaused: true, paid: [] });
  const [{ id }] = await host.json("/api/pending");
  if (verb) await host.json(`/v1/${verb}/${id}`, {});
  const resume = async (answer) => {
    const next = folder();
    cpSync(first, next, { recursive: true });
    const end = await work(next, answer);
    assert.deepEqual(await host.json("/api/pending"), []);
    return end;
  };
  /** Goes on with the saved run itself, and then starts the host again. */
  resume.withHostDown = async (answer) => {
    await host.stop();
    const end = await work(first, answer);
    host = await site.serve({ port: host.port });
    return end;
  };
  return resume;
}

for (const framework of ["ai6", "ai7", "openai-agents", "langgraph", "claude", "mastra"]) {
  test(`${framework}: an approved call runs once, however many workers resume it`, async (t) => {
    const resume = await answeredRun(t, framework, "approve");
    assert.deepEqual(await resume("yes"), { isPaused: false, paid: [600] });
    assert.deepEqual(await resume("yes"), UNPAID);
  });

  test(`${framework}: of two workers that resume it at once, one runs it`, async (t) => {
    const resume = await answeredRun(t, framework, "approve");
    const ends = await Promise.all([resume("yes"), resume("yes")]);
    assert.deepEqual(
      ends.flatMap(({ paid }) => paid),
      [600],
    );
  });

  test(`${framework}: a call that the reviewer rejected does not run`, async (t) => {
    const resume = await answeredRun(t, framework, "deny");
    assert.deepEqual(await resume("yes"), UNPAID);
  });

  if (framework === "claude") continue;
  test(`${framework}: a no that one worker is given holds for the next`, async (t) => {
    const resume = await answeredRun(t, framework);
    for (const answer of ["no", "yes"]) assert.deepEqual(await resume(answer), UNPAID);
  });
}

for (const framework of ["langgraph", "mastra"]) {
  test(`${framework}: an approved run stays paused while the host is down`, async (t) => {
    const resume = await answeredRun(t, framework, "approve");
    assert.deepEqual(await resume.withHostDown("yes"), { isPaused: true, paid: [] });
    assert.deepEqual(await resume("yes"), { isPaused: false, paid: [600] });
  });
}
