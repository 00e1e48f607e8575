import type { Diagnostic } from "tollbar";
import { buttonItem, byId, element, withCode } from "./dom.js";

export function showProblems(problems: Diagnostic[], onPick: (problem: Diagnostic) => void): void {
  const items = problems.map((problem) =>
    buttonItem(
      { "data-tone": problem.severity },
      () => onPick(problem),
      element("b", {}, `Line ${problem.line}`),
      ...withCode(` ${problem.message}`),
    ),
  );
  byId("problems").replaceChildren(...items);

  const errors = problems.filter(({ severity }) => severity === "error").length;
  const [kind, count] = errors > 0 ? ["error", errors] : ["warning", problems.length];
  byId("health").textContent =
    count > 0 ? `${count} ${kind}${count > 1 ? "s" : ""}` : "No problems";
  byId("health").dataset.tone = count > 0 ? kind : "";
}
