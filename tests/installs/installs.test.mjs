// Each way to install, in an empty folder, and then the main job. Those from git build everything.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { built } from "../serve/support/host.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const { version, exports } = JSON.parse(readFileSync(join(root, "pkg/package.json"), "utf8"));
const tarball = join(root, `dist/tollbar-${version}.tgz`);
const scratch = mkdtempSync(join(tmpdir(), "tollbar-installs-"));
after(() => rmSync(scratch, { recursive: true }));

const LINES = JSON.stringify(["ls", "git push", "sudo id"]);
const DECISIONS = "ALLOW REQUIRE_APPROVAL DENY";

function emptyFolder() {
  const cwd = mkdtempSync(join(scratch, "user-"));
  // So that the builds from git need not compile the dependencies again.
  const env = { ...process.env, CARGO_TARGET_DIR: built(".") };
  const attempt = (program, ...args) => spawnSync(program, args, { cwd, env, encoding: "utf8" });
  const run = (...command) => {
    const { status, stdout, stderr } = attempt(...command);
    assert.equal(status, 0, stderr);
    return stdout.trim();
  };
  writeFileSync(join(cwd, "package.json"), "{}");
  return { cwd, attempt, run };
}

/** Of the working tree as it is, committed or not. */
function gitUrl() {
  const { cwd, run } = emptyFolder();
  run("git", "init", "--quiet", "--bare", "source");
  const git = ["git", "--git-dir=source", `--work-tree=${root}`];
  run(...git, "add", "--all");
  run(...git, "-c", "user.name=test", "-c", "user.email=", "commit", "--quiet", "--message=source");
  return `file://${cwd}/source`;
}
const source = gitUrl();

function assertNodeJob({ run }) {
  const job = `import { Guard, starterPolicy } from "tollbar";
    for (const path of ${JSON.stringify(Object.keys(exports))}) readFileSync(new URL(import.meta.resolve("tollbar" + path.slice(1))));
    import { readFileSync } from "node:fs";
    const guard = await Guard.load(starterPolicy);
    console.log(...${LINES}.map((command) => guard.check({ scope: "shell", command }).decision));`;
  assert.equal(run("node", "--input-type=module", "--eval", job), DECISIONS);
}

function assertCliJob({ run, attempt }, ...tollbar) {
  run(...tollbar, "init");
  const codes = JSON.parse(LINES).map((line) => attempt(...tollbar, "check", line).status);
  assert.deepEqual(codes, [0, 4, 1]);
}

for (const [name, spec] of [
  ["the tarball", tarball],
  ["a git URL", `git+${source}`],
]) {
  test(`npm install of ${name}`, async () => {
    const user = emptyFolder();
    user.run("npm", "install", spec);
    assertNodeJob(user);
    const { status, stderr } = user.attempt("npx", "--no", "tollbar", "init");
    assert.equal(status, 2);
    assert.match(stderr, /is not installed.*npm install @tollbar\/cli-.*cargo install/s);
  });
}

test("npx runs the command from this platform's package, and passes signals on", async () => {
  const user = emptyFolder();
  const packed = user.run("node", join(root, "pkg/pack-cli.mjs"), built("debug/tollbar"), ".");
  user.run("npm", "install", tarball, `./${packed}`);
  assertCliJob(user, "npx", "--no", "tollbar");
  const server = spawn("node_modules/.bin/tollbar", ["serve", "--port=0"], { cwd: user.cwd });
  await once(server.stdout, "data");
  server.kill();
  assert.deepEqual(await once(server, "close"), [0, null]);
});

for (const [name, spec] of [
  ["the wheel", join(root, `dist/tollbar-${version}-py3-none-any.whl`)],
  ["a git URL", `git+${source}`],
]) {
  test(`pip install of ${name}`, () => {
    const { run } = emptyFolder();
    run("python3", "-m", "venv", "venv");
    run("venv/bin/pip", "install", "--quiet", spec);
    const job = `import tollbar
guard = tollbar.Guard.load(tollbar.starter_policy)
print(*[guard.check("shell", command=it).decision for it in ${LINES}])`;
    assert.equal(run("venv/bin/python", "-c", job), DECISIONS);
  });
}

test("cargo install from a git URL", () => {
  const user = emptyFolder();
  // Unoptimised, and on the tests' own dependencies, it takes minutes less.
  const quickly = ["--debug", "--target-dir", built(".")];
  // Cargo takes a checkout in its home never to change, and would reuse an earlier run's crates.
  const own = ["--workspace", "--manifest-path", join(root, "Cargo.toml")];
  user.run("cargo", "clean", ...own, "--target-dir", built("."));
  user.run(
    "cargo",
    "install",
    "--locked",
    "--git",
    source,
    "tollbar-cli",
    "--root",
    ".",
    ...quickly,
  );
  // Cargo moves the binary out of the target folder, where other tests look for it.
  copyFileSync(join(user.cwd, "bin/tollbar"), built("debug/tollbar"));
  assertCliJob(user, "bin/tollbar");
});
