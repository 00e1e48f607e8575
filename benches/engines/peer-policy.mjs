// What the peers' policy generators share. Their globs are a little simpler than Tollbar's (`a/**`
// does not cover `a`), which is in their favour and changes no decision in the workload.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { EFFECTS } from "../workload/rules.mjs";

/**
 * Splits the rules so that a request meets only those of its scope and action.
 * Gives [group, [[effect, globs], …]] pairs, with effects in order of precedence.
 */
export function groupRules(rules) {
  const groupOf = (rule) => rule.action ?? rule.scope;
  return [...new Set(rules.map(groupOf))].map((group) => {
    const globsOf = (effect) =>
      rules
        .filter((rule) => groupOf(rule) === group && rule.effect === effect)
        .map((rule) => rule.glob.replaceAll("**", "*"));
    const effects = EFFECTS.map((effect) => [effect, globsOf(effect)]);
    return [group, effects.filter(([, globs]) => globs.length > 0)];
  });
}

/** Names the cheapest string test for a glob. A `general` one has a star in the middle. */
export function classify(glob) {
  const literal = glob.replace(/^\*|\*$/g, "");
  if (literal.includes("*")) return { kind: "general" };
  if (glob.startsWith("*")) return { kind: glob.endsWith("*") ? "infix" : "suffix", literal };
  return { kind: glob.endsWith("*") ? "prefix" : "exact", literal };
}

export function regexSource(glob) {
  const escaped = glob.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replaceAll("*", ".*");
  return `^${escaped}$`.replace(/^\^\.\*|\.\*\$$/g, "");
}

/** ORs the terms as a balanced tree: a chain of thousands overflows the peers' stacks. */
export function anyOf(terms) {
  if (terms.length === 1) return terms[0];
  const middle = terms.length >> 1;
  return `(${anyOf(terms.slice(0, middle))} || ${anyOf(terms.slice(middle))})`;
}

export function chunks(items, length) {
  const count = Math.ceil(items.length / length);
  return Array.from({ length: count }, (_, i) => items.slice(i * length, (i + 1) * length));
}

/** Writes a JSON object of each group's policy, as `translate` renders its effects. */
export function writeGroups(rules, folder, translate) {
  const groups = groupRules(rules).map(([group, effects]) => [group, translate(effects)]);
  const path = join(folder, "policy.json");
  writeFileSync(path, JSON.stringify(Object.fromEntries(groups)));
  return path;
}
