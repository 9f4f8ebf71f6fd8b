// The tabs, of which the open one follows the work.
import type { Place } from "../protocol.js";
import { button, div, element, fill, span } from "./dom.js";
import { type Jobs, wasStopped } from "./jobs.js";
import { pipelineBar } from "./pipeline-bar.js";
import { ProblemList } from "./problem-list.js";
import { chooseByArrows } from "./roving.js";
import type { Store } from "./store.js";
import { GeneratedView, referencePages, typescriptFiles } from "./views/generated.js";
import { GraphView } from "./views/graph.js";
import { PassesView } from "./views/passes.js";
import { RunView } from "./views/run.js";
import type { View } from "./views/view.js";
import { hasSameSources, VIEW_NAMES, type ViewName } from "./work.js";

/** How long typing must pause before the views follow. */
const SETTLE_MS = 300;

export interface ResultsHost {
  reveal(place: Place): void;
  stop(): void;
  /** Stands in for the views while work from a link is held. */
  readonly heldNotice: HTMLElement;
}

export class Results {
  readonly element: HTMLElement;
  readonly #store: Store;
  readonly #views: Readonly<Record<ViewName, View>> & { readonly Run: RunView };
  readonly #problems: ProblemList;
  readonly #panel = element("div", { className: "panel", role: "tabpanel" });
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isRefreshing = false;
  #isStale = false;

  constructor(store: Store, jobs: Jobs, host: ResultsHost) {
    this.#store = store;
    this.#problems = new ProblemList(host.reveal);
    this.#views = {
      Passes: new PassesView(store, jobs),
      Graph: new GraphView(store, jobs),
      Run: new RunView(store, jobs, () => this.run()),
      TypeScript: new GeneratedView(store, jobs, typescriptFiles()),
      Reference: new GeneratedView(store, jobs, referencePages()),
    };
    const tabs = VIEW_NAMES.map((view) => button(view, () => store.update({ view }), { role: "tab" }));
    const tabList = element("div", { role: "tablist", ariaLabel: "Views" }, ...tabs);
    chooseByArrows(tabList, "button", (index) => store.update({ view: VIEW_NAMES[index] }));
    const pipeline = pipelineBar(store, jobs);
    this.element = element(
      "section",
      { className: "pane results", ariaLabel: "Results" },
      div("bar", tabList, this.#activity(jobs, host)),
      pipeline,
      this.#problems.element,
      this.#panel,
    );
    store.subscribe((before) => {
      const { view } = store.work;
      for (const [n, tab] of tabs.entries())
        Object.assign(tab, { ariaSelected: String(VIEW_NAMES[n] === view), tabIndex: VIEW_NAMES[n] === view ? 0 : -1 });
      this.#panel.ariaLabel = view;
      pipeline.hidden = !this.#views[view].followsSteps;
      const content = store.isHeld ? host.heldNotice : this.#views[view].element;
      if (this.#panel.firstChild !== content) {
        fill(this.#panel, content);
        this.#problems.show([]);
      }
      this.#schedule(hasSameSources(before, store.work) ? 0 : SETTLE_MS);
    });
  }

  /** Shows the Run tab, and runs its function. */
  run(): void {
    if (this.#store.isHeld) return;
    this.#views.Run.request();
    this.#store.update({ view: "Run" });
  }

  #activity(jobs: Jobs, host: ResultsHost): HTMLElement {
    const stop = button("Stop", host.stop, { className: "stop", title: "Stop all work (Ctrl+.)", disabled: true });
    const activity = div("activity", span("spinner"), stop);
    jobs.onBusy = (isBusy) => {
      stop.disabled = !isBusy;
      activity.classList.toggle("busy", isBusy);
    };
    return activity;
  }

  #schedule(delay: number): void {
    clearTimeout(this.#timer);
    this.#isStale = !this.#store.isHeld;
    this.#panel.ariaBusy = String(this.#isStale);
    this.#timer = setTimeout(() => void this.#refresh(), delay);
  }

  /** One refresh at a time, so that fast typing builds up no queue. */
  async #refresh(): Promise<void> {
    if (this.#isRefreshing || !this.#isStale) return;
    [this.#isRefreshing, this.#isStale] = [true, false];
    const view = this.#views[this.#store.work.view];
    try {
      const answer = await view.refresh();
      const retry = wasStopped(answer) && button("Try again", () => this.#store.update({}));
      if (view.element.isConnected) this.#problems.show(answer.problems, retry);
    } finally {
      this.#isRefreshing = false;
      if (this.#isStale) this.#schedule(0);
      else this.#panel.ariaBusy = "false";
    }
  }
}
