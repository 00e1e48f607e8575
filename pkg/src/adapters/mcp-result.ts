import type { Result } from "../types.js";
import { forModel } from "./calls.js";

/** The result of an MCP call that did not run. */
export const refusal = (result: Result) => ({
  content: [{ type: "text", text: forModel(result) }],
  isError: true,
});
