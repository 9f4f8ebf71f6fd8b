// Code that visits the elements of vectors one by one. The same description gives straight code or loops.
import {
  type Builder,
  createOrFold,
  elementTypeOrSelf,
  type Operation,
  type Rewriter,
  scalarConstantOf,
  type Type,
  type Value,
  VectorType,
} from "ods-ts";
import { constantOfEntry, type MixedIndex } from "ods-ts/authoring";
import { addIndices, materializeConstant, multiplyIndices } from "ods-ts/dialects/arith";
import { buildFor } from "ods-ts/dialects/scf";
import * as vector from "ods-ts/dialects/vector";
import type { BufferPool } from "./buffer-pool.js";
import { MAX_SHUFFLED_ELEMENTS } from "./limits.js";
import { elementCountOf, splat } from "./values.js";

/** The elements of a vector, by their row-major positions. A scalar is its own element 0. */
export interface Reader {
  /** One element, or as many as fill `type`. */
  get(position: MixedIndex, type?: Type): Value;
}

export interface Writer extends Reader {
  /** Takes one element, or a vector of them. */
  set(position: MixedIndex, value: Value): void;
  /** The vector that has been written. */
  finish(): Value;
}

/** What the lowering of one op is given. */
export interface Site {
  readonly b: Rewriter;
  /** The op that is replaced, which is the `vector.mask` if there is one. */
  readonly op: Operation;
  readonly buffers: BufferPool;
  readonly maxUnrolled: number;
  readonly reassociate: boolean;
  readonly keepsLargeOps: boolean;
}

export const isLarge = (value: Pick<Value, "type">): boolean => elementCountOf(value) > MAX_SHUFFLED_ELEMENTS;

/** The scalar that all elements of a value are, if that can be seen. */
export function repeatedScalar(b: Builder, value: Value): Value | undefined {
  if (!(value.type instanceof VectorType)) return value;
  const source = value.definingOp?.tryAs(vector.BroadcastOp)?.source;
  if (source && !(source.type instanceof VectorType)) return source;
  const constant = scalarConstantOf(value);
  return constant && materializeConstant(b, constant, value.type.elementType);
}

/** Keeps each element as a value of its own, so positions must be known. */
class Scalars implements Writer {
  readonly #b: Builder;
  readonly #type: Type;
  readonly #elements: Value[] = [];

  constructor(b: Builder, type: Type) {
    this.#b = b;
    this.#type = type;
  }

  get(position: MixedIndex, type?: Type): Value {
    const start = Number(constantOfEntry(position));
    if (!(type instanceof VectorType)) return this.#elements[start];
    const elements = this.#elements.slice(start, start + type.elementCount);
    return vector.FromElementsOp.create(this.#b, { elements, dest: type }).dest;
  }

  set(position: MixedIndex, value: Value): void {
    const start = Number(constantOfEntry(position));
    const elements = value.is(VectorType) ? createOrFold(this.#b, vector.ToElementsOp, { source: value }) : [value];
    elements.forEach((element, n) => (this.#elements[start + n] = element));
  }

  finish(): Value {
    return this.get(0, this.#type);
  }
}

export class Emitter {
  readonly b: Builder;
  readonly #site: Site;
  readonly #unrolls: boolean;

  /** Writes loops unless the op visits few elements, at positions that are known. */
  constructor(site: Site, count: number = Infinity) {
    this.b = site.b;
    this.#site = site;
    this.#unrolls = count <= site.maxUnrolled;
  }

  /** Visits the indices of a shape in row-major order. */
  forEach(
    shape: readonly number[],
    visit: (indices: readonly MixedIndex[]) => void,
    outer: readonly MixedIndex[] = [],
  ): void {
    if (outer.length === shape.length) return visit(outer);
    const size = shape[outer.length];
    const turn = (counter: MixedIndex): void => this.forEach(shape, visit, [...outer, counter]);
    if (!this.#unrolls && size > 1) buildFor(this.b, { upperBound: size }, (_, counter) => turn(counter));
    else for (let counter = 0; counter < size; counter++) turn(counter);
  }

  /** Where a walk is once it has taken so many steps in each of its first directions. */
  along({ offset, strides }: vector.Walk, indices: readonly MixedIndex[]): MixedIndex {
    const step = (sum: MixedIndex, counter: MixedIndex, dim: number): MixedIndex =>
      addIndices(this.b, sum, multiplyIndices(this.b, counter, strides[dim]));
    return indices.reduce(step, offset);
  }

  positionIn(shape: readonly number[], indices: readonly MixedIndex[]): MixedIndex {
    return this.along({ offset: 0, strides: vector.stridesOf(shape) }, indices);
  }

  /** Call it outside the loops and branches that use the answer. */
  read(value: Value): Reader {
    return this.#knownElements(value) ?? this.change(value);
  }

  /** A vector or a scalar that starts with the elements of `value`. */
  change(value: Value): Writer {
    const copy = this.write(value.type);
    copy.set(0, value);
    return copy;
  }

  /** A vector or a scalar that has no elements yet. */
  write(type: Type): Writer {
    if (this.#unrolls) return new Scalars(this.b, type);
    const { b, op, buffers } = this.#site;
    const { buffer, keep } = buffers.take(op, elementCountOf({ type }), elementTypeOrSelf(type));
    return {
      get: (position, slice) => buffer.get(position, slice),
      set: (position, value) => {
        // A loop spares the target from holding the whole vector as one value.
        const known = isLarge(value) && this.#knownElements(value);
        if (!known) return buffer.set(position, value);
        this.forEach([elementCountOf(value)], ([n]) => buffer.set(addIndices(b, position, n), known.get(n)));
      },
      finish: () => {
        const value = buffer.get(0, type);
        keep(value);
        return value;
      },
    };
  }

  /** A vector with the element that `make` gives for each list of indices. */
  generate(type: VectorType, make: (indices: readonly MixedIndex[], position: MixedIndex) => Value): Value {
    const result = this.write(type);
    this.forEach(type.shape, (indices) => {
      const position = this.positionIn(type.shape, indices);
      result.set(position, make(indices, position));
    });
    return result.finish();
  }

  #knownElements(value: Value): Reader | undefined {
    const scalar = repeatedScalar(this.b, value);
    if (scalar) return { get: (_, type = scalar.type) => splat(this.b, scalar, type) };
    const { op, buffers } = this.#site;
    return buffers.homeOf(op, value) ?? (isLarge(value) ? buffers.globalFor(op, value) : undefined);
  }
}
