// A memref is held as the parts of its descriptor. Those that its type tells are constants.
import { type BaseMemRefType, Value } from "ods-ts";
import type { MixedIndex } from "ods-ts/dialects/memref";
import type { Code } from "../binary/code.js";
import { constant, knownValue, type Operand } from "../binary/operands.js";
import { type Address, addressOf, type Term, toI32 } from "./addresses.js";
import type { FunctionEmitter } from "./function.js";
import type { Parts } from "./types.js";

export interface Descriptor {
  /** What `dealloc` frees. */
  readonly allocated: Operand;
  /** What the offset counts from. */
  readonly base: Operand;
  /** The address of the element whose indices are all 0. */
  readonly start: Operand;
  readonly rank: Operand;
  /** An unranked memref has a size of 1 and a stride of 0 in each place past its rank. */
  readonly sizes: readonly Operand[];
  readonly strides: readonly Operand[];
}

export function descriptorOf(fn: FunctionEmitter, memref: Value): Descriptor {
  const [allocated, base, start, rank, ...extents] = fn.get(memref);
  const room = extents.length / 2;
  return { allocated, base, start, rank, sizes: extents.slice(0, room), strides: extents.slice(room) };
}

export function partsOf(fn: FunctionEmitter, type: BaseMemRefType, descriptor: Descriptor): Parts {
  const { allocated, base, start, rank, sizes, strides } = descriptor;
  const room = type.hasRank ? type.rank : fn.layouts.maxRank;
  const padded = (extents: readonly Operand[], padding: number): Operand[] =>
    Array.from({ length: room }, (_, dim) => extents.at(dim) ?? constant("i64", padding));
  const parts = [allocated, base, start, rank, ...padded(sizes, 1), ...padded(strides, 0)];
  return fn.layouts.fieldsOf(type).map(({ known }, n) => known ?? parts[n]);
}

export const indexOperand = (fn: FunctionEmitter, entry: MixedIndex): Operand =>
  entry instanceof Value ? fn.one(entry) : constant("i64", entry);

export const productOf = (code: Code, factors: readonly Operand[]): Operand =>
  factors.reduce<Operand>((product, factor) => code.op("mul", product, factor), constant("i64", 1));

/** The strides of dimensions that lie one inside the next. */
export function nestedStrides(
  code: Code,
  sizes: readonly Operand[],
  innermost: Operand = constant("i64", 1),
): Operand[] {
  const strides = sizes.map(() => innermost);
  for (let dim = sizes.length - 1; dim > 0; dim--) strides[dim - 1] = code.op("mul", strides[dim], sizes[dim]);
  return strides;
}

/** A buffer of its own, in row-major order. */
export function wholeBuffer(code: Code, allocated: Operand, base: Operand, sizes: readonly Operand[]): Descriptor {
  return {
    allocated,
    base,
    start: base,
    rank: constant("i32", sizes.length),
    sizes,
    strides: nestedStrides(code, sizes),
  };
}

export function addressIn(
  code: Code,
  { start, strides }: Pick<Descriptor, "start" | "strides">,
  indices: readonly Operand[],
  elementBytes: number,
): Address {
  const terms = indices.map((index, dim): Term => {
    const stride = knownValue(strides[dim]);
    if (stride !== undefined) return [index, stride * BigInt(elementBytes)];
    return [code.op("mul", toI32(code, index), toI32(code, strides[dim])), elementBytes];
  });
  return addressOf(code, [[start, 1], ...terms]);
}

/** Stops the program at an index that is out of bounds, if it is compiled with checks. */
export function checkIndex(fn: FunctionEmitter, { sizes }: Descriptor, dim: number, index: Operand): void {
  if (!fn.program.facts.checked) return;
  const message = `is out of bounds: the index is {0}, but dimension ${dim} has size {1}`;
  fn.failIf(fn.code.op("ge_u", index, sizes[dim]), message, index, sizes[dim]);
}

export function elementOf(fn: FunctionEmitter, memref: Value<BaseMemRefType>, indexValues: readonly Value[]): Address {
  const descriptor = descriptorOf(fn, memref);
  const indices = indexValues.map((index) => fn.one(index));
  indices.forEach((index, dim) => checkIndex(fn, descriptor, dim, index));
  return addressIn(fn.code, descriptor, indices, fn.layouts.sizeOf(memref.type.elementType));
}
