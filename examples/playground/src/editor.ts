// The policy's text in CodeMirror, with its problems and the deciding rule marked.

import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Decision, Diagnostic } from "tollbar";
import { editorTheme } from "./editor-theme.js";
import { policyIndent } from "./indent.js";

const setRuleMark = StateEffect.define<DecorationSet>();
const ruleMark = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setRuleMark))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class PolicyEditor {
  readonly #view: EditorView;
  readonly #onEdit: (text: string) => void;
  /** The documents that are not shown, by name, each with its undo history. */
  readonly #others = new Map<string, EditorState>();
  #name = "";

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.#view = new EditorView({ parent });
    this.#onEdit = onEdit;
  }

  get canUndo(): boolean {
    return undoDepth(this.#view.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.#view.state) > 0;
  }

  /** Turns to the document of that name, and brings it up to `text`. */
  show(name: string, text: string): void {
    if (name !== this.#name) {
      this.#others.set(this.#name, this.#view.state);
      this.#view.setState(this.#others.get(name) ?? this.#newState(text));
      this.#view.scrollDOM.scrollTo(0, 0);
      this.#name = name;
    }
    if (!this.#view.state.doc.eq(this.#view.state.toText(text))) this.replace(text);
  }

  /** As an edit of its own, which can be undone. */
  replace(text: string): void {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert: text },
      annotations: isolateHistory.of("full"),
    });
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  find(): void {
    openSearchPanel(this.#view);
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

  #newState(doc: string): EditorState {
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      search({ top: true }),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      yaml(),
      policyIndent,
      editorTheme,
      ruleMark,
      EditorView.contentAttributes.of({ "aria-label": "Policy text", tabindex: "0" }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && this.#onEdit(state.doc.toString()),
      ),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** Tollbar counts columns in characters, and CodeMirror in UTF-16 units. */
  #position(line: number, column = 1): number {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    return from + [...text].slice(0, column - 1).join("").length;
  }
}
