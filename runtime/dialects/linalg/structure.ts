// One view of every structured op, and what follows from it.
import {
  AffineMap,
  BaseMemRefType,
  type Block,
  type Builder,
  createOrFold,
  DYNAMIC,
  index,
  type MemoryEffect,
  MemRefType,
  type Operation,
  RankedTensorType,
  TensorType,
  type Type,
  type Value,
} from "ods-ts";
import { type MixedIndex, range, typesOf } from "ods-ts/authoring";
import { indexValue } from "ods-ts/dialects/arith";
import { DimOp } from "ods-ts/dialects/memref";
import { sizeOf } from "ods-ts/dialects/tensor";
import type { LinalgOp } from "ods-ts/interfaces";
import { loopsIn, projectedLoops } from "./notation.js";

export type LoopKind = "parallel" | "reduction";

export interface Structure {
  readonly operation: Operation;
  /** The inputs, and then the inits. Each has the map and the block argument in the same position. */
  readonly operands: readonly Value[];
  readonly inputs: readonly Value[];
  readonly inits: readonly Value[];
  readonly maps: readonly AffineMap[];
  readonly iterators: readonly LoopKind[];
  readonly body: Block;
  /** The new element of each init. */
  readonly yielded: readonly Value[];
}

/** The parts of a valid structured op, as they are now. */
export function structureOf(op: LinalgOp): Structure {
  const { operation } = op;
  const { operands } = operation;
  const { start } = op.getDpsInitsMutable();
  const body = operation.regions[0].entry;
  return {
    operation,
    operands,
    inputs: operands.slice(0, start),
    inits: operands.slice(start),
    maps: op.getIndexingMapsArray(),
    iterators: op.getIteratorTypesArray(),
    body,
    yielded: body.terminator?.operands ?? [],
  };
}

/** Anything else, a vector too, counts as a scalar. */
export const isArray = (type: Type): type is TensorType | BaseMemRefType =>
  type instanceof TensorType || type instanceof BaseMemRefType;

export const shapeOf = ({ type }: Value): readonly number[] => (isArray(type) && type.hasRank ? type.shape : []);
export const elementTypeOf = ({ type }: Value): Type => (isArray(type) ? type.elementType : type);
export const tensorTypesOf = (inits: readonly Value[]): Type[] =>
  typesOf(inits).filter((type) => type instanceof TensorType);

/** Maps that go over `rank` dimensions in order, and broadcast scalars. */
export const elementwiseMaps = (operands: readonly Value[], rank: number): AffineMap[] =>
  operands.map((operand) => (shapeOf(operand).length === 0 ? AffineMap.get(rank, 0, []) : AffineMap.identity(rank)));

/** A loop is parallel if it indexes an output. */
export function impliedIterators(outputMaps: readonly AffineMap[]): LoopKind[] {
  const used = new Set(outputMaps.flatMap(({ results }) => results.flatMap(loopsIn)));
  return range(outputMaps.at(0)?.dimCount ?? 0).map((loop) => (used.has(loop) ? "parallel" : "reduction"));
}

/** A dimension of an operand. */
export interface Axis {
  readonly operand: Value;
  readonly dim: number;
}

type Indexing = Pick<Structure, "operands" | "maps" | "iterators">;

/** For each loop, the dimensions whose whole index it is. */
export function axesOfLoops({ operands, maps, iterators }: Indexing): Axis[][] {
  const axes = iterators.map((): Axis[] => []);
  maps.forEach(({ results }, position) =>
    results.forEach((expr, dim) => {
      if (expr.kind === "dim") axes[expr.position].push({ operand: operands[position], dim });
    }),
  );
  return axes;
}

export const staticSizeOf = ({ operand, dim }: Axis): number => shapeOf(operand)[dim];
const staticRangeOf = (axes: readonly Axis[]): number =>
  axes.map(staticSizeOf).find((size) => size !== DYNAMIC) ?? DYNAMIC;

/** The extent of each loop, or `DYNAMIC` where no operand's type tells it. */
export const staticLoopRanges = (structure: Structure): number[] => axesOfLoops(structure).map(staticRangeOf);

/** The size of a dimension of a ranked tensor or memref. */
function sizeOfAxis(builder: Builder, { operand, dim }: Axis): MixedIndex {
  if (operand.is(RankedTensorType)) return sizeOf(builder, operand, dim);
  const source = operand.as(MemRefType);
  if (source.type.shape[dim] !== DYNAMIC) return source.type.shape[dim];
  return createOrFold(builder, DimOp, { source, index: indexValue(builder, dim) })[0].as(index);
}

/** The extent of each loop. Makes a `dim` op for each that is not static. */
export const loopRanges = (builder: Builder, structure: Structure): MixedIndex[] =>
  axesOfLoops(structure).map((axes) => {
    const extent = staticRangeOf(axes);
    return extent === DYNAMIC ? sizeOfAxis(builder, axes[0]) : extent;
  });

/** Whether the body uses the element of the operand in this position. */
export const payloadReads = ({ body }: Structure, position: number): boolean => body.arguments[position].hasUses;

/** Whether every element of the init in this position among the operands is replaced, whatever it was. */
export function overwritesInit(structure: Structure, position: number): boolean {
  const loops = projectedLoops(structure.maps[position]);
  if (!loops || payloadReads(structure, position)) return false;
  // Nothing is written if any other loop is empty.
  return staticLoopRanges(structure).every(
    (extent, loop) => loops.includes(loop) || (extent !== DYNAMIC && extent > 0),
  );
}

export function effectsOf(structure: Structure): MemoryEffect[] {
  return structure.operands.flatMap((value, position): MemoryEffect[] => {
    if (!(value.type instanceof BaseMemRefType)) return [];
    const reads: MemoryEffect[] = payloadReads(structure, position) ? [{ kind: "read", value }] : [];
    if (position < structure.inputs.length) return reads;
    return [...reads, { kind: "write", value, full: structure.maps[position].isPermutation }];
  });
}
