// Real `tollbar serve` processes on loopback, each test's on a store of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const built = (path) =>
  resolve(
    fileURLToPath(new URL("../../..", import.meta.url)),
    process.env.CARGO_TARGET_DIR ?? "target",
    path,
  );

export const ADMIN = "the-admin-key";
export const POLICY = `tollbar: 1
rules:
  - scope: shell
    deny: [{ pattern: "sudo *" }]
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }, { pattern: "cat *" }, { pattern: "git status *" }]
  - scope: filesystem
    allow: [{ paths: ["./**"] }]
  - scope: mail
    allow: [{ pattern: send }]
    rate_limit: { max_requests: 2, window: 1h }
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval: [{ pattern: "*", when: { amount: { gt: 500 } } }]
    allow: [{ pattern: "*" }]
  - scope: cost
    limits: { max_per_session: 10 }
`;
export const shell = (command, more) => ({ scope: "shell", command, ...more });

const inherited = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(TOLLBAR|OTEL|XDG)_/.test(name)),
);

export function onBothEngines(name, work) {
  for (const engine of ["SQLite", "PostgreSQL"]) {
    test(`${name}, on ${engine}`, async (t) => work(await Site.make(t, engine), t));
  }
}

/** Waits until `look` gives something, and gives that. */
export async function eventually(look) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await sleep(25)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`it never came true: ${look}`);
}

/** A folder with a policy, and a store. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "tollbar-serve-"));
  store = join(this.folder, "tollbar.db");
  /** For a command. With no variables at all, it would find the real home folder. */
  environment = { ...inherited, HOME: this.folder };
  #hosts = [];

  static async make(t, engine = "SQLite") {
    const site = new Site();
    site.write("tollbar.yaml", POLICY);
    let database;
    if (engine === "PostgreSQL") {
      database = spawn(built("debug/scratch-postgres"), { stdio: ["pipe", "pipe", "inherit"] });
      const lines = createInterface({ input: database.stdout })[Symbol.asyncIterator]();
      site.store = (await lines.next()).value;
      site.database = (order) => database.stdin.write(`${order}\n`) && lines.next();
    }
    t.after(async () => {
      await Promise.all(site.#hosts.map((host) => host.stop("SIGKILL")));
      if (database) await once(database.stdin.end() && database, "exit");
      rmSync(site.folder, { recursive: true });
    });
    return site;
  }

  write(name, content) {
    writeFileSync(join(this.folder, name), content);
  }

  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  cli(...args) {
    const options = {
      cwd: this.folder,
      env: this.environment,
      encoding: "utf8",
      stdio: "pipe",
      timeout: 60_000,
    };
    return execFileSync(built("debug/tollbar"), [...args, "--store", this.store], options).trim();
  }

  key(role, name, ...flags) {
    return this.cli("keys", "create", "--role", role, "--name", name, ...flags);
  }

  tenant(name, policy = POLICY) {
    this.write(`${name}.yaml`, policy);
    this.cli("tenants", "add", name, "--policy", `${name}.yaml`);
  }

  /** `launcher` is a command that runs the server in its own place. */
  async serve({ port = 0, flags = [], apiKey = ADMIN, env: more, launcher = [] } = {}) {
    const [program, ...args] = [...launcher, built("debug/tollbar")];
    args.push("serve", "--store", this.store, "--port", port, ...flags);
    const env = { ...this.environment, TOLLBAR_API_KEY: apiKey, ...more };
    const host = new Host(spawn(program, args, { cwd: this.folder, env }));
    this.#hosts.push(host);
    await eventually(
      () =>
        host.printed.includes("Listening") || assert.equal(host.child.exitCode, null, host.logged),
    );
    host.port = /Listening on \S+:(\d+)/.exec(host.printed)[1];
    host.url = `http://127.0.0.1:${host.port}`;
    return host;
  }
}

class Host {
  printed = "";
  logged = "";

  constructor(child) {
    this.child = child;
    this.ended = once(child, "close");
    child.stdout.on("data", (data) => {
      this.printed += data;
    });
    child.stderr.on("data", (data) => {
      this.logged += data;
    });
  }

  async stop(signal = "SIGTERM") {
    this.child.kill(signal);
    return (await this.ended)[0];
  }

  /** A POST if there is a body. */
  async send(
    path,
    { key = ADMIN, body, headers, method = body === undefined ? "GET" : "POST" } = {},
  ) {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
        ...headers,
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
      redirect: "manual",
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type") === "application/json";
    return {
      status: response.status,
      headers: response.headers,
      text,
      json: isJson ? JSON.parse(text) : undefined,
    };
  }

  async json(path, body, key) {
    const { status, text, json } = await this.send(path, { body, key });
    assert.equal(status, 200, text);
    return json;
  }

  check(request, key = null) {
    return this.json("/v1/check", request, key);
  }

  /** The headers of a browser that has signed in, and its CSRF token. */
  async signIn(key) {
    const { headers, json } = await this.send("/auth/login", { key: null, body: { api_key: key } });
    return { cookie: headers.get("set-cookie").split(";")[0], csrf: json.csrf_token };
  }
}

/** An HTTP server of the test's own, which keeps what it is sent. */
export async function endpoint(t, answer) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const call = { path: request.url, headers: request.headers, body: await text(request) };
    calls.push(call);
    answer(response, call);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  t.after(close);
  return { url: `http://127.0.0.1:${server.address().port}`, calls, close };
}
