/** The key of the method through which Node.js, Deno and Bun let an object choose how `console.log` shows it. */
export const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for("nodejs.util.inspect.custom");

/** The name that a class or a guard has in its source. Bundlers put `_` before names, and numbers after those that clash. */
export const declaredNameOf = ({ name }: { readonly name: string }): string =>
  name.replace(/^_+(?=[A-Z])/, "").replace(/(?<=Type|Attr|Op|Loc|Info)(\d+|\$\d+)$/, "");
