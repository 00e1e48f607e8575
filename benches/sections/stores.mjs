import { execFileSync } from "node:child_process";
import { tollbar } from "../engines/index.mjs";
import { releaseProgram } from "../engines/runtimes.mjs";
import { QUICK } from "../harness/measure.mjs";
import { atLeast, atMost, figure, table } from "../harness/report.mjs";

/** What the Rust benchmark finds on each engine. */
export function onEachStore(effort, ...args) {
  const options = { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
  const printed = execFileSync(
    releaseProgram("bench"),
    effort === QUICK ? [...args, "--quick"] : args,
    options,
  );
  return printed
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function stores({ selected, effort }) {
  if (!selected(tollbar)) return null;
  const engines = onEachStore(effort);
  const rates = table(
    ["Store", "Bare rows a second", "Checks a second"],
    engines.map(({ name, bare, checks }) => [name, figure(bare), figure(checks)]),
  );
  const sizes = table(
    ["Store", "Records", "µs for a page", "µs at first", "Seconds to verify", "Peak MiB to verify"],
    engines.flatMap(({ name, sizes }) =>
      sizes.map(({ records, page, firstPage, seconds, peakKib }) => [
        name,
        ...[records, page, firstPage, seconds, peakKib / 1024].map(figure),
      ]),
    ),
  );
  return {
    title: "Stores",
    note: "Durable checks from 64 threads, beside the same rows inserted in commits of 64 with nothing else. PostgreSQL shares the machine. A page is up to 100 records, by session, agent, decision, scope or two of them. It is read twice: at first it may come from the disk, and then it is in the system's cache.",
    table: `${rates}\n\n${sizes}`,
    targets: engines.flatMap(({ name, bare, checks, sizes: [small, large] }) => [
      atLeast(`${name}: durable checks against bare batches`, checks / bare, 0.5),
      atMost(
        `${name}: a page at ${figure(large.records)} records against ${figure(small.records)}`,
        large.page / small.page,
        2,
      ),
      atMost(`${name}: the same at first`, large.firstPage / small.firstPage, 2),
      atMost(`${name}: memory to verify, likewise`, large.peakKib / small.peakKib, 1.1),
    ]),
  };
}
