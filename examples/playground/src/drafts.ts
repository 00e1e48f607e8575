// Keeps a draft for each preset and each opened link, so that choosing one never replaces another.

import { type Preset, presets } from "./presets.js";
import { isUnsaved, load, save } from "./storage.js";
import { isWork, sequenceOf, type Work } from "./work.js";

interface Link {
  name: string;
  work: Work;
}

const draftKey = ({ name }: { name: string }) => `draft:${name}`;

/** The built-in presets, then one for each link that was opened. */
export function allPresets(): Preset[] {
  return [...presets, ...links().map(presetOf)];
}

export function lastPreset(): Preset {
  return allPresets().find(({ name }) => name === load("preset")) ?? presets[0];
}

export function rememberPreset({ name }: Preset): void {
  save("preset", name);
}

export function draftOf(preset: Preset): Work {
  const [first = [{}]] = Object.values(preset.examples);
  const fresh = { policy: preset.policy, ...sequenceOf(first) };
  const draft = { ...fresh, ...Object(load(draftKey(preset))) };
  return isWork(draft) ? draft : fresh;
}

/** A policy that was not edited is left out, so that it follows the preset of a later release. */
export function saveDraft(preset: Preset, { policy, ...sequence }: Work): void {
  save(draftKey(preset), policy === preset.policy ? sequence : { policy, ...sequence });
}

export function isEdited(preset: Preset): boolean {
  return draftOf(preset).policy !== preset.policy;
}

/** The presets whose drafts would be lost with the page. */
export function unsavedPresets(): Preset[] {
  return allPresets().filter((preset) => isUnsaved(draftKey(preset)));
}

/** The preset for a link's content: a new one, unless that link was opened before. */
export function addLink(work: Work): { preset: Preset; isSaved: boolean } {
  const known = links();
  let link = known.find((it) => JSON.stringify(it.work) === JSON.stringify(work));
  if (!link) {
    const number = Math.max(0, ...known.map(({ name }) => Number(name.split(" ").at(-1)))) + 1;
    link = { name: `Shared link ${number}`, work };
    save("links", [...known, link]);
    save(draftKey(link), { selected: work.selected });
  }
  return { preset: presetOf(link), isSaved: !isUnsaved("links") };
}

export function isFromLink(preset: Preset): boolean {
  return !presets.includes(preset);
}

export function forgetLink(preset: Preset): void {
  save(
    "links",
    links().filter(({ name }) => name !== preset.name),
  );
  save(draftKey(preset), null);
}

function links(): Link[] {
  const stored = load("links");
  if (!Array.isArray(stored)) return [];
  return stored.filter((link) => typeof link?.name === "string" && isWork(link.work));
}

function presetOf({ name, work }: Link): Preset {
  return { name, policy: work.policy, examples: { "The link's calls": work.calls } };
}
