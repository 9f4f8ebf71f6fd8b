// The ops of the tensor dialect that look at a tensor, or at a part of it, and those that replace a part.
import { type BufferAccess, type BufferRewriter, DYNAMIC, integerConstantOf, MemRefType, type Use } from "ods-ts";
import { type Groups, groupsOf, outputShapeOf, sliceOf } from "ods-ts/authoring";
import { indexValue } from "ods-ts/dialects/arith";
import * as memref from "ods-ts/dialects/memref";
import * as tensor from "ods-ts/dialects/tensor";
import { type Buffer, bufferType, pickSameSlice } from "../../../transforms/bufferization/index.js";
import type { MemRefs } from "../memrefs.js";
import { buildDim, isRanked, type Ranked, sizeOf, skipCasts } from "../sizes.js";
import { type Entry, model, SHAPE_ONLY, updated, viewed } from "./model.js";

type Insertion = tensor.InsertSliceOp | tensor.ParallelInsertSliceOp;

const partOf = (b: BufferRewriter, source: Ranked, op: tensor.ExtractSliceOp | Insertion): Ranked =>
  memref.buildSubView(b, { source, ...sliceOf(op), dropDims: tensor.droppedDimsOf(op) }).result;

const accessOfInsertion = (op: Insertion, { index }: Use): BufferAccess | undefined =>
  index === 0 ? undefined : { ...updated(op), inserted: op.source };

function insert(op: Insertion, b: BufferRewriter, memrefs: MemRefs): void {
  const [source, dest] = op.operation.operandUses.slice(0, 2).map((use) => b.bufferOf(use));
  const view = skipCasts(source).definingOp?.tryAs(memref.SubViewOp);
  if (view && skipCasts(view.source) === skipCasts(dest) && pickSameSlice(view.operation, op.operation)) return;
  if (isRanked(dest)) memrefs.copy(b, source, partOf(b, dest, op));
}

/** Whether the type shows that the elements of each group are evenly spaced. */
function isSurelyCollapsible(type: MemRefType, groups: Groups): boolean {
  if (!type.layout) return true;
  const [{ shape }, strides] = [type, type.stridesAndOffset()?.strides];
  const follows = (outer: number, inner: number): boolean =>
    strides !== undefined &&
    ![strides[inner], shape[inner]].includes(DYNAMIC) &&
    strides[outer] === strides[inner] * shape[inner];
  return groups.every((group) =>
    group.filter((dim) => shape[dim] !== 1).every((dim, n, long) => n === 0 || follows(long[n - 1], dim)),
  );
}

/** With the identity layout. Of an unranked buffer, that is known only if it was cast from one. */
function contiguous(b: BufferRewriter, buffer: Buffer, memrefs: MemRefs): Buffer {
  const original = skipCasts(buffer);
  if (!isRanked(original)) return memrefs.duplicate(b, original, true);
  return memrefs.conform(b, original, bufferType(original.type, original.type.memorySpace));
}

export const tensorViewModels = (memrefs: MemRefs): Entry[] => [
  model(tensor.RankOp, {
    getBufferAccess: () => SHAPE_ONLY,
    bufferize: (op, b) =>
      b.bind(op.operation.results[0], memref.RankOp.create(b, { memref: b.bufferOf(op.tensor) }).operation.results[0]),
  }),
  model(tensor.DimOp, {
    getBufferAccess: () => SHAPE_ONLY,
    bufferize({ source: tensor, index, result }, b) {
      const [source, dim] = [b.bufferOf(tensor), Number(integerConstantOf(index)?.value ?? -1)];
      if (isRanked(source) && dim >= 0 && dim < source.type.rank) b.bind(result, indexValue(b, sizeOf(b, source, dim)));
      else b.bind(result, buildDim(b, source, index));
    },
  }),
  model(tensor.ExtractOp, {
    bufferize: ({ tensor, indices, result }, b) =>
      b.bind(result, memref.LoadOp.create(b, { memref: b.bufferOf(tensor), indices }).result),
  }),
  model(tensor.InsertOp, {
    getBufferAccess: updated,
    bufferize: ({ scalar, indices, result }, b) =>
      void memref.StoreOp.create(b, { value: scalar, memref: b.bufferOf(result), indices }),
  }),

  model(tensor.ExtractSliceOp, {
    getBufferAccess: viewed,
    bufferize: (op, b) => b.bind(op.result, partOf(b, b.bufferOf(op.source), op)),
  }),
  model(tensor.InsertSliceOp, { getBufferAccess: accessOfInsertion, bufferize: (op, b) => insert(op, b, memrefs) }),
  model(tensor.ParallelInsertSliceOp, {
    getBufferAccess: accessOfInsertion,
    bufferize: (op, b) => insert(op, b, memrefs),
  }),

  model(tensor.CastOp, { getBufferAccess: (op) => ({ result: op.dest }) }),
  model(tensor.CollapseShapeOp, {
    getBufferAccess: viewed,
    bufferize(op, b) {
      const [buffer, reassociation] = [b.bufferOf(op.src), groupsOf(op)];
      const src = isSurelyCollapsible(buffer.type, reassociation) ? buffer : memrefs.duplicate(b, buffer, true);
      if (isRanked(src)) b.bind(op.result, memref.buildCollapseShape(b, { src, reassociation }).result);
    },
  }),
  model(tensor.ExpandShapeOp, {
    getBufferAccess: viewed,
    bufferize(op, b) {
      const { shape } = op.result.type;
      const output_shape = outputShapeOf(op).map((size, dim) =>
        shape[dim] === DYNAMIC ? indexValue(b, size) : shape[dim],
      );
      const parts = { src: b.bufferOf(op.src), reassociation: groupsOf(op), output_shape };
      b.bind(op.result, memref.buildExpandShape(b, parts).result);
    },
  }),
  model(tensor.ReshapeOp, {
    getBufferAccess: (op, { index }) => (index === 0 ? viewed(op) : undefined),
    bufferize(op, b) {
      const source = contiguous(b, b.bufferOf(op.source), memrefs);
      const shapeType = MemRefType.get(op.shape.type.shape, op.shape.type.elementType);
      const shape = memrefs.conform(b, b.bufferOf(op.shape), shapeType).as(shapeType);
      const result = bufferType(op.result.type, source.type.memorySpace);
      b.bind(op.result, memref.ReshapeOp.create(b, { source, shape, result }).result);
    },
  }),
];
