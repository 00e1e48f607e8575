// Keeps the inbox, or one approval's page, live. New cards come at the end, and answered ones are
// put away after a while. A button that has just moved takes no click, which may be meant for another.

import { load } from "./account.js";
import {
  clearProblem,
  handleInput,
  isPending,
  isSending,
  needsAttention,
  restore,
  send,
  update,
  updateParts,
} from "./card.js";
import { draftIds } from "./drafts.js";

const PAUSE_MS = 200;
const RETRY_MS = 2000;
const IDLE_MS = 30_000;
const SETTLE_MS = 700;
const LINGER_MS = 6000;
const MAX_ANSWERED = 10;
/** As many as the server takes. */
const MAX_WATCHED = 100;

const [inbox, cards, answered, link] = ["inbox", "cards", "answered", "link"].map((id) =>
  document.getElementById(id),
);
const title = document.title;
const isList = answered !== null;
/** When each card was first seen to be answered, and the timer of each form that is held. */
const [answeredAt, holds] = [new WeakMap(), new WeakMap()];
/** Ends the present wait for news. */
let waiting = new AbortController();
let isFirstLook = true;

const allCards = () => [...inbox.querySelectorAll(".card")];

/** Makes a change to the page, and holds the buttons that it moves. */
function change(work) {
  const tops = () =>
    new Map(
      Array.from(cards.querySelectorAll("form"), (it) => [it, it.getBoundingClientRect().top]),
    );
  const [before, count] = [tops(), cards.childElementCount];
  work();
  const after = tops();
  const hasGaps =
    cards.childElementCount < count || [...before.keys()].some((it) => !after.has(it));
  for (const [form, top] of after) {
    if (before.has(form) ? Math.abs(before.get(form) - top) > 4 : hasGaps) hold(form);
  }
}

function hold(form) {
  const mark = (isHeld) => {
    for (const button of form.querySelectorAll("button")) button.ariaDisabled = String(isHeld);
  };
  clearTimeout(holds.get(form));
  holds.set(form, setTimeout(mark, SETTLE_MS, false));
  mark(true);
}

function takeIn(fresh) {
  for (const now of fresh.querySelectorAll(".card")) {
    const card = document.getElementById(now.id);
    if (!card) {
      // One that was put away for good during the wait stays away.
      if (!isPending(now) && !draftIds().includes(now.id)) continue;
      cards.append(now);
      restore(now);
    } else if (!isSending(card)) {
      const shown = update(card, now);
      if (isPending(shown) && shown.parentNode !== cards) cards.append(shown);
    }
  }
  updateParts(inbox, fresh);
  Object.assign(inbox.dataset, fresh.dataset);
}

function putAwayAnswered() {
  for (const card of [...cards.children]) {
    if (isPending(card) || needsAttention(card)) answeredAt.delete(card);
    else if (!answeredAt.has(card)) answeredAt.set(card, Date.now());
    else if (Date.now() - answeredAt.get(card) >= LINGER_MS) change(() => putAway(card));
  }
}

function putAway(card) {
  const [summary, next] = [answered.firstElementChild, card.nextElementSibling];
  const hadFocus = card.contains(document.activeElement);
  card.querySelector(".answer").style.minHeight = "";
  summary.after(card);
  answered.hidden = false;
  while (answered.childElementCount > MAX_ANSWERED + 1) answered.lastElementChild.remove();
  if (hadFocus) (next?.querySelector(".answer") ?? summary).focus({ preventScroll: true });
}

function address() {
  const url = new URL(inbox.dataset.source, location.href);
  const shown = allCards().map(({ id, dataset }) => `${id}.${dataset.version}`);
  // A draft's approval may have been answered while the reviewer was signing in.
  const drafted =
    isFirstLook && isList ? draftIds().filter((id) => !document.getElementById(id)) : [];
  url.searchParams.set("cards", [...shown, ...drafted.map((id) => `${id}.`)].slice(0, MAX_WATCHED));
  if (link.hidden) url.searchParams.set("seen", inbox.dataset.version);
  return url;
}

/** Waits for news and shows it. Gives how long to pause before the next wait. */
async function look(signal) {
  // A browser opens few connections to one server, and each wait takes one.
  if (document.hidden && !isList) return IDLE_MS;
  try {
    const { page, ok, isRefused } = await load(address(), { signal });
    change(() => {
      link.hidden = ok || isRefused;
      if (ok) takeIn(page.getElementById("inbox"));
    });
    isFirstLook &&= !ok;
    return ok ? PAUSE_MS : isRefused ? IDLE_MS : RETRY_MS;
  } catch {
    if (!signal.aborted) change(() => link.toggleAttribute("hidden", false));
    return RETRY_MS;
  }
}

function pause(millis, signal) {
  return new Promise((done) => {
    signal.addEventListener("abort", done);
    setTimeout(done, signal.aborted ? 0 : millis);
  });
}

cards.addEventListener("input", ({ target }) => handleInput(target.closest(".card")));
cards.addEventListener("submit", async (event) => {
  event.preventDefault();
  const card = event.target.closest(".card");
  if (isSending(card) || event.submitter.ariaDisabled === "true") return;
  change(await send(card, event.submitter));
  // What is on its way may be older than the answer.
  waiting.abort();
});
addEventListener("account", () => {
  if (!allCards().some(isSending)) allCards().forEach(clearProblem);
  waiting.abort();
});
document.addEventListener("visibilitychange", () => waiting.abort());

allCards().forEach(restore);
if (isList) setInterval(putAwayAnswered, 500);
for (;;) {
  const count = Number(inbox.dataset.count);
  document.title = count ? `(${count}) ${title}` : title;
  waiting = new AbortController();
  await pause(await look(waiting.signal), waiting.signal);
}
