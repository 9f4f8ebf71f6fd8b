// The title, the examples, and what concerns the whole page.
import { type Example, EXAMPLES } from "../examples/index.js";
import { button, div, element, fill, span, symbolButton } from "./dom.js";
import { showKeys } from "./keys.js";
import { replaceWork } from "./session.js";
import { share } from "./share.js";

import type { Store } from "./store.js";
import { themeButton } from "./theme.js";
import { EMPTY_WORK, hasSameSources } from "./work.js";

const BLANK: Example = { title: "A blank page", work: EMPTY_WORK };

function exampleList(store: Store): HTMLSelectElement {
  const select = element("select", { ariaLabel: "Example" });
  let choices: readonly Example[] = [];
  select.onchange = () => replaceWork(store, choices[Number(select.value)].work);
  store.subscribe(() => {
    const { earlier } = store;
    choices = [...EXAMPLES, BLANK, ...(earlier ? [{ title: "Your earlier work", work: earlier }] : [])];
    const current = choices.findIndex(({ work }) => hasSameSources(work, store.work));
    const prompt = element("option", { disabled: true, selected: true }, "Choose an example");
    fill(
      select,
      current < 0 && prompt,
      ...choices.map(({ title }, n) => new Option(title, `${n}`, false, n === current)),
    );
  });
  return select;
}

export function header(store: Store, open: (files: readonly File[]) => void): HTMLElement {
  const chooser = element("input", { type: "file", multiple: true, hidden: true });
  chooser.onchange = () => {
    open([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  return element(
    "header",
    {},
    element("h1", {}, element("img", { src: "icon.svg", alt: "" }), "ods-ts ", span("muted", "playground")),
    exampleList(store),
    div(
      "actions",
      button("Open…", () => chooser.click(), { title: "Open a .td, a .mlir or bytecode, or drop it on the page" }),
      button("Share", () => void share(store)),
      symbolButton("?", "Keys", showKeys),
      themeButton(),
      chooser,
    ),
  );
}
