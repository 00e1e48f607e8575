// The verdict on one call, and its plan: each step with its effects and its rule.

import type { Decision, ExplainedPart, Result } from "tollbar";
import { buttonItem, byId, element, withCode } from "./dom.js";
import type { Outcome } from "./replay.js";

const HEADLINES: Record<Decision, string> = {
  ALLOW: "Allowed",
  DENY: "Denied",
  REQUIRE_APPROVAL: "Needs approval",
};
export const LABELS: Record<Decision, string> = {
  ALLOW: "Allow",
  DENY: "Deny",
  REQUIRE_APPROVAL: "Ask",
};

type Step = Omit<ExplainedPart, "kind" | "scope"> & { kind: string };

export function showNoVerdict(why: string): void {
  byId("verdict").dataset.tone = "";
  byId("verdict").replaceChildren(element("p", {}, ...withCode(why)));
  byId("parts").replaceChildren();
  byId("plan").hidden = true;
}

export function showVerdict(outcome: Outcome, onPick: (step: Step) => void): void {
  const { plan, result, afterApproval } = outcome;
  const { decision, reason, matchedRule } = result;
  byId("verdict").dataset.tone = decision;
  byId("verdict").replaceChildren(
    element("strong", {}, HEADLINES[decision]),
    ...[observeNote(result), reason, approversNote(result), approvalNote(afterApproval)]
      .filter(Boolean)
      .map((text) => element("p", {}, ...withCode(text))),
  );

  const steps: Step[] = [...plan.parts];
  if (matchedRule !== plan.matchedRule) {
    const text = result.cause.replaceAll("_", " ");
    steps.push({ kind: "limit", text, decision: result.observed ?? decision, reason, matchedRule });
  }
  const select = (chosen: number) => {
    for (const [index, button] of byId("parts").querySelectorAll("button").entries()) {
      button.ariaCurrent = String(index === chosen);
    }
  };
  const items = steps.map((step, index) =>
    stepItem(step, () => {
      select(index);
      onPick(step);
    }),
  );
  byId("parts").replaceChildren(...items);
  byId("plan").hidden = items.length === 0;
  select(steps.findIndex((step) => step.matchedRule === matchedRule));
}

function observeNote({ observed }: Result): string {
  return observed ? `Observe mode. If enforced: ${HEADLINES[observed].toLowerCase()}.` : "";
}

function approversNote({ approvers = [] }: Result): string {
  const needs = approvers.map(({ count, group }) => `${count} from ${group || "any group"}`);
  return needs.length > 0 ? `Approvers: ${needs.join(" and ")}.` : "";
}

function approvalNote(result: Result | undefined): string {
  if (!result) return "";
  return result.allowed ? "It is approved, and counts." : `After approval: ${result.reason}`;
}

function stepItem(step: Step, onClick: () => void): HTMLLIElement {
  const unknown = step.kind === "command" ? ["unknown effects"] : [];
  const effects = step.effects ?? (step.action ? [step.action] : unknown);
  // What a call counts or marks comes as an allowed part, though it decides nothing.
  const isNote = step.kind === "request" && step.decision === "ALLOW" && !step.matchedRule;
  return buttonItem(
    { class: "part", "data-tone": isNote ? "" : step.decision },
    onClick,
    element("b", {}, isNote ? "Note" : LABELS[step.decision]),
    element("code", {}, step.text),
    element("small", {}, step.line === undefined ? "" : `line ${step.line}`),
    element(
      "small",
      { class: "why" },
      step.kind,
      ...effects.flatMap((effect) => [" ", element("span", { class: "effect" }, effect)]),
      " · ",
      ...(step.matchedRule ? [step.matchedRule] : withCode(step.reason)),
    ),
  );
}
