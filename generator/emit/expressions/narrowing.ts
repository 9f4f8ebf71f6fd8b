import { shapeIncludes } from "../../model/cpp/index.js";
import type { Shape } from "../../model/core/value-type.js";

/**
 * What the TypeScript compiler has concluded at one point of an expression. A known class saves a cast. The compiler
 * also rejects a test that it can prove useless, so all but the first test of a reference are hidden from it.
 */
export class Narrowing {
  readonly #classes: Map<string, Shape>;
  readonly #tested: Set<string>;

  constructor(outer?: Narrowing) {
    this.#classes = new Map(outer ? outer.#classes : []);
    this.#tested = new Set(outer ? outer.#tested : []);
  }

  /** Notes a test of `reference`, and tells whether it is the first. */
  test(reference: string): boolean {
    const isFirst = !this.#tested.has(reference);
    this.#tested.add(reference);
    return isFirst;
  }

  learn(code: string, shape: Shape): void {
    this.#classes.set(code, shape);
  }

  knows(reference: string, shape: Shape): boolean {
    const known = this.#classes.get(reference);
    return known !== undefined && shapeIncludes(shape, known);
  }

  /** Whether the compiler knows it too. Only a plain name stays narrowed inside a callback. */
  hasNarrowed(code: string, shape: Shape): boolean {
    return /^[\w$]+$/.test(code) && this.knows(code, shape);
  }

  /** Takes over what a branch tested, but not what it learnt. */
  join(branch: Narrowing): void {
    for (const reference of branch.#tested) this.#tested.add(reference);
  }
}
