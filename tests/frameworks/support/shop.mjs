// What the adapters' tests share: a tool that pays, and the four ways that a call can go.

import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Guard } from "tollbar";
import { eventually } from "../../serve/support/host.mjs";

export const POLICY = `tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: "*pay", when: { amount: { gt: 9000 } }, message: too much }]
    require_approval: [{ pattern: "*pay", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: shell
    allow: [{ pattern: "ls *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: cost
    limits: { max_per_session: 10 }
`;
export const ALLOW_ALL = "{ tollbar: 1, rules: [{ scope: tool, allow: [{ pattern: '*' }] }] }";

const ASKED = ["REQUIRE_APPROVAL", "resolution"];
export const WAYS = {
  allow: { amount: 5, runs: true, told: /paid 5/, trail: ["ALLOW"] },
  deny: { amount: 9999, told: /too much/, trail: ["DENY"] },
  approve: {
    amount: 600,
    verb: "approve",
    runs: true,
    told: /paid 600/,
    trail: [...ASKED, "ALLOW"],
  },
  reject: { amount: 600, verb: "deny", told: /Denied by|not now/, trail: ASKED },
};

export function fourWays(name, work) {
  for (const [way, expected] of Object.entries(WAYS)) {
    test(`${name}: ${way}`, async (t) => work(await Shop.open(), expected, t));
  }
}

export class Shop {
  paid = [];
  records = [];

  static async open(options = {}) {
    const shop = new Shop();
    shop.guard = await Guard.load(POLICY, {
      audit: (record) => shop.records.push(record),
      ...options,
    });
    return shop;
  }

  pay = ({ amount }) => {
    this.paid.push(amount);
    return `paid ${amount}`;
  };

  get trail() {
    return this.records.map((record) => record.decision ?? record.kind);
  }

  async answerSoon(verb) {
    if (verb) this.guard[verb]((await eventually(() => this.guard.pending()[0])).id);
  }

  /** `told` is what the model was given. */
  expect({ amount, runs, verb, told: text, trail }, told) {
    assert.deepEqual(this.paid, runs ? [amount] : []);
    assert.match(JSON.stringify(told), text);
    // A rejection that the guard heard of first is checked once more, and so recorded.
    assert.deepEqual(
      verb === "deny" ? this.trail.filter((it) => it !== "DENY") : this.trail,
      trail,
    );
  }
}

export async function assertFlagged(act, name) {
  const warned = once(process, "warning");
  await act();
  const [warning] = await warned;
  assert.equal(warning.name, "ProviderToolWarning");
  assert.match(warning.message, name);
}
