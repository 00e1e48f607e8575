// The reviewer's pages in Chromium. With SCREENSHOTS set to a folder, it saves what it sees.

import assert from "node:assert/strict";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { tollbar } from "../node/support/installed.mjs";
import { button, signedIn } from "./support/browser.mjs";
import { ADMIN, eventually, onBothEngines, Site, shell } from "./support/host.mjs";

/** A Node agent that has asked to push, and what it has run. */
async function asking(t, site, host) {
  const guard = await tollbar.Guard.connect(host.url, { apiKey: site.key("agent", "coder") });
  const ran = [];
  const run = guard.guarded((command) => ran.push(command), {
    request: (command) => shell(command),
  });
  const done = run("git push origin main").then(() => guard.close());
  await eventually(async () => (await host.json("/api/pending")).length);
  t.after(() => assert.deepEqual(ran, ["git push origin main"]));
  return { done, ran };
}

function assertUsedOnce(site) {
  const records = site
    .cli("audit", "export")
    .split("\n")
    .map((it) => JSON.parse(it))
    .filter((it) => it.kind !== "change");
  assert.deepEqual(
    records.map((it) => [it.decision, it.resolution?.by]),
    [
      ["REQUIRE_APPROVAL", undefined],
      [undefined, "ana"],
      ["ALLOW", "ana"],
    ],
  );
}

onBothEngines(
  "an agent asks, a person approves after a restart, and the action runs once",
  async (site, t) => {
    const host = await site.serve();
    const page = await signedIn(t, host.url, site.key("reviewer", "ana"));
    const { done, ran } = await asking(t, site, host);
    await page.getByLabel("Comment").fill("go on");
    await host.stop("SIGKILL");
    await page.getByText("cannot be reached").waitFor();
    await site.serve({ port: host.port });
    await page.getByText("cannot be reached").waitFor({ state: "hidden" });
    assert.deepEqual(ran, []);
    await button(page, "Approve").click();
    await page.getByText("Approved by ana: go on").waitFor();
    await done;
    assertUsedOnce(site);
  },
);

test("an approval on one host wakes the agent of another, on one PostgreSQL", async (t) => {
  const site = await Site.make(t, "PostgreSQL");
  const [first, second] = [await site.serve(), await site.serve()];
  const { done } = await asking(t, site, first);
  const [{ result }] = await second.json("/api/pending");
  const page = await signedIn(t, result.approval_url, site.key("reviewer", "ana"), {
    javaScriptEnabled: false,
  });
  await button(page, "Approve").click();
  await page.getByText("Approved by ana").waitFor();
  await done;
  assertUsedOnce(site);
});

test("the inbox is live and works by keyboard, and no card moves", async (t) => {
  const site = await Site.make(t);
  site.tenant("acme");
  const host = await site.serve();
  const page = await signedIn(t, host.url, site.key("reviewer", "ana", "--tenant", "acme"));
  const ask = async (command) =>
    (await host.json("/v1/t/acme/check", shell(command, { agent_id: "a" }))).approval_id;
  await ask("ls before");
  const [first, second] = [await ask("git push one"), await ask("ls; git push two")];
  const card = page.locator(`#${second}`);
  assert.equal(await card.locator("mark").innerText(), "git push two");
  assert.match(await card.locator(".earlier").innerText(), /ls before.*git push one/s);
  const place = await card.boundingBox();
  await host.json(`/v1/t/acme/deny/${first}`, "");
  await page.getByText("Denied by admin").waitFor();
  assert.ok(Math.abs((await card.boundingBox()).y - place.y) < 1);
  await card.getByLabel("Comment").focus();
  await page.keyboard.type("not now\n");
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.getByText("Denied by ana: not now").waitFor();
  await page.getByText("Nothing is waiting").waitFor();
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.goto(`${host.url}/t/acme/inbox`);
  assert.match(page.url(), /sign-in/);
});

test("an agent's text stays text on each page and in the CSV", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const markup = '"><img src=x onerror=alert(1)>';
  const odd = {
    agent_id: `=1+1${markup}`,
    session_id: markup,
    parent_session_id: markup,
    meta: { [markup]: markup, subagent: markup },
  };
  await host.check(shell(`git push '${markup}\u202e\u200d\u{e0041}'`, odd));
  const page = await signedIn(t, host.url, ADMIN);
  assert.match(await page.locator(".deed").innerText(), /<img src=x.*U\+202EU\+200DU\+E0041/);
  for (const path of [
    "inbox",
    "sessions",
    `session?id=${encodeURIComponent(markup)}`,
    `audit?session_id=${encodeURIComponent(markup)}`,
  ]) {
    const response = await page.goto(`${host.url}/t/local/${path}`);
    assert.match(response.headers()["content-security-policy"], /^default-src 'none'(?!.*unsafe)/);
    assert.deepEqual(
      [await page.locator("main img").count(), (await page.innerText("main")).includes(markup)],
      [0, true],
      path,
    );
  }
  const download = async (name) => {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(name).click()]);
    return text(await file.createReadStream());
  };
  assert.match(
    await download("Export as CSV"),
    /\n"2","[^"]+","require_approval","'=1\+1"">.*\u202e\u200d/,
  );
  const line = (at) =>
    JSON.stringify({ id: `r${at}`, at, kind: "check", tenant: "local", decision: "DENY" });
  await host.json(
    "/v1/records",
    Array.from({ length: 600 }, (_, nth) => line(600 - nth)).join("\n"),
  );
  await page.goto(`${host.url}/t/local/audit`);
  assert.match(await page.innerText("#chain"), /whole. Records: 602/);
  assert.equal((await download("Export as JSONL")).trim(), site.cli("audit", "export"));
  await page.getByLabel("Decision").selectOption("deny");
  await button(page, "Search").click();
  await page.getByText("Older records").click();
  assert.equal((await download("Export as CSV")).trim().split("\n").length, 601);
});

test("an admin makes and ends keys and tools", async (t) => {
  const host = await (await Site.make(t)).serve();
  const page = await signedIn(t, `${host.url}/keys`, ADMIN);
  await page.getByLabel("Agent id").fill("coder");
  await page.getByLabel("May also act as").fill("tester, worker-*,");
  await button(page, "Make a key").click();
  const key = await page.innerText("#secret");
  assert.match(await page.innerText(".items"), /May also act as tester, worker-\*/);
  const offered = await host.json("/v1/policy", undefined, key);
  assert.deepEqual(offered.may_act_as, ["tester", "worker-*"]);
  const status = async () => (await host.send("/v1/policy", { key })).status;
  assert.equal(await status(), 200);
  await page.getByText("Revoke…").click();
  await button(page, "Revoke for good").click();
  await page.getByText("Revoked").waitFor();
  assert.equal(await status(), 401);
  await page.getByRole("link", { name: "Tools" }).click();
  await page.getByLabel("Name").fill("pay");
  await page.getByLabel("URL").fill(`${host.url}/secret`);
  await button(page, "Add the tool").click();
  assert.ok(
    (await page.innerText(".items")).includes(host.url) &&
      !(await page.content()).includes("/secret"),
  );
  await page.getByText("Remove…").click();
  await button(page, "Remove the tool").click();
  await page.getByText("no tools yet").waitFor();
});

test("each page fits a phone, and a session shows its children and its budget", async (t) => {
  const site = await Site.make(t);
  site.tenant("acme");
  site.key("agent", "coder");
  site.cli("tools", "add", "send_payment");
  const host = await site.serve();
  const lead = { agent_id: "planner", session_id: "release-42" };
  const coder = {
    agent_id: "coder",
    session_id: "release-42/fix",
    parent_session_id: "release-42",
    cwd: "/srv/app",
  };
  for (const request of [
    shell("ls", lead),
    { scope: "cost", est_cost: 8.5, ...lead },
    shell("git status", coder),
    { scope: "cost", est_cost: 1.25, ...coder },
    shell("sudo systemctl restart app", coder),
    shell("git status && git push origin main --tags", coder),
    { tool: "send_payment", args: { amount: 1200, to: "ACME Ltd\u202e", api_key: "k" }, ...lead },
  ]) {
    await host.check(request);
  }
  for (const [name, options] of Object.entries({
    desk: {},
    phone: { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
  })) {
    const page = await signedIn(t, host.url, ADMIN, options);
    for (const path of ["inbox", "audit", "keys", "tools", "sessions", "session?id=release-42"]) {
      await page.goto(`${host.url}/t/local/${path}`);
      assert.ok(
        await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
        path,
      );
      const file = `${name}-${path.split("?")[0]}.png`;
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: join(process.env.SCREENSHOTS, file), fullPage: true });
    }
    assert.match(
      await page.innerText(".sessions"),
      /\$8.50 of \$10.00.*release-42\/fix.*\$1.25 of/s,
    );
    assert.deepEqual(
      [
        await page.locator(".record").count(),
        await page.locator("[data-depth='1'] .record").count(),
      ],
      [7, 4],
    );
  }
});
