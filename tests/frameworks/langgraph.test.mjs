import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Command,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { AIMessage, createAgent, fakeModel, humanInTheLoopMiddleware, tool } from "langchain";
import { TollbarApprovalDenied, TollbarDenied } from "tollbar";
import { LangGraphAdapter } from "tollbar/langgraph";
import { z } from "zod";
import { ALLOW_ALL, assertFlagged, fourWays, Shop, WAYS } from "./support/shop.mjs";

const THREAD = { configurable: { thread_id: "1" } };
const GO = { messages: ["go"] };
const payOf = (run, more) =>
  tool(run, {
    name: "pay",
    description: "Pays.",
    schema: z.object({ amount: z.coerce.number() }),
    ...more,
  });
const calling = (...amounts) =>
  new AIMessage({
    content: "",
    tool_calls: amounts.map((amount, nth) => ({ name: "pay", args: { amount }, id: `c${nth}` })),
  });
const results = (state) => state.messages.filter((it) => it.type === "tool");
const told = (state) => results(state).map((it) => it.content);
const resuming = (resume) => new Command({ resume });

function agentOf(tools, turn, more) {
  const model = [turn, ...Array.from({ length: 3 }, () => new AIMessage("done"))].reduce(
    (it, next) => it.respond(next),
    fakeModel(),
  );
  return createAgent({ model, tools, checkpointer: new MemorySaver(), ...more });
}

for (const how of ["wrap", "middleware", "both"]) {
  fourWays(`it pauses, by ${how}`, async (shop, way) => {
    const [adapter, pay] = [new LangGraphAdapter(shop.guard), payOf(shop.pay)];
    const agent = agentOf(
      [how === "middleware" ? pay : adapter.wrap(pay)],
      calling(String(way.amount)),
      { middleware: how === "wrap" ? [] : [adapter.middleware()] },
    );
    let state = await shop.guard.run(() => agent.invoke(GO, THREAD));
    if (way.verb) {
      assert.deepEqual([shop.paid, state.__interrupt__[0].value.args], [[], { amount: 600 }]);
      state = await shop.guard.run(() =>
        agent.invoke(resuming({ approved: way.verb === "approve" }), THREAD),
      );
    }
    shop.expect(way, told(state));
    assert.equal(results(state)[0].status, way.runs ? "success" : "error");
  });
}

fourWays("with no checkpointer, it waits", async (shop, way) => {
  const agent = agentOf(
    [new LangGraphAdapter(shop.guard).wrap(payOf(shop.pay))],
    calling(way.amount),
    { checkpointer: undefined },
  );
  const [state] = await Promise.all([agent.invoke(GO), shop.answerSoon(way.verb)]);
  shop.expect(way, told(state));
});

async function pausedAgent(shop, run = shop.pay) {
  const agent = agentOf([new LangGraphAdapter(shop.guard).wrap(payOf(run))], calling(600));
  await agent.invoke(GO, THREAD);
  return agent;
}

test("a second resume runs nothing", async () => {
  const shop = await Shop.open();
  const agent = await pausedAgent(shop);
  const { config } = await agent.graph.getState(THREAD);
  for (const _ of [1, 2, 3]) await agent.invoke(resuming(true), config);
  assert.deepEqual(shop.paid, [600]);
});

test("a rejection outlives a change of policy", async () => {
  const shop = await Shop.open();
  const agent = await pausedAgent(shop);
  shop.guard.reload(ALLOW_ALL);
  shop.expect(
    WAYS.reject,
    told(await agent.invoke(resuming({ approved: false, comment: "not now" }), THREAD)),
  );
});

test("only a plain yes approves, and the guard may be told directly", async () => {
  const shop = await Shop.open();
  const agent = await pausedAgent(shop);
  const [again] = (await agent.invoke(resuming("no"), THREAD)).__interrupt__;
  shop.guard.approve(again.value.approvalId);
  shop.expect(WAYS.approve, told(await agent.invoke(resuming("look again"), THREAD)));
});

test("a tool may pause itself after its approval", async () => {
  const shop = await Shop.open();
  const agent = await pausedAgent(shop, (args) => interrupt("memo?") + shop.pay(args));
  assert.equal((await agent.invoke(resuming(true), THREAD)).__interrupt__[0].value, "memo?");
  assert.deepEqual(told(await agent.invoke(resuming("rent: "), THREAD)), ["rent: paid 600"]);
  assert.deepEqual(shop.trail, WAYS.approve.trail);
});

test("arguments that a reviewer edited are judged", async () => {
  const shop = await Shop.open();
  const middleware = [
    new LangGraphAdapter(shop.guard).middleware(),
    humanInTheLoopMiddleware({ interruptOn: { pay: true } }),
  ];
  const agent = agentOf([payOf(shop.pay)], calling(5), { middleware });
  await agent.invoke(GO, THREAD);
  const decisions = [{ type: "edit", editedAction: { name: "pay", args: { amount: 9999 } } }];
  shop.expect(WAYS.deny, told(await agent.invoke(resuming({ decisions }), THREAD)));
});

const bareGraph = (shop) =>
  graphOf(new ToolNode([new LangGraphAdapter(shop.guard).wrap(payOf(shop.pay))]));
const graphOf = (node) =>
  new StateGraph(MessagesAnnotation)
    .addNode("tools", node)
    .addEdge(START, "tools")
    .compile({ checkpointer: new MemorySaver() });

test("in a bare ToolNode, each call runs once and gets its own answer", async () => {
  const shop = await Shop.open();
  const graph = bareGraph(shop);
  let state = await graph.invoke({ messages: [calling(5, 600, 700, 800)] }, THREAD);
  for (const _ of [1, 2, 3]) {
    const [{ id, value }] = state.__interrupt__;
    state = await graph.invoke(resuming({ [id]: { approved: value.args.amount !== 700 } }), THREAD);
  }
  assert.deepEqual([shop.paid.toSorted(), told(state).length], [[5, 600, 800], 4]);
});

test("an answer does not reach a later question", async () => {
  const shop = await Shop.open();
  const graph = bareGraph(shop);
  await graph.invoke({ messages: [calling(600, 700)] }, THREAD);
  await graph.invoke(resuming(true), THREAD);
  await graph.invoke(null, THREAD);
  assert.equal(shop.paid.length, 1);
});

for (const how of ["middleware", "a ToolNode"]) {
  test(`with \`raiseOnDeny\`, a denial ends the run, in ${how}`, async () => {
    const shop = await Shop.open();
    const adapter = new LangGraphAdapter(shop.guard, { raiseOnDeny: true });
    const run = async (amount) => {
      const node = new ToolNode([adapter.wrap(payOf(shop.pay))], { handleToolErrors: false });
      const [graph, input] =
        how === "middleware"
          ? [
              agentOf([payOf(shop.pay)], calling(amount), { middleware: [adapter.middleware()] }),
              GO,
            ]
          : [graphOf(node), { messages: [calling(amount)] }];
      if ((await graph.invoke(input, THREAD)).__interrupt__)
        await graph.invoke(resuming({ approved: false }), THREAD);
    };
    await run(5);
    await assert.rejects(run(9999), TollbarDenied);
    await assert.rejects(run(600), TollbarApprovalDenied);
    assert.deepEqual(shop.paid, [5]);
  });
}

test("a streaming tool streams, and a direct call is judged", async () => {
  const [shop, events] = [await Shop.open(), []];
  const pay = new LangGraphAdapter(shop.guard).wrap(
    payOf(async function* (args) {
      yield "half";
      return shop.pay(args);
    }),
  );
  assert.equal(
    await pay.invoke(
      { amount: 5 },
      { callbacks: [{ awaitHandlers: true, handleToolEvent: (it) => events.push(it) }] },
    ),
    "paid 5",
  );
  assert.match(await pay.invoke({ amount: 9999 }), /too much/);
  assert.deepEqual([events, shop.paid], [["half"], [5]]);
});

test("a provider's tool is flagged", async () => {
  const middleware = [new LangGraphAdapter((await Shop.open()).guard).middleware()];
  await assertFlagged(
    () =>
      agentOf([{ type: "web_search" }], new AIMessage("done"), { middleware }).invoke(GO, THREAD),
    /web_search/,
  );
});
