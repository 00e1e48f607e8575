// Vanzik's own clients from PyPI, as they are.

import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { built, POLICY, Site } from "./support/host.mjs";

for (const module of ["vanzik", "agentguard"]) {
  test(`the client \`${module}\` checks, waits, answers, and keeps tenants and sessions apart`, async (t) => {
    const site = await Site.make(t);
    site.tenant("acme", POLICY.replace("sudo", "ls"));
    const { url } = await site.serve();
    const keys = [site.key("reviewer", "ana"), site.key("reviewer", "bob", "--tenant", "acme")];
    await promisify(execFile)(built("python/vanzik/bin/python"), [
      "vanzik_client.py",
      module,
      url,
      ...keys,
    ]);
  });
}
