// HTTPS: the server's own, a proxy's in front of it, and a connector's.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { Agent, createServer } from "node:https";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { chromiumPath } from "../chromium-path.mjs";
import { blocksOf } from "../doc-blocks.mjs";
import { write } from "../node/support/installed.mjs";
import {
  authorityAndServer,
  certificate,
  LOOPBACK,
  openSecurely,
  sendSecurely,
} from "./support/certificates.mjs";
import { daemon, freePort, pooledSite, twoServers } from "./support/daemons.mjs";
import { ADMIN, eventually, Site, shell } from "./support/host.mjs";

const TLS = ["--tls-cert", "server.crt", "--tls-key", "server.key"];

test("it speaks only HTTPS, with links and cookies to match, to a connected guard", async (t) => {
  const site = await Site.make(t);
  const [{ cert: ca, certFile }] = authorityAndServer(site);
  const host = await site.serve({ flags: TLS });
  const url = `https://127.0.0.1:${host.port}`;
  assert.ok(host.printed.includes(`Listening on ${url}`));
  await assert.rejects(fetch(`http://127.0.0.1:${host.port}/health`));
  const login = await openSecurely(`${url}/auth/login`, { ca, body: { api_key: ADMIN } });
  assert.match(login.resume().headers["set-cookie"][0], /; Secure/);

  const script = `import { Guard } from "tollbar";
    const guard = await Guard.connect("${url}", { apiKey: "${site.key("agent", "coder")}" });
    console.log((await guard.checkAsync(${JSON.stringify(shell("git push"))})).approvalUrl);`;
  const env = { NODE_EXTRA_CA_CERTS: certFile };
  const { stdout } = await promisify(execFile)(process.execPath, [write("tls.mjs", script)], {
    env,
  });
  assert.ok(stdout.startsWith(`${url}/`), stdout);

  const silent = connect(host.port, "127.0.0.1").on("error", () => {});
  await once(silent, "connect");
  await sendSecurely(`${url}/ready`, { ca });
  assert.equal(await host.stop(), 0);
});

test("a renewed certificate is taken up, and half of a renewal is not", async (t) => {
  const site = await Site.make(t);
  const [{ cert: ca }] = authorityAndServer(site);
  const host = await site.serve({ flags: TLS });
  const health = (more) =>
    sendSecurely(`https://127.0.0.1:${host.port}/v1/health`, { ca, ...more });
  const agent = new Agent({ keepAlive: true, maxCachedSessions: 0 });
  t.after(() => agent.destroy());

  const issuer = certificate(site, "issuer", {
    issuer: "ca",
    extension: "basicConstraints=CA:TRUE",
  });
  const renewed = certificate(site, "renewed", { issuer: "issuer", extension: LOOPBACK });
  const asOnWindows = (pem) => `\ufeff${pem.replaceAll("\n", "\r\n")}`;
  site.write("server.crt", [renewed.cert, issuer.cert].map(asOnWindows).join(""));
  const half = await eventually(() => health().then((it) => it.json.status === "degraded" && it));
  assert.equal(half.subject, "server");
  assert.match(half.json.warnings[0], /new TLS certificate is not in force/);
  await eventually(() => host.logged.includes("server.key is not the key of"));

  await health({ agent });
  site.write("server.key", asOnWindows(renewed.key));
  await eventually(async () => {
    assert.equal((await health({ agent })).subject, "server", "an open connection was ended");
    return (await health()).subject === "renewed";
  });
  assert.equal((await health()).json.status, "ok");

  certificate(site, "server", { issuer: "ca", extension: LOOPBACK, days: -1 });
  const warnings = async () => (await health({ rejectUnauthorized: false })).json.warnings;
  await eventually(async () => /has expired/.test(await warnings()));
});

test("a certificate that cannot be used is said at the start", async (t) => {
  const site = await Site.make(t);
  const [, { key }] = authorityAndServer(site);
  site.write("cut.key", key.slice(0, 100));
  for (const [flags, cause] of [
    ["--tls-cert server.crt", /--tls-key/],
    ["--tls-cert none.crt --tls-key server.key", /cannot read none.crt/],
    ["--tls-cert server.key --tls-key server.crt", /server.key: it has no whole certificate/],
    ["--tls-cert server.crt --tls-key cut.key", /no whole unencrypted private key/],
    ["--tls-cert server.crt --tls-key ca.key", /ca.key is not the key of/],
  ]) {
    assert.throws(() => site.cli("serve", "--port", "0", ...flags.split(" ")), cause);
  }
});

test("two servers call a connector over HTTPS once, and only one that they trust", async (t) => {
  const makers = await Site.make(t);
  const [ca, trusted] = authorityAndServer(makers);
  const { site, hosts } = await twoServers(t, { env: { SSL_CERT_FILE: ca.certFile } });
  const paid = [];
  const bank = createServer(trusted, async (request, response) => {
    paid.push(await text(request));
    response.end('{"paid":true}');
  });
  await once(bank.listen(0, "127.0.0.1"), "listening");
  t.after(() => bank.close());
  site.cli("tools", "add", "pay", "--url", `https://127.0.0.1:${bank.address().port}/pay`);
  const { id } = await hosts[0].json("/v1/runs/start", { agent_id: "clerk" });
  const invoke = async (amount) => {
    const body = { tool_id: "pay", payload: { amount } };
    return (await hosts[0].send(`/v1/runs/${id}/invoke`, { body })).json;
  };

  const { approval_id } = await invoke(600);
  await hosts[1].json(`/v1/approve/${approval_id}`, {});
  const { invocation } = await hosts[0].json(`/v1/approvals/${approval_id}?wait=30`);
  assert.deepEqual([invocation.status, invocation.result], ["completed", { paid: true }]);

  for (const options of [
    { issuer: "ca", extension: "subjectAltName=IP:127.0.0.2" },
    { extension: LOOPBACK },
  ]) {
    bank.setSecureContext(certificate(makers, "false", options));
    assert.equal((await invoke(5)).invocation.status, "failed");
  }
  assert.deepEqual(paid, ['{"amount":600}']);
  await eventually(() => /could not be reached: .*certificate/.test(hosts[0].logged));
});

test("the pages and the stream work through the manual's nginx, before two servers", async (t) => {
  const [site, port] = [await pooledSite(t), await freePort()];
  const [{ cert: ca }, { cert, key }] = authorityAndServer(site);
  const url = `https://localhost:${port}`;
  const flags = ["--base-url", url, "--trusted-proxy", "127.0.0.1"];
  const hosts = await Promise.all([site.serve({ flags }), site.serve({ flags })]);
  const manual = blocksOf("deployment.md", "nginx")[0]
    .replace(":8080", `:${hosts[0].port}`)
    .replace(":8081", `:${hosts[1].port}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/tollbar/", "");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (it) => `${it}_temp_path ${it};`,
  );
  const settings = `daemon off; master_process off; pid pid; events {}
    http { access_log off; ${folders.join(" ")} ${manual} }`;
  const files = { "nginx.conf": settings, "fullchain.pem": cert, "privkey.pem": key };
  await daemon(t, "nginx", ["-p", ".", "-c", "nginx.conf", "-e", "stderr"], { files, port });

  const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
  const pin = createHash("sha256").update(publicKey).digest("base64");
  const args = [`--ignore-certificate-errors-spki-list=${pin}`];
  const browser = await chromium.launch({ executablePath: chromiumPath(), args });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByLabel("Your key").fill(site.key("reviewer", "ana"));
  await page.keyboard.press("Enter");
  await page.locator(".top").waitFor();
  assert.deepEqual(
    (await page.context().cookies()).map((it) => it.secure),
    [true],
  );

  const admin = { ca, headers: { authorization: `Bearer ${ADMIN}` } };
  const stream = await openSecurely(`${url}/api/stream`, admin);
  let events = "";
  stream
    .on("error", () => {})
    .on("data", (data) => {
      events += data;
    });
  t.after(() => stream.destroy());
  const body = shell("git push", { agent_id: "coder" });
  assert.equal((await sendSecurely(`${url}/v1/check`, { ca, body })).status, 401);
  const { json: asked } = await sendSecurely(`${url}/v1/check`, { ...admin, body });
  await eventually(() => events.includes(asked.approval_id));

  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await page.getByText("Approved by ana").waitFor();
  await hosts[0].stop("SIGKILL");
  await page.goto(asked.approval_url);
  await page.getByText("Approved by ana").waitFor();
});
