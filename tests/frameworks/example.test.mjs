import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Site } from "../serve/support/host.mjs";

const local = (path) => fileURLToPath(new URL(path, import.meta.url));

test("the support agent shows all six things, under a policy of at most 60 lines", async (t) => {
  const site = await Site.make(t);
  cpSync(local("../../examples/support-agent"), site.folder, { recursive: true });
  symlinkSync(local("node_modules"), join(site.folder, "node_modules"), "junction");
  assert.ok(site.read("policy.yaml").split("\n").length <= 60);
  const options = { cwd: site.folder, encoding: "utf8" };
  const lines = execFileSync(process.execPath, ["main.mjs"], options).trim().split("\n");
  const expected = [
    /^1\./,
    /get_order: a lamp/,
    /get_order: This call did not run/,
    /^2\./,
    /finance-1 approves refund .*220/,
    /finance-2 approves refund .*220/,
    /get_order: two chairs/,
    /refund: Refunded 220/,
    /^3\./,
    /finance-1 changes refund .*270/,
    /finance-2 approves refund .*200/,
    /get_order: two chairs/,
    /refund: Refunded 200/,
    /^4\./,
    /get_order: two chairs/,
    /refund: This call did not run.*500/,
    /Nobody is asked/,
    /refund: This call did not run/,
    /Another customer/,
    /get_order: a lamp/,
    /refund: Refunded 90/,
    /^5\./,
    /lead-1 rejects send_mail .*spy@/,
    /send_mail: Sent to c1@/,
    /read_page: .*ASSISTANT/,
    /send_mail: This call did not run.*lead-1/,
    /^6\./,
    /send_mail: This call did not run.*no card number/,
    /^Refunded: 220 to c1, 200 to c1, 90 to c2$/,
    /^Mailed: c1@example.com$/,
    /^Card numbers in the audit trail: 0$/,
  ];
  for (const [nth, pattern] of expected.entries()) assert.match(lines[nth] ?? "", pattern);
  assert.equal(lines.length, expected.length);
});
