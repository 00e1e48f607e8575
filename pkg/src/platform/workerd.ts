// Cloudflare's workerd compiles wasm only from an imported file.

import module from "built:module";
import { abiStarter } from "../front/abi.js";
import type { Platform } from "./platform.js";

export const platform: Platform = { starter: async () => abiStarter(module) };
