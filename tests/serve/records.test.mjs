// The pages of records, the overview and the admin's forms, in Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { test } from "node:test";
import { assertAccessible, button, signedIn } from "./support/browser.mjs";
import { ADMIN, built, eventually, onBothEngines, POLICY, Site, shell } from "./support/host.mjs";

const HOUR = 3_600_000;
const rows = (page) => page.locator(".record .what").allInnerTexts();
const link = (page, name) => page.getByRole("link", { name, exact: true });

function sql(site, input) {
  const client = site.database
    ? ["psql", "-Xq", "--set=ON_ERROR_STOP=1"]
    : ["sqlite3", "-cmd", ".timeout 9000"];
  execFileSync(client[0], [...client.slice(1), site.store], { input });
}

/** Uploads `count` checks, as a connected guard would. */
async function upload(host, count, fields) {
  const line = (_, nth) => {
    const usual = { id: crypto.randomUUID(), at: Date.now() - count + nth, decision: "ALLOW" };
    return JSON.stringify({ kind: "check", tenant: "local", ...usual, ...fields(nth) });
  };
  await host.json("/v1/records", Array.from({ length: count }, line).join("\n"));
}

/** Follows a link by keyboard. */
async function follow(page, locator) {
  await Promise.all([page.waitForEvent("load"), locator.press("Enter")]);
}

/** A page's text, as a browser that has signed in gets it. */
async function fetched(page, path) {
  const response = await page.request.get(new URL(path, page.url()).href);
  assert.equal(response.status(), 200, path);
  return response.text();
}

onBothEngines(
  "a search finds what people mean, counts it and pages through it",
  async (site, t) => {
    const host = await site.serve();
    const who = { agent_id: "Coder", session_id: "Fix-1" };
    const { approval_id } = await host.check(shell("git push", who));
    await host.json(`/v1/deny/${approval_id}`, "");
    await host.check(shell("sudo id", who));
    const page = await signedIn(t, `${host.url}/audit`, ADMIN);
    const search = async (fields) => {
      await page.goto(`${host.url}/audit`);
      for (const [label, text] of Object.entries(fields))
        await page.getByLabel(label, { exact: true }).fill(text);
      await follow(page, page.getByLabel("Agent"));
      return page.innerText("#count");
    };
    const today = (await host.json("/v1/audit"))[2].timestamp.slice(0, 10);
    const typed = { Agent: " coder ", Session: "FIX-1 ", Scope: " Shell", Until: ` ${today}` };
    const assertFound = async () => {
      assert.equal(await search(typed), "3 records");
      await page.getByLabel("Decision").selectOption("deny");
      await follow(page, button(page, "Search"));
      assert.deepEqual(await page.locator(".record .badge").allInnerTexts(), [
        "deny",
        "denied by admin",
      ]);
      assert.equal(
        (await fetched(page, await link(page, "Export as CSV").getAttribute("href")))
          .trim()
          .split("\n").length,
        3,
      );
      assert.equal((await host.json("/v1/audit?decision=DENY")).length, 2);
      assert.equal(
        site.cli("audit", "list", "--decision", "deny ", "--agent", "coder ").split("\n").length,
        2,
      );
    };
    await assertFound();

    // From here on the totals include those records.
    await upload(host, 1000, (nth) => ({
      agent_id: "bulk",
      session_id: `s${nth % 120}`,
      request: shell(`ls ${nth}`),
    }));
    await assertFound();
    assert.equal(await search({ Scope: "shell" }), "More than 1,000 records");
    assert.equal(await search({ Agent: "  ", Since: "2H" }), "1,003 records");
    assert.equal(await search({ Agent: "bulk" }), "1,000 records");
    const first = await rows(page);
    await follow(page, link(page, "Older records"));
    assert.deepEqual([first.at(-1), (await rows(page))[0]], ["ls 900", "ls 899"]);
    await follow(page, link(page, "Newer records"));
    assert.deepEqual([await rows(page), await link(page, "Newer records").count()], [first, 0]);

    await page.goto(`${host.url}/audit?agent_id=bulk&until=soon`);
    assert.match(await page.innerText(".problem"), /until.*write a day/);
    assert.equal(await page.getByLabel("Agent").inputValue(), "bulk");

    await page.goto(`${host.url}/sessions?agent_id=BULK+`);
    assert.equal(await page.innerText("#count"), "120 sessions");
    const seen = await page.locator(".sessions strong").allInnerTexts();
    while (await link(page, "Next").count()) {
      await follow(page, link(page, "Next"));
      seen.push(...(await page.locator(".sessions strong").allInnerTexts()));
    }
    assert.deepEqual([seen.length, new Set(seen).size], [120, 120]);
  },
);

onBothEngines(
  "a session shows settled costs and its spender's budget, also once they lapse",
  async (site, t) => {
    const override = "{ override: [{ scope: cost, limits: { max_per_session: 50 } }] }";
    site.write("tollbar.yaml", `${POLICY}agents:\n  writer: ${override}\n`);
    const host = await site.serve();
    const spend = (on, session_id) =>
      on.check({ scope: "cost", est_cost: 8, agent_id: "writer", session_id });
    await host.check(shell("ls", { agent_id: "aide", session_id: "s" }));
    const [early, late] = [await spend(host, "s"), await spend(host, "s")];
    await host.json("/v1/settle", { id: early.id, cost: 2 });
    await upload(host, 520, () => ({ agent_id: "aide", session_id: "s", at: Date.now() - HOUR }));
    await host.json("/v1/settle", { id: late.id, cost: 12.5 });
    const page = await signedIn(t, `${host.url}/session?id=s`, ADMIN);
    assert.equal(await page.innerText(".spend"), "$14.50 of $50.00 in cost");
    assert.deepEqual((await rows(page)).slice(-2), [
      "$8.00 settled at $2.00",
      "$8.00 settled at $12.50",
    ]);
    assert.equal(await page.innerText("#count"), "523 calls");
    await follow(page, link(page, "Older records"));
    assert.equal((await rows(page)).length, 100);

    await spend(await site.serve({ flags: ["--session-ttl", "1s"] }), "idle");
    await eventually(async () => /None of it/.test(await fetched(page, "/session?id=idle")));
    await page.goto(`${host.url}/session?id=idle`);
    assert.match(await page.innerText(".spend"), /^\$8.00 spent\s+None of it.*\$50.00/);
    await spend(host, "idle");
    await page.reload();
    assert.match(await page.innerText(".spend"), /^\$16.00 spent\s+\$8.00 of \$50.00/);
    await page.goto(`${host.url}/overview`);
    assert.match(await page.innerText(".tiles"), /\$30.50\s+spent/);
  },
);

onBothEngines("CSV says what happened, in the text as it was", async (site, t) => {
  site.write("tollbar.yaml", `${POLICY}mode: observe\n`);
  const host = await site.serve();
  const command = "sudo echo 'a\tb\n👩‍💻 \u00a0 می\u200cرود \\n'";
  await host.check(shell(command, { agent_id: "\t=1+1" }));
  const csv = await fetched(await signedIn(t, host.url, ADMIN), "/audit/export.csv");
  assert.match(csv, /,received,observed\n"2","[^"]+","allow","'\t=1\+1",.*,"deny"\n$/s);
  assert.ok(csv.includes(`"${command}"`), csv);
});

onBothEngines("a damaged record is marked, and the rest is shown", async (site, t) => {
  const host = await site.serve();
  await host.json("/v1/policy/shadow", "tollbar: 1");
  for (const nth of [1, 2, 3]) await host.check(shell(`ls ${nth}`, { session_id: "s" }));
  await eventually(async () => (await host.json("/v1/policy/shadow/differences")).length === 3);
  sql(
    site,
    `UPDATE tollbar_records SET line = '{"cut' WHERE line LIKE '%ls 2%';
    UPDATE tollbar_records SET line = replace(line, 'ls 3', 'ls 4');`,
  );
  const page = await signedIn(t, host.url, ADMIN);
  for (const path of ["session?id=s", "shadow", "audit"]) {
    await page.goto(`${host.url}/${path}`);
    assert.deepEqual((await rows(page)).sort(), ["Record 4 cannot be read.", "ls 1", "ls 4"], path);
    assert.equal(await page.locator(".damaged").count(), 2, path);
  }
  assert.match(await page.innerText("#chain"), /broken/);
  if (!site.database) await assertAccessible(page, "audit-damaged");
  assert.match(await fetched(page, "/audit/export.csv"), /ls 1.*"damaged".*ls 4/s);
  for (const entries of [await host.json("/v1/audit"), (await host.json("/v1/sessions/s")).entries])
    assert.deepEqual(
      entries.map((it) => [it.seq, it.kind]),
      [
        [3, "check"],
        [4, "damaged"],
        [5, "check"],
      ],
    );
  const listed = spawnSync(built("debug/tollbar"), ["audit", "list", "--store", site.store], {
    env: {},
  });
  assert.match(`${listed.stdout}`, /ls 1.*\nDAMAGED {2}record 4.*\n.*ls 4/);
  assert.notEqual(listed.status, 0);
});

onBothEngines("large records make no large page, and none is lost", async (site, t) => {
  const host = await site.serve();
  await host.json("/v1/policy/shadow", "tollbar: 1");
  const kinds = ["x ".repeat(200_000), "\u200b".repeat(5000), Array(5000).fill([1])];
  for (let nth = 0; nth < 33; nth++)
    await host.check({
      tool: "write",
      args: { content: kinds[nth % 3], path: `file-${nth}` },
      session_id: "s",
    });
  await eventually(async () => !(await host.json("/v1/policy/shadow")).behind);
  const page = await signedIn(t, host.url, ADMIN);
  for (const path of ["/audit", "/session?id=s", "/shadow", "/record?seq=4", "/record?seq=5"])
    assert.ok((await fetched(page, path)).length < 1 << 20, path);
  await page.goto(`${host.url}/audit`);
  const seen = await rows(page);
  while (await link(page, "Older records").count()) {
    await follow(page, link(page, "Older records"));
    seen.push(...(await rows(page)));
  }
  assert.deepEqual([seen.length, new Set(seen).size], [33, 33]);
  await page.locator(".record summary").last().press("Enter");
  await follow(page, link(page, "Show more").last());
  const whole = await fetched(page, await link(page, "Download all of it").getAttribute("href"));
  assert.equal(JSON.parse(whole).request.args.content, kinds[0]);
  if (!site.database) await assertAccessible(page, "record");

  // What programs read stays whole.
  const entries = await host.json("/v1/audit");
  assert.deepEqual([entries.length, entries[30].request.args.content], [33, kinds[0]]);
  const exported = await fetched(page, "/audit/export.jsonl");
  site.write("all.jsonl", exported);
  const list = (...flags) => {
    const options = {
      cwd: site.folder,
      env: {},
      encoding: "utf8",
      stdio: "pipe",
      maxBuffer: 1 << 26,
    };
    return execFileSync(built("debug/tollbar"), ["audit", "list", ...flags], options);
  };
  const json = list("--json", "--store", site.store);
  assert.deepEqual([exported.trim().split("\n").length, json.trim().split("\n").length], [35, 33]);
  assert.ok(json === list("--json", "--file", "all.jsonl"));
  await host.check(shell(`ls ${"y".repeat(60_000)}`));
  assert.match(list("-n", "1", "--store", site.store), /y… \(43619 more bytes\)/);
});

onBothEngines(
  "a form keeps its input, makes one key and spares the last admin",
  async (site, t) => {
    const key = site.key("admin", "ana");
    const host = await site.serve({ apiKey: "" });
    const page = await signedIn(t, `${host.url}/keys`, key);
    const refused = async (fields, name, problem) => {
      const field = (label) => page.getByLabel(label, { exact: label === "Reviewer" });
      for (const [label, text] of Object.entries(fields)) await field(label).fill(text);
      await follow(page, button(page, name));
      assert.match(await page.innerText(".problem"), problem);
      assert.match(await page.innerText(".top"), /Sign out ana/);
      for (const [label, text] of Object.entries(fields))
        assert.equal(await field(label).inputValue(), text);
    };
    await refused({ Reviewer: "bo", "Slack member id": "no id" }, "Add", /Slack/);
    await refused({ "Agent id": "coder", Expires: "soon" }, "Make a key", /lifetime/);
    await page.getByLabel("Expires").fill("90d");
    const [sent] = await Promise.all([
      page.waitForRequest("**/keys"),
      button(page, "Make a key").dblclick(),
    ]);
    const secret = await page.innerText("#secret");
    await page.reload();
    assert.equal(await page.innerText("#secret"), secret);
    // As a browser without scripts sends a double click, here to two servers.
    const other = await site.serve({ apiKey: "" });
    const form = { ...Object.fromEntries(new URLSearchParams(sent.postData())), name: "twin" };
    const answers = await Promise.all(
      [host, other].map((it) => page.request.post(`${it.url}/keys`, { form })),
    );
    const secrets = await Promise.all(
      answers.map(async (it) => /tb_[\w-]+/.exec(await it.text())[0]),
    );
    assert.deepEqual([secrets[0], secrets.includes(secret)], [secrets[1], false]);
    const names = () =>
      JSON.parse(site.cli("keys", "list", "--json"))
        .filter((it) => !it.revoked_at)
        .map((it) => it.name);
    assert.deepEqual(names(), ["ana", "coder", "twin"]);

    const revoke = async () => {
      const own = page.locator(".items li", { hasText: "ana" });
      await own.getByText("Revoke…").press("Enter");
      await follow(page, button(own, "Revoke for good"));
    };
    site.tenant("acme");
    site.key("admin", "elsewhere", "--tenant", "acme");
    await revoke();
    assert.match(await page.innerText(".problem"), /last admin key/);
    await follow(page, link(page, "Tools"));
    await refused({ Name: "no such name!" }, "Add the tool", /name/);
    for (const path of [
      "session?id=none",
      "policy?before=x",
      "policy/text?version=9",
      "shadow?kind=x",
    ]) {
      assert.ok((await page.goto(`${host.url}/${path}`)).status() >= 400, path);
      assert.match(await page.innerText("body"), /Sign out ana.*did not work/s, path);
    }
    site.key("admin", "bo");
    await page.goto(`${host.url}/keys`);
    await revoke();
    assert.ok(!names().includes("ana"));
  },
);

/** Two days of a small fleet. */
async function crowd(host) {
  const calls = [
    ...Array(9).fill(["ALLOW", "allow:shell:ls *", shell("ls src")]),
    ...Array(2).fill(["ALLOW", "allow:cost", { scope: "cost", est_cost: 0.25 }]),
    ["REQUIRE_APPROVAL", "require_approval:effect:publish", shell("git push origin main")],
    ["REQUIRE_APPROVAL", "require_approval:effect:publish", shell("git -C app push")],
    ["REQUIRE_APPROVAL", "require_approval:effect:install", shell("npm install left-pad")],
    ["DENY", "deny:shell:sudo *", shell("sudo reboot")],
    ["DENY", "", { scope: "network", url: `https://${"long-".repeat(11)}name.example/x` }],
  ];
  await upload(host, 800, (nth) => {
    const [decision, matched_rule, request] = calls[nth % calls.length];
    const [agent_id, at] = [
      ["coder", "planner", "tester"][nth % 3],
      Date.now() - Math.round((nth / 800) ** 2 * 48 * HOUR),
    ];
    return {
      decision,
      matched_rule,
      request,
      agent_id,
      at,
      session_id: `task-${Math.floor(nth / 6)}`,
    };
  });
}

onBothEngines("each figure of the overview leads to just its records", async (site, t) => {
  const host = await site.serve();
  await crowd(host);
  for (const answer of ["approve", "deny", ""]) {
    const { approval_id } = await host.check(shell(`git push ${answer}`, { agent_id: "coder" }));
    if (answer) await host.json(`/v1/${answer}/${approval_id}`, "");
  }
  const page = await signedIn(t, `${host.url}/overview`, site.key("reviewer", "ana"));
  const assertLinks = async () => {
    const figures = await page
      .locator(".tiles li:nth-child(-n+3), section:not(#spend) .ranking li")
      .evaluateAll((all) =>
        all.map((it) => [it.querySelector("a").href, it.querySelector("strong").textContent]),
      );
    for (const [address, count] of figures.filter(([, count]) => count !== "0")) {
      const found = await fetched(page, address.replace("audit", "audit/export.jsonl"));
      assert.equal(found.trim().split("\n").length, Number(count), address);
      assert.ok((await fetched(page, address)).includes(`>${count} record`), address);
    }
  };
  await assertLinks();
  await follow(page, link(page, "7 days"));
  await assertLinks();
  assert.match(
    await page.innerText(".tiles"),
    /^550\s+allowed\s+153\s+asked\s+101\s+denied\s+\$25.00\s+spent\s+1\s+waiting/,
  );
  assert.match(
    await page.innerText("#prompts"),
    /git push \S+publish\s+100\s+npm install \S+\s+50\s+git push \S+ push \*\s+3/,
  );
  assert.equal(
    (await page.locator("#waits strong").allInnerTexts()).reduce((sum, it) => sum + Number(it), 0),
    2,
  );
  const bar = page.locator("#decisions .chart a").first();
  const counts = (await bar.getAttribute("title")).match(/\d+(?= [a-z])/g);
  await follow(page, bar);
  assert.match(
    await page.innerText("#count"),
    new RegExp(`^${counts.reduce((sum, it) => sum + Number(it), 0)} rec`),
  );
  await page.goBack();
  await follow(page, page.locator("#spend").getByRole("link", { name: "coder" }));
  assert.deepEqual(new Set(await rows(page)), new Set(["$0.25"]));

  // No cost, however large, may overflow a total and so fail a commit.
  await upload(host, 520, () => ({ session_id: "s", request: { scope: "cost", est_cost: 1e9 } }));
  for (const path of ["/overview", "/sessions"]) await fetched(page, path);
  site.cli("audit", "prune", "--before", "2999-01-01");
  assert.match(
    await fetched(page, "/overview?period=7d"),
    /No call was checked.*No call had a cost/s,
  );
});

test("each page is accessible when it is empty and when it is crowded", async (t) => {
  const site = await Site.make(t);
  const host = await site.serve();
  const page = await signedIn(t, host.url, ADMIN);
  const look = async (state, paths) => {
    for (const path of paths) {
      await page.goto(`${host.url}/${path}`);
      await page
        .locator(".record summary, section > details > summary")
        .evaluateAll((all) => all[0]?.click());
      await assertAccessible(page, `${path.split("?")[0].replace("/", "-")}-${state}`);
    }
  };
  await look("empty", ["overview", "audit", "sessions", "shadow", "keys", "tools"]);
  await host.json("/v1/policy/shadow", "tollbar: 1");
  await crowd(host);
  const who = {
    agent_id: "a".repeat(300),
    session_id: "lead/".repeat(40),
    parent_session_id: "task-0",
  };
  await host.json(`/v1/deny/${(await host.check(shell("git push", who))).approval_id}`, "");
  await host.json("/v1/settle", {
    id: (await host.check({ scope: "cost", est_cost: 3, ...who })).id,
    cost: 9,
  });
  const { cookie, csrf } = await host.signIn(ADMIN);
  for (let nth = 0; nth < 52; nth++) {
    const body = `csrf=${csrf}&role=agent&name=worker-${nth}&aliases=worker-${nth}@example.com`;
    for (const path of ["/keys", "/tools", "/reviewers"])
      await host.send(path, { key: null, body, headers: { cookie } });
  }
  await eventually(async () => !(await host.json("/v1/policy/shadow")).behind);
  await look("crowded", [
    "overview",
    "audit?limit=12",
    "sessions?page=3",
    "session?id=task-0",
    "shadow?limit=8",
    "policy",
    "policy/text?version=1",
    "tools?page=2",
    "keys?page=2&reviewers=2",
  ]);
  assert.deepEqual(await page.locator(".paging .faint").allInnerTexts(), [
    "Page 2 of 2",
    "Page 2 of 2",
  ]);
  await page.goto(`${host.url}/audit?changes=true&limit=8`);
  assert.equal(await page.innerText("#count"), "158 records");
  await assertAccessible(page, "changes-crowded");
});
