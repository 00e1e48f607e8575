// What a reviewer has typed and not yet sent, by approval. It outlasts a reload and a new sign-in.

const KEY = "tollbar-drafts";

const drafts = new Map(withStorage((storage) => JSON.parse(storage.getItem(KEY))));

/** With storage blocked or full, drafts last as long as the page. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

const store = () => withStorage((storage) => storage.setItem(KEY, JSON.stringify([...drafts])));

export const draftOf = (id) => drafts.get(id);
export const draftIds = () => [...drafts.keys()];

/** Without a draft, it forgets the earlier one. */
export function keepDraft(id, draft) {
  if (draft) drafts.set(id, draft);
  else drafts.delete(id);
  store();
}

document.addEventListener("submit", ({ target }) => {
  if (!target.closest(".account")) return;
  drafts.clear();
  store();
});
