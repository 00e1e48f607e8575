// A candidate policy beside the live one.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../chromium-path.mjs";
import { tollbar } from "../node/support/installed.mjs";
import {
  ADMIN,
  endpoint,
  eventually,
  onBothEngines,
  POLICY,
  Site,
  shell,
} from "./support/host.mjs";

/** It allows pushes, asks about `cat`, denies `ls`, and has a smaller budget and rate. */
const CANDIDATE = POLICY.replace('"git push *"', '"cat *"')
  .replace('{ pattern: "ls *" }, { pattern: "cat *" }', '{ pattern: "git push *" }')
  .replace("max_per_session: 10", "max_per_session: 5")
  .replace("max_requests: 2", "max_requests: 1");
const cost = (est_cost) => ({ scope: "cost", session_id: "s", est_cost });
const MAIL = { scope: "mail", command: "send" };

async function caughtUp(host, tenant = "local") {
  const { looser, stricter, inconclusive, compared } = await eventually(async () => {
    const shadow = await host.json(`/v1/t/${tenant}/policy/shadow`);
    return shadow.behind === 0 && shadow;
  });
  return { compared, looser, stricter, inconclusive };
}

const differences = async (host, query = "") =>
  (await host.json(`/v1/policy/shadow/differences?${query}`)).reverse();

onBothEngines(
  "a shadow policy changes no decision, budget, approval or notice",
  async (site, t) => {
    const { url, calls } = await endpoint(t, (response) => response.end());
    const hook = `[{ type: webhook, url: "${url}" }]`;
    const notices = `notifications: { on_deny: ${hook}, approval_required: ${hook} }`;
    site.tenant("plain");
    const host = await site.serve();
    site.write("candidate.yaml", CANDIDATE + notices);
    site.cli("policy", "shadow", "start", "candidate.yaml");

    const requests = [
      ...["ls", "cat a", "git push", "git status", "sudo id"].map((it) => shell(it)),
      ...[cost(4), cost(4), cost(2), cost(1), MAIL, MAIL, MAIL],
    ];
    const play = async (tenant) => {
      const results = [];
      for (const request of requests) {
        const { decision, reason } = await host.json(`/v1/t/${tenant}/check`, request);
        results.push([decision, reason]);
        if (tenant === "local" && request.est_cost === 2) await caughtUp(host);
      }
      return [results, (await host.json(`/v1/t/${tenant}/api/pending`)).length];
    };
    assert.deepEqual(await play("local"), await play("plain"));
    assert.deepEqual(await caughtUp(host), {
      compared: 12,
      looser: 2,
      stricter: 5,
      inconclusive: 0,
    });
    assert.deepEqual(
      (await differences(host)).map(({ record: { request, result }, decision, kind }) =>
        [request.command ?? request.est_cost, result.decision, decision, kind].join(" "),
      ),
      [
        "ls ALLOW DENY stricter",
        "cat a ALLOW REQUIRE_APPROVAL stricter",
        "git push REQUIRE_APPROVAL ALLOW looser",
        "4 ALLOW DENY stricter",
        "2 ALLOW DENY stricter",
        "1 DENY ALLOW looser",
        "send ALLOW DENY stricter",
      ],
    );
    assert.deepEqual(calls, []);
    assert.equal((await host.json("/v1/policy")).policy, POLICY);
    const [last] = await differences(host, "kind=looser&limit=1");
    assert.equal((await differences(host, `kind=looser&before=${last.seq}`)).length, 1);
    assert.match(
      site.cli("policy", "shadow", "list", "--kind", "looser"),
      /^REQUIRE_APPROVAL → ALLOW {2}git push\n.*\n12 decisions compared: 2 looser, 5 stricter/s,
    );

    site.cli("policy", "shadow", "promote", "--policy", "tollbar.yaml");
    await eventually(async () => (await host.check(shell("git push b"))).decision === "ALLOW");
    assert.equal((await host.send("/v1/policy/shadow")).status, 404);
    assert.deepEqual(await differences(host), []);
  },
);

onBothEngines("each call is compared once, by two servers of which one is killed", async (site) => {
  const [one, other] = [await site.serve(), await site.serve()];
  // What was spent before the start counts for the shadow policy too.
  await one.check(cost(4));
  await one.json("/v1/policy/shadow", CANDIDATE);
  const guard = await tollbar.Guard.connect(other.url, { apiKey: site.key("agent", "coder") });
  for (let nth = 0; nth < 250; nth++) await guard.checkAsync(shell(`ls ${nth}`));
  await guard.close();
  await Promise.all([one, other].map((host) => host.check(shell("git status"))));
  await eventually(async () => (await one.json("/v1/policy/shadow")).compared > 0);
  await one.stop("SIGKILL");
  await other.check(shell("ls"));
  await caughtUp(other);
  await other.stop("SIGKILL");
  const next = await site.serve();
  await next.check(cost(2));
  assert.deepEqual(await caughtUp(next), {
    compared: 254,
    looser: 0,
    stricter: 252,
    inconclusive: 0,
  });
  assert.equal(new Set((await differences(next, "limit=1000")).map((it) => it.seq)).size, 252);

  site.cli("audit", "prune", "--before", "1ms");
  assert.deepEqual(await differences(next), []);
  await next.json("/v1/policy/shadow", POLICY);
  assert.deepEqual(await caughtUp(next), { compared: 0, looser: 0, stricter: 0, inconclusive: 0 });
});

test("the live policy as its own shadow differs only where a record is not enough", async (t) => {
  const site = await Site.make(t);
  const policy = POLICY.replace("{ amount: { gt: 9000 } }", "{ token: { equals: stolen } }");
  site.write("tollbar.yaml", policy);
  const host = await site.serve();
  await host.json("/v1/policy/shadow", `\ufeff${policy.replaceAll("\n", "\r\n")}`);
  const read = { scope: "filesystem", action: "read", path: "/srv/a/x" };
  const decisions = [];
  for (const request of [
    { ...read, root: "/srv/a" },
    { ...read, root: "/srv/b" },
    { tool: "pay", args: { token: "stolen", amount: 1 } },
    cost(9),
    shell("git push"),
  ])
    decisions.push(await host.check(request));
  const { approval_id } = decisions.at(-1);
  await host.json(`/v1/approve/${approval_id}`, {});
  await host.json("/v1/settle", { id: decisions[3].id, cost: 1 });
  decisions.push(await host.check(shell("git push", { approval_id })), await host.check(cost(9)));
  assert.equal(
    decisions.map((it) => it.decision).join(" "),
    "ALLOW DENY DENY ALLOW REQUIRE_APPROVAL ALLOW ALLOW",
  );
  assert.deepEqual(await caughtUp(host), { compared: 7, looser: 0, stricter: 0, inconclusive: 1 });
  assert.equal((await differences(host, "kind=inconclusive"))[0].record.request.tool, "pay");

  for (const body of ["rules: [", "tollbar: 1\nrulez: []", ""])
    assert.equal((await host.send("/v1/policy/shadow", { body })).status, 400, body);
  assert.equal((await host.send("/v1/policy/shadow/differences?kind=odd")).status, 400);
  assert.equal((await caughtUp(host)).compared, 7);
});

test("the pages list the differences, promote, roll back and show who did", async (t) => {
  const site = await Site.make(t);
  site.tenant("acme");
  const host = await site.serve();
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1100, height: 760 } });
  const shot = (name) =>
    process.env.SCREENSHOTS &&
    page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  const press = async (first, then) => {
    await page.getByText(first).first().click();
    await page.getByRole("button", { name: then }).click();
  };
  await page.goto(`${host.url}/t/acme/shadow`);
  await page.getByLabel("Your key").fill(ADMIN);
  await page.keyboard.press("Enter");
  await page.getByText("This tenant has none").waitFor();

  const check = (command) => host.json("/v1/t/acme/check", shell(command, { agent_id: "coder" }));
  await host.json("/v1/t/acme/policy/shadow", CANDIDATE);
  for (const command of ["ls '<img src=x>'", "git status", "git push"]) await check(command);
  await caughtUp(host, "acme");
  await page.reload();
  assert.deepEqual(await page.locator(".what").allTextContents(), ["git push", "ls '<img src=x>'"]);
  await page.locator(".record").first().click();
  await shot("shadow");
  await page.getByRole("link", { name: "1 looser" }).click();
  await page.getByText("Where it is looser").waitFor();
  assert.equal(await page.locator(".record").count(), 1);
  await page.goto(`${host.url}/t/acme/shadow?limit=1`);
  await page.getByRole("link", { name: "Older differences" }).click();
  await page.locator(".what", { hasText: "img" }).waitFor();

  // A page that shows an earlier candidate does not promote a later one.
  await host.json("/v1/t/acme/policy/shadow", `${CANDIDATE}# Another.\n`);
  await press("Promote…", "Put it in force");
  await page.getByText("has been replaced").waitFor();
  await page.goto(`${host.url}/t/acme/shadow`);
  await press("Promote…", "Put it in force");
  await page.getByText("Promoted the shadow policy").waitFor();
  assert.equal((await check("ls")).decision, "DENY");
  await press("Roll back…", "Put version 1 in force");
  await page.locator("li", { hasText: "in force" }).getByText("Version 3").waitFor();
  assert.equal((await check("ls")).decision, "ALLOW");
  await shot("policy");
  await page.getByRole("link", { name: "Version 2" }).click();
  await page.getByText("# Another.").waitFor();

  await host.json("/v1/t/acme/policy/shadow", CANDIDATE);
  await page.goto(`${host.url}/t/acme/shadow`);
  await press("Stop…", "Drop it");
  await page.getByText("This tenant has none").waitFor();
  await page.goto(`${host.url}/t/acme/audit?changes=true`);
  assert.deepEqual(
    (await page.locator(".what").allTextContents()).map((it) => it.split(" ")[0]),
    ["Stopped", "Started", "Rolled", "Promoted", "Started", "Started", "Added"],
  );
  await shot("changes");
});
