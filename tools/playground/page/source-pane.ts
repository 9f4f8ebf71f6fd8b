// One of the two editors, under a heading that folds it away.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { history, historyKeymap } from "@codemirror/commands";
import type { Language } from "@codemirror/language";
import { forEachDiagnostic, lintKeymap, openLintPanel } from "@codemirror/lint";
import type { LSPClient } from "@codemirror/lsp-client";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, placeholder, tooltips } from "@codemirror/view";
import { FILE_NAMES, PROJECT_FOLDER, type SourceName } from "../protocol.js";
import { button, counted, div, element, span } from "./dom.js";
import { codeExtensions } from "./editor.js";
import type { Store } from "./store.js";
import { mlir, tablegen } from "./syntax.js";

const KINDS: Readonly<Record<SourceName, { title: string; language: Language; empty: string }>> = {
  dialect: { title: "Dialect", language: tablegen, empty: "Declare a dialect here, and use it below at once." },
  ir: { title: "IR", language: mlir, empty: "Write MLIR here, or drop a file of text or bytecode." },
};

export class SourcePane {
  readonly element: HTMLElement;
  readonly view: EditorView = new EditorView();
  readonly uri: string;
  /** Says something about the text, beside the heading. */
  readonly remark: HTMLElement = span("remark");
  readonly #name: SourceName;
  readonly #store: Store;
  readonly #toggle: HTMLButtonElement;
  readonly #count = button("", () => openLintPanel(this.unfold()), { className: "badge", hidden: true });
  readonly #server = new Compartment();
  #plugin: Extension = [];
  /** What the editor has, which spares joining its lines for each comparison. */
  #text: string | undefined;

  constructor(name: SourceName, store: Store) {
    this.#name = name;
    this.#store = store;
    this.uri = `file://${PROJECT_FOLDER}/${FILE_NAMES[name]}`;
    const { title } = KINDS[name];
    this.#toggle = button(title, () => this.#setOpen(this.#toggle.ariaExpanded !== "true"), { className: "fold" });
    this.element = element(
      "section",
      { className: `pane source ${name}`, ariaLabel: title },
      div("bar", element("h2", {}, this.#toggle), span("file", FILE_NAMES[name]), this.remark, this.#count),
      div("code", this.view.dom),
    );
    store.subscribe(() => store.work[name] !== this.#text && this.#replaceText(store.work[name]));
  }

  connect(client: LSPClient | undefined): void {
    // A view keeps its plugin through one reconfiguration, even if the client is another.
    for (this.#plugin of [[], client?.plugin(this.uri) ?? []])
      this.view.dispatch({ effects: this.#server.reconfigure(this.#plugin) });
  }

  unfold(): EditorView {
    this.#setOpen(true);
    return this.view;
  }

  #setOpen(isOpen: boolean): void {
    this.#toggle.ariaExpanded = String(isOpen);
    this.element.classList.toggle("folded", !isOpen);
  }

  /** The history of edits starts anew. */
  #replaceText(doc: string): void {
    const { language, empty } = KINDS[this.#name];
    const extensions = [
      this.#server.of(this.#plugin),
      keymap.of([...closeBracketsKeymap, ...historyKeymap, ...lintKeymap]),
      codeExtensions(FILE_NAMES[this.#name], language),
      history(),
      closeBrackets(),
      highlightActiveLineGutter(),
      placeholder(empty),
      tooltips({ parent: document.body }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) this.#store.update({ [this.#name]: (this.#text = state.doc.toString()) });
        this.#showCount();
      }),
    ];
    this.#text = doc;
    this.view.setState(EditorState.create({ doc, extensions }));
    this.view.scrollDOM.scrollTo(0, 0);
    this.#setOpen(doc !== "" || this.#name === "ir");
    this.#showCount();
  }

  #showCount(): void {
    let [errors, others] = [0, 0];
    forEachDiagnostic(this.view.state, ({ severity }) => (severity === "error" ? errors++ : others++));
    this.#count.hidden = errors + others === 0;
    this.#count.textContent = errors > 0 ? counted(errors, "error") : counted(others, "warning");
    this.#count.classList.toggle("error", errors > 0);
  }
}
