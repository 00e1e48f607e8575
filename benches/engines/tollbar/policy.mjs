import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { EFFECTS } from "../../workload/rules.mjs";

function ruleLines({ scope, action, glob }) {
  const quoted = JSON.stringify(glob);
  if (scope === "filesystem") return [`- action: ${action}`, "  paths:", `    - ${quoted}`];
  if (scope === "network" || scope === "browser") return [`- domain: ${quoted}`];
  return [`- pattern: ${quoted}`];
}

function indented(lines) {
  return lines.map((line) => `  ${line}`);
}

function scopeLines(scope, rules) {
  const lists = EFFECTS.flatMap((effect) => {
    const listed = rules.filter((rule) => rule.scope === scope && rule.effect === effect);
    return listed.length > 0 ? [`${effect}:`, ...indented(listed.flatMap(ruleLines))] : [];
  });
  return [`- scope: ${scope}`, ...indented(lists)];
}

/** Gives a `prepare` for the policy format that these top-level lines select. */
function policyWriter(header) {
  return (rules, folder) => {
    const scopes = [...new Set(rules.map((rule) => rule.scope))];
    const body = indented(scopes.flatMap((scope) => scopeLines(scope, rules)));
    const path = join(folder, "policy.yaml");
    writeFileSync(path, [...header, "rules:", ...body, ""].join("\n"));
    return path;
  };
}

export const writeVanzikPolicy = policyWriter(['version: "1"', "name: benchmark"]);
export const writeTollbarPolicy = policyWriter(["tollbar: 1"]);
