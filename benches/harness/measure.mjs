// A trial is { engine, size, requests }. Trials take turns, round after round, so that a change in
// the machine's speed falls on all of them alike.

import { EngineProcess } from "./process.mjs";

export const FULL = { warmUpMs: 1000, rounds: 15, roundMs: 150, coldStarts: 11, checks: 1e7 };
export const QUICK = { warmUpMs: 300, rounds: 5, roundMs: 40, coldStarts: 3, checks: 1e6 };

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export async function alternate(trials, rounds, sample) {
  const samples = trials.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, trial] of trials.entries()) samples[index].push(await sample(trial, index));
  }
  return trials.map((trial, index) => ({ ...trial, value: median(samples[index]) }));
}

function loadMessage({ engine, size, requests }, policies) {
  return { load: policies.pathOf(engine, size), requests };
}

/**
 * Adds to each trial its `decisions`, and its median microseconds per decision as `value`.
 * `verify` sees the decisions before anything is timed.
 */
export async function measureWarm(trials, { policies, effort }, verify) {
  const workers = [];
  try {
    const decided = [];
    for (const trial of trials) {
      const worker = new EngineProcess(trial.engine);
      workers.push(worker);
      const { decisions } = await worker.ask(loadMessage(trial, policies));
      decided.push({ ...trial, decisions });
    }
    verify?.(decided);
    for (const worker of workers) await worker.ask({ timeMs: effort.warmUpMs });
    return await alternate(decided, effort.rounds, async (_trial, index) => {
      const { microsPerDecision } = await workers[index].ask({ timeMs: effort.roundMs });
      return microsPerDecision;
    });
  } finally {
    await Promise.all(workers.map((worker) => worker.stop()));
  }
}

/** Adds to each trial, as `value`, its median milliseconds to a decision in a fresh process. */
export function measureCold(trials, { policies, effort }, verify) {
  return alternate(trials, effort.coldStarts, async (trial) => {
    const message = loadMessage(trial, policies);
    const worker = new EngineProcess(trial.engine);
    try {
      const { coldMs, decisions } = await worker.ask(message);
      verify([{ ...trial, decisions }]);
      return coldMs;
    } finally {
      await worker.stop();
    }
  });
}

/** NaN if the engine was left out, which carries through to "not run" among the targets. */
export function figureOf(trials, engine, size) {
  const found = trials.find((trial) => trial.engine === engine && trial.size === size);
  return found?.value ?? Number.NaN;
}
