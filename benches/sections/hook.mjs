import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tollbar } from "../engines/index.mjs";
import { releaseProgram } from "../engines/runtimes.mjs";
import { BenchError } from "../harness/error.mjs";
import { alternate } from "../harness/measure.mjs";
import { atMost, figure, table } from "../harness/report.mjs";

const input = JSON.stringify({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command: "git status --short && npm test 2>&1 | tail -n 20" },
});

export async function hook({ selected, effort }) {
  if (!selected(tollbar)) return null;
  const cwd = mkdtempSync(join(tmpdir(), "tollbar-bench-"));
  const millisOf = ({ command: [program, ...args] }) => {
    const start = performance.now();
    const { status } = spawnSync(program, args, { cwd, input, env: { HOME: cwd } });
    if (status !== 0) throw new BenchError(`${program} ${args.join(" ")} ended with ${status}.`);
    return performance.now() - start;
  };
  const call = [releaseProgram("tollbar"), "hook", "claude-code"];
  const trials = [
    { name: "A hook call", command: call },
    { name: "A hook call with a store", command: [...call, "--store", "tollbar.db"] },
    { name: "`node -e 0`", command: [process.execPath, "-e", "0"] },
  ];
  try {
    millisOf({ command: [call[0], "init"] });
    const measured = await alternate(trials, effort.coldStarts * 10, millisOf);
    const node = measured.at(-1);
    return {
      title: "Hooks",
      note: "Median ms for a whole process that allows a line of three commands under the starter policy, with no NODE_* variable set. The store is SQLite, and the record is on disk at the end.",
      table: table(
        ["Process", "ms"],
        measured.map(({ name, value }) => [name, figure(value)]),
      ),
      targets: measured
        .slice(0, -1)
        .map(({ name, value }) => atMost(`${name} against ${node.name}`, value / node.value, 0.25)),
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
