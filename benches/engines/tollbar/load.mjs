import { readFileSync } from "node:fs";
import { Guard } from "tollbar";

const kept = [];

export async function load(policyPath, method) {
  const guard = await Guard.load(readFileSync(policyPath, "utf8"), {
    root: "/srv/app",
    home: "/home/dev",
    ...(method === "audit" && { audit: (record) => kept.splice(0, 1, record) }),
  });
  if (method !== "evaluate") return (request) => guard.check(request);
  return (request) => guard.evaluate(request);
}
