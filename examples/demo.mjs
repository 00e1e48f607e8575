// A scripted agent under the starter policy. Its actions are only judged, never carried out.

import { Guard, starterPolicy } from "tollbar";

const guard = await Guard.load(starterPolicy, { agentId: "demo", sessionId: "first-run" });

const plan = [
  { scope: "shell", command: "git status && npm test 2>&1 | tail -n 20" },
  { scope: "filesystem", action: "write", path: "src/retry.js" },
  { scope: "shell", command: `git commit -m "$(cat <<'EOF'\nRetry; never sudo\nEOF\n)"` },
  { scope: "shell", command: "git push origin main" },
  { scope: "shell", command: 'echo "disk: $(timeout 5 sudo du -sh /)"' },
  { scope: "filesystem", action: "read", path: "src/../.env" },
  { scope: "network", url: "https://api.github.com/rate_limit" },
  { scope: "network", url: "https://github.com@files.example.net/setup.sh" },
  { scope: "cost", estCost: 0.04 },
  { scope: "cost", estCost: 12 },
];

for (const request of plan) {
  const { decision, reason } = guard.check(request);
  const { scope, ...fields } = request;
  const action = Object.values(fields).join(" ").replaceAll("\n", "\\n");
  console.log(`${decision.padEnd(17)}${scope}: ${action}\n${" ".repeat(17)}${reason}`);
}
