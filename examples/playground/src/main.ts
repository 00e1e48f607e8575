// Joins the editor, the action's fields and the verdict to a guard.

import { Guard } from "tollbar";
import { offerExamples, onActionChange, readRequest } from "./action-form.js";
import { byId } from "./dom.js";
import { PolicyEditor } from "./editor.js";
import { type Preset, presets } from "./presets.js";
import { showProblems } from "./problems-view.js";
import { showNoVerdict, showVerdict } from "./verdict-view.js";

const FOLDERS = { root: "/project", home: "/home/dev" };
const TYPING_PAUSE_MS = 150;

const picker = byId<HTMLSelectElement>("preset");
const preset = (): Preset => presets[picker.selectedIndex] ?? presets[0];

/** Or why there is none: a verdict of an earlier text would mislead. */
let guard: Guard | string = "Loading…";
let pause = 0;

const editor = new PolicyEditor(byId("editor"), () => {
  clearTimeout(pause);
  pause = setTimeout(loadPolicy, TYPING_PAUSE_MS);
  sessionStorage.setItem(preset().name, editor.text);
});

async function loadPolicy(): Promise<void> {
  const { text } = editor;
  // With the line break, even `policy.yaml` is taken as a policy, not as a file's name.
  const source = `${text}\n`;
  const [problems, loaded] = await Promise.all([
    Guard.validate(source, FOLDERS),
    Guard.load(source, FOLDERS).catch((error: Error) => `No verdict: ${error.message}`),
  ]);
  if (text !== editor.text) return;
  guard = loaded;
  editor.markProblems(problems);
  showProblems(problems, ({ line, column }) => editor.moveTo(line, column));
  judge();
}

function judge(): void {
  const request = readRequest();
  if (typeof guard === "string" || typeof request === "string") {
    showNoVerdict(typeof guard === "string" ? guard : String(request));
    editor.markRule(undefined);
    return;
  }
  const verdict = guard.explain(request);
  showVerdict(verdict, ({ line, decision }) => {
    editor.markRule(line, decision);
    if (line === undefined) return;
    editor.reveal(line);
    byId("editor").scrollIntoView({ block: "nearest" });
  });
  editor.markRule(verdict.line, verdict.observed ?? verdict.decision);
  // The text must not move under someone who is editing it.
  if (verdict.line !== undefined && !byId("editor").matches(":focus-within")) {
    editor.reveal(verdict.line);
  }
}

function openPreset(): void {
  const { name, policy, examples } = preset();
  sessionStorage.setItem("preset", name);
  guard = "Loading…";
  editor.open(sessionStorage.getItem(name) ?? policy);
  offerExamples(examples);
  void loadPolicy();
}

picker.append(...presets.map(({ name }) => new Option(name)));
picker.value = sessionStorage.getItem("preset") ?? presets[0].name;
picker.addEventListener("change", openPreset);
byId("reset").addEventListener("click", () => editor.replace(preset().policy));
onActionChange(judge);
openPreset();
