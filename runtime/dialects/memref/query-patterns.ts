// Folders and patterns for the ops that ask about a memref's shape and layout.
import {
  type Attribute,
  type Builder,
  type ConstantLookup,
  DYNAMIC,
  type FoldResult,
  index,
  IntegerAttr,
  integerConstantOf,
  materializeConstant,
  type Operation,
  pattern,
  type RewritePattern,
  type Rewriter,
  type Type,
  type Value,
} from "ods-ts";
import { countDynamic, dimensionToBigInt, type IndexValue } from "ods-ts/authoring";
import { IndexCastOp } from "ods-ts/dialects/arith";
import {
  AllocaOp,
  AllocOp,
  DimOp,
  ExtractStridedMetadataOp,
  LoadOp,
  type RankOp,
  ReshapeOp,
  SubViewOp,
  ViewOp,
} from "../../../generated/dialects/memref.js";
import { sourceOfCast, skipCasts } from "./casts.js";
import { layoutNumbers } from "./layouts.js";

export const materializeInArith = (builder: Builder, value: Attribute, type: Type): Value | undefined =>
  materializeConstant(builder, "arith", value, type);

const indexAttr = (value: number): IntegerAttr => IntegerAttr.get(index, dimensionToBigInt(value));

export const foldRank = ({ memref: { type } }: RankOp): FoldResult | undefined =>
  type.hasRank ? indexAttr(type.rank) : undefined;

/** One value for each `?` in the shape of the op's result, if the op is given them. */
function dynamicSizesOf(op: Operation): readonly IndexValue[] | undefined {
  return (op.tryAs(AllocOp) ?? op.tryAs(AllocaOp))?.dynamicSizes ?? (op.tryAs(ViewOp) ?? op.tryAs(SubViewOp))?.sizes;
}

export function foldDim(op: DimOp, constantOf: ConstantLookup): FoldResult | undefined {
  const { type, definingOp } = op.source;
  const dim = Number(integerConstantOf(constantOf(op.index))?.value ?? -1);
  if (dim < 0 || dim >= type.rank) return undefined;
  if (type.shape[dim] !== DYNAMIC) return indexAttr(type.shape[dim]);
  const position = countDynamic(type.shape.slice(0, dim));
  return (definingOp && dynamicSizesOf(definingOp))?.[position] ?? skipCasts(op)?.[0];
}

/** Whether `value`, which `user` can see, is also defined by the time of `earlier`, whose result `user` can see too. */
function isDefinedAt(value: Value, earlier: Operation, user: Operation): boolean {
  if (value.block === earlier.block) return !value.definingOp || value.definingOp.isBefore(earlier);
  return (
    user.block === earlier.block || (value.region !== earlier.region && value.region?.contains(earlier.region) === true)
  );
}

function loadReshapedSize(op: DimOp, rewriter: Rewriter): boolean {
  const reshape = op.source.definingOp?.tryAs(ReshapeOp);
  if (!reshape || !isDefinedAt(op.index, reshape.operation, op.operation)) return false;
  // The sizes may be overwritten later, so they are read right where the reshape read them.
  rewriter.setInsertionPointAfter(reshape.operation);
  const size = LoadOp.create(rewriter, { memref: reshape.shape, indices: [op.index] }).result;
  rewriter.replaceOp(op, size.type === index ? size : IndexCastOp.create(rewriter, { in: size, out: index }));
  return true;
}

export const dimPatterns: readonly RewritePattern[] = [pattern(DimOp, loadReshapedSize)];

/** Replaces the uses of the results that the source's type states by constants. A fold could replace only all or none. */
export function replaceStaticMetadata(op: ExtractStridedMetadataOp, rewriter: Rewriter): boolean {
  const { type } = op.source;
  const [offset, ...strides] = layoutNumbers(type) ?? [];
  const numbers = [offset, ...type.shape, ...strides];
  let changed = false;
  [op.offset, ...op.sizes, ...op.strides].forEach((result, n) => {
    const constant =
      result.hasUses && numbers[n] !== DYNAMIC && materializeInArith(rewriter, indexAttr(numbers[n]), index);
    if (!constant) return;
    rewriter.replaceAllUsesWith(result, constant);
    changed = true;
  });
  const source = sourceOfCast(op.source);
  if (source || changed) rewriter.modifyOpInPlace(op, () => (op.source = source ?? op.source));
  return changed || source !== undefined;
}

export const metadataPatterns: readonly RewritePattern[] = [pattern(ExtractStridedMetadataOp, replaceStaticMetadata)];
