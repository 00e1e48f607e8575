// Times decisions. It needs nothing of Node, so a page uses it too.

// The clock is read once a batch, so that it is no part of the fastest engine's time.
const BATCH_MS = 1;

// Results are kept, or the optimiser could skip building them.
const results = [];

function decideAll(decide, requests, passes) {
  for (let pass = 0; pass < passes; pass++) {
    for (let i = 0; i < requests.length; i++) results[i] = decide(requests[i]);
  }
}

export function time(decide, requests, timeMs) {
  const start = performance.now();
  let elapsedMs = 0;
  let passes = 0;
  do {
    const batch = Math.max(1, Math.floor((passes / (elapsedMs || 1)) * BATCH_MS));
    decideAll(decide, requests, batch);
    passes += batch;
    elapsedMs = performance.now() - start;
  } while (elapsedMs < timeMs);
  return { microsPerDecision: (elapsedMs * 1000) / (passes * requests.length) };
}
