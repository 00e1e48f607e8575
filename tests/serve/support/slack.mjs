// A mock of Slack, from its docs: incoming webhooks, the limits of Block Kit, the `block_actions`
// payload, request signing and `response_url`.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { endpoint, eventually } from "./host.mjs";

export const SIGNING_SECRET = "0123456789abcdef0123456789abcdef";

function isValid({ text, blocks = [] }) {
  const fits = (it, most) => it.text.length >= 1 && it.text.length <= most;
  const isButton = (it) =>
    it.type === "button" &&
    it.text.type === "plain_text" &&
    fits(it.text, 75) &&
    it.value.length <= 2000;
  const checks = {
    section: (it) => fits(it.text, 3000),
    context: (it) => it.elements.length <= 10 && it.elements.every((text) => fits(text, 3000)),
    actions: ({ elements }) =>
      elements.every(isButton) &&
      new Set(elements.map((it) => it.action_id)).size === elements.length,
  };
  const ids = blocks.flatMap((it) => it.block_id ?? []);
  const areIdsUnique = new Set(ids).size === ids.length;
  return text && blocks.length <= 50 && areIdsUnique && blocks.every((it) => checks[it.type](it));
}

export function signed(body, { secret = SIGNING_SECRET, age = 0 } = {}) {
  const timestamp = Math.floor(Date.now() / 1000) - age;
  const mac = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  const headers = {
    "content-type": "application/x-www-form-urlencoded",
    "x-slack-request-timestamp": timestamp,
    "x-slack-signature": `v0=${mac}`,
  };
  return { key: null, body, headers };
}

export const buttonsOf = ({ blocks = [] }) =>
  blocks.find((it) => it.type === "actions")?.elements ?? [];

export async function mockSlack(t) {
  const [messages, clicks] = [[], []];
  const { url } = await endpoint(t, (response, { path, body }) => {
    const sent = JSON.parse(body);
    if (!isValid(sent)) return response.writeHead(400).end("invalid_blocks");
    sent.blocks = sent.blocks?.map((it, nth) => ({ block_id: `b${nth}`, ...it }));
    const click = clicks[/^\/actions\/(\d+)$/.exec(path)?.[1]];
    if (!click) messages.push(sent);
    else if (sent.replace_original !== false) click.reply = Object.assign(click.message, sent);
    else click.reply = sent;
    response.end("ok");
  });
  const slack = {
    messages,
    /** The part of a policy that sends notices here. */
    policy: `notifications:
  approval_required: [{ type: slack, url: "${url}/services/T0/B0/x" }]
  on_deny: [{ type: slack, url: "${url}/services/T0/B0/x" }]
`,
    flags: ["--slack-signing-secret", SIGNING_SECRET],

    /** A message about this approval, once it has come. */
    about: (id, nth = 0) =>
      eventually(() => messages.filter((it) => JSON.stringify(it).includes(id))[nth]),

    /** What Slack posts when `user` clicks. */
    form(user, message, label) {
      const button = buttonsOf(message).find((it) => it.text.text === label);
      assert.ok(button, `the message has no button ${label}`);
      const payload = {
        type: "block_actions",
        team: { id: "T00000001", domain: "example" },
        user: { id: user, username: "ana", name: "ana", team_id: "T00000001" },
        api_app_id: "A00000001",
        container: { type: "message", message_ts: "1.1", is_ephemeral: false },
        channel: { id: "C00000001", name: "approvals" },
        message: { type: "message", ts: "1.1", text: message.text, blocks: message.blocks },
        response_url: `${url}/actions/${clicks.push({ message }) - 1}`,
        actions: [{ ...button, block_id: message.blocks.at(-1).block_id, action_ts: "1.2" }],
      };
      return `${new URLSearchParams({ payload: JSON.stringify(payload) })}`;
    },

    /** Gives `{ toAll }`, the message's new status, or `{ toUser }`, what only the user is told. */
    async click(host, user, message, label = "Approve") {
      const [form, click] = [slack.form(user, message, label), clicks.at(-1)];
      const { status, text } = await host.send("/slack/actions", signed(form));
      assert.deepEqual([status, text], [200, ""]);
      const reply = await eventually(() => click.reply);
      if (reply.response_type === "ephemeral") return { toUser: reply.text };
      return { toAll: reply.blocks.at(-1).elements[0].text };
    },
  };
  return slack;
}
