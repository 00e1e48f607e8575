// Joins the editor, the calls and their verdicts, and saves each change.

import { Guard } from "tollbar";
import { BLANK_CALL, type Call } from "./call.js";
import { onCallEdit, showCall } from "./call-form.js";
import { buttonItem, byId, enable, onClick } from "./dom.js";
import * as drafts from "./drafts.js";
import { PolicyEditor } from "./editor.js";
import { copyLink, download, share } from "./export.js";
import { isLink, readLink } from "./link.js";
import { clearNotice, notify } from "./notice.js";
import type { Preset } from "./presets.js";
import { showProblems } from "./problems-view.js";
import { FOLDERS, type Outcome, replay } from "./replay.js";
import { showSequence } from "./sequence-view.js";
import { showNoVerdict, showVerdict } from "./verdict-view.js";
import { MAX_CALLS, type Sequence, sequenceOf, type Work } from "./work.js";

const TYPING_PAUSE_MS = 150;

const picker = byId<HTMLSelectElement>("preset");
let preset = drafts.lastPreset();
let work = drafts.draftOf(preset);
/** The text whose problems are shown. */
let validated: string | undefined;
let pause = 0;

const editor = new PolicyEditor(byId("editor"), (policy) => {
  // Another tab's text is in `work` already, and must not be saved back over a newer one.
  if (policy !== work.policy) change({ policy }, TYPING_PAUSE_MS);
});

function change(changes: Partial<Work>, delay = 0): void {
  work = { ...work, ...changes };
  drafts.saveDraft(preset, work);
  refresh(delay);
}

function refresh(delay = 0): void {
  showControls();
  byId("action-pane").ariaBusy = "true";
  clearTimeout(pause);
  pause = setTimeout(judge, delay);
}

function showControls(): void {
  const options = drafts.allPresets().map((it) => {
    const label = drafts.isEdited(it) ? `${it.name} (edited)` : it.name;
    return new Option(label, it.name, false, it.name === preset.name);
  });
  picker.replaceChildren(...options);
  byId("forget").hidden = !drafts.isFromLink(preset);
  byId("unsaved").hidden = drafts.unsavedPresets().length === 0;
  enable("undo", editor.canUndo);
  enable("redo", editor.canRedo);
  enable("reset", work.policy !== preset.policy);
  enable("add-call", work.calls.length < MAX_CALLS);
  enable("remove-call", work.calls.length > 1);
}

async function judge(): Promise<void> {
  const judged = work;
  // With the line break, even `policy.yaml` is taken as a policy, not as a file's name.
  const source = `${judged.policy}\n`;
  const [problems, outcomes] = await Promise.all([
    validated === judged.policy ? undefined : Guard.validate(source, FOLDERS).catch(() => []),
    replay(source, judged.calls).catch((error: Error) =>
      judged.calls.map(() => `No verdict: ${error.message}`),
    ),
  ]);
  if (judged !== work) return;
  if (problems) {
    validated = judged.policy;
    editor.markProblems(problems);
    showProblems(problems, ({ line, column }) => editor.moveTo(line, column));
  }
  showSequence(work, outcomes, (selected) => setSequence({ calls: work.calls, selected }));
  showOutcome(outcomes[work.selected] ?? "");
  byId("action-pane").ariaBusy = "false";
}

function showOutcome(outcome: Outcome | string): void {
  if (typeof outcome === "string") {
    showNoVerdict(outcome);
    editor.markRule(undefined);
    return;
  }
  showVerdict(outcome, ({ line, decision }) => {
    editor.markRule(line, decision);
    if (line === undefined) return;
    editor.reveal(line);
    byId("editor").scrollIntoView({ block: "nearest" });
  });
  const { plan, result } = outcome;
  const line = result.matchedRule === plan.matchedRule ? plan.line : undefined;
  editor.markRule(line, result.observed ?? result.decision);
  // The text must not move under someone who is editing it.
  if (line !== undefined && !byId("editor").matches(":focus-within")) editor.reveal(line);
}

function selectedCall(): Call {
  return work.calls[work.selected] ?? BLANK_CALL;
}

function setSequence({ calls, selected }: Sequence): void {
  clearNotice();
  change({ calls, selected });
  showCall(selectedCall());
}

/** Offers the calls back, unless they are an example, which its own button brings back. */
function replaceSequence(sequence: Sequence, message: string): void {
  const before = work;
  setSequence(sequence);
  const isExample = Object.values(preset.examples).some(
    (calls) => JSON.stringify(sequenceOf(calls).calls) === JSON.stringify(before.calls),
  );
  if (isExample) return;
  notify(message, () => {
    setSequence(before);
    byId("add-call").focus();
  });
}

function open(chosen: Preset): void {
  preset = chosen;
  drafts.rememberPreset(preset);
  clearNotice();
  showNoVerdict("Loading…");
  const examples = Object.entries(preset.examples).map(([label, calls]) =>
    buttonItem(
      {},
      () => replaceSequence(sequenceOf(calls), "The example replaced your calls."),
      label,
    ),
  );
  byId("examples").replaceChildren(...examples);
  validated = undefined;
  showDraft();
}

/** Also takes in what another tab has saved, which this one would otherwise write over. */
function showDraft(): void {
  work = drafts.draftOf(preset);
  editor.show(preset.name, work.policy);
  showCall(selectedCall());
  refresh();
}

async function openLink(): Promise<void> {
  if (!isLink(location.hash)) return;
  const shared = await readLink(location.hash);
  if (!shared) return notify("This link is cut short, damaged or too large. Ask for it again.");
  const { preset: added, isSaved } = drafts.addLink(shared);
  open(added);
  const edits = drafts.isEdited(added) ? ", with your edits" : "";
  notify(`Opened as “${added.name}”${edits}. Your other policies are in the list of presets.`);
  // The address would go on naming this policy after an edit, or after another preset is chosen.
  if (isSaved) history.replaceState(null, "", location.pathname + location.search);
}

picker.addEventListener("change", () => {
  const left = preset;
  open(drafts.allPresets().find(({ name }) => name === picker.value) ?? preset);
  if (drafts.isEdited(left)) notify(`Your policy is kept under “${left.name} (edited)”.`);
});
onCallEdit((call) => {
  clearNotice();
  change({ calls: work.calls.with(work.selected, call) });
});
onClick("add-call", () => {
  const selected = work.selected + 1;
  setSequence({ calls: work.calls.toSpliced(selected, 0, selectedCall()), selected });
});
onClick("remove-call", () => {
  const calls = work.calls.toSpliced(work.selected, 1);
  const selected = Math.min(work.selected, calls.length - 1);
  replaceSequence({ calls, selected }, "The call is removed.");
});
onClick("undo", () => editor.undo());
onClick("redo", () => editor.redo());
onClick("find", () => editor.find());
onClick("reset", () => {
  const question = `Replace your policy with the original “${preset.name}”? Undo brings it back.`;
  if (confirm(question)) editor.replace(preset.policy);
});
onClick("forget", () => {
  if (!confirm(`Delete “${preset.name}” and your edits to it from this browser?`)) return;
  drafts.forgetLink(preset);
  open(drafts.lastPreset());
  picker.focus();
});
onClick("download", () => download(work.policy));
onClick("share", () => share(work));
onClick("copy", copyLink);

addEventListener("storage", () => {
  const isDeleted = !drafts.allPresets().some(({ name }) => name === preset.name);
  if (isDeleted) open(drafts.lastPreset());
  else showDraft();
});
addEventListener("pageshow", ({ persisted }) => persisted && showDraft());
addEventListener("hashchange", openLink);
addEventListener("beforeunload", (event) => {
  if (drafts.unsavedPresets().some(drafts.isEdited)) event.preventDefault();
});
open(preset);
void openLink();
