// Answering with the buttons of a notice in Slack.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, onBothEngines, Site } from "./support/host.mjs";
import { ask, RULES, trail } from "./support/payments.mjs";
import { buttonsOf, mockSlack, signed } from "./support/slack.mjs";

const [ANA, BOB, EVE] = ["U0000000A", "U0000000B", "U0000000E"];
const labelsOf = (message) => buttonsOf(message).map((it) => it.text.text);
const shownBy = ({ blocks }) => blocks.map((it) => it.text?.text ?? "").join("");

async function scene(t, site) {
  const slack = await mockSlack(t);
  site.write("tollbar.yaml", RULES + slack.policy);
  const reviewer = (name, user, group = "finance") => {
    site.cli("reviewers", "add", name, "--slack-user", user);
    return site.key("reviewer", name, "--group", group);
  };
  const [ana, bob] = [reviewer("ana", ANA), reviewer("bob", BOB)];
  const host = await site.serve({ flags: slack.flags });
  const asked = async (...args) => {
    const call = await ask(host, ...args);
    const message = await slack.about(call.id);
    return { ...call, message, click: (user, label) => slack.click(host, user, message, label) };
  };
  return { slack, host, reviewer, ana, bob, asked };
}

onBothEngines("two people approve with the buttons, and the action runs once", async (site, t) => {
  const { reviewer, ana, asked } = await scene(t, site);
  const call = await asked(2000);
  assert.match((await call.click(EVE)).toUser, /not a reviewer yet.*--slack-user U0000000E/);
  assert.match((await call.click(EVE, "Deny")).toUser, /not a reviewer yet/);
  reviewer("eve", EVE, "legal");
  assert.match((await call.click(EVE)).toUser, /not from one of them/);

  const half = { toAll: "Approved by ana. It still needs 1 person from finance." };
  assert.deepEqual([await call.click(ANA), await call.click(ANA)], [half, half]);
  assert.equal((await call.approve(ana)).json.status, "pending");
  assert.deepEqual(await call.click(BOB), { toAll: "Approved by ana, bob." });
  assert.deepEqual(labelsOf(call.message), []);
  assert.match(shownBy(call.message), /"amount":2000/);
  assert.equal((await call.use()).decision, "ALLOW");
  assert.equal((await call.use()).decision, "REQUIRE_APPROVAL");
  const answers = trail(site).filter((it) => it.kind === "resolution");
  assert.deepEqual(
    answers.map((it) => [it.resolution.by, it.matched_rule]),
    ["ana", "bob"].map((name) => [name, "approval:resolved:slack"]),
  );
});

test("a click has the rights of the person's keys, and no more", async (t) => {
  const site = await Site.make(t);
  const { slack, host, ana, bob, asked } = await scene(t, site);
  const own = await asked(500, { user: "Ana" });
  assert.match((await own.click(ANA)).toUser, /cannot approve the request/);
  assert.deepEqual(await own.click(ANA, "Deny"), { toAll: "Denied by ana." });
  assert.equal((await own.use()).decision, "DENY");

  const late = await asked(501);
  await host.json(`/v1/deny/${late.id}`, {}, bob);
  assert.match((await late.click(ANA)).toUser, /first answer is final. Denied by bob/);

  const changed = await asked(3000);
  await changed.approve(bob, { args: { amount: 2500 } });
  assert.match((await changed.click(ANA)).toUser, /have been changed/);
  const newer = await slack.about(changed.id, 1);
  assert.match(shownBy(newer), /"amount":2500/);
  assert.match((await slack.click(host, ANA, newer)).toAll, /^Approved by bob, ana/);

  site.key("reviewer", "ana", "--group", "legal");
  const both = await asked(6000);
  assert.match((await both.click(ANA)).toAll, /It still needs 1 person from finance\.$/);
  site.cli("reviewers", "remove", ANA);
  assert.deepEqual(await both.standing(), ["pending"]);
  assert.equal((await both.approve(ana)).status, 200);

  site.cli("keys", "revoke", bob);
  site.key("admin", "bob");
  site.key("agent", "bob");
  assert.match((await both.click(BOB, "Deny")).toUser, /no reviewer's key or sign-in/);

  site.tenant("acme", RULES + slack.policy);
  site.cli("reviewers", "add", "ana", "--slack-user", ANA, "--tenant", "acme");
  const other = await asked(500, { path: "/v1/t/acme" });
  assert.match((await other.click(ANA)).toUser, /no reviewer's key or sign-in/);
  site.key("reviewer", "ana", "--tenant", "acme");
  assert.deepEqual(await other.click(ANA), { toAll: "Approved by ana." });
});

test("only Slack's signature and Tollbar's own buttons are taken", async (t) => {
  const site = await Site.make(t);
  const { slack, host, asked } = await scene(t, site);
  const [call, other] = [await asked(500), await asked(501)];
  const form = slack.form(ANA, call.message, "Approve");
  const status = async (options) => (await host.send("/slack/actions", options)).status;
  for (const wrong of [
    { key: null, body: form },
    signed(form, { secret: "another app's" }),
    signed(form, { age: 400 }),
    signed(form, { age: -400 }),
    { ...signed(form), body: form.replace(ANA, BOB) },
  ])
    assert.equal(await status(wrong), 403);
  assert.equal(await status(signed("payload=%7B")), 400);
  assert.equal(await status(signed("ssl_check=1")), 200);
  assert.equal(await status(signed(`payload=${"x".repeat(1 << 20)}`)), 413);

  const [yes] = buttonsOf(other.message);
  yes.value = yes.value.replace(other.id, call.id);
  assert.match((await other.click(ANA)).toUser, /not from Tollbar/);
  assert.deepEqual(await call.standing(), ["pending"]);
  assert.equal(await status(signed(form)), 200);
  await eventually(async () => (await call.standing())[0] === "approved");
});

test("a message shows the whole request as text, or has no yes", async (t) => {
  const site = await Site.make(t);
  const { slack, host, asked } = await scene(t, site);
  const note = `<!channel> <https://example.com|ok> ${"é&<".repeat(1000)}`;
  const { message } = await asked(500, { args: { note } });
  assert.doesNotMatch(shownBy(message) + message.text, /[<>]/);
  const entities = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  const texts = message.blocks.filter((it) => it.type === "section").map((it) => it.text);
  const read = texts.map(({ text }) => text.replace(/&\w+;/g, (it) => entities[it])).join("");
  assert.ok(read.includes(note));
  assert.ok(texts.every((it) => it.type === "plain_text"));
  assert.deepEqual(labelsOf(message), ["Approve", "Deny"]);

  const long = await asked(500, { args: { note: "word ".repeat(2000) } });
  assert.deepEqual(labelsOf(long.message), ["Deny"]);
  assert.ok(JSON.stringify(long.message).includes(`<${host.url}/v1/approve/${long.id}|`));
  await ask(host, 9999);
  assert.deepEqual(labelsOf(await slack.about("Denied")), []);

  await host.stop();
  const plain = await site.serve();
  assert.deepEqual(labelsOf(await slack.about((await ask(plain, 502)).id)), []);
  assert.equal((await plain.send("/slack/actions", signed("", { secret: "" }))).status, 404);
});
