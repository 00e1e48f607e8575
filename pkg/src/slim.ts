export * from "./index.js";
export { init, type WasmSource } from "./platform/slim.js";
