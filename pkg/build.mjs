// Type-checks src/ and bundles it, with the wasm inline, as ESM and CommonJS.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
rmSync("dist", { recursive: true, force: true });

const tsc = "../node_modules/typescript/bin/tsc";
execFileSync(process.execPath, [tsc, "--outDir", "dist/cjs"], { stdio: "inherit" });
cpSync("dist/cjs", "dist", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');

for (const [format, outdir] of [
  ["esm", "dist"],
  ["cjs", "dist/cjs"],
]) {
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: ["src/node.ts"],
    bundle: true,
    platform: "node",
    target: "es2022",
    format,
    outdir,
    alias: {
      "built:glue": "./generated/glue.js",
      "built:wasm": "./generated/tollbar_bg.wasm",
      "built:starter": "../policies/coding.yaml",
    },
    loader: { ".wasm": "base64", ".yaml": "text" },
    logLevel: "warning",
  });
}

for (const file of ["README.md", "LICENSE"]) copyFileSync(`../${file}`, file);
