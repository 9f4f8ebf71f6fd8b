// Buffers through which the elements of a vector are reached by a position that is a value.
import {
  type Builder,
  IntegerType,
  MemRefType,
  type Operation,
  type Region,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import type { MixedIndex } from "ods-ts/authoring";
import { ExtUIOp, indexValue, TruncIOp } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import * as vector from "ods-ts/dialects/vector";
import { MAX_STACK_ELEMENTS } from "./limits.js";
import { asIntegers, type Integers, packedWidthOf, reinterpret, reshape, withElements } from "./values.js";

/** The ops whose regions run one turn after another, so that all turns can share a buffer. */
const SEQUENTIAL =
  /^(scf\.(for|if|while|index_switch|execute_region)|affine\.(for|if)|memref\.alloca_scope|vector\.mask)$/;

/** The region for which an op's buffers live. */
export function scopeOf(op: Operation): Region {
  let inner = op;
  while (inner.parentOp?.region && SEQUENTIAL.test(inner.parentOp.name)) inner = inner.parentOp;
  if (!inner.region) throw op.error("is not in a region");
  return inner.region;
}

/** Allocates at the start of the scope, since stack memory that a loop takes is not given back until its function ends. */
function allocate(b: Builder, scope: Region, type: MemRefType): Value<MemRefType> {
  return b.scoped(() => {
    b.setInsertionPointToStart(scope.entry);
    const isFunction =
      scope.parentOp?.hasTrait("IsolatedFromAbove") && scope.parentOp.hasTrait("AutomaticAllocationScope");
    if (isFunction && type.elementCount <= MAX_STACK_ELEMENTS)
      return memref.AllocaOp.create(b, { memref: type }).memref;
    const buffer = memref.AllocOp.create(b, { memref: type }).memref;
    for (const block of scope.blocks) {
      if (block.successors.length > 0) continue;
      if (block.terminator) b.setInsertionPoint(block.terminator);
      else b.setInsertionPointToEnd(block);
      memref.DeallocOp.create(b, { memref: buffer });
    }
    return buffer;
  });
}

/** The elements of one vector, in row-major order. Those that a vector packs tightly are widened to whole bytes. */
export class VectorBuffer {
  readonly scope: Region;
  readonly #b: Builder;
  readonly #element: Type;
  readonly #memory: Value<MemRefType>;

  constructor(b: Builder, scope: Region, count: number, element: Type) {
    const width = packedWidthOf(element);
    const stored = width === undefined ? element : IntegerType.get(Math.max(8, 2 ** Math.ceil(Math.log2(width))));
    this.scope = scope;
    this.#b = b;
    this.#element = element;
    this.#memory = allocate(b, scope, MemRefType.get([count], stored));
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
    const out = withElements(type, IntegerType.get(width)) as Integers["type"];
    return reinterpret(b, TruncIOp.create(b, { in: asIntegers(loaded), out }).out, this.#element);
  }

  set(position: MixedIndex, value: Value): void {
    const b = this.#b;
    const { elementType } = this.#memory.type;
    const width = packedWidthOf(this.#element);
    const out = withElements(value.type, elementType) as Integers["type"];
    const stored: Value =
      width === undefined
        ? value
        : ExtUIOp.create(b, { in: asIntegers(reinterpret(b, value, IntegerType.get(width))), out }).out;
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
