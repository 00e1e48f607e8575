/** One wasm instance, through either of its two interfaces. */
export interface Front {
  readonly memory: WebAssembly.Memory;
  /** The address of a buffer of `bytes`, with its content kept; 0 if there is no room. */
  reserve(bytes: number): number;
  /** A stock number, or a negative one if `answer` has the result. A negative `now` is `Date.now`. */
  decide(call: number, length: number, now: number): number;
  answer(): string;
  /** Gives the reply. The buffer may move. */
  command(number: number, text: string, now: number): string;
}

/** Starts a new instance. */
export type Starter = () => Front;
