import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { node, project, root, tollbar, write } from "./support/installed.mjs";

test("the package brings no dependency", () => {
  const installed = readdirSync(join(project, "node_modules"));
  assert.deepEqual(
    installed.filter((name) => !name.startsWith(".")),
    ["tollbar"],
  );
});

test("the manifest for git URLs says the same, and every version is the same", () => {
  const read = (path) => readFileSync(join(root, path), "utf8");
  const [own, fromGit] = [
    read("pkg/package.json"),
    read("package.json").replaceAll("pkg/", ""),
  ].map(JSON.parse);
  for (const key of ["name", "version", "engines", "bin", "main", "types", "exports"])
    assert.deepEqual(fromGit[key], own[key], key);
  const versions = [
    ...Object.values(own.optionalDependencies),
    /^version = "(.*)"/m.exec(read("Cargo.toml"))[1],
  ];
  assert.deepEqual([...new Set(versions)], [own.version]);
});

test("it works from CommonJS", () => {
  const program = `const { Guard, starterPolicy } = require("tollbar");
    Guard.load(starterPolicy).then((guard) =>
      console.log(guard.evaluate({ scope: "shell", command: "git status" }).decision));`;
  assert.equal(node(write("user.cjs", program)), "ALLOW\n");
});

test("its types hold under strict TypeScript, in both module systems", () => {
  const program = `import { Guard, type Result } from "tollbar";
    export async function run(): Promise<Result> {
      const guard = await Guard.load("", { agentId: "a" });
      // @ts-expect-error
      guard.check({ scope: "shell", comand: "ls" });
      const meta = { attempt: 2, tags: ["a"], absent: null };
      return guard.check({ scope: "shell", command: "ls", meta });
    }`;
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const files = [write("user.mts", program), write("user.cts", program)];
  assert.equal(node(tsc, "--strict", "--noEmit", "--module", "nodenext", ...files), "");
});

test("the starter policy loads without a warning", async () => {
  assert.deepEqual((await tollbar.Guard.load(tollbar.starterPolicy)).warnings, []);
});

test("the demo shows all three decisions", () => {
  const output = node(write("demo.mjs", readFileSync(join(root, "examples/demo.mjs"))));
  assert.deepEqual(
    output
      .match(/(?<=^ {2})[A-Z_]+/gm)
      .map((decision) => decision[0])
      .join(""),
    "AAAAAAAAAAARRRRDDD",
  );
});
