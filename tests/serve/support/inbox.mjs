// What the inbox's tests share between Chromium and Firefox.

export const RULES = `tollbar: 1
effects:
  allow: [inspect, edit, build, query, commit]
  require_approval: [publish, destroy, install, run]
otherwise: require_approval
rules:
  - scope: shell
    require_approval: [{ pattern: "rm -r *" }]
  - scope: filesystem
    allow: [{ paths: ["**", "/**"] }]
  - scope: tool
    deny: [{ pattern: refund, when: { amount: { gt: 9000 } } }]
    require_approval:
      - { pattern: refund, when: { amount: { gt: 1000 } }, approvers: { group: finance, count: 2 } }
      - { pattern: "*" }
`;

/** Runs in the page: the first letter of each of `words`, as they stand from left to right. */
export function fromTheLeft([selector, words]) {
  const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  const places = new Map();
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const word of words.filter((it) => node.data.includes(it) && !places.has(it))) {
      const [range, at] = [new Range(), node.data.indexOf(word)];
      range.setStart(node, at);
      range.setEnd(node, at + 1);
      places.set(word, range.getBoundingClientRect().left);
    }
  }
  return [...places.keys()].sort((a, b) => places.get(a) - places.get(b));
}

/** Each request, with pieces of its text in the order in which they must stand from the left. */
export const DIRECTIONS = [
  [{ tool: "mail", args: { body: "שלום John תודה" } }, ["תודה", "John", "ם", "ש"]],
  [{ tool: "mail", args: { body: "Dear مرحبا بكم end" } }, ["Dear", "بكم", "مرحبا", "end"]],
  [{ scope: "shell", command: "rm -r אבג דהו" }, ["rm", "ג", "א", "ו", "ד"]],
  [{ scope: "shell", command: "git push -o 'אבג דהו'" }, ["git", "דהו", "אבג"]],
  // Two operands, though a quote stands before them.
  ...[
    "rm -r x; sh -c 'mv אבג דהו'",
    "rm -r \\'אבג דהו",
    "rm -r x # it's\nmv 'y'אבג דהו",
    'rm -r "$(mv "y"אבג דהו)"',
  ].map((command) => [{ scope: "shell", command }, ["אבג", "דהו"]]),
  [{ scope: "shell", command: "rm -r \u202eXY\u2067 אב Z" }, ["rm", "U+202E", "X", "Y", "א", "Z"]],
];
