import { readFileSync } from "node:fs";
import { Environment } from "@marcbachmann/cel-js";
import { groupOf, RESULTS, subjectOf } from "../peer-request.mjs";

export function load(policyPath) {
  const environment = new Environment().registerVariable("s", "string");
  const groups = Object.entries(JSON.parse(readFileSync(policyPath, "utf8")));
  const programs = new Map(groups.map(([group, source]) => [group, environment.parse(source)]));
  return (request) => RESULTS[programs.get(groupOf(request))({ s: subjectOf(request) })];
}
