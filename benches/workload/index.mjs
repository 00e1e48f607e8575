import assert from "node:assert/strict";
import { padding } from "./padding.mjs";
import { Random } from "./random.mjs";
import { BASE_REQUESTS } from "./requests.mjs";
import { BASE_RULES } from "./rules.mjs";

export const SMALL = 61;
export const LARGE = 10_000;
export const SIZES = [SMALL, 1_000, LARGE];
export const REQUEST_COUNT = 200;

const SEED = 0x5e_ed_12_34;
const PADDED_REQUEST_INTERVAL = 5;

assert.equal(BASE_RULES.length, SMALL);
assert.equal(BASE_REQUESTS.length, REQUEST_COUNT);

export function rulesAt(size) {
  return [...BASE_RULES, ...padding(size - SMALL).map(({ rule }) => rule)];
}

/** Some requests give way to one that hits a padded rule of their scope, so the mix stays put. */
export function requestsAt(size) {
  const random = new Random(SEED);
  const padded = padding(size - SMALL).map(({ request }) => request);
  return random.shuffled(BASE_REQUESTS).map((request, index) => {
    if (index % PADDED_REQUEST_INTERVAL !== 0) return request;
    const candidates = padded.filter(({ scope }) => scope === request.scope);
    return candidates.length > 0 ? random.pick(candidates) : request;
  });
}
