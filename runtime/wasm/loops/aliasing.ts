// Whether two memrefs share memory: known from where they come from, or tested as the program runs.
import { BaseMemRefType, BlockArgument, type Builder, DYNAMIC, i1, index, type MemRefType, type Value } from "ods-ts";
import {
  AddIOp,
  buildAllOf,
  buildConstant,
  CmpIOp,
  MaxSIOp,
  MinSIOp,
  MulIOp,
  OrIOp,
  SubIOp,
} from "ods-ts/dialects/arith";
import {
  AllocaOp,
  AllocOp,
  ExtractAlignedPointerAsIndexOp,
  ExtractStridedMetadataOp,
  GetGlobalOp,
  type IndexValue,
} from "ods-ts/dialects/memref";
import { ViewLikeOpInterface } from "ods-ts/interfaces";
import { Layouts, Unsupported } from "../codegen/types.js";

type MemRef = Value<MemRefType>;

/** Of one element. Undefined if the back end has no such type, which it will report. */
function bytesOf({ type }: MemRef): number | undefined {
  try {
    return type.elementType instanceof BaseMemRefType ? undefined : new Layouts(0).sizeOf(type.elementType);
  } catch (error) {
    if (error instanceof Unsupported) return undefined;
    throw error;
  }
}

export const hasKnownExtent = (memref: MemRef): boolean =>
  bytesOf(memref) !== undefined && memref.type.stridesAndOffset() !== undefined;

/** The value of which `memref` is a view. */
function originOf(memref: Value): Value {
  for (;;) {
    const source = memref.definingOp?.tryAs(ViewLikeOpInterface)?.getViewSource();
    if (!source) return memref;
    memref = source;
  }
}

const isAllocation = ({ definingOp: op }: Value): boolean => op !== undefined && (op.is(AllocOp) || op.is(AllocaOp));

/** An argument of a block around the allocation had its value before that memory was there. */
const isYoungerThan = (allocation: Value, other: Value): boolean =>
  other instanceof BlockArgument && other.block.isEntry && other.region?.contains(allocation.region) === true;

export function mayOverlap(first: MemRef, second: MemRef): boolean {
  const [a, b] = [originOf(first), originOf(second)];
  if (a === b) return true;
  const [globalA, globalB] = [a, b].map((origin) => origin.definingOp?.tryAs(GetGlobalOp));
  if (globalA && globalB) return globalA.name === globalB.name;
  if ((globalA ?? isAllocation(a)) && (globalB ?? isAllocation(b))) return false;
  return !(isAllocation(a) && isYoungerThan(a, b)) && !(isAllocation(b) && isYoungerThan(b, a));
}

/** Whether the type lets two lists of indices name one element, as a stride of zero does. */
export function mayOverlapItself({ type }: MemRef): boolean {
  if (!type.layout) return false;
  const strides = type.stridesAndOffset()?.strides;
  if (!strides || strides.includes(DYNAMIC)) return true;
  const dims = strides.map((stride, dim) => ({ stride: Math.abs(stride), size: type.shape[dim] }));
  let reach = 0;
  for (const { stride, size } of dims.filter(({ size }) => size !== 1).sort((a, b) => a.stride - b.stride)) {
    if (stride <= reach) return true;
    reach += size === DYNAMIC ? Infinity : stride * (size - 1);
  }
  return false;
}

/** Builds the tests, as the program runs, of what the types and origins leave open. */
export class MemoryTests {
  readonly #builder: Builder;

  constructor(builder: Builder) {
    this.#builder = builder;
  }

  areApart(first: MemRef, second: MemRef): Value<typeof i1> {
    const [a, b] = [this.#addressRange(first), this.#addressRange(second)];
    return OrIOp.create(this.#builder, { lhs: this.#isLess(a.last, b.first), rhs: this.#isLess(b.last, a.first) })
      .result;
  }

  /** True if each dimension steps over all that those after it span, as in any slice of an ordinary buffer. */
  hasDistinctElements(source: MemRef): Value<typeof i1> {
    const { sizes, strides } = ExtractStridedMetadataOp.create(this.#builder, { source });
    let reach = this.#constant(0);
    const tests = [...sizes.keys()].reverse().map((dim) => {
      const test = this.#isLess(reach, strides[dim]);
      reach = this.#add(reach, this.#span(sizes[dim], strides[dim]));
      return test;
    });
    return buildAllOf(this.#builder, tests);
  }

  /** The addresses of the lowest and the highest byte. */
  #addressRange(source: MemRef): { first: IndexValue; last: IndexValue } {
    const builder = this.#builder;
    const { offset, sizes, strides } = ExtractStridedMetadataOp.create(builder, { source });
    const zero = this.#constant(0);
    let [lowest, highest] = [offset, offset];
    sizes.forEach((size, dim) => {
      const span = this.#span(size, strides[dim]);
      lowest = this.#add(lowest, MinSIOp.create(builder, { lhs: span, rhs: zero }).result);
      highest = this.#add(highest, MaxSIOp.create(builder, { lhs: span, rhs: zero }).result);
    });
    const base = ExtractAlignedPointerAsIndexOp.create(builder, { source }).aligned_pointer;
    const bytes = bytesOf(source) ?? 0;
    const addressOf = (element: IndexValue): IndexValue =>
      this.#add(base, MulIOp.create(builder, { lhs: element, rhs: this.#constant(bytes) }).result);
    return { first: addressOf(lowest), last: this.#add(addressOf(highest), this.#constant(bytes - 1)) };
  }

  #span(size: IndexValue, stride: IndexValue): IndexValue {
    const steps = SubIOp.create(this.#builder, { lhs: size, rhs: this.#constant(1) }).result;
    return MulIOp.create(this.#builder, { lhs: steps, rhs: stride }).result;
  }

  #constant(value: number): IndexValue {
    return buildConstant(this.#builder, index, value);
  }

  #add(lhs: IndexValue, rhs: IndexValue): IndexValue {
    return AddIOp.create(this.#builder, { lhs, rhs }).result;
  }

  #isLess(lhs: IndexValue, rhs: IndexValue): Value<typeof i1> {
    return CmpIOp.create(this.#builder, { predicate: "slt", lhs, rhs }).result;
  }
}
