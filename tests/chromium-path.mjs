import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's browser: playwright-core downloads none. */
export function chromiumPath() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!path) throw new Error("Chromium is missing: put `chromium` on PATH, or set CHROMIUM.");
  return path;
}
