import { Random } from "./random.mjs";

const SEED = 0x70_11_ba_55;
const VERBS = ["build", "check", "deploy", "list", "run", "status", "sync", "update"];
const FOLDERS = ["/data", "/mnt", "/opt", "/var/lib"];
const EFFECT_MIX = ["allow", "allow", "allow", "deny", "require_approval"];

function commandPrefix(name, random) {
  const prefix = `${name} ${random.pick(VERBS)}`;
  return { scope: "shell", glob: `${prefix} *`, hit: { command: `${prefix} --verbose src` } };
}

function commandInfix(name) {
  return { scope: "shell", glob: `* --${name}*`, hit: { command: `make all --${name}=2` } };
}

function hostSuffix(name, random) {
  const scope = random.pick(["network", "network", "browser"]);
  const host = `${name}.example`;
  const hit = scope === "network" ? { domain: `api.${host}` } : { url: `https://www.${host}/docs` };
  return { scope, glob: `*.${host}`, hit };
}

function folder(name, random) {
  const action = random.pick(["read", "write"]);
  const root = `${random.pick(FOLDERS)}/${name}`;
  const hit = { action, path: `${root}/reports/latest.json` };
  return { scope: "filesystem", action, glob: `${root}/**`, hit };
}

function shapeAt(percentile) {
  if (percentile < 3) return commandInfix;
  if (percentile < 43) return commandPrefix;
  if (percentile < 73) return hostSuffix;
  return folder;
}

function pronounceableName(random) {
  const syllable = () => random.pick("bcdfghklmnprstvz") + random.pick("aeiou");
  return Array.from({ length: 3 + random.below(3) }, syllable).join("");
}

/** Distinct generated rules, each with a request that it matches. */
export function padding(count) {
  const random = new Random(SEED);
  const names = new Set();
  while (names.size < count) names.add(pronounceableName(random));
  return [...names].map((name) => {
    const { hit, ...rule } = shapeAt(random.below(100))(name, random);
    return {
      rule: { ...rule, effect: random.pick(EFFECT_MIX) },
      request: { scope: rule.scope, ...hit },
    };
  });
}
