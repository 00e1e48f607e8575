// Runs one engine. Reads a JSON message a line on stdin and answers each with a line on stdout:
//   { load: policyPath, requests }  →  { coldMs, decisions }
//   { timeMs }                      →  { microsPerDecision }
// `coldMs` runs from before the engine's import to its decision on the first request.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

import { time } from "./timing.mjs";

const [loader, ...options] = process.argv.slice(2);

let decide;
let requests;

async function load(message) {
  requests = message.requests;
  const loaderUrl = pathToFileURL(loader).href;
  const start = performance.now();
  decide = await (await import(loaderUrl)).load(message.load, ...options);
  const first = decide(requests[0]);
  const coldMs = performance.now() - start;
  const results = [first, ...requests.slice(1).map((request) => decide(request))];
  return { coldMs, decisions: results.map((result) => result.decision) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  console.log(
    JSON.stringify(
      "load" in message ? await load(message) : time(decide, requests, message.timeMs),
    ),
  );
}
