import assert from "node:assert/strict";
import { test } from "node:test";
import { click, fill, open, settled, texts, typePolicy, verdictIs } from "./support.mjs";

const decisions = async (page) => (await texts(page, ".call b")).join(" ");
const verdict = (page) => page.locator("#verdict").innerText();
const kind = (page, name) => page.getByRole("radio", { name }).check();

test("files, URLs, hosts and other scopes have fields of their own", async (t) => {
  const page = await open(t);
  await typePolicy(
    page,
    `tollbar: 1
rules:
  - { scope: filesystem, allow: [{ action: read, paths: ["./**"] }] }
  - { scope: network, allow: [{ domain: example.com }] }
  - { scope: data, allow: [{ pattern: "export *" }] }`,
  );
  await kind(page, "File");
  await fill(page, "Path", "src/a.ts");
  assert.match(await verdict(page), /^Allowed/);
  await page.getByLabel("What is done to the file").selectOption("delete");
  await verdictIs(page, "Denied");
  await kind(page, "URL");
  for (const [target, expected] of [
    ["https://example.com/a", /^Allowed/],
    ["example.com:8443", /^Allowed/],
    ["example.com/a", /^Allowed/],
    ["https://example.com@example.org/", /^Denied/],
  ]) {
    await fill(page, "URL or host", target);
    assert.match(await verdict(page), expected, target);
  }
  await kind(page, "Other");
  await fill(page, "Scope", "data");
  await fill(page, "Text to match", "export users");
  assert.match(await verdict(page), /^Allowed/);
});

test("costs add up in a session, and typing spends nothing", async (t) => {
  const page = await open(t);
  await typePolicy(page, "tollbar: 1\nrules: [{ scope: cost, limits: { max_per_session: 1 } }]");
  await kind(page, "Cost only");
  for (const cost of ["0.9", "$0.60"]) await fill(page, "Cost in $", cost);
  await click(page, "Add a call");
  assert.equal(await decisions(page), "Allow Deny");
  assert.match(await page.locator('.part[aria-current="true"]').innerText(), /max_per_session/);
  await fill(page, "Session", "another");
  assert.equal(await decisions(page), "Allow Allow");
  await fill(page, "Cost in $", "0,60");
  assert.match(await verdict(page), /Write the cost in dollars/);
  assert.equal(await decisions(page), "Allow Skipped");
});

test("a sequence meets conditions, contexts and quotas, as time passes", async (t) => {
  const page = await open(t);
  await page.getByLabel("Preset").selectOption("Quotas and conditions");
  await settled(page);
  assert.equal(await decisions(page), "Allow Allow Ask");
  assert.deepEqual(await texts(page, ".part b"), ["Allow", "Note", "Ask"]);
  await fill(page, "Wait before", "2h");
  assert.equal(await decisions(page), "Allow Allow Deny");
  await fill(page, "Wait before", "soon");
  assert.match(await verdict(page), /Write the wait as/);
  await fill(page, "Wait before", "");

  await page.locator(".call").nth(1).click();
  await fill(page, "Context, as JSON", '{ "user": { "role": "guest" } }');
  assert.equal(await decisions(page), "Allow Deny Allow");
  await fill(page, "Context, as JSON", "{ user");
  assert.match(await verdict(page), /The context is not JSON/);

  await page.locator(".call").first().click();
  await click(page, "Remove");
  assert.equal(await decisions(page), "Skipped Deny");
  await click(page, "Bring back");
  await click(page, "Over budget");
  await click(page, "Bring back");
  assert.equal(await decisions(page), "Allow Skipped Allow");
});

test("a call that asks counts only if it is approved", async (t) => {
  const page = await open(t);
  await typePolicy(
    page,
    `tollbar: 1
rules:
  - scope: shell
    require_approval: [{ pattern: "deploy *", approvers: { group: ops, count: 2 } }]
    allow: [{ pattern: "announce *", conditions: [{ require_prior: "deploy *" }] }]`,
  );
  await fill(page, "Shell command", "deploy api");
  assert.match(await verdict(page), /2 from ops/);
  await click(page, "Add a call");
  await fill(page, "Shell command", "announce api");
  assert.equal(await decisions(page), "Ask Deny");
  await page.locator(".call").first().click();
  await page.getByLabel("If it asks").selectOption("Approve");
  await settled(page);
  assert.equal(await decisions(page), "Approved Allow");
});

test("long numbers that round alike stay apart", async (t) => {
  const page = await open(t);
  await typePolicy(
    page,
    `tollbar: 1
rules:
  - scope: tool
    allow: [{ pattern: pay }]
    quotas: [{ pattern: pay, per: [args.account], max: 1, window: 1d }]`,
  );
  await kind(page, "Tool call");
  await fill(page, "Tool name", "pay");
  await fill(page, "Arguments", '{ "account": 9007199254740993 }');
  await click(page, "Add a call");
  assert.equal(await decisions(page), "Allow Deny");
  await fill(page, "Arguments", '{ "account": 9007199254740992 }');
  assert.equal(await decisions(page), "Allow Allow");
});
