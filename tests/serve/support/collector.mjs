// Rotel, a real OpenTelemetry collector, on loopback. It prints each span that it takes, and passes none on.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "./daemons.mjs";
import { built, eventually } from "./host.mjs";

/** With the packages of telemetry.txt, and Tollbar's wheel. */
export const python = built("python/telemetry/bin/python");

const FIND = "import importlib.util as u; print(*u.find_spec('rotel').submodule_search_locations)";

export async function collector(t) {
  const folder = execFileSync(python, ["-c", FIND], { encoding: "utf8" }).trim();
  const address = `127.0.0.1:${await freePort()}`;
  const flags = `start --exporter blackhole --otlp-http-endpoint ${address} --otlp-grpc-endpoint 127.0.0.1:0
    --debug-log traces --debug-log-verbosity detailed --log-format json`;
  const child = spawn(`${folder}/rotel-agent`, flags.split(/\s+/), { env: {} });
  const [ended, url] = [once(child, "close"), `http://${address}`];
  const seen = { url, printed: "" };
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      seen.printed += text;
    });
  }
  t.after(() => child.kill("SIGKILL") && ended);
  await eventually(() => {
    assert.equal(child.exitCode, null, seen.printed);
    return fetch(url).catch(() => false);
  });
  /** Stops it, and gives all spans that it took. */
  seen.spans = async () => {
    child.kill();
    await ended;
    return spansIn(seen.printed);
  };
  return seen;
}

function spansIn(printed) {
  const texts = (block) =>
    Object.fromEntries([...block.matchAll(/-> (\S+): Str\((.*)\)$/gm)].map((it) => it.slice(1)));
  return printed.split(/^ResourceSpans #/m).flatMap((batch) => {
    const [resource, ...spans] = batch.split(/^Span #/m);
    return spans.map((span) => {
      const field = (name) => new RegExp(`^ *${name} *: ?(.*)`, "m").exec(span)[1];
      return {
        service: texts(resource)["service.name"],
        trace: field("Trace ID"),
        parent: field("Parent ID"),
        id: field("ID"),
        name: field("Name"),
        kind: field("Kind"),
        isError: field("Status code") === "STATUS_CODE_ERROR",
        attributes: texts(span),
      };
    });
  });
}
