// Puts the packed package among those of the working folder. As a dependency, its lock file would pin its hash.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";

const repository = new URL("../", import.meta.url);
const { version } = JSON.parse(readFileSync(new URL("pkg/package.json", repository), "utf8"));
const name = `dist/tollbar-${version}.tgz`;
const tarball = new URL(name, repository);
const target = "node_modules/tollbar";

if (!existsSync(tarball)) {
  console.error(`${name} is missing. \`cargo xtask pack\` packs it.`);
  process.exit(1);
}
rmSync(target, { recursive: true, force: true });
mkdirSync(target, { recursive: true });
execFileSync("tar", ["-xzf", "-", "--strip-components=1"], {
  cwd: target,
  input: readFileSync(tarball),
});
