// The ops that LLVM has an intrinsic for, or that are a short formula of those.
import {
  type Adaptor,
  type Builder,
  conversionPattern,
  type ConversionRewriter,
  type OpClass,
  type OpView,
  type RewritePattern,
  type Value,
} from "ods-ts";
import * as llvm from "ods-ts/dialects/llvm";
import * as math from "ods-ts/dialects/math";
import {
  elementwisePattern,
  type FloatLike,
  copyDiscardableAttributes,
  isFloatLike,
  isIntegerLike,
} from "ods-ts/to-llvm";
import { buildSplat } from "./constants.js";

type Flags = readonly llvm.FastmathFlags[];
export type UnaryOp = OpView & Pick<math.SinOp, "operand" | "fastmath">;
type BinaryOp = OpView & Pick<math.PowFOp, "lhs" | "rhs" | "fastmath">;

interface Creates<Parts> {
  create(builder: Builder, parts: Parts & { fastmathFlags: Flags }): OpView;
}

/** The bits of `llvm.intr.is.fpclass` for the classes of float that a test accepts, with either sign. */
const FLOAT_CLASSES = { nan: 0b00_0000_0011, infinite: 0b10_0000_0100, normal: 0b01_0000_1000, finite: 0b01_1111_1000 };

const unary = (root: OpClass<UnaryOp>, intrinsic: Creates<{ in: Value<FloatLike> }>): RewritePattern =>
  elementwisePattern(root, (b, { operand }, op) =>
    copyDiscardableAttributes(op, intrinsic.create(b, { in: operand.as(isFloatLike), fastmathFlags: op.fastmath })),
  );

const binary = (root: OpClass<BinaryOp>, intrinsic: Creates<Record<"a" | "b", Value<FloatLike>>>): RewritePattern =>
  elementwisePattern(root, (b, { lhs, rhs }, op) =>
    copyDiscardableAttributes(
      op,
      intrinsic.create(b, { a: lhs.as(isFloatLike), b: rhs.as(isFloatLike), fastmathFlags: op.fastmath }),
    ),
  );

const test = (root: OpClass<UnaryOp>, bit: number): RewritePattern =>
  elementwisePattern(root, (b, { operand }, _op, res) =>
    llvm.IsFPClass.create(b, { in: operand.as(isFloatLike), bit, res }),
  );

function lowerSincos(op: math.SincosOp, { operand }: Adaptor<math.SincosOp>, rewriter: ConversionRewriter): boolean {
  const { fastmath } = op;
  if (!isFloatLike(operand.type) || operand.type !== op.operand.type) {
    // The patterns for these two go through the rows of a vector, or say why they cannot.
    const parts = { operand: op.operand, fastmath };
    rewriter.replaceOp(op, [math.SinOp.create(rewriter, parts).result, math.CosOp.create(rewriter, parts).result]);
    return true;
  }
  const res = llvm.literalStruct([operand.type, operand.type]);
  const pair = llvm.SincosOp.create(rewriter, { val: operand.as(isFloatLike), fastmathFlags: fastmath, res }).res;
  rewriter.replaceOp(
    op,
    [0, 1].map((field) => llvm.buildExtractValue(rewriter, pair, [field])),
  );
  return true;
}

export const intrinsicPatterns = (): RewritePattern[] => [
  unary(math.AbsFOp, llvm.FAbsOp),
  unary(math.CeilOp, llvm.FCeilOp),
  unary(math.FloorOp, llvm.FFloorOp),
  unary(math.TruncOp, llvm.FTruncOp),
  unary(math.RoundOp, llvm.RoundOp),
  unary(math.RoundEvenOp, llvm.RoundEvenOp),
  unary(math.SqrtOp, llvm.SqrtOp),
  unary(math.ExpOp, llvm.ExpOp),
  unary(math.Exp2Op, llvm.Exp2Op),
  unary(math.LogOp, llvm.LogOp),
  unary(math.Log2Op, llvm.Log2Op),
  unary(math.Log10Op, llvm.Log10Op),
  unary(math.SinOp, llvm.SinOp),
  unary(math.CosOp, llvm.CosOp),
  unary(math.TanOp, llvm.TanOp),
  unary(math.AsinOp, llvm.ASinOp),
  unary(math.AcosOp, llvm.ACosOp),
  unary(math.AtanOp, llvm.ATanOp),
  unary(math.SinhOp, llvm.SinhOp),
  unary(math.CoshOp, llvm.CoshOp),
  unary(math.TanhOp, llvm.TanhOp),
  binary(math.CopySignOp, llvm.CopySignOp),
  binary(math.PowFOp, llvm.PowOp),
  binary(math.Atan2Op, llvm.ATan2Op),
  test(math.IsNaNOp, FLOAT_CLASSES.nan),
  test(math.IsInfOp, FLOAT_CLASSES.infinite),
  test(math.IsNormalOp, FLOAT_CLASSES.normal),
  test(math.IsFiniteOp, FLOAT_CLASSES.finite),
  conversionPattern(math.SincosOp, lowerSincos),
  elementwisePattern(math.FmaOp, (builder, operands, op) => {
    const [a, b, c] = [operands.a, operands.b, operands.c].map((each) => each.as(isFloatLike));
    return copyDiscardableAttributes(op, llvm.FMAOp.create(builder, { a, b, c, fastmathFlags: op.fastmath }));
  }),
  elementwisePattern(math.RsqrtOp, (b, { operand }, { fastmath: fastmathFlags }) => {
    const x = operand.as(isFloatLike);
    const lhs = buildSplat(b, x.type, 1);
    return llvm.FDivOp.create(b, { lhs, rhs: llvm.SqrtOp.create(b, { in: x, fastmathFlags }).res, fastmathFlags });
  }),
  elementwisePattern(math.ClampFOp, (b, operands, { fastmath: fastmathFlags }) => {
    const [value, min, max] = [operands.value, operands.min, operands.max].map((each) => each.as(isFloatLike));
    const atMost = llvm.MinimumOp.create(b, { a: value, b: max, fastmathFlags }).res;
    return llvm.MaximumOp.create(b, { a: atMost, b: min, fastmathFlags });
  }),
  elementwisePattern(math.AbsIOp, (b, { operand }, _op, res) =>
    llvm.AbsOp.create(b, { in: operand.as(isIntegerLike), is_int_min_poison: false, res }),
  ),
  elementwisePattern(math.CountLeadingZerosOp, (b, { operand }) =>
    llvm.CountLeadingZerosOp.create(b, { in: operand.as(isIntegerLike), is_zero_poison: false }),
  ),
  elementwisePattern(math.CountTrailingZerosOp, (b, { operand }) =>
    llvm.CountTrailingZerosOp.create(b, { in: operand.as(isIntegerLike), is_zero_poison: false }),
  ),
  elementwisePattern(math.CtPopOp, (b, { operand }, op) =>
    copyDiscardableAttributes(op, llvm.CtPopOp.create(b, { in: operand.as(isIntegerLike) })),
  ),
];
