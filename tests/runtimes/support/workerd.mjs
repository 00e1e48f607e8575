import { spawn } from "node:child_process";
import { once } from "node:events";
import { build } from "esbuild";
import { project } from "./app.mjs";

/** Serves `name.js` by `name.capnp` until the test ends, and gives its origin. */
export async function workerd(t, name, ...flags) {
  // As Wrangler bundles: under these conditions, with each .wasm left as a module.
  await build({
    absWorkingDir: project,
    entryPoints: [`${name}.js`],
    outdir: "edge-out",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["*.wasm"],
  });
  const { default: executable } = (await import("workerd")).default;
  const server = spawn(executable, ["serve", `${name}.capnp`, "--control-fd=3", ...flags], {
    cwd: project,
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  t.after(() => server.kill("SIGKILL"));
  const [listening] = await once(server.stdio[3], "data");
  return `http://127.0.0.1:${JSON.parse(listening).port}`;
}
