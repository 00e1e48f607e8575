// Type-checks src/ and bundles it once for each kind of runtime and module system.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
for (const folder of ["dist", "docs"]) rmSync(folder, { recursive: true, force: true });

const tsc = "../node_modules/typescript/bin/tsc";
execFileSync(process.execPath, [tsc, "--outDir", "dist/cjs"], { stdio: "inherit" });
cpSync("dist/cjs", "dist", { recursive: true });
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs" }\n');

copyFileSync("generated/tollbar.wasm", "dist/tollbar.wasm");
copyFileSync("../policies/policy.schema.json", "policy.schema.json");
copyFileSync("../LICENSE", "LICENSE");
copyFileSync("../README.md", "README.md");
cpSync("../docs", "docs", { recursive: true, filter: (path) => !path.endsWith(".png") });

// The browsers' ESM file stands alone, so that a page can import it by URL.
const base64 = readFileSync("generated/tollbar_bg.wasm", "base64");
writeFileSync("dist/cjs/wasm.js", `module.exports = "${base64}";\n`);
writeFileSync("dist/cjs/lazy-wasm.js", 'module.exports = () => require("./wasm.js");\n');
copyFileSync("generated/tollbar_bg.wasm", "dist/tollbar-node.wasm");

async function bundle(platform, format) {
  const isEsm = format === "esm";
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: [platform === "slim" ? "src/slim.ts" : "src/index.ts"],
    outfile: `dist/${isEsm ? "" : "cjs/"}${platform}.js`,
    bundle: true,
    platform: platform === "node" ? "node" : "neutral",
    target: "es2022",
    format,
    supported: { "dynamic-import": isEsm },
    define: isEsm ? {} : { "import.meta.url": "undefined" },
    alias: {
      "built:platform": `./src/platform/${platform}.ts`,
      "built:glue": "./generated/glue.js",
      "built:wasm": isEsm ? "./generated/tollbar_bg.wasm" : "./wasm.js",
      "built:lazy-wasm": isEsm ? "./cjs/lazy-wasm.js" : "./lazy-wasm.js",
      "built:module": "./tollbar.wasm",
      "built:coding": "../policies/coding.yaml",
      "built:starter": "../policies/strict.yaml",
    },
    external: ["./wasm.js", "./lazy-wasm.js", "./cjs/lazy-wasm.js", "./tollbar.wasm"],
    loader: { ".wasm": "base64", ".yaml": "text" },
    logLevel: "warning",
  });
}

for (const platform of ["node", "inline", "slim"]) {
  await Promise.all([bundle(platform, "esm"), bundle(platform, "cjs")]);
}
await bundle("workerd", "esm");
// Only ESM can import wasm there. Workers are bundled, and a bundler lets CommonJS require ESM.
writeFileSync("dist/cjs/workerd.js", 'module.exports = require("../workerd.js");\n');

const { exports } = JSON.parse(readFileSync("package.json", "utf8"));
const adapters = Object.keys(exports).filter((name) =>
  exports[name].import?.default?.includes("/adapters/"),
);
for (const format of ["esm", "cjs"]) {
  await build({
    absWorkingDir: process.cwd(),
    entryPoints: adapters.map((name) => `src/adapters/${name}.ts`),
    outdir: format === "esm" ? "dist/adapters" : "dist/cjs/adapters",
    bundle: true,
    packages: "external",
    supported: { "import-attributes": true },
    platform: "neutral",
    target: "es2022",
    format,
    logLevel: "warning",
  });
}
