// Runs one engine. Reads a JSON message a line on stdin and answers each with a line on stdout:
//   { load: policyPath, requests }  →  { coldMs, decisions }
//   { timeMs }                      →  { microsPerDecision }
// `coldMs` runs from before the engine's import to its decision on the first request.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

// The clock is read once a batch, so that it is no part of the fastest engine's time.
const BATCH_MS = 1;

const [loader, ...options] = process.argv.slice(2);

let decide;
let requests;
// Results are kept, or the optimiser could skip building them.
let results;

async function load(message) {
  requests = message.requests;
  const loaderUrl = pathToFileURL(loader).href;
  const start = performance.now();
  decide = await (await import(loaderUrl)).load(message.load, ...options);
  const first = decide(requests[0]);
  const coldMs = performance.now() - start;
  results = [first, ...requests.slice(1).map((request) => decide(request))];
  return { coldMs, decisions: results.map((result) => result.decision) };
}

function decideAll(passes) {
  for (let pass = 0; pass < passes; pass++) {
    for (let i = 0; i < requests.length; i++) results[i] = decide(requests[i]);
  }
}

function time({ timeMs }) {
  const start = performance.now();
  let elapsedMs = 0;
  let passes = 0;
  do {
    const batch = Math.max(1, Math.floor((passes / (elapsedMs || 1)) * BATCH_MS));
    decideAll(batch);
    passes += batch;
    elapsedMs = performance.now() - start;
  } while (elapsedMs < timeMs);
  return { microsPerDecision: (elapsedMs * 1000) / (passes * requests.length) };
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  console.log(JSON.stringify("load" in message ? await load(message) : time(message)));
}
