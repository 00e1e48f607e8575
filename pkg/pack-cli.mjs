// Packs the `tollbar` command as this platform's npm package: node pack-cli.mjs PROGRAM FOLDER

import { execSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

const [program, destination] = process.argv.slice(2);
const { version, license } = JSON.parse(readFileSync(new URL("package.json", import.meta.url)));
const { platform, arch } = process;
const manifest = {
  name: `@tollbar/cli-${platform}-${arch}`,
  version,
  description: `The tollbar command for ${platform} on ${arch}. Install \`tollbar\`, which picks it.`,
  license,
  os: [platform],
  cpu: [arch],
  ...(platform === "linux" && { libc: ["glibc"] }),
  main: basename(program),
  preferUnplugged: true,
};

const folder = mkdtempSync(join(tmpdir(), "tollbar-cli-"));
try {
  copyFileSync(program, join(folder, manifest.main));
  copyFileSync(new URL("../LICENSE", import.meta.url), join(folder, "LICENSE"));
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest, null, 2));
  mkdirSync(destination, { recursive: true });
  const env = { ...process.env, npm_config_pack_destination: resolve(destination) };
  execSync("npm pack --loglevel=warn", { cwd: folder, env, stdio: "inherit" });
} finally {
  rmSync(folder, { recursive: true });
}
