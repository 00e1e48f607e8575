/** A failure whose message says all that the user needs, so it is printed without a stack. */
export class BenchError extends Error {}
