// Jobs of any size. `policy` is timed as it loads, `prior` is not timed, and `requests` are checked.

const many = (count, make) => Array.from({ length: count }, (_, nth) => make(nth));
const shell = (command, more) => ({ scope: "shell", command, ...more });
const anything = [{ pattern: "*" }];
const denials = (count) => many(count, (nth) => ({ pattern: `tool${nth} --force *` }));

export const GROWING = [
  {
    name: "Rules",
    counts: [5000, 50_000],
    job: (count) => ({
      policy: { rules: [{ scope: "shell", deny: denials(count), allow: anything }] },
      requests: many(200, (nth) => shell(`tool${nth} run`)),
    }),
  },
  {
    name: "Agents that override 5,000 rules",
    counts: [100, 1000],
    job: (count) => ({
      policy: {
        rules: [{ scope: "shell", deny: denials(5000) }],
        agents: Object.fromEntries(
          many(count, (nth) => [`a${nth}`, { override: [{ scope: "shell", allow: anything }] }]),
        ),
      },
      requests: many(count, (nth) => shell("tool1 run", { agentId: `a${nth}` })),
    }),
  },
  {
    name: "Live budgets",
    counts: [20_000, 200_000],
    job: (count) => {
      const spend = (nth) => ({ scope: "cost", estCost: 0.000001, sessionId: `s${nth}` });
      return {
        policy: { rules: [{ scope: "cost", limits: { max_per_session: 100 } }] },
        prior: many(count, spend),
        requests: many(1000, (nth) => spend((nth * count) / 1000)),
      };
    },
  },
  {
    name: "Files among a tool's arguments",
    counts: [500, 5000],
    isOneRequest: true,
    job: (count) => ({
      policy: { rules: [{ scope: "filesystem", allow: [{ paths: ["./**"] }] }] },
      requests: [
        { tool: "read_multiple_files", args: { paths: many(count, (nth) => `src/${nth}.rs`) } },
      ],
    }),
  },
];
