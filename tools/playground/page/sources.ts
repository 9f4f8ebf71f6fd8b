// The two editors, and the language server that helps in both.
import { EditorView } from "@codemirror/view";
import type { Place, SourceName } from "../protocol.js";
import { div, showDialog } from "./dom.js";
import { goTo, readOnlyState } from "./editor.js";
import type { Jobs } from "./jobs.js";
import { type LanguageSession, startLanguageSession } from "./language-client.js";
import { SourcePane } from "./source-pane.js";
import type { Store } from "./store.js";
import { tablegen } from "./syntax.js";

export class Sources {
  readonly element: HTMLElement;
  readonly #panes: Readonly<Record<SourceName, SourcePane>>;
  readonly #jobs: Jobs;
  #session: LanguageSession | undefined;

  constructor(store: Store, jobs: Jobs) {
    this.#jobs = jobs;
    const { dialect, ir } = (this.#panes = {
      dialect: new SourcePane("dialect", store),
      ir: new SourcePane("ir", store),
    });
    this.element = div("sources", dialect.element, ir.element);
    store.subscribe(() => {
      if (!store.isHeld && !this.#session) this.#startServer();
      const name = store.originalFile?.name;
      ir.remark.textContent = name === undefined ? "" : `${name}, with large constants elided`;
      ir.remark.title = "Passes and runs use the whole file, for as long as this text is not edited.";
    });
  }

  /** It starts again with the next change. */
  async stopServerIfStuck(): Promise<void> {
    const session = this.#session;
    if (!(await session?.isStuck()) || session !== this.#session) return;
    session?.end();
    this.#session = undefined;
    for (const pane of Object.values(this.#panes)) pane.connect(undefined);
  }

  reveal({ source, line, column }: Place): void {
    if (source) goTo(this.#panes[source].unfold(), line, column);
  }

  #startServer(): void {
    this.#session = startLanguageSession((uri) => this.#display(uri));
    for (const pane of Object.values(this.#panes)) pane.connect(this.#session.client);
  }

  async #display(uri: string): Promise<EditorView | null> {
    const pane = Object.values(this.#panes).find((each) => each.uri === uri);
    const view = pane?.unfold() ?? (await this.#showBundled(decodeURIComponent(new URL(uri).pathname)));
    view?.focus();
    return view;
  }

  async #showBundled(path: string): Promise<EditorView | null> {
    const { value } = await this.#jobs.ask("readBundledFile", { path });
    if (value === undefined) return null;
    const title = path.replace(/^.*?\/ods\//, "");
    // The definition is to be in the middle, and not at the edge.
    const margins = EditorView.scrollMargins.of(({ dom }) => ({ bottom: dom.clientHeight / 2 }));
    const view = new EditorView({ state: readOnlyState(value, title, tablegen, margins) });
    showDialog(title, div("code", view.dom)).addEventListener("close", () => view.destroy());
    return view;
  }
}
