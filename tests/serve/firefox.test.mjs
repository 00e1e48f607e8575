// The inbox in the system's Firefox, by WebDriver BiDi.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../chromium-path.mjs";
import { endpoint, Site, shell } from "./support/host.mjs";
import { DIRECTIONS, fromTheLeft, RULES } from "./support/inbox.mjs";

/** It looks up no name, and what it would still fetch for itself ends at the test's own proxy. */
async function offlineFirefox(t, home) {
  const proxy = Number(
    new URL((await endpoint(t, (response) => response.writeHead(403).end())).url).port,
  );
  return puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath(),
    env: { PATH: process.env.PATH, HOME: home },
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "browser.region.network.url": "",
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": proxy,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": proxy,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
    },
  });
}

test("the inbox works in Firefox", async (t) => {
  const site = await Site.make(t);
  site.write("tollbar.yaml", RULES);
  const [ana, bob] = ["ana", "bob"].map((name) => site.key("reviewer", name, "--group", "finance"));
  const host = await site.serve();
  const browser = await offlineFirefox(t, site.folder);
  try {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    const shows = (selector, text) =>
      page.waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent.includes(text),
        { polling: 50 },
        selector,
        text,
      );
    const click = (selector) => page.locator(`${selector}:not([aria-disabled=true])`).click();
    const typedIn = (selector) => page.$eval(selector, (it) => it.value);
    async function signIn(tab, key) {
      await tab.locator("[name=api_key]").fill(key);
      await Promise.all([tab.waitForNavigation(), tab.keyboard.press("Enter")]);
    }
    async function ask(request) {
      const id = `#${(await host.check(request)).approval_id}`;
      await page.waitForSelector(id);
      return id;
    }
    await page.goto(host.url);
    await signIn(page, ana);

    const push = await ask(shell("git push origin main && rm a b"));
    await shows(`${push} h2`, "Pushes to origin; deletes 2 files");
    const exact = await ask(
      '{"tool":"pay","args":{"account":12345678901234567890123,"note":"a\\nb"}}',
    );
    await shows(`${exact} .deed`, "12345678901234567890123");
    await shows(`${exact} .deed`, "a\nb");
    const call = await ask({ tool: "refund", args: { amount: 3000 } });
    await click(`${call} summary`);
    await page.locator(`${call} [name=args]`).fill('{"amount": 2000}');
    await click(`${call} [value=approve]`);
    await shows(call, "1 missing. Approved by ana.");
    await shows(`${call} .changes`, "3000");

    await page.type(`${exact} [name=comment]`, "too late");
    await host.json(`/v1/deny/${exact.slice(1)}`, {});
    await shows(`${exact} .unsent:not([hidden])`, "too late");

    // Firefox refills forms after a reload by itself, which must not put a comment on another card.
    await page.type(`${push} [name=comment]`, "one\ntwo");
    await page.reload();
    await shows(`${exact} .unsent:not([hidden])`, "too late");
    assert.deepEqual(
      [await typedIn(`${push} [name=comment]`), await typedIn(`${call} [name=comment]`)],
      ["one\ntwo", ""],
    );

    site.cli("keys", "revoke", ana);
    await shows("#account-notice", "Your sign-in has ended");
    const tab = await browser.newPage();
    await tab.goto(`${host.url}/sign-in`);
    await signIn(tab, bob);
    await tab.close();
    await page.bringToFront();
    await shows(".top", "Sign out bob");
    await shows(call, "2 missing");
    await page.focus(`${push} [name=comment]`);
    await page.waitForSelector(`${push} [value=deny]:not([aria-disabled=true])`);
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await shows(push, "Denied by bob");
    assert.equal(
      (await host.json(`/v1/status/${push.slice(1)}`)).reason,
      "Denied by bob: one\ntwo",
    );

    for (const [request, order] of DIRECTIONS) {
      assert.deepEqual(
        await page.evaluate(fromTheLeft, [`${await ask(request)} .deed`, order]),
        order,
      );
    }
    await page.setViewport({ width: 360, height: 740 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/firefox.png`, fullPage: true });
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
});
