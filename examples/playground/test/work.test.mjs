import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import {
  address,
  click,
  fill,
  open,
  openTab,
  policyText,
  texts,
  typePolicy,
  verdictIs,
} from "./support.mjs";

const MINE = "# שלום 🙂\ntollbar: 1\notherwise: ask\n";
const noticeIs = (page, text) => page.locator("#notice", { hasText: text }).waitFor();

async function shareLink(page) {
  await click(page, "Share");
  await page.getByRole("dialog").waitFor();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("the policy and the calls outlast the tab, and two tabs do not write over each other", async (t) => {
  const first = await open(t);
  const second = await openTab(first.context());
  await typePolicy(first, MINE);
  await verdictIs(second, "Needs approval");
  await fill(second, "Shell command", "make it");
  await first.close();
  await second.close();
  const third = await openTab(first.context());
  assert.equal(await policyText(third), MINE);
  assert.equal(await third.getByLabel("Shell command").inputValue(), "make it");
});

test("Reset asks, and undo outlasts it and another preset", async (t) => {
  const page = await open(t);
  const original = await policyText(page);
  await typePolicy(page, MINE);
  page.once("dialog", (dialog) => dialog.dismiss());
  await click(page, "Reset");
  assert.equal(await policyText(page), MINE);
  page.once("dialog", (dialog) => dialog.accept());
  await click(page, "Reset");
  assert.equal(await policyText(page), original);
  await click(page, "Undo");
  await page.getByLabel("Preset").selectOption("Support agent");
  await noticeIs(page, "kept under “A short tour (edited)”");
  await page.getByLabel("Preset").selectOption({ label: "A short tour (edited)" });
  assert.equal(await policyText(page), MINE);
  await click(page, "Undo");
  assert.equal(await policyText(page), original);
  await click(page, "Redo");
  assert.equal(await policyText(page), MINE);
});

test("a link carries the work, and replaces none of its reader's", async (t) => {
  const writer = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await typePolicy(writer, MINE);
  await click(writer, "Add a call");
  await fill(writer, "Shell command", "make it");
  await click(writer, "Share");
  await click(writer, "Copy");
  await writer.getByText("Copied.").waitFor();
  const link = await writer.evaluate(() => navigator.clipboard.readText());

  const reader = await open(t);
  await typePolicy(reader, "tollbar: 1\nname: mine\n");
  await reader.goto(link);
  await verdictIs(reader, "Needs approval");
  assert.equal(await policyText(reader), MINE);
  assert.equal((await texts(reader, ".call code"))[1], "make it");
  await typePolicy(reader, `${MINE}name: edited\n`);

  const again = await openTab(reader.context(), link);
  await noticeIs(again, "Opened as “Shared link 1”, with your edits");
  assert.equal(again.url(), address);
  again.once("dialog", (dialog) => dialog.accept());
  await click(again, "Delete");
  assert.equal(await policyText(again), "tollbar: 1\nname: mine\n");
  assert.doesNotMatch(await again.evaluate(() => JSON.stringify(localStorage)), /otherwise/);
});

test("a damaged link or store is refused, and the page goes on", async (t) => {
  const page = await open(t);
  const link = await shareLink(page);
  const linkOf = (value) =>
    `${address}#share=${deflateSync(JSON.stringify(value)).toString("base64url")}`;
  await fill(page, "Agent", "ana");
  const stored = await page.evaluate(() => localStorage["tollbar-playground:draft:A short tour"]);
  const work = { ...JSON.parse(stored), policy: MINE };
  for (const bad of [
    link.slice(0, -9),
    `${address}#share=%%`,
    linkOf(null),
    linkOf({ ...work, selected: 1 }),
    linkOf({ ...work, calls: [{ kind: "command" }] }),
    linkOf({ ...work, policy: "#".repeat(2 ** 20) }),
  ]) {
    await click(page, "Add a call");
    await page.goto(bad);
    await noticeIs(page, "cut short, damaged or too large");
  }
  await page.goto(linkOf(work));
  await noticeIs(page, "Opened as");
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage[key] = '{"calls":7}';
  });
  await page.reload();
  await verdictIs(page, "Denied");
});

for (const [state, before] of Object.entries({
  blocked: () => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  },
  full: () => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size);
      } catch {}
    }
  },
})) {
  test(`with storage ${state}, it runs, warns, and lets the work out`, async (t) => {
    const page = await open(t, { before });
    await typePolicy(page, MINE);
    assert.match(await page.getByRole("alert").innerText(), /does not let the page save/);
    await page.getByLabel("Preset").selectOption("Support agent");
    await page.getByLabel("Preset").selectOption("A short tour");
    const [file] = await Promise.all([page.waitForEvent("download"), click(page, "Download")]);
    assert.equal(file.suggestedFilename(), "tollbar.yaml");
    assert.equal(readFileSync(await file.path(), "utf8"), MINE);

    const link = await shareLink(page);
    const other = await openTab(page.context(), link);
    await verdictIs(other, "Needs approval");
    assert.equal(other.url(), link);
    const [dialog] = await Promise.all([
      page.waitForEvent("dialog"),
      page.close({ runBeforeUnload: true }),
    ]);
    assert.equal(dialog.type(), "beforeunload");
    await dialog.dismiss();
  });
}

test("after Back, the verdict is that of the call in the fields", async (t) => {
  const page = await open(t);
  const shown = () => page.locator("[data-kind] textarea:visible").inputValue();
  await click(page, "A file tool");
  await fill(page, "Arguments", '{"file_path":"a.txt"}');
  await page.goto("about:blank");
  await page.goBack();
  await verdictIs(page, "Allowed");
  assert.equal(await shown(), '{"file_path":"a.txt"}');

  await page.goto("about:blank");
  await click(await openTab(page.context()), "A push");
  await page.goBack();
  await verdictIs(page, "Needs approval");
  assert.equal(await shown(), "git push");
});
