// PostgreSQL as companies run it: behind PgBouncer, and with TLS.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chownSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { authorityAndServer, certificate, LOOPBACK, openssl } from "./support/certificates.mjs";
import { twoServers } from "./support/daemons.mjs";
import { built, eventually, Site, shell } from "./support/host.mjs";

test("two servers behind PgBouncer in transaction mode share a budget and an approval", async (t) => {
  const { site, hosts } = await twoServers(t);
  const key = site.key("agent", "coder");
  const race = async (request) => {
    const checks = Array.from({ length: 30 }, (_, nth) =>
      hosts[nth % 2].check({ session_id: `s${nth}`, ...request }, key),
    );
    const results = await Promise.all(checks);
    assert.deepEqual(
      results.filter((it) => it.cause === "failure"),
      [],
    );
    return results.filter((it) => it.decision === "ALLOW").length;
  };
  assert.equal(await race({ scope: "cost", est_cost: 1, session_id: "s" }), 10);
  // With a session each, one commit repeats its lookup often enough to prepare it.
  assert.equal(await race({ scope: "cost", est_cost: 1 }), 30);
  const push = shell("git push", { session_id: "s" });
  const { approval_id } = await hosts[0].check(push, key);
  const waiting = hosts[0].json(`/v1/status/${approval_id}?wait=30`);
  await hosts[1].json(`/v1/approve/${approval_id}`, {});
  assert.equal((await waiting).decision, "ALLOW");
  assert.equal(await race({ ...push, approval_id }), 1);
  const left = Array(6).fill("SELECT name FROM pg_prepared_statements");
  assert.equal(sql(site, ...left), "");
  site.cli("audit", "verify");
  for (const host of hosts) {
    await host.json("/ready");
    assert.doesNotMatch(host.logged, /ERROR/);
  }
});

const sql = (site, ...statements) =>
  execFileSync("psql", ["-XAt", site.store, ...statements.flatMap((it) => ["-c", it])])
    .toString()
    .trim();

/** Gives the server a certificate and other files, and returns once new connections meet them. */
async function install(site, { cert, key }, files) {
  const folder = sql(site, "SHOW data_directory");
  const { uid, gid } = statSync(folder);
  for (const [name, content] of Object.entries({
    "server.crt": cert,
    "server.key": key,
    ...files,
  })) {
    writeFileSync(join(folder, name), content, { mode: 0o600 });
    chownSync(join(folder, name), uid, gid);
  }
  const loadedAt = () => sql(site, "SELECT pg_conf_load_time()");
  const before = loadedAt();
  sql(site, "ALTER SYSTEM SET ssl = on", "SELECT pg_reload_conf()");
  await eventually(() => loadedAt() !== before);
}

/** Each case is a URL's query, variables, and `true` or the error. `psql` must agree, unless it is `stricter`. */
function assertOpens(site, cases, url = site.store) {
  for (const [query, variables, expected, stricter] of cases) {
    const env = { PATH: process.env.PATH, HOME: site.folder, ...variables };
    const run = (program, ...args) =>
      spawnSync(program, [...args, `${url}?${query}`], { cwd: site.folder, env, encoding: "utf8" });
    const own = run(built("debug/tollbar"), "keys", "list", "--store");
    const label = `${query} ${JSON.stringify(variables)}: ${own.stderr}`;
    assert.equal(own.status === 0, expected === true, label);
    if (expected !== true) assert.match(own.stderr, expected, label);
    const theirs = run("psql", "-Xwc", "SELECT 1");
    assert.equal(
      theirs.status === 0,
      expected === true || !!stricter,
      `psql, ${label}${theirs.stderr}`,
    );
  }
}

test("TLS settings mean what they do to psql", async (t) => {
  const site = await Site.make(t, "PostgreSQL");
  site.key("agent", "coder");
  const [ca, server] = authorityAndServer(site);
  certificate(site, "other");
  const FULL = { PGSSLMODE: "verify-full" };

  await t.test("with a server that has no TLS", () => {
    assertOpens(site, [
      ["", FULL, /does not support TLS/],
      ["", { PGSSLMODE: "require" }, /does not support TLS/],
      ["", { PGSSLMODE: "verify_full" }, /`sslmode` must be/],
      ["", { PGCHANNELBINDING: "require" }, /channel binding/],
      ["", { PGSSLROOTCERT: "ca.crt" }, true],
      ["sslmode=disable", { ...FULL, PGSSLROOTCERT: "missing.crt" }, true],
      ["sslrootcert=ca.crt", { PGSSLMODE: "disable" }, /does not support TLS/, "stricter"],
      ["sslmode=disable&sslrootcert=ca.crt", { PGSSLMODE: "disable" }, true],
      ["sslmode=allow", {}, true],
    ]);
  });

  await t.test("with an authority's certificate", async () => {
    await install(site, server);
    site.write("a+b c.crt", `\ufeff${ca.cert.replaceAll("\n", "\r\n")}`);
    site.write(
      "ca.cnf",
      "[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\ncrlnumber=number\ncrl_extensions=crl\n[crl]\nauthorityKeyIdentifier=keyid\n",
    );
    site.write("index", "");
    site.write("number", "01");
    for (const order of ["-gencrl -out none.crl", "-revoke server.crt", "-gencrl -out server.crl"])
      openssl(
        site,
        `ca -config ca.cnf -cert ca.crt -keyfile ca.key ${order}${order.includes("gencrl") ? " -crldays 2" : ""}`,
      );
    assertOpens(site, [
      ["", FULL, /UnknownIssuer/],
      ["", { ...FULL, PGSSLROOTCERT: "ca.crt" }, true],
      ["", { ...FULL, PGSSLROOTCERT: "other.crt" }, /UnknownIssuer/],
      ["sslrootcert=a+b%20c.crt", { ...FULL, PGSSLROOTCERT: "other.crt" }, true],
      ["sslmode=verify-ca&sslrootcert=ca.crt", {}, true],
      ["sslrootcert=ca.key", FULL, /no whole certificate/],
      ["sslrootcert=ca.crt", { ...FULL, PGSSLCRL: "none.crl" }, true],
      ["sslrootcert=ca.crt", { ...FULL, PGSSLCRL: "server.crl" }, /Revoked/],
      ["sslmode=require&ssl_min_protocol_version=TLSv1.3", FULL, true],
    ]);
  });

  await t.test("with one for another name", async () => {
    const options = {
      subject: "127.0.0.1",
      issuer: "ca",
      extension: "subjectAltName=IP:127.0.0.2",
    };
    await install(site, certificate(site, "elsewhere", options));
    assertOpens(site, [
      ["sslrootcert=ca.crt", FULL, /not valid for name/],
      ["sslmode=verify-ca&sslrootcert=ca.crt", {}, /not valid for name/, "stricter"],
      ["sslmode=verify-ca&sslrootcert=other.crt", {}, /UnknownIssuer/],
      ["sslmode=require&sslrootcert=ca.crt", {}, /not valid for name/, "stricter"],
      ["sslmode=verify-ca", { SSL_CERT_FILE: "ca.crt" }, /not valid for name/],
    ]);
  });

  await t.test("with a self-signed one, as PostgreSQL's manual makes it", async () => {
    await install(site, certificate(site, "self", { subject: "localhost" }));
    certificate(site, "twin", { subject: "localhost" });
    site.write("several.crt", site.read("self.crt") + site.read("other.crt"));
    const byName = site.store.replace("127.0.0.1", "localhost");
    assertOpens(
      site,
      [
        ["sslrootcert=self.crt", FULL, true],
        ["sslrootcert=twin.crt", FULL, /certificate/],
      ],
      byName,
    );
    assertOpens(site, [
      ["sslrootcert=self.crt", FULL, /NotValidForName/],
      ["sslmode=verify-ca&sslrootcert=self.crt", {}, /NotValidForName/, "stricter"],
      ["sslmode=require&sslrootcert=self.crt", {}, true],
      ["sslmode=require&sslrootcert=several.crt", {}, /NotValidForName/, "stricter"],
    ]);
    await install(site, certificate(site, "named", { extension: LOOPBACK }));
    assertOpens(site, [["sslrootcert=named.crt", FULL, true]]);
    openssl(site, "x509 -in named.crt -key named.key -days -1 -out old.crt");
    await install(site, { cert: site.read("old.crt"), key: site.read("named.key") });
    assertOpens(site, [
      ["sslrootcert=old.crt", FULL, /Expired/],
      ["sslmode=require", {}, true],
    ]);
  });

  await t.test("with a server that asks for the client's certificate", async () => {
    sql(site, "CREATE ROLE app SUPERUSER LOGIN", "ALTER SYSTEM SET ssl_ca_file = 'ca.crt'");
    const access = "hostssl all app 127.0.0.1/32 cert\nhost all tollbar 127.0.0.1/32 trust\n";
    await install(site, certificate(site, "bare", { issuer: "ca" }), {
      "ca.crt": ca.cert,
      "pg_hba.conf": access,
    });
    const { cert, key } = certificate(site, "app", { issuer: "ca" });
    site.write("both.pem", key + cert);
    assertOpens(
      site,
      [
        ["sslmode=require", {}, /requires a valid client certificate/],
        ["sslmode=require&sslcert=app.crt&sslkey=app.key", {}, true],
        ["", { PGSSLCERT: "both.pem", PGSSLKEY: "app.key" }, true],
        ["sslcert=app.crt&sslkey=other.key", {}, /is not the key of/],
        ["sslcert=app.crt&sslkey=missing.key", {}, /cannot read missing.key/],
      ],
      site.store.replace("tollbar@", "app@"),
    );
  });
});
