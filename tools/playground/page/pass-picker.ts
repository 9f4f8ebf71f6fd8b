// A dialog in which to search for a pass.
import type { PassInfo } from "../protocol.js";
import { div, element, fill, showDialog, span } from "./dom.js";
import type { Jobs } from "./jobs.js";

/** Passes whose names match come before those whose summaries do. */
function matching(passes: readonly PassInfo[], query: string): PassInfo[] {
  const words = query.toLowerCase().replace(/^-+/, "").split(/\s+/);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ name }: PassInfo): number => (name.startsWith(words[0]) ? 0 : has(name) ? 1 : 2);
  return passes.filter(({ name, summary }) => has(`${name} ${summary}`)).sort((a, b) => rank(a) - rank(b));
}

export async function pickPass(jobs: Jobs, onPick: (name: string) => void): Promise<void> {
  const search = element("input", { ariaLabel: "Search the passes", placeholder: "Search", spellcheck: false });
  const list = element("div", { id: "pass-list", role: "listbox", ariaLabel: "Passes", tabIndex: -1 }, "Loading…");
  const dialog = showDialog("Add a pass", div("picker", search, list));
  dialog.classList.add("small");
  Object.assign(search, { role: "combobox", ariaExpanded: "true" }).setAttribute("aria-controls", list.id);
  search.focus();

  const { value: passes, problems } = await jobs.recall("listPasses", {});
  if (!passes) return fill(list, problems[0].message);
  let [options, active] = [[] as HTMLElement[], 0];
  const activate = (index: number): void => {
    active = Math.max(0, Math.min(index, options.length - 1));
    options.forEach((option, n) => (option.ariaSelected = String(n === active)));
    options.at(active)?.scrollIntoView({ block: "nearest" });
    search.setAttribute("aria-activedescendant", options.at(active)?.id ?? "");
  };
  const filter = (): void => {
    options = matching(passes, search.value).map(({ name, summary }) => {
      const onclick = (): void => (dialog.close(), onPick(name));
      return element(
        "div",
        { id: `pass-${name}`, role: "option", onclick },
        span("name", name),
        span("summary", summary),
      );
    });
    fill(list, ...options, options.length === 0 && "No pass matches.");
    activate(0);
  };
  search.oninput = filter;
  search.onkeydown = (event) => {
    if (event.key === "Enter") options.at(active)?.click();
    else if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else return;
    event.preventDefault();
  };
  filter();
}
