import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../../../tests/chromium-path.mjs";

const dist = new URL("../dist/", import.meta.url).href;
export const address = `${dist}index.html`;
const browser = await chromium.launch({ executablePath: chromiumPath() });
after(() => browser.close());

/**
 * Opens the page in a new profile, after the script `before` if there is one.
 * The test fails if a tab logs an error, or asks for anything but the page's own files.
 */
export async function open(t, { before, ...options } = {}) {
  const context = await browser.newContext(options);
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(dist) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  const page = await openTab(context);
  await verdictIs(page, "Denied");
  return page;
}

export async function openTab(context, url = address) {
  const page = await context.newPage();
  await page.goto(url);
  await settled(page);
  return page;
}

/** Waits until the verdict is that of what was last typed. */
export const settled = (page) => page.locator('#action-pane[aria-busy="false"]').waitFor();
export const verdictIs = (page, text) => page.locator("#verdict", { hasText: text }).waitFor();
export const texts = (page, selector) => page.locator(selector).allInnerTexts();
export const markedRule = async (page) => (await page.locator(".deciding-rule").innerText()).trim();
export const policyText = async (page) =>
  (await page.locator(".cm-line").allTextContents()).join("\n");

export async function click(page, name) {
  await page.getByRole("button", { name, exact: true }).click();
  await settled(page);
}

export async function fill(page, name, text) {
  await page.getByRole("textbox", { name, exact: true }).fill(text);
  await settled(page);
}

export async function typePolicy(page, text) {
  await page.getByLabel("Policy text").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await settled(page);
}
