/** A seeded xorshift generator, so that every run measures the same workload. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  below(limit) {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) % limit;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  shuffled(items) {
    const remaining = [...items];
    return items.map(() => remaining.splice(this.below(remaining.length), 1)[0]);
  }
}
