import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { click, open, policyText, settled, typePolicy } from "./support.mjs";

const axe = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

test("a policy that is typed without any indent comes out right", async (t) => {
  const page = await open(t);
  const policy = `tollbar: 1
rules:
  - scope: shell
    deny:
      - pattern: rm *
        message: No
      - pattern: dd *
    allow:
      - { pattern: ls * }
      - pattern: cat *
  - scope: tool
    allow:
      - pattern: a
        when:
          n: { gt: 1 }
      - pattern: b`;
  await typePolicy(page, "#");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(policy.replace(/^ +/gm, ""));
  await settled(page);
  assert.equal(await policyText(page), policy);
  assert.equal(await page.locator("#health").innerText(), "No problems");
});

test("a dash in a block of text stays where it is", async (t) => {
  const page = await open(t);
  const start = "rules:\n  - message: |\n      Try one of these";
  await typePolicy(page, start);
  await page.keyboard.type("\n- ask");
  assert.equal(await policyText(page), `${start}\n      - ask`);
});

test("search finds a line that is out of view", async (t) => {
  const page = await open(t);
  await typePolicy(page, `# needle\n${"#\n".repeat(500)}tollbar: 1`);
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("needle\n");
  assert.equal(await page.locator(".cm-searchMatch-selected").innerText(), "needle");
});

test("the keyboard reaches every control, and a chosen call keeps the focus", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "Add a call" }).press("Enter");
  await page.locator(".call").first().press("Enter");
  await settled(page);
  assert.equal(await page.locator(".call:focus").getAttribute("aria-current"), "true");

  const controls = page.locator(
    ":is(button, select, textarea, input:not([type]), :checked, .cm-content):visible",
  );
  await page.getByLabel("Preset").focus();
  for (const control of await controls.all()) {
    assert.ok(await control.evaluate((it) => it === document.activeElement));
    await page.keyboard.press("Tab");
  }
  assert.equal(await page.locator(".cm-focused").count(), 0);
});

for (const [colorScheme, width] of [
  ["light", 1200],
  ["dark", 360],
]) {
  test(`axe finds no fault in ${colorScheme} mode, ${width} pixels wide`, async (t) => {
    const page = await open(t, { colorScheme, viewport: { width, height: 700 } });
    await page.evaluate(axe);
    const faults = async () => {
      const { violations } = await page.evaluate("axe.run({ preload: false })");
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    };
    await click(page, "Add a call");
    await click(page, "Search");
    assert.deepEqual(await faults(), []);
    await typePolicy(page, "tollbar: 1\nrulez: []");
    await click(page, "Remove");
    assert.deepEqual(await faults(), []);
    await click(page, "Share");
    await page.getByRole("dialog").waitFor();
    assert.deepEqual(await faults(), []);
  });
}
