// A classic script, not a module, so that dist/index.html also opens from disk.

import { build } from "esbuild";

await build({
  entryPoints: ["src/index.html", "src/style.css", "src/main.ts"],
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "iife",
  loader: { ".html": "copy", ".yaml": "text" },
  logLevel: "warning",
});
