// What a connected guard does in every runtime, under the policy of tests/serve.

export const shell = (command) => ({ scope: "shell", command });

/** Gives what came of each step. */
export async function connected(Guard, { url, apiKey, adminKey }) {
  const guard = await Guard.connect(url, { apiKey, refreshMs: 20 });
  const admin = await Guard.connect(url, { apiKey: adminKey });
  const cause = async (request, by = guard) => (await by.checkAsync(request)).cause;
  const code = (promise) => promise.catch((error) => error.code);
  const seen = { alone: guard.evaluate(shell("ls")).decision };
  seen.rules = [await cause(shell("ls")), await cause(shell("sudo id"))];

  const six = { scope: "cost", estCost: 6 };
  const paid = await guard.checkAsync(six);
  seen.budget = [paid.decision, (await guard.checkAsync(six)).decision];
  await guard.settleAsync(paid.id, 1);
  seen.budget.push((await guard.checkAsync(six)).decision);

  const { approvalId } = await guard.checkAsync(shell("git push"));
  const waiting = guard.waitForApproval(approvalId);
  seen.ownAnswer = await code(guard.approveAsync(approvalId));
  // Meanwhile the wait is held by the server, and the policy is found unchanged.
  await new Promise((done) => setTimeout(done, 200));
  await admin.approveAsync(approvalId);
  seen.approval = [(await waiting).state, await cause({ ...shell("git push"), approvalId })];
  seen.lateAnswer = await code(admin.denyAsync(approvalId));
  seen.wrongKey = await code(Guard.connect(url, { apiKey: "wrong" }));

  seen.troubles = [];
  for (const trouble of ["down", "moved"]) {
    const open = await Guard.connect(`${url}/${trouble}`, { failMode: "allow" });
    seen.troubles.push((await open.checkAsync(shell("ls"))).matchedRule);
    await open.close();
  }
  await Promise.all([guard.close(), admin.close()]);
  return seen;
}
