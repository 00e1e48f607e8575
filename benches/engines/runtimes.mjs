// Tollbar in each runtime, as engines like those of index.mjs.

import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ownFormat, tollbar } from "./index.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
export const built = (...path) => resolve(root, process.env.CARGO_TARGET_DIR ?? "target", ...path);
export const releaseProgram = (name) => built("release", name);
const rustWorker = releaseProgram("tollbar-bench-worker");

export const NATIVE = { name: "Native Rust", command: [rustWorker] };
export const WASMTIME = {
  name: "wasmtime from Rust",
  command: [rustWorker, join(root, "pkg/dist/tollbar.wasm")],
};

export const RUNTIMES = [
  NATIVE,
  WASMTIME,
  { name: "Node", command: tollbar.command },
  {
    name: "Chromium",
    command: [process.execPath, join(root, "benches/engines/chromium/worker.mjs")],
  },
];

export const FORMATS = [
  { name: "Vanzik file", prepare: tollbar.prepare },
  { name: "`tollbar: 1`", prepare: ownFormat.prepare },
];
