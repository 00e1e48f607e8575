import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's browser: neither playwright-core nor puppeteer-core downloads one. */
function browserPath(program, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path)
    throw new Error(`A browser is missing: put \`${program}\` on PATH, or set ${variable}.`);
  return path;
}

export const chromiumPath = () => browserPath("chromium", "CHROMIUM");
export const firefoxPath = () => browserPath("firefox-esr", "FIREFOX");
