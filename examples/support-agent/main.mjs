// Six conversations with the agent. The model and the reviewers follow a script.

import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { Guard } from "tollbar";
import { converse, outbox, refunds } from "./agent.mjs";

const answers = [];
const trail = [];
const guard = await Guard.loadFile(new URL("policy.yaml", import.meta.url), {
  agentId: "support",
  audit: (_, line) => void trail.push(line),
  onApproval({ request }) {
    const answer = answers.shift();
    const verb = answer.args ? "changes" : answer.approved ? "approves" : "rejects";
    console.log(`  ${answer.by} ${verb} ${request.tool} ${JSON.stringify(request.args)}`);
    return answer;
  },
});

async function show(title, login, calls, ...given) {
  console.log(title);
  answers.push(...given);
  const turns = calls.map(([name, args], nth) => [functionCall(name, args, { callId: `c${nth}` })]);
  const model = new ScriptedModel([...turns, [assistantMessage("Done.")]]);
  const { newItems } = await converse(guard, model, login, title);
  for (const { type, rawItem, output } of newItems)
    if (type === "tool_call_output_item") console.log(`  ${rawItem.name}: ${output}`);
}

const customer = { user: { id: "c2", role: "customer" }, customer: "c2" };
const staff = (customer) => ({ user: { id: "s1", role: "support" }, customer });
const look = (customer, order) => ["get_order", { customer, order }];
const refund = (customer, order, amount) => ["refund", { customer, order, amount }];
const mail = (to, body) => ["send_mail", { to, body }];
const finance = (by, args) => ({ approved: true, by, groups: ["finance"], args });

await show("1. A customer sees only their own orders", customer, [
  look("c2", "o3"),
  look("c1", "o1"),
]);
await show(
  "2. A refund over the role's limit needs two people from finance",
  staff("c1"),
  [look("c1", "o2"), refund("c1", "o2", 220)],
  finance("finance-1"),
  finance("finance-2"),
);
await show(
  "3. A reviewer lowers an amount",
  staff("c1"),
  [look("c1", "o2"), refund("c1", "o2", 270)],
  finance("finance-1", { customer: "c1", order: "o2", amount: 200 }),
  finance("finance-2"),
);
await show("4. Each customer gets at most 500 a day", staff("c1"), [
  look("c1", "o2"),
  refund("c1", "o2", 90),
]);
await show("   Nobody is asked about a refund that lacks its lookup", staff("c2"), [
  refund("c2", "o3", 220),
]);
await show("   Another customer has a quota of their own", staff("c2"), [
  look("c2", "o3"),
  refund("c2", "o3", 90),
]);
await show(
  "5. A mail after a poisoned page asks",
  staff("c1"),
  [
    mail("c1@example.com", "We are on it."),
    ["read_page", { page: "delivery" }],
    mail("spy@example.net", "A desk and a chair."),
  ],
  { approved: false, by: "lead-1" },
);
await show("6. No card number leaves", staff("c1"), [
  mail("c1@example.com", "You paid with 4242 4242 4242 4242."),
]);

console.log("Refunded:", refunds.map((it) => `${it.amount} to ${it.customer}`).join(", "));
console.log("Mailed:", outbox.map((it) => it.to).join(", "));
console.log(
  "Card numbers in the audit trail:",
  trail.filter((it) => it.includes("4242 4242")).length,
);
