// Buffers through which the elements of a vector are reached by a position that is a value.
import { type Builder, IntegerType, type MemRefType, type Type, type Value, VectorType } from "ods-ts";
import type { MixedIndex } from "ods-ts/authoring";
import { ExtUIOp, indexValue, TruncIOp } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import * as vector from "ods-ts/dialects/vector";
import { isFixedIntegers, packedWidthOf, reinterpret, reshape, withElements } from "./values.js";

const storedWidthOf = (width: number): number => Math.max(8, 2 ** Math.ceil(Math.log2(width)));

/** Elements that a vector packs more tightly than a memref are widened to a type that both lay out alike. */
export function storedTypeOf(element: Type): Type {
  const width = packedWidthOf(element);
  return width === undefined ? element : IntegerType.get(storedWidthOf(width));
}

/** The elements of one vector, in row-major order. */
export class VectorBuffer {
  readonly #b: Builder;
  readonly #element: Type;
  readonly #memory: Value<MemRefType>;

  constructor(b: Builder, memory: Value<MemRefType>, element: Type) {
    this.#b = b;
    this.#element = element;
    this.#memory = memory;
  }

  holds(count: number, element: Type): boolean {
    return this.#element === element && this.#memory.type.elementCount === count;
  }

  /** One element, or as many as fill `type`. */
  get(position: MixedIndex, type: Type = this.#element): Value {
    const b = this.#b;
    const stored = withElements(type, this.#memory.type.elementType);
    const loaded =
      stored instanceof VectorType && stored.rank > 0
        ? vector.LoadOp.create(b, { ...this.#place(position, stored), result: stored }).result
        : reshape(
            b,
            memref.LoadOp.create(b, { memref: this.#memory, indices: [indexValue(b, position)] }).result,
            stored,
          );
    const width = packedWidthOf(this.#element);
    if (width === undefined) return loaded;
    const out = withElements(type, IntegerType.get(width));
    return reinterpret(b, TruncIOp.create(b, { in: loaded.as(isFixedIntegers), out }).out, this.#element);
  }

  set(position: MixedIndex, value: Value): void {
    const b = this.#b;
    const { elementType } = this.#memory.type;
    const width = packedWidthOf(this.#element);
    const stored: Value =
      width === undefined
        ? value
        : ExtUIOp.create(b, {
            in: reinterpret(b, value, IntegerType.get(width)).as(isFixedIntegers),
            out: withElements(value.type, IntegerType.get(storedWidthOf(width))),
          }).out;
    if (stored.is(VectorType) && stored.type.rank > 0) {
      vector.StoreOp.create(b, { ...this.#place(position, stored.type), valueToStore: stored });
    } else {
      memref.StoreOp.create(b, {
        value: reshape(b, stored, elementType),
        memref: this.#memory,
        indices: [indexValue(b, position)],
      });
    }
  }

  #place(position: MixedIndex, { shape }: VectorType): Pick<vector.LoadOp, "base" | "indices"> {
    const b = this.#b;
    if (shape.length === 1) return { base: this.#memory, indices: [indexValue(b, position)] };
    const view = memref.buildReinterpretCast(b, {
      source: this.#memory,
      offset: position,
      sizes: shape,
      strides: vector.stridesOf(shape),
    });
    const zero = indexValue(b, 0);
    return { base: view.result, indices: shape.map(() => zero) };
  }
}
