import {
  type Adaptor,
  type Builder,
  conversionPattern,
  type ConversionRewriter,
  DenseElementsAttr,
  i1,
  IntegerAttr,
  IntegerType,
  type OpClass,
  type OpView,
  type RewritePattern,
  type Value,
  VectorType,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import { buildExtractValue, literalStruct } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import {
  elementwisePattern,
  copyDiscardableAttributes,
  type Integer,
  type IntegerLike,
  isArrayOfRows,
  isIntegerLike,
  integerWidthOf,
} from "ods-ts/to-llvm";

interface Pair {
  readonly lhs: Value<IntegerLike>;
  readonly rhs: Value<IntegerLike>;
}

const pairOf = ({ lhs, rhs }: Readonly<Record<keyof Pair, Value>>): Pair => ({
  lhs: lhs.as(isIntegerLike),
  rhs: rhs.as(isIntegerLike),
});

type Binary = arith.AndIOp | arith.AddIOp;

/** `build` makes the counterpart, which then gets the op's discardable attributes. */
function binary<Op extends OpView & Pick<Binary, "lhs" | "rhs">>(
  root: OpClass<Op>,
  build: (builder: Builder, pair: Pair, op: Op) => OpView,
): RewritePattern {
  return elementwisePattern(root, (builder, operands, op) =>
    copyDiscardableAttributes(op, build(builder, pairOf(operands as Adaptor<Binary>), op)),
  );
}

const NEEDS_RANK_1 = "it cannot be computed for vectors above rank 1";

const withElement = (type: IntegerLike, element: Integer): IntegerLike =>
  type instanceof VectorType ? type.withElementType(element) : element;

function lowerAddWithCarry(
  op: arith.AddUIExtendedOp,
  operands: Adaptor<arith.AddUIExtendedOp>,
  rewriter: ConversionRewriter,
): boolean {
  if (isArrayOfRows(operands.lhs.type)) return rewriter.refuse(NEEDS_RANK_1);
  const { lhs, rhs } = pairOf(operands);
  const res = literalStruct([lhs.type, withElement(lhs.type, i1)]);
  const both = llvm.UAddWithOverflowOp.create(rewriter, { lhs, rhs, res }).res;
  rewriter.replaceOp(op, [buildExtractValue(rewriter, both, [0]), buildExtractValue(rewriter, both, [1])]);
  return true;
}

/** Multiplies at twice the width, and cuts the product in two. */
function lowerWideProduct(
  op: OpView,
  operands: Adaptor<Binary>,
  rewriter: ConversionRewriter,
  extension: typeof llvm.SExtOp | typeof llvm.ZExtOp,
): boolean {
  if (isArrayOfRows(operands.lhs.type)) return rewriter.refuse(NEEDS_RANK_1);
  const { lhs, rhs } = pairOf(operands);
  const width = integerWidthOf(lhs.type);
  const element = IntegerType.get(2 * width);
  const wide = withElement(lhs.type, element);
  const extend = (arg: Value<IntegerLike>): Value<IntegerLike> => extension.create(rewriter, { arg, res: wide }).res;
  const cut = (arg: Value<IntegerLike>): Value => llvm.TruncOp.create(rewriter, { arg, res: lhs.type }).res;

  const product = llvm.MulOp.create(rewriter, { lhs: extend(lhs), rhs: extend(rhs) }).res;
  const low = cut(product);
  const value = wide instanceof VectorType ? DenseElementsAttr.splat(wide, width) : IntegerAttr.get(element, width);
  const shift = llvm.ConstantOp.create(rewriter, { value, res: wide }).res;
  rewriter.replaceOp(op, [low, cut(llvm.LShrOp.create(rewriter, { lhs: product, rhs: shift }).res)]);
  return true;
}

export const integerPatterns = (): RewritePattern[] => [
  binary(arith.AddIOp, (b, { lhs, rhs }, { overflowFlags }) => llvm.AddOp.create(b, { lhs, rhs, overflowFlags })),
  binary(arith.SubIOp, (b, { lhs, rhs }, { overflowFlags }) => llvm.SubOp.create(b, { lhs, rhs, overflowFlags })),
  binary(arith.MulIOp, (b, { lhs, rhs }, { overflowFlags }) => llvm.MulOp.create(b, { lhs, rhs, overflowFlags })),
  binary(arith.ShLIOp, (b, { lhs, rhs }, { overflowFlags }) => llvm.ShlOp.create(b, { lhs, rhs, overflowFlags })),
  binary(arith.DivSIOp, (b, { lhs, rhs }, { isExact }) => llvm.SDivOp.create(b, { lhs, rhs, isExact })),
  binary(arith.DivUIOp, (b, { lhs, rhs }, { isExact }) => llvm.UDivOp.create(b, { lhs, rhs, isExact })),
  binary(arith.ShRSIOp, (b, { lhs, rhs }, { isExact }) => llvm.AShrOp.create(b, { lhs, rhs, isExact })),
  binary(arith.ShRUIOp, (b, { lhs, rhs }, { isExact }) => llvm.LShrOp.create(b, { lhs, rhs, isExact })),
  binary(arith.RemSIOp, (b, pair) => llvm.SRemOp.create(b, pair)),
  binary(arith.RemUIOp, (b, pair) => llvm.URemOp.create(b, pair)),
  binary(arith.AndIOp, (b, pair) => llvm.AndOp.create(b, pair)),
  binary(arith.OrIOp, (b, pair) => llvm.OrOp.create(b, pair)),
  binary(arith.XOrIOp, (b, pair) => llvm.XOrOp.create(b, pair)),
  binary(arith.MaxSIOp, (b, { lhs, rhs }) => llvm.SMaxOp.create(b, { a: lhs, b: rhs })),
  binary(arith.MaxUIOp, (b, { lhs, rhs }) => llvm.UMaxOp.create(b, { a: lhs, b: rhs })),
  binary(arith.MinSIOp, (b, { lhs, rhs }) => llvm.SMinOp.create(b, { a: lhs, b: rhs })),
  binary(arith.MinUIOp, (b, { lhs, rhs }) => llvm.UMinOp.create(b, { a: lhs, b: rhs })),
  elementwisePattern(arith.CmpIOp, (b, { lhs, rhs }, { predicate }) =>
    llvm.ICmpOp.create(b, { lhs: lhs.as(isIntegerLike), rhs: rhs.as(isIntegerLike), predicate }),
  ),
  conversionPattern(arith.AddUIExtendedOp, lowerAddWithCarry),
  conversionPattern(arith.MulSIExtendedOp, (op, operands, b) => lowerWideProduct(op, operands, b, llvm.SExtOp)),
  conversionPattern(arith.MulUIExtendedOp, (op, operands, b) => lowerWideProduct(op, operands, b, llvm.ZExtOp)),
];
