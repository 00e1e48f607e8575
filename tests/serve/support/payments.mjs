// A policy under which payments need people, for the tests of who counts.

export const RULES = `tollbar: 1
rules:
  - scope: tool
    deny: [{ pattern: pay, when: { amount: { gt: 9000 } } }]
    require_approval:
      - { pattern: pay, when: { amount: { gt: 100 } } }
      - { pattern: pay, when: { amount: { gt: 1000 } }, approvers: { group: finance, count: 2 } }
      - { pattern: pay, when: { amount: { gt: 5000 } }, approvers: { group: legal } }
    allow: [{ pattern: "*" }]
`;

/** Asks to pay, for the user with this id. */
export async function ask(host, amount, { user, args, path = "/v1" } = {}) {
  const context = user && { user: { id: user } };
  const request = { tool: "pay", args: { amount, ...args }, context };
  const { approval_id: id } = await host.json(`${path}/check`, request);
  return {
    id,
    approve: (key, body = {}) => host.send(`${path}/approve/${id}`, { key, body }),
    use: () => host.json(`${path}/check`, { ...request, approval_id: id }),
    /** Its state, and the names that count. */
    async standing() {
      const { approval } = await host.json(`${path}/status/${id}`);
      return [approval.state, ...(approval.approved_by ?? []).map((it) => it.by)];
    },
  };
}

export const trail = (site, ...flags) =>
  site
    .cli("audit", "export", ...flags)
    .split("\n")
    .map((it) => JSON.parse(it));
