import { div, element, showDialog } from "./dom.js";

const KEYS: readonly (readonly [string, string])[] = [
  ["Ctrl+Enter", "Run the function"],
  ["Ctrl+.", "Stop all work"],
  ["← →", "On the steps or the tabs: go to the next"],
  ["Ctrl+Space", "Complete"],
  ["F1", "Show the documentation or the type"],
  ["F12", "Go to the definition, as Ctrl+click does"],
  ["Shift+F12", "List the references"],
  ["F2", "Rename a value, block or symbol"],
  ["F8", "Go to the next error"],
  ["Ctrl+F", "Search in an editor"],
  ["Tab", "Leave an editor"],
];

export function showKeys(): void {
  const rows = KEYS.flatMap(([key, effect]) => [element("dt", {}, element("kbd", {}, key)), element("dd", {}, effect)]);
  showDialog("Keys", div("padded", element("dl", {}, ...rows))).classList.add("small");
}

/** The keys that work everywhere on the page. */
export function bindKeys(actions: { run(): void; stop(): void }): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey)) return;
    if (event.key === "Enter") actions.run();
    else if (event.key === ".") actions.stop();
    else return;
    event.preventDefault();
  });
}
