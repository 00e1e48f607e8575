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

export function buttonItem(
  attributes: Record<string, string>,
  onClick: () => void,
  ...children: (Node | string)[]
): HTMLLIElement {
  const button = element("button", { type: "button", ...attributes }, ...children);
  button.addEventListener("click", onClick);
  return element("li", {}, button);
}
