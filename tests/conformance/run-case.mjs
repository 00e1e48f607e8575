// Runs one case of the corpus against a JavaScript `Guard`. It needs nothing of Node.

const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** An object with the wire's field names, under JavaScript's. */
export function fromWire(fields) {
  if (fields?.constructor !== Object) return fields;
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [camelCase(key), value]));
}

function compare(what, found, expected) {
  if (expected === undefined || [expected].flat().includes(found)) return;
  throw new Error(`${what} is ${JSON.stringify(found)}, not ${JSON.stringify(expected)}`);
}

/** Gives what `load` gives, or nothing if it failed as `step` expects. */
async function expectLoad(step, answers, load) {
  let guard;
  try {
    guard = await load();
  } catch (error) {
    if (!step.expect_error) throw error;
    compare("error", error.name, "TollbarPolicyError");
    for (const [key, value] of Object.entries(step.expect_error)) compare(key, error[key], value);
    answers.push(error.diagnostics);
    return undefined;
  }
  if (step.expect_error) throw new Error("the policy loaded");
  compare("warnings", guard.warnings.map(({ code }) => code).join(), step.expect_warnings?.join());
  answers.push(guard.warnings);
  return guard;
}

function expectResult(step, result) {
  if (!step.expect) throw new Error("a request with nothing expected");
  compare("decision", result.decision, step.expect);
  compare("rule", result.matchedRule, step.expect_rule);
  compare("reason found", result.reason.includes(step.expect_reason_contains ?? ""), true);
  compare("observed", result.observed, step.expect_observed);
}

function expectOutcome(step, act) {
  let code = "none";
  try {
    act();
  } catch (error) {
    code = error.code;
  }
  compare("error", code, step.expect_error?.code ?? "none");
}

/**
 * Throws at the first difference, and gives all that the guard answered, without its random ids.
 * `readPolicy` gives the text of a policy file.
 */
export async function runCase(Guard, testCase, readPolicy) {
  const text = (step, key) => (step[key] ? readPolicy(step[key]) : step[`${key}_text`]);
  let now = 0;
  const [ids, approvals, answers] = [[], [], []];
  const options = { root: "", home: "", ...fromWire(testCase.options), clock: () => now };
  if (testCase.expect_diagnostics) {
    const found = await Guard.validate(text(testCase, "policy"), options);
    const places = found.map(({ code, line }) => [code, line]);
    compare("diagnostics", places.join(" "), testCase.expect_diagnostics.join(" "));
    return found;
  }
  const start = () =>
    expectLoad(testCase, answers, () => Guard.load(text(testCase, "policy"), options));
  let guard = await start();
  for (const step of testCase.steps ?? ("request" in testCase ? [testCase] : [])) {
    now = step.at ?? now;
    const replacement = text(step, "reload");
    if (replacement !== undefined) {
      await expectLoad(step, answers, () => {
        guard.reload(replacement);
        return guard;
      });
    } else if ("settle" in step) {
      expectOutcome(step, () =>
        guard.settle(ids[step.settle] ?? "", step.cost, { failed: step.failed }),
      );
    } else if ("approve" in step || "deny" in step) {
      const verb = "deny" in step ? "deny" : "approve";
      expectOutcome(step, () => guard[verb](approvals[step[verb]] ?? "", { by: "ana" }));
    } else if ("restore" in step) {
      expectOutcome(step, () => guard.restore(step.restore));
    } else if (step.restart) {
      const snapshot = guard.snapshot();
      guard = await start();
      guard.restore(snapshot);
    } else {
      const request = fromWire(step.request);
      if ("with_approval" in step) request.approvalId = approvals[step.with_approval];
      const { id, approvalId, ...result } = guard[step.call ?? "check"](request);
      const first = approvals.includes(approvalId) ? approvals.indexOf(approvalId) : "new";
      compare("approval", approvalId ? first : "none", step.expect_approval);
      approvals.push(approvalId);
      expectResult(step, result);
      ids.push(id);
      answers.push(result);
    }
  }
  return answers;
}
