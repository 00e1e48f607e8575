import { BenchError } from "./error.mjs";

function failOn(problems) {
  if (problems.length > 0) throw new BenchError(["Decisions differ:", ...problems].join("\n  "));
}

/** Engines given the same number of patterns must decide each request alike. */
export function verifyAgreement(trials) {
  const sizes = [...new Set(trials.map((trial) => trial.size))];
  failOn(
    sizes.flatMap((size) => {
      const all = trials.filter((trial) => trial.size === size);
      return all[0].requests.flatMap((request, index) => {
        const rivals = all.filter(({ engine }) => !engine.seesMore || request.scope !== "shell");
        if (new Set(rivals.map(({ decisions }) => decisions[index])).size === 1) return [];
        const answers = rivals.map(({ engine, decisions }) => `${engine.name} ${decisions[index]}`);
        return [`${size} patterns, ${JSON.stringify(request)}: ${answers.join("; ")}`];
      });
    }),
  );
}

export function verifyAllowed(trials) {
  failOn(
    trials.flatMap(({ engine, requests, decisions }) =>
      decisions.flatMap((decision, index) =>
        decision === "ALLOW"
          ? []
          : [`${JSON.stringify(requests[index])}: ${engine.name} ${decision}, expected ALLOW`],
      ),
    ),
  );
}
