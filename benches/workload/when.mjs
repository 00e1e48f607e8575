// Policies whose rules are all for one tool. `call(n)` passes only the tests of `rule(n)`.

export const COUNTS = [100, 10_000];
const CALLS = 100;

export const SHAPES = [
  {
    name: "a customer and an amount",
    rule: (n) => ({ when: { amount: { lte: 500 }, customer: { equals: `customer-${n}` } } }),
    call: (n) => ({ args: { amount: 20, customer: `customer-${n}` } }),
  },
  {
    name: "a list of ids",
    rule: (n) => ({ when: { "items.*.id": { in: [3 * n, 3 * n + 1, 3 * n + 2] } } }),
    call: (n) => ({ args: { items: [{ id: 3 * n }, { id: 3 * n + 2 }] } }),
  },
  {
    name: "a tenant and a product",
    rule: (n) => ({
      context: { tenant: { equals: `tenant-${n % 100}` } },
      when: { product: { equals: Math.floor(n / 100) } },
    }),
    call: (n) => ({
      context: { tenant: `tenant-${n % 100}` },
      args: { product: Math.floor(n / 100) },
    }),
  },
  {
    name: "a glob",
    rule: (n) => ({ when: { to: { glob: `*@shop${n}.example` } } }),
    call: (n) => ({ args: { to: `orders@shop${n}.example` } }),
  },
  {
    name: "a range",
    rule: (n) => ({ when: { amount: { gte: 10 * n, lt: 10 * n + 10 } } }),
    call: (n) => ({ args: { amount: 10 * n + 5 } }),
  },
];

export function policyOf(shape, count) {
  const allow = Array.from({ length: count }, (_, n) => ({ pattern: "refund", ...shape.rule(n) }));
  return JSON.stringify({ tollbar: 1, rules: [{ scope: "tool", allow }] });
}

/** Spread over the rules. Every second one is for a rule that the policy lacks. */
export function requestsOf(shape, count) {
  return Array.from({ length: CALLS }, (_, nth) => ({
    tool: "refund",
    ...shape.call((nth * count) / CALLS + (nth % 2) * count),
  }));
}
