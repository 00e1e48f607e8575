// The audit callback and the file sink.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { DOLLAR, LS, load, POLICY, PUSH } from "./support/asking.mjs";
import { project, tollbar, write } from "./support/installed.mjs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** The records of a whole chain, checked as the manual says and with nothing of Tollbar's. */
function verified(lines) {
  let previous = "0".repeat(64);
  return lines.map((line, nth) => {
    const record = JSON.parse(line);
    assert.deepEqual(
      [record.seq, record.prev_hash, record.hash],
      [nth + 1, previous, sha256(`${line.slice(0, -75)}}`)],
    );
    previous = record.hash;
    return record;
  });
}

const inFile = (path) => verified(readFileSync(path, "utf8").trim().split(/\r?\n/));

test("each step is recorded once, on one chain for all guards of a sink", async () => {
  const [lines, records] = [[], []];
  const audit = (record, line) => {
    records.push(record);
    lines.push(line);
  };
  const [guard, other] = [await load({ audit }), await load({ audit })];
  const push = { ...PUSH, callId: "c", estCost: 1 };
  const [{ approvalId, id }, again] = [guard.check(push), guard.check(push)];
  guard.evaluate(LS);
  other.check({ ...LS, comand: "x" });
  guard.approve(approvalId, { by: "ana" });
  guard.approve(approvalId, { by: "bo" });
  guard.settle(guard.check({ ...push, approvalId }).id, 0.5);
  other.check(LS);
  assert.deepEqual(
    verified(lines).map((it) => [it.kind, it.decision, it.allowed_by, it.resolution?.by].join()),
    [
      "check,REQUIRE_APPROVAL,,",
      "check,DENY,,",
      "resolution,,,ana",
      "check,ALLOW,person,ana",
      "settlement,,,",
      "check,ALLOW,rule,",
    ],
  );
  assert.deepEqual(
    [records[0].id, again.id, records[0].policyDigest, records[0].request],
    [id, id, sha256(POLICY), push],
  );
});

test("a step whose record is not stored is denied and takes no effect", async () => {
  let isFull = false;
  const lines = [];
  const guard = await load({
    audit: (_, line) => {
      if (isFull) throw new Error("disk full");
      lines.push(line);
    },
  });
  const failingOnce = (step) => {
    isFull = true;
    step();
    isFull = false;
  };
  const refused = (request) => () =>
    assert.match(guard.check(request).reason, /cannot be written: disk full/);
  failingOnce(refused(DOLLAR));
  failingOnce(refused(PUSH));
  assert.deepEqual([guard.check(DOLLAR).allowed, guard.pending()], [true, []]);
  const { approvalId } = guard.check(PUSH);
  failingOnce(() => assert.throws(() => guard.deny(approvalId), { code: "audit_failure" }));
  guard.approve(approvalId);
  failingOnce(refused({ ...PUSH, approvalId }));
  assert.equal(guard.check({ ...PUSH, approvalId }).allowed, true);
  assert.equal(verified(lines).length, 4);
});

test("a sink that returns a promise is an error, and one that calls back changes nothing", async () => {
  await assert.rejects(load({ audit: async () => {} }), { code: "invalid_option" });
  const late = await load({ audit: () => Promise.reject(new Error("later")) });
  assert.equal(late.check(LS).matchedRule, "deny:audit:failure");
  const guard = await load({ audit: () => guard.snapshot() });
  assert.match(guard.check(LS).reason, /within its own/);
});

async function checkOnce(path) {
  const audit = tollbar.auditFile(path);
  try {
    assert.equal(
      (await load({ audit })).check({ ...LS, meta: { long: "é".repeat(9000) } }).allowed,
      true,
    );
  } finally {
    audit.close();
  }
}

test("a file's chain goes on after a restart, a torn line and an editor", async () => {
  const path = join(project, "torn.jsonl");
  await checkOnce(path);
  const damages = [
    () => appendFileSync(path, '{"format":1,"seq":2,"prev'),
    () => appendFileSync(path, Buffer.alloc(99)),
    () => writeFileSync(path, readFileSync(path, "utf8").trimEnd()),
    () => writeFileSync(path, readFileSync(path, "utf8").replaceAll("\n", "\r\n")),
  ];
  for (const damage of damages) {
    damage();
    await checkOnce(path);
  }
  assert.equal(inFile(path).length, 5);
  assert.match(readFileSync(`${path}.torn`, "utf8"), /"seq":2,"prev\n/);
  writeFileSync(path, readFileSync(path, "utf8").replaceAll("ALLOW", "DENY"));
  await assert.rejects(checkOnce(path), { code: "invalid_trail" });
  assert.throws(() => tollbar.auditFile(write("notes.txt", "my notes")), /not an audit trail/);
  assert.equal(readFileSync(join(project, "notes.txt"), "utf8"), "my notes");
});

const WRITER = `import { Guard, auditFile } from "tollbar";
const guard = await Guard.load(${JSON.stringify(POLICY)}, { audit: auditFile(process.argv[2]) });
for (;;) {
  const { id, reason } = guard.check({ scope: "shell", command: "ls" });
  await new Promise((done) => process.stdout.write((id ?? reason) + "\\n", done));
  if (!id) break;
}`;

test("a second writer is refused until the first is gone, even by a kill", async () => {
  const path = join(project, "shared.jsonl");
  const first = spawn(process.execPath, [write("writer.mjs", WRITER), path]);
  let said = "";
  first.stdout.on("data", (data) => {
    said += data;
  });
  await once(first.stdout, "data");
  try {
    assert.throws(() => tollbar.auditFile(path), new RegExp(`process ${first.pid} `));
  } finally {
    first.kill("SIGKILL");
  }
  await once(first, "close");
  const audit = tollbar.auditFile(path);
  assert.throws(() => tollbar.auditFile(path), { code: "audit_failure" });
  const guard = await load({ audit });
  guard.check(LS);
  const stored = inFile(path).map(({ id }) => id);
  assert.ok(
    said
      .trim()
      .split("\n")
      .every((id) => stored.includes(id)),
  );
  appendFileSync(path, "\n");
  assert.match(guard.check(LS).reason, /something else has changed/);
  audit.close();
});

test("a full disk denies, and leaves the file whole", () => {
  const path = join(project, "full.jsonl");
  const limited = [
    "-c",
    'trap "" XFSZ; ulimit -f 8; exec "$@"',
    "sh",
    process.execPath,
    write("writer.mjs", WRITER),
    path,
  ];
  const said = spawnSync("sh", limited, { encoding: "utf8" }).stdout.trim().split("\n");
  assert.match(said.pop(), /cannot be written: EFBIG/);
  assert.deepEqual(
    inFile(path).map(({ id }) => id),
    said,
  );
});

test("a wrapper that would start the file's chain again is refused", async () => {
  const path = join(project, "wrapped.jsonl");
  const checkThrough = async (wrap) => {
    const file = tollbar.auditFile(path);
    const result = (await load({ audit: wrap(file) })).check(LS);
    file.close();
    return result;
  };
  const bare = (file) => (record, line) => file(record, line);
  assert.ok((await checkThrough(bare)).allowed);
  assert.match((await checkThrough(bare)).reason, /needs its `lastLine`/);
  assert.ok((await checkThrough((file) => Object.assign(bare(file), file))).allowed);
  assert.equal(inFile(path).length, 2);
});

test("a lock holds unless its process has ended, or it was left half written long ago", () => {
  const path = join(project, "locked.jsonl");
  const opensWith = (holder, ageSeconds = 0) => {
    const made = Date.now() / 1000 - ageSeconds;
    utimesSync(write("locked.jsonl.lock", JSON.stringify(holder)), made, made);
    try {
      tollbar.auditFile(path).close();
      return true;
    } catch (error) {
      assert.match(error.message, /is writing it/);
      return false;
    }
  };
  const earlier = { host: hostname(), pid: process.pid, started: 0 };
  assert.deepEqual(
    [
      opensWith(earlier),
      opensWith({ ...earlier, host: "other" }),
      opensWith({}),
      opensWith({}, 60),
    ],
    [true, false, false, true],
  );
});

test("a long torn line is set aside, and a long line of another file is not", async () => {
  const path = join(project, "long.jsonl");
  await checkOnce(path);
  appendFileSync(path, readFileSync(path, "utf8").slice(0, 200) + "é".repeat(100_000));
  await checkOnce(path);
  assert.equal(inFile(path).length, 2);
  const code = `${"x".repeat(100_000)}\n{`;
  assert.throws(() => tollbar.auditFile(write("code.js", code)), /not an audit trail/);
  assert.equal(readFileSync(join(project, "code.js"), "utf8"), code);
});
