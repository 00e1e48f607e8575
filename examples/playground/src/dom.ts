export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A new element. Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  created.append(...children);
  return created;
}

/** A message, with what it quotes in backticks set as code. */
export function withCode(message: string): (Node | string)[] {
  return message
    .split(/`([^`]+)`/)
    .map((text, nth) => (nth % 2 ? element("code", {}, text) : text));
}

export function button(
  attributes: Record<string, string>,
  listener: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  const created = element("button", { type: "button", ...attributes }, ...children);
  created.addEventListener("click", listener);
  return created;
}

export function buttonItem(...parts: Parameters<typeof button>): HTMLLIElement {
  return element("li", {}, button(...parts));
}

/** Not by `disabled`, which would take the focus from a button that has just been pressed. */
export function enable(id: string, isEnabled: boolean): void {
  byId(id).ariaDisabled = String(!isEnabled);
}

export function onClick(id: string, listener: () => void): void {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled !== "true" && listener());
}

/** Redraws a list of buttons, and leaves the focus at the same place in it. */
export function keepingFocus(list: HTMLElement, redraw: () => void): void {
  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
  redraw();
  buttons()[focused]?.focus({ preventScroll: true });
}
