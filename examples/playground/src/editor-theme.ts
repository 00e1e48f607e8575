import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

/** The colours are those of style.css, so they follow dark mode. */
export const editorTheme: Extension = [
  EditorView.theme({
    "&": { height: "100%", fontSize: "var(--code-size)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    "& .cm-content": { caretColor: "var(--text)" },
    "& .cm-gutters": { color: "var(--faint)", background: "var(--pane)", border: "none" },
    "& .cm-tooltip": { background: "var(--page)", border: "1px solid var(--edge)" },
    "& .cm-panels": { color: "var(--text)", background: "var(--page)", borderColor: "var(--edge)" },
    "& .cm-panel.cm-search": { paddingRight: "2rem" },
    "& .cm-panel.cm-search label": { display: "inline-block", fontSize: "inherit" },
    "& .cm-panel.cm-search [name=close]": { padding: "0.2rem 0.5rem", fontSize: "1.1rem" },
    "& .cm-button, & .cm-textfield": {
      fontSize: "inherit",
      background: "var(--pane)",
      border: "1px solid var(--edge)",
      borderRadius: "6px",
    },
    "& .cm-searchMatch": { background: "none", outline: "1px solid var(--ask)" },
    "& .cm-searchMatch-selected": {
      background: "color-mix(in srgb, var(--ask) 15%, transparent)",
      outlineWidth: "2px",
    },
    ".deciding-rule": {
      background: "color-mix(in srgb, var(--tone) 18%, transparent)",
      boxShadow: "inset 3px 0 var(--tone)",
    },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: "var(--key)" },
      { tag: tags.string, color: "var(--quoted)" },
      { tag: [tags.comment, tags.punctuation], color: "var(--faint)" },
    ]),
  ),
];
