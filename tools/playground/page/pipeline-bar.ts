// The input and the passes in a row. The views show the IR as it is after the one that is chosen.
import { MAX_PASSES } from "../limits.js";
import { button, div, element, fill } from "./dom.js";
import type { Jobs } from "./jobs.js";
import { pickPass } from "./pass-picker.js";
import { chooseByArrows } from "./roving.js";
import type { Store } from "./store.js";

export function pipelineBar(store: Store, jobs: Jobs): HTMLElement {
  const steps = element("div", { className: "steps", role: "radiogroup", ariaLabel: "Steps" });
  const insert = (name: string): void => {
    const { passes, step } = store.work;
    store.update({ passes: passes.toSpliced(step, 0, { name, options: "" }), step: step + 1 });
  };
  const add = button("+ Add pass", () => void pickPass(jobs, insert), {
    className: "add",
    title: "Add a pass after the chosen step",
  });
  chooseByArrows(steps, "button", (step) => store.update({ step }));
  store.subscribe((before) => {
    const { passes, step } = store.work;
    if (passes !== before.passes || steps.childElementCount === 0) {
      const names = ["input", ...passes.map(({ name }) => name)];
      fill(steps, ...names.map((name, n) => button(name, () => store.update({ step: n }), { role: "radio" })));
    }
    steps.querySelectorAll("button").forEach((each, n) => {
      Object.assign(each, { ariaChecked: String(n === step), tabIndex: n === step ? 0 : -1 });
      each.classList.toggle("later", n > step);
    });
    add.disabled = store.isHeld || passes.length >= MAX_PASSES;
  });
  return div("pipeline", steps, add);
}
