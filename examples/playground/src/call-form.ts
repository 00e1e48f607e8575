// The fields in which a call is typed. Each has the name of its key in `Call`.

import { BLANK_CALL, type Call } from "./call.js";
import { byId } from "./dom.js";

const form = byId<HTMLFormElement>("call");
const names = Object.keys(BLANK_CALL) as (keyof Call)[];
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

export function onCallEdit(listener: (call: Call) => void): void {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    showFieldsOfKind();
    listener(Object.fromEntries(names.map((name) => [name, field(name).value])) as Call);
  });
}

export function showCall(call: Call): void {
  for (const name of names) field(name).value = call[name];
  showFieldsOfKind();
}

function showFieldsOfKind(): void {
  for (const group of form.querySelectorAll<HTMLElement>("[data-kind]")) {
    group.hidden = group.dataset.kind !== field("kind").value;
  }
}
