// Folders and patterns that pass on what is known of sizes.
import {
  type ConstantLookup,
  DYNAMIC,
  type FoldResult,
  index,
  IntegerAttr,
  integerConstantOf,
  isRefinementOf,
  isSignlessInteger,
  pattern,
  RankedTensorType,
  type RewritePattern,
  type Rewriter,
  TensorType,
  Value,
} from "ods-ts";
import {
  countValues,
  dimensionToBigInt,
  equal,
  type IndexValue,
  mayAllEqual,
  patternsOn,
  staticPart,
  valuesIn,
  withConstants,
} from "ods-ts/authoring";
import { IndexCastOp } from "ods-ts/dialects/arith";
import { DestinationStyleOpInterface } from "ods-ts/interfaces";
import {
  CastOp,
  ConcatOp,
  DimOp,
  EmptyOp,
  ExtractOp,
  GenerateOp,
  type RankOp,
  ReshapeOp,
  SplatOp,
} from "../../../generated/dialects/tensor.js";
import { encodingOf, replaceThroughCast, sourceOfGeneralizingCast } from "./casts.js";
import { givenSizes, joinedShape, knownSize, type Ranked } from "./shapes.js";

export const foldRank = ({ tensor: { type } }: RankOp): FoldResult | undefined =>
  type.hasRank ? IntegerAttr.get(index, type.rank) : undefined;

/** An operand of the op that makes `tensor`, if it is sure to have the same shape. */
function sameShapedSource(tensor: Value): Value | undefined {
  const producer = tensor.definingOp;
  const cast = producer?.tryAs(CastOp)?.source;
  if (cast) return cast.type.rank > 0 ? cast : undefined;
  const isTensor = ({ type }: Value): boolean => type instanceof TensorType;
  const inits = producer?.tryAs(DestinationStyleOpInterface)?.getDpsInitsMutable().values.filter(isTensor);
  return inits && inits[producer?.results.filter(isTensor).findIndex((result) => result === tensor) ?? -1];
}

export function foldDim(op: DimOp, constantOf: ConstantLookup): FoldResult | undefined {
  const dim = integerConstantOf(constantOf(op.index))?.value;
  const size = dim === undefined ? undefined : knownSize(op.source, Number(dim));
  if (size instanceof Value) return size;
  if (size !== undefined) return IntegerAttr.get(index, typeof size === "bigint" ? size : dimensionToBigInt(size));
  const source = sameShapedSource(op.source);
  if (!source || source === op.source) return undefined;
  op.operation.operandUses[0].set(source);
  return op.result;
}

function readReshapedSize(op: DimOp, rewriter: Rewriter): boolean {
  const shape: Value | undefined = op.source.definingOp?.tryAs(ReshapeOp)?.shape;
  if (!shape?.is<RankedTensorType>(RankedTensorType)) return false;
  const size = ExtractOp.create(rewriter, { tensor: shape, indices: [op.index] }).result;
  const out = size.is(isSignlessInteger) ? IndexCastOp.create(rewriter, { in: size, out: index }).out : size;
  rewriter.replaceOp(op, out);
  return true;
}

export const dimPatterns: readonly RewritePattern[] = [pattern(DimOp, readReshapedSize)];

/** Moves the sizes that are constant operands into the type. `build` makes the op anew, from the remaining ones. */
function absorbConstantSizes(
  rewriter: Rewriter,
  old: Ranked,
  build: (dynamicSizes: IndexValue[], type: RankedTensorType) => Ranked,
): boolean {
  const sizes = withConstants(givenSizes(old) ?? []);
  if (countValues(sizes) === old.type.dynamicDimCount) return false;
  return replaceThroughCast(rewriter, old, sizes.map(staticPart), (type) => build(valuesIn(sizes), type));
}

export const emptyPatterns: readonly RewritePattern[] = patternsOn<EmptyOp>(EmptyOp, (op, rewriter) =>
  absorbConstantSizes(
    rewriter,
    op.result,
    (dynamicSizes, result) => EmptyOp.create(rewriter, { dynamicSizes, result }).result,
  ),
);

export const splatPatterns: readonly RewritePattern[] = patternsOn<SplatOp>(
  SplatOp,
  ({ input, aggregate: old }, rewriter) =>
    absorbConstantSizes(
      rewriter,
      old,
      (dynamicSizes, aggregate) => SplatOp.create(rewriter, { input, dynamicSizes, aggregate }).aggregate,
    ),
);

export const generatePatterns: readonly RewritePattern[] = patternsOn<GenerateOp>(
  GenerateOp,
  ({ body, result: old }, rewriter) =>
    absorbConstantSizes(
      rewriter,
      old,
      (dynamicExtents, result) => GenerateOp.create(rewriter, { dynamicExtents, body, result }).result,
    ),
);

/** A cast that tells more of an empty tensor becomes an empty tensor of that type. */
function emptyOfCastType({ operation, source, dest: { type } }: CastOp, rewriter: Rewriter): boolean {
  if (!source.definingOp?.is(EmptyOp) || !(type instanceof RankedTensorType)) return false;
  if (!isRefinementOf(type, source.type, operation.context)) return false;
  const dynamicSizes = valuesIn(givenSizes(source)?.filter((_, dim) => type.shape[dim] === DYNAMIC) ?? []);
  rewriter.replaceOp(operation, EmptyOp.create(rewriter, { dynamicSizes, result: type }));
  return true;
}

export const castPatterns: readonly RewritePattern[] = [pattern<CastOp>(CastOp, emptyOfCastType)];

function simplifyConcat(op: ConcatOp, rewriter: Rewriter): boolean {
  const { result: old } = op;
  const dim = Number(op.dim);
  if (op.inputs.some(({ type }) => encodingOf(type) !== old.type.encoding)) return false;
  const filled = op.inputs.filter(({ type }) => type.shape[dim] !== 0);
  const inputs = (filled.length > 0 ? filled : op.inputs.slice(0, 1)).map(
    (input) => sourceOfGeneralizingCast(input) ?? input,
  );
  if (inputs.length > 1 && equal(inputs, op.inputs)) return false;
  const shape = joinedShape(
    inputs.map(({ type }) => type),
    dim,
  );
  if (!inputs.every(({ type }) => mayAllEqual(type.shape.with(dim, DYNAMIC), shape))) return false;
  return replaceThroughCast(rewriter, old, shape, (result) =>
    inputs.length === 1 ? inputs[0] : ConcatOp.create(rewriter, { dim, inputs, result }).result,
  );
}

export const concatPatterns: readonly RewritePattern[] = [pattern<ConcatOp>(ConcatOp, simplifyConcat)];
