import { tollbar } from "./installed.mjs";

export const POLICY = `
tollbar: 1
rules:
  - scope: shell
    require_approval: [{ pattern: "git push *" }]
    allow: [{ pattern: "ls *" }]
  - scope: tool
    require_approval: [{ pattern: pay }]
  - scope: cost
    limits: { max_per_session: 1 }
`;
export const PUSH = { scope: "shell", command: "git push" };
export const LS = { scope: "shell", command: "ls" };
export const DOLLAR = { scope: "cost", estCost: 1 };

export const load = (options) => tollbar.Guard.load(POLICY, options);
