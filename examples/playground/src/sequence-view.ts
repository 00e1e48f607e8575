// The list of calls, each with its decision.

import { summaryOf } from "./call.js";
import { buttonItem, byId, element, keepingFocus } from "./dom.js";
import type { Outcome } from "./replay.js";
import { LABELS } from "./verdict-view.js";
import type { Sequence } from "./work.js";

export function showSequence(
  { calls, selected }: Sequence,
  outcomes: (Outcome | string)[],
  onPick: (index: number) => void,
): void {
  const items = calls.map((call, index) => {
    const [tone, label] = labelOf(outcomes[index]);
    const notes = [call.wait.trim() && `after ${call.wait}`, call.agent, call.session];
    return buttonItem(
      { class: "call", "data-tone": tone, "aria-current": String(index === selected) },
      () => onPick(index),
      element("small", {}, String(index + 1)),
      element("b", {}, label),
      element("code", {}, summaryOf(call)),
      element("small", {}, notes.filter(Boolean).join(" · ")),
    );
  });
  const list = byId("calls");
  list.hidden = calls.length < 2;
  keepingFocus(list, () => list.replaceChildren(...items));
  const row = items[selected];
  if (row) {
    // Not `scrollIntoView`, which would also move the page away from the field being typed in.
    const least = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(row.offsetTop, Math.max(least, list.scrollTop));
  }
}

function labelOf(outcome: Outcome | string | undefined): [tone: string, label: string] {
  if (typeof outcome !== "object") return ["", "Skipped"];
  const { decision } = outcome.afterApproval ?? outcome.result;
  return [decision, outcome.afterApproval?.allowed ? "Approved" : LABELS[decision]];
}
