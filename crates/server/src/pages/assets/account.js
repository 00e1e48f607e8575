// Keeps the header true. A browser has one sign-in for all its tabs, and another tab may change it.

const tabs = new BroadcastChannel("tollbar");
const source = document.querySelector(".top").dataset.source;
const notice = Object.assign(document.createElement("p"), {
  id: "account-notice",
  className: "notice require_approval",
  role: "status",
});

const tokenOf = (page) => page.querySelector(".top [name=csrf]")?.value;

/** Fetches a page, and shows whom the server took this browser for. */
export async function load(url, options = {}) {
  const response = await fetch(url, options);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const isSignedOut = response.status === 401 || new URL(response.url).pathname === "/sign-in";
  const isShutOut = response.status === 403 && options.method !== "POST";
  if (isSignedOut)
    showSignedOut("Your sign-in has ended, so this page is no longer kept up to date.");
  else if (isShutOut)
    showSignedOut("This browser has signed in as someone who cannot see this page.");
  else if (tokenOf(page) && tokenOf(page) !== tokenOf(document)) showSignedIn(page);
  return { page, ok: response.ok && !isSignedOut, isRefused: isSignedOut || isShutOut };
}

/** Asks the server who is signed in. If it cannot be reached, the header stays as it is. */
export function checkAccount() {
  return load(source).catch(() => {});
}

function showSignedIn(page) {
  const [old, header] = [document, page].map((it) => it.querySelector(".top"));
  const [section, token] = [old.querySelector("[aria-current]")?.textContent, tokenOf(page)];
  for (const link of header.querySelectorAll("nav a")) {
    if (link.textContent === section) link.setAttribute("aria-current", "page");
  }
  old.replaceWith(header);
  for (const field of document.querySelectorAll("[name=csrf]")) field.value = token;
  say("You are now signed in as ", header.querySelector(".viewer").cloneNode(true), ".");
  dispatchEvent(new Event("account"));
}

function showSignedOut(words) {
  if (!tokenOf(document)) return;
  const link = Object.assign(document.createElement("a"), {
    href: `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`,
    textContent: "Sign in again",
  });
  document.querySelector(".account").replaceChildren("Not signed in");
  say(words, " ", link);
}

function say(...words) {
  notice.replaceChildren(...words);
  document.getElementById("content").prepend(notice);
}

tabs.addEventListener("message", checkAccount);
addEventListener("focus", checkAccount);
addEventListener("pageshow", (event) => event.persisted && checkAccount());
tabs.postMessage("a page was loaded");
