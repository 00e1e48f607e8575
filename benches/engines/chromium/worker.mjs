// Runs the package's browser build in headless Chromium, by the protocol of harness/worker.mjs.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../../tests/chromium-path.mjs";

const FILES = {
  "/tollbar.js": "../../../pkg/dist/inline.js",
  "/timing.js": "../../harness/timing.mjs",
};

const browser = await chromium.launch({ executablePath: chromiumPath(), handleSIGTERM: false });
const stop = () => browser.close().then(() => process.exit());
process.on("SIGTERM", stop);

const page = await browser.newPage();
await page.route("**/*", (route) => {
  const file = FILES[new URL(route.request().url()).pathname];
  if (!file) return route.fulfill({ contentType: "text/html", body: "" });
  return route.fulfill({
    contentType: "text/javascript",
    path: fileURLToPath(new URL(file, import.meta.url)),
  });
});
await page.goto("http://localhost/");

async function loadInPage([policy, json]) {
  const { Guard } = await import("/tollbar.js");
  const { time } = await import("/timing.js");
  const guard = await Guard.load(policy, { root: "/srv/app", home: "/home/dev" });
  const [decide, requests] = [(request) => guard.evaluate(request), JSON.parse(json)];
  globalThis.measure = (timeMs) => time(decide, requests, timeMs);
  return { decisions: requests.map((request) => decide(request).decision) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { load, requests, timeMs } = JSON.parse(line);
  const answer = load
    ? await page.evaluate(loadInPage, [readFileSync(load, "utf8"), JSON.stringify(requests)])
    : await page.evaluate((timeMs) => globalThis.measure(timeMs), timeMs);
  console.log(JSON.stringify(answer));
}
await stop();
