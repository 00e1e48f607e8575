// An entry point per group, each an `else` chain of string built-ins over a bare string input.
// That is faster than patterns as data, and many times faster than `regex.match` or `glob.match`.
// The compiler's -O levels make no difference to it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { classify, groupRules } from "../peer-policy.mjs";
import { opaCompiler } from "./compiler.mjs";

const BUILT_INS = { exact: "equal", prefix: "startswith", suffix: "endswith", infix: "contains" };

const call = (builtIn, subject, text) => `${builtIn}(${subject}, ${JSON.stringify(text)})`;

function condition(glob) {
  const { kind, literal } = classify(glob);
  if (kind !== "general") return call(BUILT_INS[kind], "input", literal);
  const [, prefix, rest] = /^([^*]*)(.*)$/.exec(glob);
  const tail = classify(rest);
  assert.notEqual(tail.kind, "general", `No string built-ins express ${glob}`);
  const afterPrefix = call("trim_prefix", "input", prefix);
  const tailTest = call(BUILT_INS[tail.kind], afterPrefix, tail.literal);
  return `${call("startswith", "input", prefix)}; ${tailTest}`;
}

function entryPoint([group, effects]) {
  const branches = effects.flatMap(([effect, globs]) =>
    globs.map((glob) => `"${effect}" if { ${condition(glob)} }`),
  );
  return `${group} := ${[...branches, '"deny"'].join("\nelse := ")}`;
}

export function writeOpaPolicy(rules, folder) {
  const groups = groupRules(rules);
  const source = ["package bench", ...groups.map(entryPoint)].join("\n\n");
  writeFileSync(join(folder, "policy.rego"), source);
  const entryPoints = groups.flatMap(([group]) => ["-e", `bench/${group}`]);
  const inFolder = { cwd: folder, stdio: "pipe" };
  execFileSync(opaCompiler(), ["build", "-t", "wasm", ...entryPoints, "policy.rego"], inFolder);
  execFileSync("tar", ["-xzf", "bundle.tar.gz"], inFolder);
  return join(folder, "policy.wasm");
}
