import { checkCommand } from "cc-safety-net/api";
import { RESULTS } from "../peer-request.mjs";

export function load(emptyFolder) {
  // It looks for settings in the home and working folders; with none, its defaults apply.
  process.env.HOME = emptyFolder;
  return ({ command }) => RESULTS[checkCommand({ command, cwd: emptyFolder }).kind];
}
