import assert from "node:assert/strict";
import { test } from "node:test";
import {
  click,
  fill,
  markedRule,
  open,
  settled,
  texts,
  typePolicy,
  verdictIs,
} from "./support.mjs";

test("a line is judged part by part, and a part shows its rule", async (t) => {
  const page = await open(t);
  await fill(page, "Shell command", "npm test && git push; shred x");
  assert.deepEqual(await page.locator(".part b").allInnerTexts(), [
    "Allow",
    "Ask",
    "Deny",
    "Allow",
  ]);
  assert.equal(await page.locator(".deciding-rule").count(), 0);
  await page.locator(".part").nth(1).press("Enter");
  assert.equal(await markedRule(page), '- pattern: "git push *"');
});

test("each preset loads clean, and its examples decide as their labels suggest", async (t) => {
  const page = await open(t);
  const found = {};
  for (const name of await page.locator("#preset option").allInnerTexts()) {
    await page.getByLabel("Preset").selectOption(name);
    await page.locator("#verdict strong").waitFor();
    assert.equal(await page.locator("#health").innerText(), "No problems");
    found[name] = "";
    for (const example of await page.locator("#examples button").all()) {
      await example.click();
      await settled(page);
      found[name] += (await page.locator("#verdict").getAttribute("data-tone"))[0];
    }
  }
  assert.deepEqual(found, {
    "A short tour": "DADRD",
    "Coding agent": "ADRDRA",
    "Research agent": "ADADA",
    "Support agent": "RDAD",
    "Quotas and conditions": "RADDRD",
    "A Vanzik file": "RDD",
  });
});

test("a rule far down the policy is scrolled into view", async (t) => {
  const page = await open(t);
  await page.getByLabel("Preset").selectOption("Coding agent");
  await verdictIs(page, "Allowed");
  await page.getByLabel("Shell command").fill("cat ~/.kube/config");
  await page.waitForFunction(() => {
    const rule = document.querySelector(".deciding-rule")?.getBoundingClientRect();
    return rule?.top > 0 && rule.bottom < innerHeight;
  });
  assert.match(await markedRule(page), /may hold secrets/);
});

test("an error is marked at its place, and no old verdict stays", async (t) => {
  const page = await open(t);
  await typePolicy(page, 'tollbar: 1\nrules:\n  - { scope: "🙂", alow: [] }\n');
  await verdictIs(page, "No verdict");
  assert.equal(await page.locator(".cm-lintRange-error").innerText(), "alow");
  assert.match(await page.locator("#problems").innerText(), /^Line 3 .*mean allow/);
  assert.equal(await page.locator(".part").count(), 0);
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Reset");
  await verdictIs(page, "Denied");
});

test("an edit outlasts another preset and a reload", async (t) => {
  const page = await open(t);
  await typePolicy(page, "tollbar: 1\nmode: observe\n");
  await page.getByLabel("Preset").selectOption("Support agent");
  await page.reload();
  await verdictIs(page, "Needs approval");
  await page.getByLabel("Preset").selectOption("A short tour");
  await verdictIs(page, "If enforced: denied");
  assert.match(await page.getByLabel("Policy text").innerText(), /^tollbar: 1\nmode: observe/);
});

test("typed text stays text, and bad JSON is named", async (t) => {
  const page = await open(t);
  await fill(page, "Shell command", "x '<img src=x onerror=alert(1)>'");
  assert.match(await page.locator(".part code").innerText(), /<img src=x/);
  assert.equal(await page.locator("#action-pane img").count(), 0);
  await page.getByLabel("Tool call").check();
  await page.getByLabel("Tool name").fill("Read");
  await fill(page, "Arguments", "{ file_path: 1");
  assert.match(await page.locator("#verdict").innerText(), /not JSON/);
});

test("it fits a phone, in dark mode", async (t) => {
  const page = await open(t, { viewport: { width: 340, height: 700 }, colorScheme: "dark" });
  await fill(page, "Shell command", `cat ${"long".repeat(60)}`);
  await click(page, "Add a call");
  await click(page, "Search");
  const { width, background } = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    background: getComputedStyle(document.body).backgroundColor,
  }));
  assert.equal(width, 340);
  assert.equal(background, "rgb(16, 19, 24)");
});

test("the plan has each step's effects and rule, whether or not the policy uses effects", async (t) => {
  const page = await open(t);
  await fill(page, "Shell command", "git push && cat a.txt; frobnicate");
  const steps = await texts(page, ".part .why");
  assert.deepEqual(steps.slice(0, 3), [
    "command publish · require_approval:shell:git push *",
    "command inspect · allow:shell:cat *",
    "file read · allow:filesystem:./**",
  ]);
  assert.match(steps[3], /^command unknown effects · /);
  await typePolicy(
    page,
    "tollbar: 1\nprograms: { frobnicate: { effect: build } }\neffects: { allow: [build] }",
  );
  assert.match((await texts(page, ".part .why")).at(-1), /^command build · allow:/);
});

test("a tab and a wrong indent are reported on their lines", async (t) => {
  const page = await open(t);
  await typePolicy(page, "tollbar: 1\nrules:\n  - scope: shell\n\tallow: []\n");
  assert.match(await page.locator("#problems").innerText(), /^Line 4 .*indented with a tab/);
  await typePolicy(page, "tollbar: 1\nrules:\n   - scope: shell\n    allow: []\n");
  assert.match(await page.locator("#problems").innerText(), /^Line 3 .*does not line up/);
});
