// Folders and patterns for the ops that make a tensor from elements, or read and write single ones.
import {
  ArrayAttr,
  type Attribute,
  ComplexType,
  type ConstantLookup,
  constantOf,
  DenseElementsAttr,
  type DenseElement,
  FloatAttr,
  type FoldResult,
  IntegerAttr,
  integerConstantOf,
  IRMapping,
  isMemoryEffectFree,
  type RewritePattern,
  type Rewriter,
  type ShapedType,
  type TensorType,
  type Value,
} from "ods-ts";
import { elementLayoutOf, patternsOn } from "ods-ts/authoring";
import {
  CastOp,
  ExtractOp,
  FromElementsOp,
  type GatherOp,
  GenerateOp,
  InsertOp,
  SplatOp,
  YieldOp,
} from "../../../generated/dialects/tensor.js";
import { encodingOf } from "./casts.js";
import { areSameEntries } from "./shapes.js";

type Folded = FoldResult | undefined;

/** The attribute of a constant need not have its value's type, as in `llvm.mlir.constant(1 : index) : i64`. */
const isElementOf = (constant: Attribute | undefined, { elementType }: TensorType): constant is DenseElement =>
  constant instanceof IntegerAttr || constant instanceof FloatAttr
    ? constant.type === elementType
    : constant instanceof ArrayAttr && elementType instanceof ComplexType;

function denseConstant(type: TensorType, elements: readonly (Attribute | undefined)[]): Folded {
  if (!type.hasStaticShape || !elements.every((element) => isElementOf(element, type))) return undefined;
  return elementLayoutOf(type.elementType) && DenseElementsAttr.get(type, elements);
}

const splatValueOf = (constant: Attribute | undefined): Attribute | undefined =>
  constant instanceof DenseElementsAttr ? constant.splatValue : undefined;

/** For an op whose elements all come from `source`: a constant, if that has the same one in every place. */
export const foldPartOfSplat = (
  { source, result }: Pick<GatherOp, "source" | "result">,
  lookUp: ConstantLookup,
): Folded =>
  encodingOf(source.type) === encodingOf(result.type)
    ? denseConstant(result.type, [splatValueOf(lookUp(source))])
    : undefined;

export const foldSplat = ({ input, aggregate }: SplatOp, lookUp: ConstantLookup): Folded =>
  denseConstant(aggregate.type, [lookUp(input)]);

export const foldFromElements = ({ elements, result }: FromElementsOp, lookUp: ConstantLookup): Folded =>
  denseConstant(result.type, elements.map(lookUp));

/** The row-major position of constant indices, if they are within the static shape. */
function positionOf({ shape }: ShapedType, indices: readonly Value[], lookUp: ConstantLookup): number | undefined {
  let position = 0;
  for (const [dim, value] of indices.entries()) {
    const index = Number(integerConstantOf(lookUp(value))?.value ?? -1);
    if (index < 0 || index >= shape[dim]) return undefined;
    position = position * shape[dim] + index;
  }
  return position;
}

export function foldExtract(op: ExtractOp, lookUp: ConstantLookup): Folded {
  const { tensor, indices } = op;
  const [constant, producer] = [lookUp(tensor), tensor.definingOp];
  const everywhere = splatValueOf(constant) ?? producer?.tryAs(SplatOp)?.input;
  if (everywhere) return everywhere;
  const insertion = producer?.tryAs(InsertOp);
  if (insertion && areSameEntries(insertion.indices, indices)) return insertion.scalar;
  const position = positionOf(tensor.type, indices, lookUp);
  if (position === undefined) return undefined;
  if (constant instanceof DenseElementsAttr) return constant.elementAt(position);
  return producer?.is(FromElementsOp) ? producer.operand(position) : undefined;
}

export function foldInsert({ scalar, dest, indices }: InsertOp): Folded {
  const read = scalar.definingOp?.tryAs(ExtractOp);
  if (read?.tensor === dest && areSameEntries(read.indices, indices)) return dest;
  const everywhere = splatValueOf(constantOf(dest));
  return everywhere && everywhere === constantOf(scalar) ? dest : undefined;
}

function extractBeforeCast(op: ExtractOp, rewriter: Rewriter): boolean {
  const source = op.tensor.definingOp?.tryAs(CastOp)?.source;
  if (!source?.type.hasRank) return false;
  rewriter.modifyOpInPlace(op, () => op.operation.operandUses[0].set(source));
  return true;
}

function computeGeneratedElement(op: ExtractOp, rewriter: Rewriter): boolean {
  const generator = op.tensor.definingOp?.tryAs(GenerateOp);
  if (!generator || generator.operation.contains(op.operation) || !isMemoryEffectFree(generator.operation))
    return false;
  // In a chain of bodies that each read several elements of the one before, the copies would multiply.
  if (!op.tensor.hasOneUse && generator.operation.findAll(ExtractOp).length > 0) return false;
  const { entry } = generator.body;
  const mapping = new IRMapping();
  entry.arguments.forEach((argument, dim) => mapping.values.set(argument, op.indices[dim]));
  for (const inner of entry.operations) {
    const exit = inner.tryAs(YieldOp);
    if (exit) rewriter.replaceOp(op, mapping.value(exit.value));
    else rewriter.clone(inner, mapping);
  }
  return true;
}

export const extractPatterns: readonly RewritePattern[] = patternsOn(
  ExtractOp,
  extractBeforeCast,
  computeGeneratedElement,
);
