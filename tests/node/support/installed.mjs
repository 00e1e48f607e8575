// Installs the packed tarball in an empty folder outside the checkout, as a user would.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

const { version } = JSON.parse(readFileSync(join(root, "pkg/package.json"), "utf8"));
export const tarball = join(root, `dist/tollbar-${version}.tgz`);

export const project = mkdtempSync(join(tmpdir(), "tollbar-user-"));
process.on("exit", () => rmSync(project, { recursive: true, force: true }));

/** Writes a file into the user's project, and gives its path. */
export function write(name, content) {
  writeFileSync(join(project, name), content);
  return join(project, name);
}

/** Runs Node in the user's project, and gives what it printed. */
export function node(...args) {
  return execFileSync(process.execPath, args, { cwd: project, encoding: "utf8" });
}

write("package.json", '{ "private": true, "type": "module" }');
execFileSync("npm", ["install", "--offline", "--silent", tarball], {
  cwd: project,
});

export const tollbar = await import(pathToFileURL(write("entry.js", 'export * from "tollbar";')));
