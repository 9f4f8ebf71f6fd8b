import type { InstanceTest } from "../types/instance-test.js";

/**
 * Something that a pass may ask of any dialect as a whole, such as how its ops are inlined. `attachInterface` gives a
 * dialect its `Methods`, and `Context.dialectInterface` finds them.
 */
export class DialectInterface<Methods extends object> {
  declare static [Symbol.hasInstance]: InstanceTest<DialectInterface<object>>;
  /** For messages. Two interfaces are the same only if they are one object. */
  readonly name: string;
  /** For the compiler alone. */
  declare readonly methodsType?: Methods;
  /** Keeps an op, type or attribute interface from passing for one. */
  declare private readonly brand: never;

  constructor(name: string) {
    this.name = name;
  }
}
