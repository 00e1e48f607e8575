// The policy's text in CodeMirror, with its problems and the deciding rule marked.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Decision, Diagnostic } from "tollbar";
import { editorTheme } from "./editor-theme.js";

const setRuleMark = StateEffect.define<DecorationSet>();
const ruleMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setRuleMark))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class PolicyEditor {
  readonly #view: EditorView;
  readonly #onEdit: () => void;

  constructor(parent: HTMLElement, onEdit: () => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Starts on another document, with no undo history. */
  open(text: string): void {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      yaml(),
      editorTheme,
      ruleMark,
      EditorView.contentAttributes.of({ "aria-label": "Policy text" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.#onEdit()),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** As an edit, which can be undone. */
  replace(text: string): void {
    this.#view.dispatch({ changes: { from: 0, to: this.#view.state.doc.length, insert: text } });
  }

  markProblems(problems: readonly Diagnostic[]): void {
    const marks = problems.map(({ severity, message, line, column }) => {
      const from = this.#position(line, column);
      return { severity, message, from, to: this.#view.state.wordAt(from)?.to ?? from };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  markRule(line: number | undefined, decision: Decision = "DENY"): void {
    const mark = Decoration.line({ class: "deciding-rule", attributes: { "data-tone": decision } });
    const marks = line === undefined ? [] : [mark.range(this.#position(line))];
    this.#view.dispatch({ effects: setRuleMark.of(Decoration.set(marks)) });
  }

  /** Scrolls the editor alone: on a phone, the page must stay on the field being typed in. */
  reveal(line: number): void {
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(this.#position(line));
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
    }
  }

  moveTo(line: number, column: number): void {
    this.#view.dispatch({
      selection: { anchor: this.#position(line, column) },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  /** Tollbar counts columns in characters, and CodeMirror in UTF-16 units. */
  #position(line: number, column = 1): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
  }
}
