// The fields in which a command or a tool call is typed.

import type { Request } from "tollbar";
import { buttonItem, byId } from "./dom.js";

export type Action = ({ command: string } | { tool: string; args: object }) & { agent?: string };

const field = (id: string) => byId<HTMLInputElement>(id);

export function onActionChange(listener: () => void): void {
  byId("action-pane").addEventListener("input", () => {
    byId("tool-fields").hidden = !field("kind-tool").checked;
    byId("command-fields").hidden = field("kind-tool").checked;
    listener();
  });
}

/** Lists the examples, and fills in the first. */
export function offerExamples(examples: Record<string, Action>): void {
  const items = Object.entries(examples).map(([label, action]) =>
    buttonItem({}, () => fillIn(action), label),
  );
  byId("examples").replaceChildren(...items);
  items[0]?.querySelector("button")?.click();
}

function fillIn(action: Action): void {
  field("agent").value = action.agent ?? "";
  if ("command" in action) {
    field("kind-command").checked = true;
    field("command").value = action.command;
  } else {
    field("kind-tool").checked = true;
    field("tool").value = action.tool;
    field("args").value = JSON.stringify(action.args, null, 2);
  }
  byId("action-pane").dispatchEvent(new Event("input"));
}

/** The request, or what keeps the fields from being one. */
export function readRequest(): Request | string {
  const agentId = field("agent").value.trim() || undefined;
  if (field("kind-command").checked) {
    const command = field("command").value;
    return command.trim() ? { scope: "shell", command, agentId } : "Type a command.";
  }
  const tool = field("tool").value.trim();
  if (!tool) return "Type a tool's name.";
  try {
    return { tool, args: JSON.parse(field("args").value.trim() || "{}"), agentId };
  } catch (error) {
    return `The arguments are not JSON: ${(error as Error).message}`;
  }
}
