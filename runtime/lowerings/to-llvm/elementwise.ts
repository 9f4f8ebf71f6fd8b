import {
  type Adaptor,
  type Builder,
  conversionPattern,
  type ConversionRewriter,
  elementTypeOrSelf,
  FloatType,
  type OpClass,
  type OpView,
  type RewritePattern,
  type Type,
  type Value,
} from "ods-ts";
import { buildExtractValue, InsertValueOp, LLVMArrayType, PoisonOp } from "ods-ts/dialects/llvm";
import { refuseType } from "./apply.js";
import { MAX_VECTOR_ROWS } from "./limits.js";
import { isAggregate, isFloatLike } from "./values.js";

/** Builds the op for scalars or for vectors of rank 1, with one result of `type`. */
export type BuildRow<Op> = (builder: Builder, operands: Adaptor<Op>, op: Op, type: Type) => OpView;

/** Whether it is a float, or a vector of them, that is carried as its bits. LLVM cannot compute with it. */
function isCarriedAsBits({ typeConverter }: ConversionRewriter, type: Type): boolean {
  const element = elementTypeOrSelf(type);
  if (!(element instanceof FloatType)) return false;
  const converted = typeConverter?.convert(element);
  return !converted || !isFloatLike(converted);
}

/** The sizes of the arrays that a vector of higher rank has become, and the vector inside them. */
function rowsOf(type: Type): { readonly shape: readonly number[]; readonly row: Type } {
  const shape: number[] = [];
  let row = type;
  for (; row instanceof LLVMArrayType; row = row.elementType) shape.push(Number(row.numElements));
  return { shape, row };
}

export const isArrayOfRows = (type: Type): boolean => type instanceof LLVMArrayType;

/** Replaces an op whose operands all have the shape of its result, row by row if that is above rank 1. */
export function replaceElementwise<Op extends OpView>(
  op: Op,
  operands: Adaptor<Op>,
  rewriter: ConversionRewriter,
  build: BuildRow<Op>,
): boolean {
  const original = op.operation.results[0].type;
  const type = rewriter.typeConverter?.convert(original);
  if (!type) return refuseType(rewriter, original);
  if (!(type instanceof LLVMArrayType)) {
    rewriter.replaceOp(op, build(rewriter, operands, op, type));
    return true;
  }

  const { shape, row } = rowsOf(type);
  const count = shape.reduce((product, size) => product * size);
  if (count > MAX_VECTOR_ROWS) return rewriter.refuse(`'${original}' has more than ${MAX_VECTOR_ROWS} rows`);
  const named = Object.entries(operands as Readonly<Record<string, Value>>);
  const position = shape.map(() => 0);
  let container = PoisonOp.create(rewriter, { res: type }).res;
  for (let done = 0; done < count; done++) {
    const rows = named.map(([name, whole]) => [name, buildExtractValue(rewriter, whole.as(isAggregate), position)]);
    const [value] = build(rewriter, Object.fromEntries(rows) as Adaptor<Op>, op, row).operation.results;
    container = InsertValueOp.create(rewriter, { container, value, position }).res;
    for (let dim = shape.length - 1; dim >= 0 && ++position[dim] === shape[dim]; dim--) position[dim] = 0;
  }
  rewriter.replaceOp(op, container);
  return true;
}

/** The same for an op that computes with its elements, so that its floats must be ones that LLVM has. */
export function computeElementwise<Op extends OpView>(
  op: Op,
  operands: Adaptor<Op>,
  rewriter: ConversionRewriter,
  build: BuildRow<Op>,
): boolean {
  const from = op.operation.operand(0).type;
  const type = isCarriedAsBits(rewriter, from) ? from : op.operation.results[0].type;
  if (isCarriedAsBits(rewriter, type)) return rewriter.refuse(`LLVM cannot compute with '${type}'`);
  return replaceElementwise(op, operands, rewriter, build);
}

/** A pattern that is nothing but `computeElementwise`. */
export const elementwisePattern = <Op extends OpView>(root: OpClass<Op>, build: BuildRow<Op>): RewritePattern =>
  conversionPattern(root, (op, operands, rewriter) => computeElementwise(op, operands, rewriter, build));
