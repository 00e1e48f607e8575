// The pages in Chromium. With SCREENSHOTS set to a folder, `picture` saves what it sees.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../chromium-path.mjs";

const browser = await chromium.launch({ executablePath: chromiumPath() });
after(() => browser.close());

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** On the sign-in page. */
export async function enterKey(page, key) {
  await page.getByLabel("Your key").fill(` ${key} `);
  await page.keyboard.press("Enter");
  await page.locator(".top").waitFor();
}

/** A page in a browser of its own. The test fails if a script throws or is blocked there. */
export async function signedIn(t, url, key, options) {
  const context = await browser.newContext({ viewport: { width: 1100, height: 760 }, ...options });
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (it) => it.text().includes("Content Security") && faults.push(it.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await enterKey(page, key);
  return page;
}

export async function picture(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
}

/** On a desk in light colours, and on a phone in dark ones: it fits, and axe finds no serious fault. */
export async function assertAccessible(page, name) {
  await page.evaluate(axe.source);
  for (const [device, width, colorScheme] of [
    ["phone", 360, "dark"],
    ["desk", 1100, "light"],
  ]) {
    await page.setViewportSize({ width, height: 760 });
    await page.emulateMedia({ colorScheme });
    await picture(page, `${device}-${name}`);
    const faults = await page.evaluate(async () => {
      const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
      const serious = violations.filter((it) => ["serious", "critical"].includes(it.impact));
      const faults = serious.map((it) => `${it.id}: ${it.nodes[0].html}`);
      return document.documentElement.scrollWidth > innerWidth ? ["too wide", ...faults] : faults;
    });
    assert.deepEqual(faults, [], `${name} on a ${device}`);
  }
}
