// Checks that many ops make of their lists of dimensions and their operands.
import {
  type Block,
  constantOf,
  DenseElementsAttr,
  DYNAMIC,
  IntegerAttr,
  type Operation,
  type RankedTensorType,
  type Type,
  type Value,
} from "ods-ts";
import { formatShape, mayAllEqual, range, typesOf, withoutDims } from "ods-ts/authoring";

export type Tensor = Value<RankedTensorType>;

export const numbers = (list: readonly bigint[]): number[] => list.map(Number);

/** The dimensions below `rank` that are in none of the lists. */
export const otherDimensions = (rank: number, ...lists: readonly (readonly number[])[]): number[] =>
  withoutDims(range(rank), lists.flat());

/** The entries of a constant that is a short list of integers, such as a shape. */
export function integersIn(value: Value): number[] | undefined {
  const attribute = constantOf(value);
  if (!(attribute instanceof DenseElementsAttr) || attribute.elementCount > MAX_RANK) return undefined;
  const entries = [...attribute.elements()];
  return entries.every((entry) => entry instanceof IntegerAttr) ? entries.map(({ value }) => Number(value)) : undefined;
}

/** A splat may stand for any number of entries, so lists that state a rank are cut off here. */
export const MAX_RANK = 4096;

export const argumentTypes = (block: Block): Type[] => typesOf(block.arguments);

export const returnedTypes = (block: Block): Type[] => typesOf(block.terminator?.operands ?? []);

export function checkLength(op: Operation, name: string, length: number, wanted: number): void {
  if (length !== wanted)
    throw op.error(`needs ${wanted} ${wanted === 1 ? "entry" : "entries"} in ${name}, but has ${length}`);
}

/** Each entry is a dimension below `rank`, and none comes twice. */
export function checkDimensions(op: Operation, name: string, dims: readonly number[], rank: number): void {
  const seen = new Set<number>();
  for (const dim of dims) {
    if (dim < 0 || dim >= rank)
      throw op.error(`has ${dim} in ${name}, which is no dimension of a tensor of rank ${rank}`);
    if (seen.has(dim)) throw op.error(`has the dimension ${dim} twice in ${name}`);
    seen.add(dim);
  }
}

export function checkAscending(op: Operation, name: string, dims: readonly number[]): void {
  if (dims.some((dim, n) => n > 0 && dim < dims[n - 1]))
    throw op.error(`needs ${name} in rising order, but has ${formatShape(dims)}`);
}

export function checkAtLeast(op: Operation, name: string, values: readonly number[], least: number): void {
  if (values.some((value) => value < least))
    throw op.error(`needs ${name} of at least ${least}, but has [${values.join(", ")}]`);
}

export function checkShapesAgree(op: Operation, what: string, a: readonly number[], b: readonly number[]): void {
  if (!mayAllEqual(a, b)) throw op.error(`needs ${what} to agree, but has ${formatShape(a)} and ${formatShape(b)}`);
}

/** There is at least one tensor, and all may have one shape. */
export function checkOneShape(op: Operation, name: string, tensors: readonly Tensor[]): void {
  if (tensors.length === 0) throw op.error(`needs at least one value in ${name}`);
  tensors.reduce((known: readonly number[], { type: { shape } }) => {
    checkShapesAgree(op, `the shapes of ${name}`, known, shape);
    return known.map((size, dim) => (size === DYNAMIC ? shape[dim] : size));
  }, tensors[0].type.shape);
}

export const tensorTypes = (tensors: readonly Tensor[]): RankedTensorType[] => tensors.map(({ type }) => type);
