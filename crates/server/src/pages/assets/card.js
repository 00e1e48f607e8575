// One card: what is typed into it, sending its answer, and taking in its news.

import { checkAccount, load } from "./account.js";
import { draftOf, keepDraft } from "./drafts.js";

export const isPending = (card) => card.dataset.state === "pending";
export const isSending = (card) => card.ariaBusy === "true";
/** Whether it tells the reviewer something that they have yet to dismiss. */
export const needsAttention = (card) => !card.querySelector(".unsent").hidden;

const formOf = (card) => card.querySelector(".answer form");

function element(name, className, ...children) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

/** Replaces each `data-part` of `place` that differs in `fresh`, apart from those of inner cards. */
export function updateParts(place, fresh) {
  for (const part of place.querySelectorAll("[data-part]")) {
    if (part.closest(".card") !== place.closest(".card")) continue;
    const now = fresh.querySelector(`[data-part="${part.dataset.part}"]`);
    if (part.innerHTML === now.innerHTML) continue;
    const focused = part.contains(document.activeElement) && document.activeElement.href;
    part.replaceChildren(...now.childNodes);
    [...part.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
  }
}

/** Puts the reviewer's draft into a card that is new to the page. */
export function restore(card) {
  const [draft, form] = [draftOf(card.id), formOf(card)];
  if (!draft) return;
  if (!form) return isPending(card) || showUnsent(card);
  form.elements.comment.value = draft.comment;
  // Arguments that were typed for another revision would undo the change since.
  if (draft.args !== undefined && draft.revision === card.dataset.revision) {
    form.elements.args.value = draft.args;
    form.querySelector(".editor").open = true;
  }
  labelButtons(card);
  if (draft.choice)
    showProblem(card, `You pressed ${draft.choice}, but it may not have arrived. Press it again.`);
}

/** The arguments in the editor, if they have been edited. */
function editedArgs(card) {
  const editor = card.querySelector(".editor");
  const typed = editor?.querySelector("textarea").value;
  return typed === editor?.dataset.args ? undefined : typed;
}

function labelButtons(card) {
  const [approve, deny] = formOf(card).querySelectorAll("button");
  approve.textContent = editedArgs(card) === undefined ? "Approve" : "Approve with changes";
  deny.textContent = "Deny";
}

/** `choice` is the button that was pressed, while the server has not said what became of that. */
function saveDraft(card, choice) {
  const [comment, args] = [formOf(card).elements.comment.value, editedArgs(card)];
  const isEmpty = !comment && args === undefined && !choice;
  keepDraft(card.id, !isEmpty && { comment, args, choice, revision: card.dataset.revision });
}

export function handleInput(card) {
  clearProblem(card);
  saveDraft(card);
  if (!isSending(card)) labelButtons(card);
}

export function clearProblem(card) {
  card.querySelector(".problem")?.remove();
}

function showProblem(card, words) {
  clearProblem(card);
  const problem = element("p", "problem notice deny", words);
  problem.role = "alert";
  card.querySelector(".unsent").before(problem);
}

function showUnsent(card) {
  const { comment, args } = draftOf(card.id) ?? {};
  const [unsent, text] = [
    card.querySelector(".unsent"),
    [comment, args].filter(Boolean).join("\n"),
  ];
  if (!text) return keepDraft(card.id);
  unsent.querySelector("pre").textContent = text;
  unsent.hidden = false;
  Object.assign(unsent.querySelector("button"), {
    hidden: false,
    onclick() {
      keepDraft(card.id);
      clearProblem(card);
      card.querySelector(".answer").focus();
      unsent.hidden = true;
    },
  });
}

/** Takes in the same card as the server now has it, and gives the element that then shows it. */
export function update(card, fresh) {
  const { state, revision, version } = fresh.dataset;
  if (revision !== card.dataset.revision) {
    if (!isPending(fresh) || !formOf(card)) return replace(card, fresh);
    // Changed arguments are not swapped in, or a click could approve what nobody has read.
    card.dataset.version = version;
    offerChange(card, fresh);
    return card;
  }
  if (state !== card.dataset.state) clearProblem(card);
  const [answer, form] = [card.querySelector(".answer"), formOf(card)];
  const [height, hadFocus] = [answer.offsetHeight, answer.contains(document.activeElement)];
  Object.assign(card.dataset, { state, version });
  updateParts(card, fresh);
  if (form && !isPending(card)) {
    answer.style.minHeight = `${height}px`;
    form.remove();
    showUnsent(card);
    if (hadFocus) answer.focus();
  } else if (!form && formOf(fresh)) {
    // A yes has been taken back.
    return replace(card, fresh);
  }
  return card;
}

function replace(card, fresh) {
  const hadFocus = card.contains(document.activeElement);
  card.replaceWith(fresh);
  fresh.querySelector(".problem")?.remove();
  restore(fresh);
  if (hadFocus) fresh.querySelector(".answer").focus({ preventScroll: true });
  return fresh;
}

function offerChange(card, fresh) {
  const button = element("button", "plain", "show them now");
  button.addEventListener("click", () => replace(card, fresh));
  const words = "A reviewer has changed the arguments. Reload the page to see them, or ";
  card
    .querySelector(".approvers")
    .replaceChildren(element("p", "notice require_approval", words, button, "."));
}

/** Sends the answer of the `button`. Gives a function that shows what became of it. */
export async function send(card, button) {
  const form = formOf(card);
  const body = new URLSearchParams(new FormData(form, button));
  const isChange = button.value === "approve" && editedArgs(card) !== undefined;
  const fields = form.querySelectorAll("textarea");
  const showSending = (isOn) => {
    card.ariaBusy = String(isOn);
    for (const field of fields) field.readOnly = isOn;
  };
  saveDraft(card, button.textContent);
  clearProblem(card);
  showSending(true);
  button.style.minWidth = `${button.offsetWidth}px`;
  button.textContent = "Sending…";
  const options = { method: "POST", body, signal: AbortSignal.timeout(30_000) };
  const { page, ok, isRefused } = await load(form.action, options).catch(() => ({}));
  const fresh = page?.getElementById(card.id);
  // The form may have been refused for being another sign-in's.
  if (page && !fresh && !isRefused) await checkAccount();
  return () => {
    showSending(false);
    labelButtons(card);
    const problem = page?.querySelector(".problem")?.textContent;
    if (ok && fresh) {
      keepDraft(card.id);
      form.elements.comment.value = "";
      return isChange ? replace(card, fresh) : update(card, fresh);
    }
    if (fresh) saveDraft(card);
    showProblem(
      fresh ? update(card, fresh) : card,
      problem ?? "The answer may not have arrived. Try again.",
    );
  };
}
