// Keeps the inbox live. Cards are added at the end and never removed, so that no button moves
// under a pointer and no comment is lost.

const RETRY_MS = 2000;

const inbox = document.getElementById("inbox");
const title = document.title;

/** Gives the page, or leaves for the sign-in page. */
async function load(url, options) {
  const response = await fetch(url, options);
  if (new URL(response.url).pathname === "/sign-in") location.reload();
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

/** Changed arguments are not swapped in, or a click could approve what nobody has read. */
function showApprovers(card, fresh) {
  const [place, now] = [card, fresh].map((it) => it.querySelector(".approvers"));
  const isChanged = card.dataset.revision !== fresh.dataset.revision;
  place.hidden = now.hidden && !isChanged;
  place.textContent = isChanged
    ? "A reviewer has changed the arguments. Reload the page to see them."
    : now.textContent;
}

function showAnswer(card, page) {
  showApprovers(card, page.querySelector(".card"));
  const [place, answer] = [card, page].map((it) => it.querySelector(".answer"));
  if (answer.querySelector("form")) return;
  const hadFocus = place.contains(document.activeElement);
  place.style.minHeight = `${place.offsetHeight}px`;
  place.replaceChildren(...answer.childNodes);
  if (hadFocus) place.focus();
}

async function takeIn(list) {
  const waiting = new Map(Array.from(list.querySelectorAll(".card"), (card) => [card.id, card]));
  for (const form of inbox.querySelectorAll("form")) {
    const card = form.closest(".card");
    if (waiting.has(card.id)) showApprovers(card, waiting.get(card.id));
    else showAnswer(card, await load(form.action));
  }
  // A card waits again if a yes has been taken back.
  for (const [id, fresh] of waiting) {
    const card = document.getElementById(id);
    if (!card || card.querySelector("form")) continue;
    showApprovers(card, fresh);
    if (card.dataset.revision === fresh.dataset.revision)
      card.querySelector(".answer").replaceChildren(fresh.querySelector(".answer form"));
  }
  inbox.append(
    ...[...list.querySelectorAll(".card")].filter((it) => !document.getElementById(it.id)),
  );
  document.getElementById("count").textContent = list.querySelector("#count").textContent;
  Object.assign(inbox.dataset, list.dataset);
}

inbox.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  const [card, body] = [
    form.closest(".card"),
    new URLSearchParams(new FormData(form, event.submitter)),
  ];
  const page = await load(form.action, { method: "POST", body }).catch(() => null);
  if (page?.querySelector(".answer")) return showAnswer(card, page);
  const alert = card.querySelector("[role=alert]") ?? card.appendChild(document.createElement("p"));
  alert.className = "notice deny";
  alert.role = "alert";
  alert.textContent =
    page?.querySelector("[role=alert]")?.textContent ??
    "The answer may not have arrived. Try again.";
});

for (;;) {
  const { source, version, count } = inbox.dataset;
  document.title = count === "0" ? title : `(${count}) ${title}`;
  const link = document.getElementById("link");
  try {
    const page = await load(link.hidden ? `${source}?seen=${version}` : source);
    await takeIn(page.getElementById("inbox"));
    link.hidden = true;
  } catch {
    link.hidden = false;
    await new Promise((done) => setTimeout(done, RETRY_MS));
  }
}
