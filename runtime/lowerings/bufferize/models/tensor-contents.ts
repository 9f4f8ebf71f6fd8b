// The ops of the tensor dialect that compute elements.
import {
  type BufferRewriter,
  DYNAMIC,
  FloatType,
  index,
  IntegerType,
  isSignlessInteger,
  type OpView,
  type Region,
  type ShapedType,
  type Type,
  type Value,
} from "ods-ts";
import { bitWidth, type IndexValue, type MixedIndex, staticPart } from "ods-ts/authoring";
import {
  addIndices,
  BitcastOp,
  buildAnyOf,
  buildConstant,
  CmpIOp,
  IndexCastOp,
  indexValue,
} from "ods-ts/dialects/arith";
import { buildUnrealizedCast } from "ods-ts/dialects/builtin";
import { buildSubView, LoadOp, StoreOp } from "ods-ts/dialects/memref";
import { buildIf } from "ods-ts/dialects/scf";
import * as tensor from "ods-ts/dialects/tensor";
import type { MemRefs } from "../memrefs.js";
import { dynamicSizes, fill, forEachIndex, isRanked, type Ranked, sizeOf, sizesOf } from "../sizes.js";
import { type Entry, model, updated } from "./model.js";

/** Fills the op's result from the elements of its operands that are tensors. */
export function mapElements({ operation }: OpView, b: BufferRewriter, compute: (...elements: Value[]) => Value): void {
  const buffers = operation.operandUses.map((use) => b.bufferOf(use));
  if (!buffers.every(isRanked)) throw operation.error("cannot be bufferized on tensors without a rank");
  const [[first], [result]] = [buffers, operation.results];
  const target = b.allocate(
    result,
    dynamicSizes(b, result.type as ShapedType, (dim) => sizeOf(b, first, dim)),
  );
  fill(b, target, (indices) => compute(...buffers.map((memref) => LoadOp.create(b, { memref, indices }).result)));
}

/** Moves the body of a `generate` or a `pad` to the insertion point, and stores what it yields. */
function storeYielded(b: BufferRewriter, { entry: body }: Region, memref: Ranked, indices: IndexValue[]): void {
  const [{ value, operation }] = body.operations.flatMap((op) => op.tryAs(tensor.YieldOp) ?? []);
  b.inlineBlockBefore(body, StoreOp.create(b, { value, memref, indices }), indices);
  b.eraseOp(operation);
}

function copyInto(b: BufferRewriter, memrefs: MemRefs, source: Ranked, target: Ranked, offsets: MixedIndex[]): void {
  const sizes = sizesOf(b, source);
  // There is nothing to copy then, and no subview may start past the end.
  const isEmpty = target.type.shape.some((size, dim) => size !== DYNAMIC && staticPart(offsets[dim]) >= size);
  if (isEmpty || sizes.includes(0)) return;
  memrefs.copy(b, source, buildSubView(b, { source: target, offsets, sizes }).result);
}

function pad(op: tensor.PadOp, b: BufferRewriter, memrefs: MemRefs): void {
  const [source, { low, high }] = [b.bufferOf(op.source), tensor.paddingOf(op)];
  const ends = sizesOf(b, source).map((size, dim) => addIndices(b, low[dim], size));
  const target = b.allocate(
    op.result,
    dynamicSizes(b, op.result.type, (dim) => addIndices(b, ends[dim], high[dim])),
  );
  const isConstant = tensor.constantPaddingOf(op) !== undefined;
  const compare = (predicate: "slt" | "sge", lhs: IndexValue, bound: MixedIndex): Value<IntegerType<1, "signless">> =>
    CmpIOp.create(b, { predicate, lhs, rhs: indexValue(b, bound) }).result;
  forEachIndex(b, sizesOf(b, target), (indices) => {
    if (isConstant) return storeYielded(b, op.region, target, indices);
    // The body may be undefined for the indices that the source fills.
    const tests = indices.flatMap((at, dim) => [compare("slt", at, low[dim]), compare("sge", at, ends[dim])]);
    if (tests.length === 0) return;
    const condition = buildAnyOf(b, tests);
    buildIf(b, { condition, then: () => storeYielded(b, op.region, target, indices) });
  });
  copyInto(b, memrefs, source, target, [...low]);
}

function concatenate(op: tensor.ConcatOp, b: BufferRewriter, memrefs: MemRefs): void {
  const [inputs, axis] = [op.inputs.map((input) => b.bufferOf(input)), Number(op.dim)];
  const starts: MixedIndex[] = [0];
  inputs.forEach((input, n) => starts.push(addIndices(b, starts[n], sizeOf(b, input, axis))));
  const sizeAt = (dim: number): MixedIndex => (dim === axis ? starts[inputs.length] : sizeOf(b, inputs[0], dim));
  const target = b.allocate(op.result, dynamicSizes(b, op.result.type, sizeAt));
  inputs.forEach((input, n) => {
    copyInto(
      b,
      memrefs,
      input,
      target,
      input.type.shape.map((_, dim) => (dim === axis ? starts[n] : 0)),
    );
  });
}

function fromElements({ elements, result }: tensor.FromElementsOp, b: BufferRewriter): void {
  const [memref, { shape }] = [b.allocate(result), result.type];
  const longest = elements.length > 0 ? Math.max(0, ...shape) : 0;
  const numbers = Array.from({ length: longest }, (_, n) => buildConstant(b, index, n));
  const position = shape.map(() => 0);
  for (const value of elements) {
    StoreOp.create(b, { value, memref, indices: position.map((at) => numbers[at]) });
    for (let dim = shape.length - 1; dim >= 0 && ++position[dim] === shape[dim]; dim--) position[dim] = 0;
  }
}

/** For each dimension of the picked part after those of the coordinates, the dimension of the whole that it is. */
function partDims(coordinates: ShapedType, whole: ShapedType, part: ShapedType, picked: readonly number[]): number[] {
  const all = whole.shape.map((_, dim) => dim);
  return part.rank === coordinates.rank - 1 + whole.rank ? all : all.filter((dim) => !picked.includes(dim));
}

/** Pairs each element of a gather's result, or of a scatter's source, with the element of the whole that it picks. */
function forEachPick(
  b: BufferRewriter,
  [coordinates, whole, part]: readonly Ranked[],
  picked: readonly number[],
  move: (inWhole: IndexValue[], inPart: IndexValue[]) => void,
): void {
  const dims = partDims(coordinates.type, whole.type, part.type, picked);
  const sizes = sizesOf(b, part);
  forEachIndex(b, sizes.slice(0, coordinates.type.rank - 1), (outer) => {
    const starts = picked.map((_, n) => {
      const { result } = LoadOp.create(b, { memref: coordinates, indices: [...outer, indexValue(b, n)] });
      return result.is(index) ? result : IndexCastOp.create(b, { in: result.as(isSignlessInteger), out: index }).out;
    });
    forEachIndex(b, sizes.slice(outer.length), (inner) => {
      const inWhole = whole.type.shape.map((_, dim) => starts[picked.indexOf(dim)] ?? inner[dims.indexOf(dim)]);
      move(inWhole, [...outer, ...inner]);
    });
  });
}

function moveElement(b: BufferRewriter, from: Ranked, at: IndexValue[], memref: Ranked, indices: IndexValue[]): void {
  StoreOp.create(b, { value: LoadOp.create(b, { memref: from, indices: at }).result, memref, indices });
}

function gather(op: tensor.GatherOp, b: BufferRewriter): void {
  const [coordinates, whole, picked] = [b.bufferOf(op.indices), b.bufferOf(op.source), op.gather_dims.map(Number)];
  const [dims, outerRank] = [partDims(coordinates.type, whole.type, op.result.type, picked), coordinates.type.rank - 1];
  const sizeAt = (dim: number): MixedIndex =>
    dim < outerRank ? sizeOf(b, coordinates, dim) : sizeOf(b, whole, dims[dim - outerRank]);
  const part = b.allocate(op.result, dynamicSizes(b, op.result.type, sizeAt));
  forEachPick(b, [coordinates, whole, part], picked, (inWhole, inPart) => moveElement(b, whole, inWhole, part, inPart));
}

function scatter(op: tensor.ScatterOp, b: BufferRewriter): void {
  const [coordinates, whole, part] = [op.indices, op.result, op.source].map((each) => b.bufferOf(each));
  forEachPick(b, [coordinates, whole, part], op.scatter_dims.map(Number), (inWhole, inPart) =>
    moveElement(b, part, inPart, whole, inWhole),
  );
}

/** `arith.bitcast` takes only floats and signless integers. */
function bitcast(b: BufferRewriter, element: Value, type: Type): Value {
  const plain = (each: Type): FloatType | IntegerType<number, "signless"> =>
    each instanceof FloatType ? each : IntegerType.get(bitWidth(each));
  const [bits, out] = [buildUnrealizedCast(b, element, plain(element.type)), plain(type)];
  return buildUnrealizedCast(b, bits.type === out ? bits : BitcastOp.create(b, { in: bits, out }).out, type);
}

export const tensorContentModels = (memrefs: MemRefs): Entry[] => [
  model(tensor.EmptyOp, {
    getBufferOrigin: () => "empty",
    bufferize: (op, b) => void b.allocate(op.result, op.dynamicSizes),
  }),
  model(tensor.SplatOp, { bufferize: (op, b) => fill(b, b.allocate(op.aggregate, op.dynamicSizes), () => op.input) }),
  model(tensor.FromElementsOp, { bufferize: fromElements }),
  model(tensor.GenerateOp, {
    bufferize(op, b) {
      const target = b.allocate(op.result, op.dynamicExtents);
      forEachIndex(b, sizesOf(b, target), (indices) => storeYielded(b, op.body, target, indices));
    },
  }),
  model(tensor.PadOp, { bufferize: (op, b) => pad(op, b, memrefs) }),
  model(tensor.ConcatOp, { bufferize: (op, b) => concatenate(op, b, memrefs) }),
  model(tensor.GatherOp, { bufferize: gather }),
  model(tensor.ScatterOp, {
    getBufferAccess: (op, use) => (use.index === 1 ? updated(op) : undefined),
    bufferize: scatter,
  }),
  model(tensor.BitcastOp, {
    bufferize: (op, b) => mapElements(op, b, (element) => bitcast(b, element, op.dest.type.elementType)),
  }),
];
