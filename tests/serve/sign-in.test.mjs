// Signing in with OpenID Connect: a real provider, and Chromium.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { chromiumPath } from "../chromium-path.mjs";
import { blocksOf } from "../doc-blocks.mjs";
import { pooledSite } from "./support/daemons.mjs";
import { built, eventually, Site } from "./support/host.mjs";
import { ask, RULES, trail } from "./support/payments.mjs";
import { balancer, identityProvider } from "./support/provider.mjs";
import { mockSlack } from "./support/slack.mjs";

const browser = await chromium.launch({ executablePath: chromiumPath() });
after(() => browser.close());

const ROLES = ["--oidc-reviewer", "approvers", "--oidc-admin", "platform"];
const person = (name, groups, more) => ({
  email: `${name}@example.com`,
  email_verified: true,
  groups,
  ...more,
});
const button = (page, name) => page.getByRole("button", { name, exact: true });
const alertOf = (page) => page.getByRole("alert").innerText();
const snap = (page, name) =>
  process.env.SCREENSHOTS &&
  page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });

async function scene(t, site, people, { servers = 1, flags = ROLES, ...settings } = {}) {
  const [front, slack] = [await balancer(t), await mockSlack(t)];
  const provider = await identityProvider(t, front.url, people, settings);
  site.write("tollbar.yaml", RULES + slack.policy);
  const options = { flags: [...provider.flags, ...slack.flags, ...flags] };
  front.hosts = await Promise.all(Array.from({ length: servers }, () => site.serve(options)));

  async function newBrowser() {
    const context = await browser.newContext();
    t.after(() => context.close());
    return context.newPage();
  }
  const usual = await newBrowser();
  /** Forgets all cookies, and leaves `path` for the provider. */
  async function depart(path = "/", page = usual) {
    await page.context().clearCookies();
    await page.goto(front.url + path);
    await page.getByRole("link", { name: "Sign in with 127.0.0.2" }).click();
    return page;
  }
  async function arrive(page, account) {
    await page.getByLabel("Account").fill(account);
    await button(page, "Continue").click();
    await page.waitForURL(`${front.url}/**`);
    return page;
  }
  const signIn = async (account, path, page) => arrive(await depart(path, page), account);
  /** Gives the refusal, if there is one. */
  async function approve(page, { id }) {
    await page.goto(`${front.url}/approvals/${id}`);
    await button(page, "Approve").click();
    await page.locator(".card:not([aria-busy=true])").waitFor();
    return (await page.getByRole("alert").allInnerTexts())[0];
  }
  /** Gives a function that tells whether the browser's present sign-in still counts. */
  async function sessionOf(page) {
    const cookies = await page.context().cookies(front.url);
    const headers = { cookie: cookies.map((it) => `${it.name}=${it.value}`).join("; ") };
    return async () => (await fetch(`${front.url}/api/pending`, { headers })).status !== 401;
  }
  const [host] = front.hosts;
  return { front, host, slack, provider, newBrowser, depart, arrive, signIn, approve, sessionOf };
}

test("on two servers, one person counts once by key, sign-in and Slack", async (t) => {
  const site = await pooledSite(t);
  const people = {
    "id-1": person("ana", ["approvers", "Finance"]),
    "id-2": person("bob", ["approvers", "finance"]),
    "id-3": person("cy", ["platform", "legal"]),
  };
  const { front, host, slack, newBrowser, signIn, approve, sessionOf } = await scene(
    t,
    site,
    people,
    {
      servers: 2,
    },
  );
  const key = site.key("reviewer", "ana", "--group", "finance");
  const call = await ask(host, 6000);

  const cy = await signIn("id-3", "/keys");
  for (const [name, aliases, user] of [
    ["ana", "ana@example.com", "U0000000A"],
    ["bob@example.com", "", "U0000000B"],
  ]) {
    await cy.getByLabel("Reviewer", { exact: true }).fill(name);
    await cy.getByLabel("Aliases").fill(aliases);
    await cy.getByLabel("Slack member id").fill(user);
    await button(cy, "Add").click();
    await cy.getByText(`In Slack ${user}`).waitFor();
  }

  // An admin who has signed in is a person too.
  assert.equal(await approve(cy, call), undefined);
  await cy.goto(`${front.url}/keys`);
  const row = cy.getByRole("listitem").filter({ hasText: "cy@example.com" });
  assert.match(await row.innerText(), /admin.*signed in with http:\/\/127\.0\.0\.2/s);
  await snap(cy, "reviewers");
  const isCyIn = await sessionOf(cy);

  const ana = await signIn("id-1", `/v1/approve/${call.id}`);
  assert.equal(ana.url(), `${front.url}/v1/approve/${call.id}`);
  const cookies = await ana.context().cookies(`${front.url}/sign-in/oidc/callback`);
  assert.deepEqual(
    cookies.map((it) => [it.name, it.httpOnly]),
    [["tollbar_session", true]],
  );
  assert.equal((await ana.goto(`${front.url}/keys`)).status(), 403);
  assert.equal(await approve(ana, call), undefined);
  assert.equal((await call.approve(key)).status, 200);
  const message = await slack.about(call.id);
  assert.match((await slack.click(front.hosts[1], "U0000000A", message)).toAll, /still needs/);
  assert.deepEqual(await call.standing(), ["pending", "cy@example.com", "ana"]);

  const own = await ask(host, 500, { user: "ana@example.com" });
  assert.equal((await own.approve(key)).status, 403);
  assert.match(await approve(ana, own), /cannot approve the request/);
  const refusal = await slack.click(host, "U0000000A", await slack.about(own.id));
  assert.match(refusal.toUser, /cannot approve the request/);

  const isAnaIn = await sessionOf(ana);
  await ana.goto(front.url);
  await ana.getByRole("button", { name: "Sign out" }).click();
  await ana.getByLabel("Your key").fill(key);
  await snap(ana, "sign-in");
  assert.equal(await isAnaIn(), false);
  await button(ana, "Sign in").click();
  await ana.getByRole("button", { name: "Sign out ana" }).waitFor();

  assert.match((await slack.click(host, "U0000000B", message)).toUser, /Sign in at/);
  const bob = await signIn("id-2", "/", await newBrowser());
  await bob.getByText("2 actions are waiting").waitFor();
  await slack.click(host, "U0000000B", message);
  await bob.getByText("Approved by cy@example.com, ana, bob@example.com").first().waitFor();

  const { id } = JSON.parse(site.cli("keys", "list", "--json")).find(
    (it) => it.name === "cy@example.com",
  );
  assert.equal(await isCyIn(), true);
  site.cli("keys", "revoke", id);
  assert.equal(await isCyIn(), false);
  await button(bob.locator(`#${call.id}`), "Approve").waitFor();
  assert.equal((await call.use()).decision, "REQUIRE_APPROVAL");
  assert.equal(await approve(await signIn("id-3"), call), undefined);
  assert.equal((await call.use()).decision, "ALLOW");

  const added = trail(site).find((it) => it.matched_rule === "reviewer:added");
  assert.equal(added.by, "cy@example.com");
  site.cli("audit", "verify");
});

test("a person is known by the provider's other names, and loses what it takes away", async (t) => {
  const site = await Site.make(t);
  const groups = ["approvers", "finance"];
  const people = { "id-1": person("ana", groups, { preferred_username: "ana" }) };
  const { host, signIn, approve, sessionOf } = await scene(t, site, people);
  const key = site.key("reviewer", "Ana", "--group", "finance");
  const [byKey, renamed] = [await ask(host, 2000), await ask(host, 2001)];
  const first = await signIn("id-1");
  for (const call of [byKey, renamed]) await approve(first, call);
  const isFirstIn = await sessionOf(first);
  await byKey.approve(key);
  assert.deepEqual(await byKey.standing(), ["pending", "ana@example.com"]);

  const namesake = site.key("reviewer", "ana@example.com");
  assert.equal((await (await ask(host, 500, { user: "id-1" })).approve(namesake)).status, 403);

  people["id-1"] = person("ana.new", [...groups, "legal"]);
  const second = await signIn("id-1");
  await approve(second, renamed);
  assert.deepEqual(await renamed.standing(), ["pending", "ana@example.com"]);
  const own = await ask(host, 500, { user: "ana@example.com" });
  assert.match(await approve(second, own), /cannot approve/);
  assert.equal(await isFirstIn(), true);

  people["id-1"].groups = "approvers";
  const third = await signIn("id-1");
  const isThirdIn = await sessionOf(third);
  assert.deepEqual([await isFirstIn(), await isThirdIn()], [false, true]);
  assert.deepEqual(await renamed.standing(), ["pending"]);
  assert.match(await approve(third, renamed), /not from one of them/);

  people["id-1"].groups = ["finance"];
  assert.match(await alertOf(await signIn("id-1")), /no role here/);
  assert.equal(await isThirdIn(), false);
  assert.deepEqual(
    trail(site).flatMap((it) => (it.change?.issuer ? it.matched_rule : [])),
    ["key:created", "key:changed", "key:revoked", "key:created", "key:revoked"],
  );
});

test("a sign-in that is not sound is refused, and keys go on working", async (t) => {
  const site = await Site.make(t);
  const people = {
    ana: person("ana", ["approvers"]),
    unverified: person("bob", ["approvers"], { email_verified: false }),
    nameless: { groups: ["approvers"] },
  };
  const { front, host, provider, depart, arrive, signIn, sessionOf } = await scene(t, site, people);
  async function assertRefused(page, why) {
    assert.match(await alertOf(page), why);
    const isIn = await sessionOf(page);
    assert.equal(await isIn(), false);
  }
  provider.isDown = true;
  await assertRefused(await depart(), /no valid answer/);
  await eventually(() => host.logged.includes("503"));
  assert.ok((await host.signIn(site.key("reviewer", "dee"))).csrf);
  provider.isDown = false;

  await assertRefused(await signIn("unverified"), /not verified/);
  await assertRefused(await signIn("nameless"), /no `email` claim/);
  const cancelled = await depart();
  await button(cancelled, "Cancel").click();
  await assertRefused(cancelled, /refused the sign-in: access_denied/);

  const elsewhere = await depart();
  await elsewhere.getByLabel("Account").waitFor();
  await elsewhere.context().clearCookies({ name: /^tollbar/ });
  await assertRefused(await arrive(elsewhere, "ana"), /began in another browser/);

  let earlier;
  provider.editTokens = (tokens) => {
    earlier = tokens.id_token;
    const [header, claims, signature] = earlier.split(".");
    const raised = { ...JSON.parse(Buffer.from(claims, "base64url")), groups: ["platform"] };
    const edited = Buffer.from(JSON.stringify(raised)).toString("base64url");
    return { ...tokens, id_token: [header, edited, signature].join(".") };
  };
  await assertRefused(await signIn("ana"), /no valid answer/);
  await eventually(() => /signature/i.test(host.logged));
  provider.editTokens = (tokens) => ({ ...tokens, id_token: earlier });
  await assertRefused(await signIn("ana"), /no valid answer/);
  await eventually(() => /nonce/i.test(host.logged));

  provider.editTokens = (tokens) => tokens;
  provider.restart();
  const page = await signIn("ana", `/sign-in?next=${provider.url.replace("http:", "")}/`);
  assert.equal(page.url(), `${front.url}/t/local/inbox`);
});

test("role, groups, name and tenant may come from other claims, in the ID token", async (t) => {
  const site = await Site.make(t);
  site.tenant("acme", RULES);
  const claims = (tenant) => ({
    employee: 4711,
    realm_access: { roles: ["cn=approvers,dc=example"] },
    groups: Array.from({ length: 150 }, (_, nth) => `team ${nth}`).concat("finance"),
    "https://example.com/tenant": tenant,
  });
  const people = { ana: claims("acme"), bob: claims("gone") };
  const { front, host, signIn } = await scene(t, site, people, {
    flags: [
      ...["--oidc-scopes", "openid profile,company", "--oidc-name-claim", "employee"],
      ...["--oidc-role-claim", "realm_access.roles", "--oidc-reviewer", "cn=approvers,dc=example"],
      ...["--oidc-tenant-claim", "https://example.com/tenant"],
    ],
    client: { token_endpoint_auth_method: "none" },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false }, userinfo: { enabled: false } },
  });
  const call = await ask(host, 2000, { path: "/v1/t/acme" });
  const page = await signIn("ana");
  await button(page, "Approve").click();
  await page.getByText("Approved by 4711").waitFor();
  assert.deepEqual(await call.standing(), ["pending", "4711"]);
  assert.equal((await page.goto(`${front.url}/t/local/inbox`)).status(), 403);
  assert.match(await alertOf(await signIn("bob")), /no tenant `gone`/);
});

for (const [flag, reached] of [
  ["--oidc-tenant=acme", [200, 403]],
  ["--oidc-all-tenants", [200, 200]],
]) {
  test(`a sign-in counts where ${flag} says`, async (t) => {
    const site = await Site.make(t);
    site.tenant("acme", RULES);
    const people = { ana: person("ana", ["approvers"]) };
    const { front, signIn } = await scene(t, site, people, { flags: [...ROLES, flag] });
    const page = await signIn("ana");
    const statusIn = async (name) => (await page.goto(`${front.url}/t/${name}/inbox`)).status();
    assert.deepEqual([await statusIn("acme"), await statusIn("local")], reached);
  });
}

test("a provider that names an endpoint without TLS is not used", async (t) => {
  const { host, provider } = await scene(t, await Site.make(t), {});
  const begin = async () => (await host.send("/sign-in/oidc", { key: null })).status;
  // The provider's own address, in a spelling that does not count as loopback.
  const plain = provider.url.replace("127.0.0.2", "[::ffff:127.0.0.2]");
  for (const name of ["authorization", "token", "userinfo"]) {
    provider.metadata = { [`${name}_endpoint`]: `${plain}/${name}` };
    assert.equal(await begin(), 502);
    await eventually(() => host.logged.includes(`/${name} is not an https:// URL`));
  }
  provider.metadata = {};
  assert.equal(await begin(), 303);
});

test("settings that cannot work stop the server at its start", async (t) => {
  const site = await Site.make(t);
  const serve = (issuer, ...flags) =>
    site.cli("serve", "--port", "0", "--oidc-issuer", issuer, "--oidc-client-id", "a", ...flags);
  assert.throws(() => serve("http://id.example.com", ...ROLES), /https:\/\/ URL/);
  assert.throws(() => serve("id.example.com", ...ROLES), /https:\/\/ URL/);
  assert.throws(() => serve("https://id.example.com"), /nobody could sign in/);
  assert.throws(() => site.cli("serve", ...ROLES), /--oidc-issuer/);
  const host = await site.serve();
  assert.doesNotMatch((await host.send("/sign-in", { key: null })).text, /oidc/);
  assert.equal((await host.send("/sign-in/oidc", { key: null })).status, 404);
});

test("the manual's examples, with this provider in place of theirs", async (t) => {
  const [site, front] = [await Site.make(t), await balancer(t)];
  const provider = await identityProvider(t, front.url, {});
  const lines = ["sign-in.md", "slack.md"]
    .flatMap((page) => blocksOf(page, "sh"))
    .flatMap((block) => block.replaceAll("\\\n", "").trim().split("\n"));
  const env = { ...site.environment, PATH: `${built("debug")}:${process.env.PATH}` };
  for (const line of lines) {
    if (line.startsWith("tollbar serve ")) {
      const flags = line.replace("https://id.example.com", provider.url).split(/\s+/).slice(2);
      front.hosts.push(await site.serve({ flags }));
    } else execSync(line, { cwd: site.folder, env, stdio: "pipe" });
  }
  const { headers } = await front.hosts[0].send("/sign-in/oidc", { key: null });
  const asked = new URL(headers.get("location")).searchParams;
  assert.equal(asked.get("redirect_uri"), "https://tollbar.example.com/sign-in/oidc/callback");
  assert.match(headers.get("set-cookie"), /; Secure/);
  assert.equal(
    site.cli("reviewers", "list"),
    "ana  also 4711, ana@example.com  in Slack U012AB3CD",
  );
});
