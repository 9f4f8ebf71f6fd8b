// What the chosen pass did to the IR, and the controls for that pass.
import { unifiedMergeView } from "@codemirror/merge";
import { EditorView } from "@codemirror/view";
import type { Answer, PassChoice, Step } from "../../protocol.js";
import { button, counted, div, element, fill, span } from "../dom.js";
import { readOnlyState } from "../editor.js";
import type { Jobs } from "../jobs.js";
import type { Store } from "../store.js";
import { mlir } from "../syntax.js";
import { lineDiff } from "./line-diff.js";
import { emptyState, type View } from "./view.js";

const DIFF_OPTIONS = {
  mergeControls: false,
  highlightChanges: false,
  syntaxHighlightDeletionsMaxLength: 30_000,
  collapseUnchanged: { margin: 8, minSize: 24 },
  diffConfig: { override: lineDiff },
};

function effectOf(before: Step | undefined, after: Step): string {
  if (after.text === undefined) return "";
  if (!before) return counted(after.opCount, "op");
  return before.text === after.text ? "no change" : `${before.opCount} → ${counted(after.opCount, "op")}`;
}

export class PassesView implements View {
  readonly element: HTMLElement;
  readonly followsSteps = true;
  readonly #store: Store;
  readonly #jobs: Jobs;
  readonly #viewer = new EditorView();
  readonly #content = div("code");
  readonly #summary = span("summary");
  readonly #effect = span("badge");
  readonly #options = element("input", {
    ariaLabel: "Options of the pass",
    placeholder: "options",
    spellcheck: false,
    hidden: true,
  });
  readonly #log = element("pre", { className: "log", ariaLabel: "Printed by the pass", tabIndex: 0, hidden: true });
  readonly #diffToggle = button("Diff", () => this.#toggleDiff(), { ariaPressed: "true", className: "toggle" });
  #shown: readonly [before: Step | undefined, after: Step] | undefined;

  constructor(store: Store, jobs: Jobs) {
    this.#store = store;
    this.#jobs = jobs;
    const earlier = button("Earlier", () => this.#move(-1), { title: "Move the pass earlier" });
    const later = button("Later", () => this.#move(1), { title: "Move the pass later" });
    const remove = button("Remove", () => this.#replace(() => []), { title: "Remove the pass" });
    const controls = span("controls", this.#options, this.#diffToggle, earlier, later, remove);
    this.#options.onchange = () => this.#replace((pass) => [{ ...pass, options: this.#options.value }]);
    this.element = div("view", div("toolbar", this.#summary, this.#effect, controls), this.#content, this.#log);
    store.subscribe((before) => {
      const { passes, step } = store.work;
      [controls.hidden, earlier.disabled, later.disabled] = [step === 0, step <= 1, step === passes.length];
      if (step !== before.step) this.#viewer.scrollDOM.scrollTo(0, 0);
      const hasChanged = passes !== before.passes || step !== before.step;
      if (hasChanged || document.activeElement !== this.#options) this.#options.value = passes[step - 1]?.options ?? "";
    });
  }

  async refresh(): Promise<Answer<unknown>> {
    const { step } = this.#store.work;
    const answer = await this.#jobs.recall("step", this.#store.program(Infinity));
    const steps = answer.value ?? [];
    const after = steps.at(step) ?? { opCount: 0, log: "", problems: [] };
    if (after !== this.#shown?.[1]) this.#show(step > 0 ? steps[step - 1] : undefined, after);
    this.#summary.textContent = step === 0 ? "The input, as it is read" : (after.pass?.summary ?? "");

    return answer.value ? after : answer;
  }

  #show(before: Step | undefined, after: Step): void {
    this.#shown = [before, after];
    const { text, pass, log } = after;
    this.#effect.textContent = effectOf(before, after);
    this.#options.hidden = !pass?.options.length && this.#options.value === "";

    this.#options.title = `As name=value, with spaces between: ${pass?.options.join(", ")}`;
    Object.assign(this.#log, { textContent: log, hidden: log === "" });
    if (text === undefined) return fill(this.#content, emptyState("No IR at this step", "The message above says why."));
    const original = this.#diffToggle.ariaPressed === "true" && before?.text !== text ? before?.text : undefined;
    const diff = original === undefined ? [] : unifiedMergeView({ original, ...DIFF_OPTIONS });
    this.#viewer.setState(readOnlyState(text, "IR at this step", mlir, [EditorView.lineWrapping, diff]));
    if (!this.#content.contains(this.#viewer.dom)) fill(this.#content, this.#viewer.dom);
  }

  #toggleDiff(): void {
    this.#diffToggle.ariaPressed = String(this.#diffToggle.ariaPressed !== "true");
    if (this.#shown) this.#show(...this.#shown);
  }

  #replace(change: (pass: PassChoice) => PassChoice[]): void {
    const { passes, step } = this.#store.work;
    if (step === 0) return;
    const others = change(passes[step - 1]);
    this.#store.update({ passes: passes.toSpliced(step - 1, 1, ...others), step: step - 1 + others.length });
  }

  #move(by: 1 | -1): void {
    const { passes, step } = this.#store.work;
    const moved = passes.toSpliced(step - 1, 1).toSpliced(step - 1 + by, 0, passes[step - 1]);
    this.#store.update({ passes: moved, step: step + by });
  }
}
