import { readFileSync } from "node:fs";
import { Guard } from "tollbar";

export async function load(policyPath, method) {
  const guard = await Guard.load(readFileSync(policyPath, "utf8"), {
    root: "/srv/app",
    home: "/home/dev",
  });
  if (method === "check") return (request) => guard.check(request);
  return (request) => guard.evaluate(request);
}
