// One expression per group. A merged `matches` beats OR-ed string tests on all but the shortest
// lists, though cel-js builds the RegExp anew on each call.

import { anyOf, chunks, classify, regexSource, writeGroups } from "../peer-policy.mjs";

const MOST_STRING_TESTS = 3;
// V8 runs several short alternations faster than one of thousands.
const ALTERNATION_LENGTH = 200;
const METHODS = { prefix: "startsWith", suffix: "endsWith", infix: "contains" };

const call = (method, argument) => `s.${method}(${JSON.stringify(argument)})`;

function stringTest(glob) {
  const { kind, literal } = classify(glob);
  if (kind === "exact") return `s == ${JSON.stringify(literal)}`;
  if (kind !== "general") return call(METHODS[kind], literal);
  return `(${call("startsWith", glob.split("*")[0])} && ${call("matches", regexSource(glob))})`;
}

/** Alternatives share their anchors, and are sorted so that V8 merges common prefixes. */
function alternation(globs) {
  const parts = globs.map((glob) => /^(\^?)(.*?)(\$?)$/.exec(regexSource(glob)).slice(1));
  const anchoredBy = (start, end) => {
    const bodies = parts.filter((part) => part[0] === start && part[2] === end).map(([, b]) => b);
    return bodies.length > 0 ? [`${start}(?:${bodies.sort().join("|")})${end}`] : [];
  };
  return ["^", ""].flatMap((start) => ["", "$"].flatMap((end) => anchoredBy(start, end))).join("|");
}

function condition(globs) {
  if (globs.length <= MOST_STRING_TESTS) return anyOf(globs.map(stringTest));
  return anyOf(chunks(globs, ALTERNATION_LENGTH).map((some) => call("matches", alternation(some))));
}

export function writeCelPolicy(rules, folder) {
  return writeGroups(rules, folder, (effects) => {
    const branches = effects.map(([effect, globs]) => `${condition(globs)} ? "${effect}"`);
    return [...branches, '"deny"'].join(" : ");
  });
}
