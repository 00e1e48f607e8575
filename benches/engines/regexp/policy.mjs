import { regexSource, writeGroups } from "../peer-policy.mjs";

export function writeRegExpPolicy(rules, folder) {
  return writeGroups(rules, folder, (effects) =>
    effects.flatMap(([effect, globs]) => globs.map((glob) => [effect, regexSource(glob)])),
  );
}
