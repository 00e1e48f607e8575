// Indents a policy as it is typed. YAML's own rules would put a new rule inside the one above it.

import { yamlLanguage } from "@codemirror/lang-yaml";
import { indentOnInput, indentService } from "@codemirror/language";
import type { Extension, Text } from "@codemirror/state";

const ITEM = /^ *- /;
const RULE_SET = /^ *- +scope:/;
const RULE_SET_KEY = /^ *(allow|deny|require_approval|ask|quotas|rate_limit|limits):/;
/** A key whose value follows on the next lines. */
const OPEN_KEY = /^[^#]*:\s*(\s#.*)?$/;
const OPEN_TEXT = /: +[|>][+-]?\s*$/;

const indentOf = (line: string) => line.search(/[^ ]|$/);
const keyColumn = (line: string) => line.search(/[^ -]|$/);

export const policyIndent: Extension = [
  indentOnInput(),
  yamlLanguage.data.of({ indentOnInput: /^ *- (scope:)?$/ }),
  yamlLanguage.data.of({ indentOnInput: new RegExp(`${RULE_SET_KEY.source}$`) }),
  indentService.of((context, position) => {
    const { text } = context.lineAt(position, -1);
    if (context.simulatedBreak !== null) {
      return OPEN_KEY.test(text) ? keyColumn(text) + context.unit : undefined;
    }
    if (!ITEM.test(text) && !RULE_SET_KEY.test(text)) return undefined;
    const { doc } = context.state;
    return columnFor(text, outerLines(doc, doc.lineAt(position).number)) ?? indentOf(text);
  }),
];

/** Where an item or a rule set's key belongs, if the lines around it tell. */
function columnFor(text: string, { previous, outer }: Surroundings): number | undefined {
  if (outer.some((line) => OPEN_TEXT.test(line))) return undefined;
  if (RULE_SET_KEY.test(text)) {
    const ruleSet = outer.findLast((line) => RULE_SET.test(line));
    return ruleSet === undefined ? undefined : keyColumn(ruleSet);
  }
  if (OPEN_KEY.test(previous) && indentOf(text) >= keyColumn(previous)) return undefined;
  const sibling = outer.find((line) => (RULE_SET.test(text) ? RULE_SET : ITEM).test(line));
  return sibling === undefined ? undefined : indentOf(sibling);
}

interface Surroundings {
  /** The nearest line above that holds more than a comment. */
  previous: string;
  /** The line above at the same indent, if any, and each that it lies in; the nearest first. */
  outer: string[];
}

function outerLines(doc: Text, number: number): Surroundings {
  const above = [...doc.iterLines(1, number)].filter((line) => !/^\s*(#|$)/.test(line)).reverse();
  let limit = indentOf(doc.line(number).text);
  const outer = above.filter((line) => {
    if (indentOf(line) > limit) return false;
    limit = indentOf(line) - 1;
    return true;
  });
  return { previous: above[0] ?? "", outer };
}
