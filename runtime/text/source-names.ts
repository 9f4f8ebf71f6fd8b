import type { Value } from "../core/ir/value.js";

/** The names that values had in the text, where the parser was asked to keep them. Each includes its `%`. */
export class SourceNames {
  readonly #byValue = new WeakMap<Value, string>();
  readonly #all = new Set<string>();

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  keep(value: Value, name: string): void {
    this.#byValue.set(value, name);
    this.#all.add(name);
  }

  of(value: Value): string | undefined {
    return this.#byValue.get(value);
  }

  /** A value with no name from the text must not take one of these, or it would pass for another. */
  includes(name: string): boolean {
    return this.#all.has(name);
  }
}
