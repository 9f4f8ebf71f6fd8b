// Every element of the page is made here, and a string is only ever its text.

export type Child = Node | string | false | undefined;
type Tag = keyof HTMLElementTagNameMap;
type Properties<Name extends Tag> = Partial<Omit<HTMLElementTagNameMap[Name], "innerHTML" | "outerHTML" | "style">>;

export function fill(parent: Element, ...children: readonly Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function element<Name extends Tag>(
  name: Name,
  properties: Properties<Name> = {},
  ...children: readonly Child[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  fill(made, ...children);
  return made;
}

export const div = (className: string, ...children: readonly Child[]): HTMLDivElement =>
  element("div", { className }, ...children);

export const span = (className: string, ...children: readonly Child[]): HTMLSpanElement =>
  element("span", { className }, ...children);

export const button = (text: string, onclick: () => void, properties: Properties<"button"> = {}): HTMLButtonElement =>
  element("button", { type: "button", onclick, ...properties }, text);

/** A button that shows a symbol, and has words for its name. */
export const symbolButton = (symbol: string, name: string, onclick: () => void): HTMLButtonElement =>
  button(symbol, onclick, { className: "symbol", title: name, ariaLabel: name });

export function setOptions(select: HTMLSelectElement, values: readonly string[], chosen: string): void {
  fill(select, ...values.map((value) => new Option(value, value, false, value === chosen)));
}

/** Shows a modal dialog, which Escape, its button or a click outside removes. */
export function showDialog(title: string, ...content: readonly Child[]): HTMLDialogElement {
  const close = symbolButton("×", "Close", () => dialog.close());
  const dialog = element("dialog", { ariaLabel: title }, div("bar", element("h2", {}, title), close), ...content);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
