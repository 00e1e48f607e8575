// Certificates as people make them, with the `openssl` command.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export const LOOPBACK = "subjectAltName=IP:127.0.0.1,DNS:localhost";

export const openssl = (site, line) =>
  execFileSync("openssl", line.split(" "), { cwd: site.folder, stdio: "pipe" });

/**
 * Writes NAME.crt and NAME.key in the site's folder. With no `issuer`, it is a self-signed
 * authority. With an `issuer` and no `extension`, OpenSSL 3.0 gives it X.509 version 1.
 */
export function certificate(site, name, { subject = name, issuer, extension, days = 2 } = {}) {
  const made = `req -new -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key -subj /CN=${subject}`;
  if (issuer) {
    openssl(site, `${made} -out ${name}.csr`);
    writeFileSync(join(site.folder, "extension"), extension ?? "");
    const signed = `x509 -req -in ${name}.csr -CA ${issuer}.crt -CAkey ${issuer}.key -CAcreateserial`;
    openssl(
      site,
      `${signed} -days ${days} -out ${name}.crt${extension ? " -extfile extension" : ""}`,
    );
  } else {
    openssl(
      site,
      `${made} -x509 -days ${days} -out ${name}.crt${extension ? ` -addext ${extension}` : ""}`,
    );
  }
  const [certFile, keyFile] = ["crt", "key"].map((kind) => join(site.folder, `${name}.${kind}`));
  return {
    certFile,
    keyFile,
    cert: readFileSync(certFile, "utf8"),
    key: readFileSync(keyFile, "utf8"),
  };
}

/** An authority, and a certificate of its for loopback. */
export function authorityAndServer(site) {
  return [
    certificate(site, "ca"),
    certificate(site, "server", { issuer: "ca", extension: LOOPBACK }),
  ];
}

/** Gives the response as soon as it begins, on a connection of its own unless there is an `agent`. */
export async function openSecurely(url, { body, ...options }) {
  const sent = request(url, { method: body ? "POST" : "GET", agent: false, ...options });
  return (await once(sent.end(body && JSON.stringify(body)), "response"))[0];
}

export async function sendSecurely(url, options) {
  const response = await openSecurely(url, options);
  const subject = response.socket.getPeerCertificate().subject.CN;
  return { status: response.statusCode, subject, json: JSON.parse(await text(response)) };
}
