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
async function expectLoad(step, load) {
  let guard;
  try {
    guard = await load();
  } catch (error) {
    if (!step.expect_error) throw error;
    compare("error", error.name, "TollbarPolicyError");
    for (const [key, value] of Object.entries(step.expect_error)) compare(key, error[key], value);
    return undefined;
  }
  if (step.expect_error) throw new Error("the policy loaded");
  compare("warnings", guard.warnings.map(({ code }) => code).join(), step.expect_warnings?.join());
  return guard;
}

function expectResult(step, result) {
  if (!step.expect) throw new Error("a request with nothing expected");
  compare("decision", result.decision, step.expect);
  compare("rule", result.matchedRule, step.expect_rule);
  compare("reason found", result.reason.includes(step.expect_reason_contains ?? ""), true);
}

/** Throws at the first difference. `readPolicy` gives the text of a policy file. */
export async function runCase(Guard, testCase, readPolicy) {
  const text = (step, key) => (step[key] ? readPolicy(step[key]) : step[`${key}_text`]);
  let now = 0;
  const options = { ...fromWire(testCase.options), clock: () => now };
  const guard = await expectLoad(testCase, () => Guard.load(text(testCase, "policy"), options));
  for (const step of testCase.steps ?? ("request" in testCase ? [testCase] : [])) {
    now = step.at ?? now;
    const replacement = text(step, "reload");
    if (replacement === undefined) {
      expectResult(step, guard[step.call ?? "check"](fromWire(step.request)));
    } else {
      await expectLoad(step, () => {
        guard.reload(replacement);
        return guard;
      });
    }
  }
}
