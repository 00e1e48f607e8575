// Real programs that stand beside a server, on loopback, for the length of one test.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eventually, Site } from "./host.mjs";

/** PgBouncer refuses to run as root. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Runs `program` in a new folder that holds `files`, and returns once it listens on `port`. */
export async function daemon(t, program, args, { files, port }) {
  const cwd = mkdtempSync(join(tmpdir(), `tollbar-${program}-`));
  if (USER.uid) chownSync(cwd, USER.uid, USER.gid);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "ignore", "pipe"], ...USER });
  await once(child, "spawn").catch(() => assert.fail(`install your system's ${program} package`));
  const ended = once(child, "exit");
  let logged = "";
  child.stderr.on("data", (data) => {
    logged += data;
  });
  t.after(async () => {
    child.kill("SIGKILL");
    await ended;
    rmSync(cwd, { recursive: true });
  });
  await eventually(() => {
    assert.equal(child.exitCode, null, logged);
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  });
  return child;
}

/**
 * A site whose store is PostgreSQL behind PgBouncer in transaction mode. The pool is smaller than
 * the servers' own, so their transactions take turns on its connections.
 */
export async function pooledSite(t) {
  const [site, port] = [await Site.make(t, "PostgreSQL"), await freePort()];
  const url = new URL(site.store);
  const settings = `[databases]
postgres = host=127.0.0.1 port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
`;
  const files = { "pgbouncer.ini": settings, "users.txt": `"${url.username}" ""\n` };
  site.pooler = await daemon(t, "pgbouncer", ["pgbouncer.ini"], { files, port });
  url.port = port;
  site.store = url.href;
  return site;
}

/** Two servers on a `pooledSite`. `options` are those of `site.serve`. */
export async function twoServers(t, options) {
  const site = await pooledSite(t);
  return { site, hosts: await Promise.all([site.serve(options), site.serve(options)]) };
}
