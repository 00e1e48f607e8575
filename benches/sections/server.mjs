import { Guard, starterPolicy } from "tollbar";
import { tollbar } from "../engines/index.mjs";
import { BenchError } from "../harness/error.mjs";
import { withHost } from "../harness/host.mjs";
import { median } from "../harness/measure.mjs";
import { atLeast, atMost, figure, table } from "../harness/report.mjs";
import { onEachStore } from "./stores.mjs";

/** Microseconds for each of `count` checks, and again with the sending of their records. */
async function round(guard, count) {
  const started = performance.now();
  const each = () => ((performance.now() - started) * 1000) / count;
  for (let nth = 0; nth < count; nth++) {
    const result = await guard.checkAsync({ scope: "shell", command: `ls -l src/module_${nth}` });
    if (!result.allowed) throw new BenchError(result.reason);
  }
  const deciding = each();
  await guard.flush();
  return [deciding, each()];
}

async function guards(url, rounds) {
  const local = await Guard.connect(url, { apiKey: "k" });
  const remote = await Guard.connect(url, { apiKey: "k", waitForHost: true });
  const samples = [];
  for (let nth = 0; nth < rounds; nth++)
    samples.push([...(await round(local, 5000)), ...(await round(remote, 300))]);
  await Promise.all([local.close(), remote.close()]);
  return [0, 1, 2].map((column) => median(samples.map((sample) => sample[column])));
}

export async function server({ selected, effort }) {
  if (!selected(tollbar)) return null;
  const [local, flushed, remote] = await withHost(starterPolicy, (url) =>
    guards(url, effort.rounds),
  );
  const engines = onEachStore(effort, "serve");
  const rates = table(
    [
      "Store",
      "Direct checks a second",
      "Served checks a second",
      ...engines[0].memory.map((it) => `MiB after ${figure(it.requests)}`),
    ],
    engines.map(({ name, direct, served, memory }) => [
      name,
      ...[direct, served, ...memory.map((it) => it.kib / 1024)].map(figure),
    ]),
  );
  const times = table(
    ["A connected guard's `checkAsync`", "µs"],
    [
      ["In process", local],
      ["The same, until the host has stored its record", flushed],
      ["By a round trip", remote],
    ].map(([name, micros]) => [name, figure(micros)]),
  );
  return {
    title: "Server",
    note: "Durable `/v1/check` on 64 connections, beside the host crate from 64 threads; the load shares the machine. Memory is the server's resident size. The guard has the starter policy, and a host on loopback with SQLite.",
    table: `${rates}\n\n${times}`,
    targets: [
      ...engines.flatMap(({ name, direct, served, memory: [early, late] }) => [
        atLeast(`${name}: served checks against direct ones`, served / direct, 0.5),
        atMost(
          `${name}: the server's memory at the end against early on`,
          late.kib / early.kib,
          1.1,
        ),
      ]),
      atLeast("A connected guard's own decision against a round trip", remote / local, 50),
    ],
  };
}
