// The inbox in Chromium, on both stores.

import assert from "node:assert/strict";
import { assertAccessible, button, enterKey, signedIn } from "./support/browser.mjs";
import { eventually, onBothEngines, shell } from "./support/host.mjs";
import { DIRECTIONS, fromTheLeft, RULES } from "./support/inbox.mjs";

/** The scenes of one store share a server, each in a tenant of its own. */
const scenes = [];
const scene = (name, work) => scenes.push({ name, work });

const refund = (amount) => ({ tool: "refund", args: { amount, order: "A-17" } });
const comment = (card) => card.getByLabel("Comment");
const shows = (within, text) => within.getByText(text).first().waitFor();

scene("a card leads with its plan, and names each part that asks", async ({ ask, open }) => {
  const plans = [
    [shell("git push origin main && rm a.txt b.txt"), "Pushes to origin; deletes 2 files"],
    [shell("git push && rm -r build"), "Pushes to a remote; deletes build and all in it"],
    [shell("git push -f up main"), "Pushes to up; overwrites or deletes there, with no way back"],
    [
      shell("acme --all; rm *.log"),
      "Runs acme, whose effects Tollbar cannot tell; deletes what matches *.log",
    ],
    [
      shell("curl -d @a.json https://x.example/y"),
      "Changes a service or database (curl); reaches x.example; reads a.json",
    ],
    [{ scope: "coding_agent", tool: "Bash", args: { command: "git push up" } }, "Pushes to up"],
    [
      shell("mv a b; cp c d; npm i x"),
      "Brings in new code (npm install); moves a and all in it; writes 2 files; reads c",
    ],
    [refund(5), "Calls the tool refund"],
  ];
  const { page, card } = await open("ana");
  await shows(page, "Nothing is waiting");
  await assertAccessible(page, "inbox-empty");
  const ids = [];
  for (const [request] of plans) ids.push(await ask(request));
  await card(ids.at(-1)).waitFor();
  assert.deepEqual(
    await page.locator(".card h2").allInnerTexts(),
    plans.map(([, words]) => words),
  );
  assert.deepEqual(await card(ids[1]).locator("mark").allInnerTexts(), ["git push", "rm -r build"]);
});

scene(
  "numbers, line breaks and right-to-left text read as they are",
  async ({ ask, open, post }) => {
    const call = (number, more = "") =>
      `{"tool":"pay","args":{"account":${number},"token":${number}9}${more}}`;
    const id = await ask(call("12345678901234567890123"));
    const forged = await ask({
      tool: "pay",
      args: { amount: 9000.5 },
      meta: { tollbar_exact_args: '{"amount":"5"}' },
    });
    const letter = await ask({ tool: "mail", args: { body: "one\ntwo", pattern: "a\\nb" } });
    const { page, card } = await open("ana");
    assert.match(
      await card(id).locator(".deed").innerText(),
      /"account": 12345678901234567890123\n/,
    );
    assert.doesNotMatch(await page.content(), /123456789012345678901239|e\+22/);
    assert.equal(await card(id).getByText("Change the arguments").count(), 0);
    assert.match(await card(forged).locator(".deed").innerText(), /"amount": 9000.5/);
    assert.match(await card(letter).locator(".deed").innerText(), /one\ntwo.*a\\nb/s);
    await button(card(id), "Approve").click();
    await shows(card(id), "Approved by ana");
    const use = async (number) =>
      (await post("check", call(number, `,"approval_id":"${id}"`))).decision;
    assert.equal(await use("12345678901234567890124"), "REQUIRE_APPROVAL");
    assert.equal(await use("12345678901234567890123"), "ALLOW");
    await shows(card(id), "· used");
    for (const [request, order] of DIRECTIONS) {
      const id = await ask(request);
      await card(id).waitFor();
      assert.deepEqual(await page.evaluate(fromTheLeft, [`#${id} .deed`, order]), order);
    }
  },
);

scene("each of many can be reached, searched for and counted", async ({ ask, open, post }) => {
  const ids = await Promise.all(
    Array.from({ length: 60 }, (_, nth) =>
      ask(shell(`git push origin Fix-${nth}-`, { agent_id: nth % 3 ? "coder" : "tester" })),
    ),
  );
  const long = await ask({ tool: "save", args: { text: "a ".repeat(50_000) } });
  const { page, card } = await open("ana");
  const listed = () => page.locator("#cards .card").evaluateAll((all) => all.map((it) => it.id));
  await shows(page, "61 actions are waiting");
  const seen = await listed();
  // Answers on one page make the next skip nothing.
  await post(`deny/${seen[0]}`, {});
  await shows(page, "1 to 25 of 60");
  seen.push((await listed()).at(-1));
  for (const place of ["26 to 50 of 60", "51 to 60 of 60"]) {
    await page.getByRole("link", { name: "Newer" }).click();
    await shows(page, place);
    seen.push(...(await listed()));
  }
  assert.deepEqual(seen.toSorted(), [...ids, long].sort());
  assert.ok((await page.content()).length < 100_000);
  await assertAccessible(page, "inbox-crowded");
  await card(long).getByRole("link", { name: "its own page" }).click();
  await button(page, "Deny").click();
  await shows(page, "Denied by ana");
  await page.getByRole("link", { name: "All that is waiting" }).click();
  await page.getByRole("searchbox").fill(" fix-58-  PUSH ");
  await page.keyboard.press("Enter");
  await shows(page, "Found: 1");
  assert.deepEqual(await listed(), [ids[58]]);
  await page.getByRole("link", { name: "Show all" }).click();
  const testers = ids.filter((id, nth) => nth % 3 === 0 && id !== seen[0]);
  await page.getByRole("link", { name: `tester ${testers.length}` }).click();
  await shows(page, "from tester");
  assert.deepEqual((await listed()).sort(), testers.sort());

  await page.clock.install();
  await page.reload();
  await Promise.all(testers.slice(1).map((id) => post(`deny/${id}`, {})));
  await eventually(async () => {
    await page.clock.fastForward(2000);
    return (await listed()).length === 1;
  });
  assert.equal(await page.locator("#answered .card").count(), 10);
});

scene("a button that has just moved takes no click", async ({ ask, open, post, status }) => {
  const [first, second] = [await ask(shell("git push a")), await ask(shell("git push b"))];
  const { page, card } = await open("ana");
  await page.clock.install();
  await page.reload();
  await post(`deny/${first}`, {});
  await shows(page, "Denied by admin");
  await page.clock.pauseAt(Date.now() + 1000);
  while (await page.locator(`#cards #${first}`).count()) await page.clock.runFor(500);
  await button(card(second), "Approve").click({ force: true });
  assert.equal(await card(second).getAttribute("aria-busy"), null);
  await page.clock.resume();
  await button(card(second), "Deny").click();
  await shows(card(second), "Denied by ana");
  assert.equal((await status(second)).decision, "DENY");
});

scene("groups, counts and changed arguments, by keyboard", async ({ ask, open, post }) => {
  await post("check", shell("git status", { agent_id: "support" }));
  const request = { ...refund(3000), agent_id: "support", session_id: "ticket-88" };
  const id = await ask(request);
  const [ana, bob] = [await open("ana"), await open("bob")];
  await comment(ana.page).fill("checked the order");
  await button(ana.page, "Approve").click();
  await shows(bob.page, "Needs 2 from finance: 1 missing. Approved by ana.");
  await shows(bob.page, "ana wrote: checked the order");

  const keys = async (...all) => {
    for (const key of all) await bob.page.keyboard.press(key);
  };
  await bob.page.getByText("Change the arguments").focus();
  await keys("Enter", "Tab");
  for (const [args, problem] of [
    ['{"amount": ', /JSON is invalid/],
    ['{"amount": 12345678901234567890123}', /would lose digits/],
    ['{"amount": 9999}', /policy denies/],
    ['{"amount": 2000, "order": "A-17"}'],
  ]) {
    await bob.page.getByLabel("Arguments as JSON").fill(args);
    assert.equal(await bob.page.getByRole("alert").count(), 0);
    await button(bob.page, "Approve with changes")
      .and(bob.page.locator(":not([aria-disabled=true])"))
      .waitFor();
    await keys("Tab", "Tab", "Enter");
    if (problem) assert.match(await bob.page.getByRole("alert").innerText(), problem);
  }
  await shows(bob.page, "1 missing. Approved by bob.");
  await button(ana.page, "show them now").click();
  assert.deepEqual(await ana.page.locator(".changes tbody :is(th, td)").allInnerTexts(), [
    "amount",
    "3000",
    "2000",
  ]);
  await ana.page.getByText("Change the arguments").click();
  await assertAccessible(ana.page, "inbox-changed");
  await comment(ana.page).fill("fine now");
  await button(ana.page, "Approve").click();
  await shows(ana.page, "Approved by bob, ana: fine now");
  assert.deepEqual((await post("check", { ...request, approval_id: id })).args, refund(2000).args);
});

scene("no comment is lost, cut or changed without a word", async ({ ask, open, post, status }) => {
  const [id, quorum, secret] = [
    await ask(shell("git push a")),
    await ask(refund(2000)),
    await ask(shell("git push c")),
  ];
  const { page, card } = await open("ana");
  const plain = await open("bob", { javaScriptEnabled: false });
  await comment(card(id)).fill("mine");
  await comment(plain.card(id)).fill("his too");
  await post(`approve/${id}`, {});
  await shows(card(id).locator(".unsent"), "mine");
  await button(plain.card(id), "Approve").click();
  assert.match(await plain.page.locator(".answer").innerText(), /changed nothing.*his too/s);
  await assertAccessible(page, "inbox-late");
  await button(card(id), "Dismiss").click();

  await plain.page.goto(plain.page.url().replace(id, quorum));
  for (const [place, words] of [
    [card(quorum), "first"],
    [plain.card(quorum), "second"],
  ]) {
    await comment(place).fill(words);
    await button(place, "Approve").click();
    await shows(place, /Approved by ana/);
  }
  assert.equal((await status(quorum)).reason, "Approved by ana, bob: first; second");

  const gate = {};
  await page.route("**/approvals/*", (route) => Object.assign(gate, { route }), { times: 1 });
  await comment(card(secret)).fill("x".repeat(17_000));
  await button(card(secret), "Deny").click();
  await button(card(secret), "Sending…").waitFor();
  await (await eventually(() => gate.route)).abort();
  await shows(card(secret), "may not have arrived");
  await button(card(secret), "Deny").click();
  await shows(card(secret), "a comment 16 KiB");
  assert.equal((await comment(card(secret)).inputValue()).length, 17_000);
  const words = `one\ntwo ${"y ".repeat(3000)}`;
  await comment(card(secret)).fill(`${words}AKIAIOSFODNN7EXAMPLE`);
  await button(card(secret), "Deny").click();
  await shows(card(secret), "so it was masked");
  assert.equal(await card(secret).getByRole("alert").count(), 0);
  assert.equal((await status(secret)).approval.resolution.comment, `${words}[REDACTED]`);
});

scene(
  "an answer outlasts its sign-in, and the header stays true",
  async ({ ask, open, key, site, status }) => {
    const [id, other] = [await ask(shell("git push a")), await ask(shell("git push b"))];
    const [old, bob] = [key("ana"), key("bob")];
    const { page, card } = await open("ana", {}, old);
    const plain = await open("ana", { javaScriptEnabled: false }, old);
    await comment(card(id)).fill("not on a Friday");
    site.cli("keys", "revoke", old);
    const late = await ask(shell("git push late"));
    await shows(page, "Your sign-in has ended");
    assert.equal(await card(late).count(), 0);
    await button(card(id), "Deny").click();
    assert.match(await card(id).getByRole("alert").innerText(), /sign-in has ended/);
    await page.getByRole("link", { name: "Sign in again" }).click();
    await enterKey(page, key("ana"));
    await shows(card(id), "You pressed Deny");
    assert.equal(await comment(card(id)).inputValue(), "not on a Friday");

    const [audit, tab] = [await page.context().newPage(), await page.context().newPage()];
    await audit.goto(page.url().replace("inbox", "audit"));
    await tab.goto(new URL("/sign-in", page.url()).href);
    await enterKey(tab, bob);
    for (const it of [page, audit]) await button(it, "Sign out bob").waitFor();
    await button(card(id), "Deny").click();
    await shows(card(id), "Denied by bob: not on a Friday");

    await comment(plain.card(other)).fill("one\ntwo");
    await button(plain.card(other), "Approve").click();
    const [popup] = await Promise.all([
      plain.page.context().waitForEvent("page"),
      plain.page.getByRole("link", { name: "Sign in in a new tab" }).click(),
    ]);
    await enterKey(popup, bob);
    await button(plain.page, "Send it again").click();
    await button(plain.page, "Send it again as bob").click();
    await shows(plain.page, "Approved by bob");
    assert.equal((await status(other)).reason, "Approved by bob: one\ntwo");
  },
);

scene("a card has the agent's last checks, and follows a pause", async ({ ask, open, post }) => {
  for (const nth of [1, 2, 3, 4, 5]) await post("check", shell(`ls ${nth}`));
  const at = Date.now();
  await Promise.all(
    Array.from({ length: 12 }, () => post("check", shell("ls", { agent_id: "other" }))),
  );
  const id = await ask(shell("git push a"));
  const { card } = await open("ana");
  const earlier = () => card(id).locator(".earlier code").allInnerTexts();
  assert.deepEqual(await earlier(), ["ls 1", "ls 2", "ls 3", "ls 4", "ls 5"]);
  await post("records", {
    id: "r",
    at,
    kind: "check",
    tenant: "",
    decision: "ALLOW",
    request: shell("ls late"),
  });
  await shows(card(id), "ls late");
  await post("pause", { all: true });
  await shows(card(id), "is paused");
});

onBothEngines("the inbox", async (site, t) => {
  for (const nth of scenes.keys()) site.tenant(`t${nth}`, RULES);
  const host = await site.serve();
  for (const [nth, { name, work }] of scenes.entries()) {
    await t.test(name, (t) => {
      const post = (path, body) => host.json(`/v1/t/t${nth}/${path}`, body);
      const status = (id) => post(`status/${id}`);
      const key = (name) => site.key("reviewer", name, "--group", "finance", "--tenant", `t${nth}`);
      async function ask(request) {
        const { approval_id, reason } = await post("check", request);
        return approval_id ?? assert.fail(reason);
      }
      async function open(name, options, secret = key(name)) {
        const page = await signedIn(t, host.url, secret, options);
        return { page, card: (id) => page.locator(`#${id}`) };
      }
      return work({ site, post, status, key, ask, open });
    });
  }
});

onBothEngines("a preview does not use up the sign-in link", async (site) => {
  const host = await site.serve({ apiKey: "" });
  const [link] = /\/sign-in\S+/.exec(host.printed);
  const cookie = async (method) =>
    (await host.send(link, { key: null, method })).headers.has("set-cookie");
  assert.deepEqual(
    [await cookie("HEAD"), await cookie("GET"), await cookie("GET")],
    [false, true, false],
  );
});
