import type { Attribute } from "../attributes/attribute.js";
import { InvalidIRError } from "../types/errors.js";
import { Type } from "../types/type.js";
import { MAX_ALIAS_EXPANSION, MAX_NESTING, MAX_VALUE_SIZE } from "./limits.js";

interface Extent {
  readonly depth: number;
  /** The types and attributes in a value, itself included. */
  readonly size: number;
}

/** Values within this extent are too common to keep a record of. */
const SMALL: Extent = { depth: 2, size: 8 };

/** Dialects' attributes and locations may be printed as aliases again, so sharing them need not multiply the text. */
export function isAlwaysSpelledOut(value: Type | Attribute): boolean {
  return value instanceof Type || (value.attrName.startsWith("builtin.") && value.attrName !== "builtin.location");
}

/** Measures the value that is being read as if its aliases were written out, and throws past a limit. */
export class NestingGuard {
  #depth: number = 0;
  #deepest: number = 0;
  #writtenSize: number = 0;
  #aliasedSize: number = 0;
  /** For each outermost value, since an alias can put it inside another. */
  readonly #extents: Map<unknown, Extent> = new Map();

  /** Of the outermost value that was read last. */
  get lastExtent(): Extent {
    return { depth: this.#deepest, size: this.#writtenSize + this.#aliasedSize };
  }

  /** Must be followed by `leave`, even if it throws. */
  enter(): void {
    if (this.#depth === 0) this.#deepest = this.#writtenSize = this.#aliasedSize = 0;
    this.#reach(++this.#depth);
    if (++this.#writtenSize > MAX_VALUE_SIZE) {
      throw new InvalidIRError(`this value holds more than the limit of ${MAX_VALUE_SIZE} types and attributes`);
    }
  }

  leave(value: unknown): void {
    if (--this.#depth > 0) return;
    const extent = this.lastExtent;
    if (extent.depth > SMALL.depth || extent.size > SMALL.size) this.#extents.set(value, extent);
  }

  /** Puts the value that an alias stands for in place of the current level. */
  expandAlias(value: Type | Attribute): void {
    const extent = this.#extents.get(value);
    this.#reach(this.#depth - 1 + (extent ?? SMALL).depth);
    if (extent && isAlwaysSpelledOut(value)) this.#aliasedSize += extent.size;
    if (this.#aliasedSize > MAX_ALIAS_EXPANSION) {
      throw new InvalidIRError(`aliases here stand for more than the limit of ${MAX_ALIAS_EXPANSION} values`);
    }
  }

  #reach(depth: number): void {
    if (depth > MAX_NESTING) {
      throw new InvalidIRError(`types and attributes are nested deeper than the limit of ${MAX_NESTING}`);
    }
    if (depth > this.#deepest) this.#deepest = depth;
  }
}
