import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { releaseProgram } from "../engines/runtimes.mjs";

/** Gives what `use(url)` gives, while a host with the key `k` and SQLite serves this policy. */
export async function withHost(policy, use) {
  const cwd = mkdtempSync(join(tmpdir(), "tollbar-bench-"));
  writeFileSync(join(cwd, "tollbar.yaml"), policy);
  const args = "serve --port 0 --api-key k --policy tollbar.yaml --store tollbar.db".split(" ");
  const host = spawn(releaseProgram("tollbar"), args, {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    return await use(/http\S+/.exec(await once(host.stdout, "data"))[0]);
  } finally {
    host.kill();
    await once(host, "exit");
    rmSync(cwd, { recursive: true });
  }
}
