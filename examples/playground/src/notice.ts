import { button, byId } from "./dom.js";

/** Says what has just happened, in place of the last notice. It may offer to take that back. */
export function notify(message: string, undo?: () => void): void {
  const offer = undo ? [" ", button({}, undo, "Bring back")] : [];
  byId("notice").replaceChildren(message, ...offer);
}

export function clearNotice(): void {
  byId("notice").replaceChildren();
}
