// The two views of what ods-gen makes of the .td.
import { EditorView } from "@codemirror/view";
import { type Answer, FILE_NAMES, type TextFile } from "../../protocol.js";
import { div, element, fill, setOptions, span } from "../dom.js";
import { readOnlyState } from "../editor.js";
import type { Jobs } from "../jobs.js";
import { renderMarkdown } from "../sanitize.js";
import type { Store } from "../store.js";
import { typescript } from "../syntax.js";
import { emptyState, type View } from "./view.js";

interface Kind {
  readonly list: "files" | "docs";
  readonly summary: string;
  render(text: string): HTMLElement;
}

export function typescriptFiles(): Kind {
  const viewer = new EditorView();
  return {
    list: "files",
    summary: `What ods-gen writes for ${FILE_NAMES.dialect}`,
    render: (text) => (viewer.setState(readOnlyState(text, "Generated TypeScript", typescript)), viewer.dom),
  };
}

export const referencePages = (): Kind => ({
  list: "docs",
  summary: `What ods-gen --docs writes for ${FILE_NAMES.dialect}`,
  render: (text) =>
    element("article", { className: "prose", tabIndex: 0 }, renderMarkdown(text.replace(/^(<!--.*-->\n)+/, ""))),
});

export class GeneratedView implements View {
  readonly element: HTMLElement;
  readonly followsSteps = false;
  readonly #store: Store;
  readonly #jobs: Jobs;
  readonly #kind: Kind;
  readonly #paths = element("select", { ariaLabel: "File" });
  readonly #content = div("code");
  #files: readonly TextFile[] = [];
  #shown: TextFile | undefined;

  constructor(store: Store, jobs: Jobs, kind: Kind) {
    this.#store = store;
    this.#jobs = jobs;
    this.#kind = kind;
    this.#paths.onchange = () => this.#show();
    this.element = div("view", div("toolbar", this.#paths, span("summary", kind.summary)), this.#content);
  }

  async refresh(): Promise<Answer<unknown>> {
    const { dialect } = this.#store.work;
    const answer = dialect.trim() === "" ? { problems: [] } : await this.#jobs.recall("generate", { dialect });
    // While the .td has an error, its last output stays, dimmed.
    const isStale = !answer.value && answer.problems.length > 0;
    this.#content.classList.toggle("stale", isStale);
    if (!isStale) this.#files = answer.value?.[this.#kind.list] ?? [];
    this.#show();
    return answer;
  }

  #show(): void {
    const files = this.#files;
    const file =
      files.find(({ path }) => path === this.#paths.value) ??
      files.find(({ path }) => !/^(index|README)\./.test(path)) ??
      files.at(0);
    setOptions(
      this.#paths,
      files.map(({ path }) => path),
      file?.path ?? "",
    );
    this.#paths.hidden = !file;
    if (!file) fill(this.#content, emptyState("No dialect yet", "Open the Dialect editor, and declare one."));
    else if (file.text !== this.#shown?.text) {
      const scroller = (): Element | null => this.#content.querySelector(".cm-scroller, article");
      const top = file.path === this.#shown?.path ? (scroller()?.scrollTop ?? 0) : 0;
      fill(this.#content, this.#kind.render(file.text));
      scroller()?.scrollTo(0, top);
    }
    this.#shown = file;
  }
}
