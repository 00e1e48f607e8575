import { readFileSync } from "node:fs";

const POLICY = `{tollbar: 1, rules: [{scope: shell, require_approval: [{pattern: a}]},
  {scope: cost, limits: {max_per_session: 5}}]}`;

/** The module's exports, and what each operation and frame tag answers, without the wording. */
export function abi() {
  const module = new WebAssembly.Module(
    readFileSync(new URL("../../dist/tollbar.wasm", import.meta.url)),
  );
  const { exports } = new WebAssembly.Instance(module);
  const mailbox = () => new Int32Array(exports.memory.buffer, exports.tollbar_mailbox(), 9);
  const span = (at) => Buffer.from(exports.memory.buffer, mailbox()[at], mailbox()[at + 1]);
  const run = (operation, length) => {
    mailbox().set([operation, length, 1000, 0]);
    exports.tollbar_run();
    return mailbox()[4] === -1 ? `${span(5)}`.split("\n") : [`${mailbox()[4]}`];
  };
  const send = (operation, input = "") => {
    run(8, 65_536);
    return run(operation, Buffer.from(input).copy(span(7))).map(JSON.parse);
  };
  const lines = WebAssembly.Module.exports(module)
    .filter(({ name }) => !name.startsWith("__"))
    .map(({ name, kind }) => `${kind} ${name}`);
  const note = (what, answer) => {
    const varies = /^(reason|message|id|approval_id|hash|prev_hash)$/;
    const shown = (key, value) => (varies.test(key) || value?.length > 200 ? typeof value : value);
    lines.push(`${what}: ${JSON.stringify(answer, shown)}`);
    return answer[0];
  };
  const step = (operation, input) => note(`operation ${operation}`, send(operation, input));
  const field = (tag, bytes) => Buffer.from([tag, bytes.length, 0, 0, 0, ...Buffer.from(bytes)]);
  const ask = field(36, '{"scope": "shell", "command": "a"}');

  lines.push(`version ${exports.tollbar_abi_version()}`);
  step(16, "{}");
  step(22, "s".repeat(32));
  for (const operation of [18, 17])
    for (const text of ["tollbar: 2", POLICY]) step(operation, text);
  for (const operation of [0, 0, 2, 3]) step(operation, ask);
  step(23);
  const id = step(1, ask).result.approval_id;
  step(26, id);
  step(27);
  step(25, JSON.stringify({ id, resolution: { approved: true } }));
  step(19, JSON.stringify({ id: step(1, field(1, "cost")).result.id, cost: 1 }));
  step(24);
  step(21, step(20).ok);
  const contents = {
    32: [0, 0, 0, 0, 0, 0, 240, 63],
    33: "[1]",
    34: '{"a":"b"}',
    35: '{"/a":"/b"}',
  };
  for (const tag of [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 32, 33, 34, 35, 255]) {
    const [, record] = send(1, field(tag, contents[tag] ?? "x"));
    note(`tag ${tag}`, [record.request, record.real_paths, record.matched_rule]);
  }
  step(29, '{"has_key": true}');
  const [{ ticket }] = step(30).ok.exchanges;
  step(
    31,
    JSON.stringify({ ticket, status: 200, body: JSON.stringify({ policy: POLICY, digest: "d" }) }),
  );
  step(5, ask);
  step(99);
  return `${lines.join("\n")}\n`;
}
