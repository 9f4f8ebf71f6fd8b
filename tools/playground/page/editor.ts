// What all the page's editors and viewers have in common.
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, type Language, syntaxHighlighting } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** Tab is not bound, so that it always leaves an editor. */
export const codeExtensions = (label: string, language: Language): Extension => [
  language,
  lineNumbers(),
  highlightSpecialChars(),
  syntaxHighlighting(classHighlighter),
  bracketMatching(),
  highlightSelectionMatches(),
  search({ top: true }),
  // Mod-Enter runs the program.
  keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...searchKeymap]),
  EditorView.contentAttributes.of({ "aria-label": label }),
];

export const readOnlyState = (doc: string, label: string, language: Language, more: Extension = []): EditorState =>
  EditorState.create({ doc, extensions: [codeExtensions(label, language), EditorState.readOnly.of(true), more] });

/** Lines and columns count from 1. */
export function goTo(view: EditorView, line: number, column: number): void {
  const { doc } = view.state;
  const { from, to } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  const anchor = Math.min(from + Math.max(column - 1, 0), to);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}
