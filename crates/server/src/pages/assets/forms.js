// A double click sends a form once.

/** After this, a person who has stopped the page from loading can send the form again. */
const HOLD_MS = 5000;

const release = (form) => form.removeAttribute("aria-busy");

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  setTimeout(release, HOLD_MS, form);
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) release(form);
});
