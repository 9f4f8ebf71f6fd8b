import type { OpInfo } from "./op-info.js";

let tableCount = 0;

/** Something that is worked out once for each kind of op. The kind holds it, which is far quicker than a WeakMap. */
export class PerKind<Derived extends object> {
  readonly #index: number = tableCount++;
  readonly #derive: (info: OpInfo) => Derived;

  /** Each table takes a place in every kind for good, so make them only at the top of a module. */
  constructor(derive: (info: OpInfo) => Derived) {
    this.#derive = derive;
  }

  of(info: OpInfo): Derived {
    return (info.derived[this.#index] ??= this.#derive(info)) as Derived;
  }
}
