// One policy per effect, its globs OR-ed: faster than a policy per rule. Policy text loads faster
// than Cedar's JSON form.

import { anyOf, chunks, writeGroups } from "../peer-policy.mjs";

// Short flat chains parse faster than a pair of parentheses for every `||`.
const CHAIN_LENGTH = 16;

function policy(effect, globs) {
  const tests = globs.map((glob) => `context.s like ${JSON.stringify(glob)}`);
  const condition = anyOf(chunks(tests, CHAIN_LENGTH).map((chain) => `(${chain.join(" || ")})`));
  const verb = effect === "allow" ? "permit" : "forbid";
  return `${verb} (principal, action, resource) when { ${condition} };`;
}

export function writeCedarPolicy(rules, folder) {
  return writeGroups(rules, folder, (effects) =>
    Object.fromEntries(effects.map(([effect, globs]) => [effect, policy(effect, globs)])),
  );
}
