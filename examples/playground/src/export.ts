// The two ways in which work leaves the page: a file and a link.

import { byId, element } from "./dom.js";
import { linkTo } from "./link.js";
import { notify } from "./notice.js";
import type { Work } from "./work.js";

export function download(policy: string): void {
  const href = URL.createObjectURL(new Blob([policy], { type: "application/yaml" }));
  element("a", { href, download: "tollbar.yaml" }).click();
  URL.revokeObjectURL(href);
}

export async function share(work: Work): Promise<void> {
  const field = byId<HTMLInputElement>("link");
  try {
    field.value = await linkTo(work);
  } catch (error) {
    return notify((error as Error).message);
  }
  byId("copied").textContent = "";
  byId<HTMLDialogElement>("share-dialog").showModal();
  field.select();
}

export async function copyLink(): Promise<void> {
  const field = byId<HTMLInputElement>("link");
  try {
    await navigator.clipboard.writeText(field.value);
    byId("copied").textContent = "Copied.";
  } catch {
    field.select();
    byId("copied").textContent = "The browser refused. Copy the selected text yourself.";
  }
}
