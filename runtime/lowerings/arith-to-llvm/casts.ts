import {
  type Adaptor,
  BaseMemRefType,
  conversionPattern,
  type ConversionRewriter,
  elementTypeOrSelf,
  type OpClass,
  type OpView,
  type RewritePattern,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as llvm from "ods-ts/dialects/llvm";
import {
  type BuildRow,
  elementwisePattern,
  copyDiscardableAttributes,
  isFloatLike,
  isIntegerLike,
  requireType,
  replaceElementwise,
  integerWidthOf,
} from "ods-ts/to-llvm";
import { directedRoundingPattern } from "./rounding.js";

const cast = <Op extends OpView>(root: OpClass<Op>, build: BuildRow<Op>): RewritePattern =>
  elementwisePattern(root, (builder, operands, op, type) =>
    copyDiscardableAttributes(op, build(builder, operands, op, type)),
  );

/** LLVM's casts have no such flags. As in MLIR, they stay on as a discardable attribute. */
function keepingFastMath(op: arith.ExtFOp | arith.TruncFOp, made: OpView): OpView {
  const flags = op.operation.attribute("fastmath");
  if (flags) made.operation.setAttribute("fastmath", flags);
  return made;
}

const buildFloatTruncation: BuildRow<arith.TruncFOp> = (builder, operands, op, type) => {
  const [arg, res] = [operands.in.as(isFloatLike), requireType(type, isFloatLike)];
  if (!op.roundingmode) return keepingFastMath(op, llvm.FPTruncOp.create(builder, { arg, res }));
  // The other modes have been spelt out by now.
  const parts = { arg_0: arg, roundingmode: "tonearest", fpExceptionBehavior: "ignore", res } as const;
  return keepingFastMath(op, llvm.ConstrainedFPTruncIntr.create(builder, parts));
};

/** A cast between `index` and the integer that it becomes is no op at all. */
function lowerIndexCast(
  op: arith.IndexCastOp | arith.IndexCastUIOp,
  operands: Adaptor<arith.IndexCastOp>,
  rewriter: ConversionRewriter,
  extension: typeof llvm.SExtOp | typeof llvm.ZExtOp,
): boolean {
  const { typeConverter: types } = rewriter;
  if (types?.convert(elementTypeOrSelf(op.in.type)) === types?.convert(elementTypeOrSelf(op.out.type))) {
    rewriter.replaceOp(op, operands.in);
    return true;
  }
  if (op.in.type instanceof BaseMemRefType) return rewriter.refuse("the elements of a memref cannot change width");
  return replaceElementwise(op, operands, rewriter, (builder, row, _op, type) => {
    const parts = { arg: row.in.as(isIntegerLike), res: requireType(type, isIntegerLike) };
    const narrows = integerWidthOf(parts.res) < integerWidthOf(parts.arg.type);
    return narrows ? llvm.TruncOp.create(builder, parts) : extension.create(builder, parts);
  });
}

function lowerBitcast(op: arith.BitcastOp, operands: Adaptor<arith.BitcastOp>, rewriter: ConversionRewriter): boolean {
  if (operands.in.type === rewriter.typeConverter?.convert(op.out.type)) {
    rewriter.replaceOp(op, operands.in);
    return true;
  }
  if (op.in.type instanceof BaseMemRefType) return rewriter.refuse("the two memrefs have different descriptors");
  return replaceElementwise(op, operands, rewriter, (builder, row, _op, res) =>
    copyDiscardableAttributes(op, llvm.BitcastOp.create(builder, { arg: row.in, res })),
  );
}

export const castPatterns = (): RewritePattern[] => [
  cast(arith.ExtSIOp, (b, { in: from }, _op, to) =>
    llvm.SExtOp.create(b, { arg: from.as(isIntegerLike), res: requireType(to, isIntegerLike) }),
  ),
  cast(arith.ExtUIOp, (b, { in: from }, _op, to) =>
    llvm.ZExtOp.create(b, { arg: from.as(isIntegerLike), res: requireType(to, isIntegerLike) }),
  ),
  cast(arith.TruncIOp, (b, { in: from }, { overflowFlags }, to) =>
    llvm.TruncOp.create(b, { arg: from.as(isIntegerLike), res: requireType(to, isIntegerLike), overflowFlags }),
  ),
  cast(arith.SIToFPOp, (b, { in: from }, _op, to) =>
    llvm.SIToFPOp.create(b, { arg: from.as(isIntegerLike), res: requireType(to, isFloatLike) }),
  ),
  cast(arith.UIToFPOp, (b, { in: from }, _op, to) =>
    llvm.UIToFPOp.create(b, { arg: from.as(isIntegerLike), res: requireType(to, isFloatLike) }),
  ),
  cast(arith.FPToSIOp, (b, { in: from }, _op, to) =>
    llvm.FPToSIOp.create(b, { arg: from.as(isFloatLike), res: requireType(to, isIntegerLike) }),
  ),
  cast(arith.FPToUIOp, (b, { in: from }, _op, to) =>
    llvm.FPToUIOp.create(b, { arg: from.as(isFloatLike), res: requireType(to, isIntegerLike) }),
  ),
  cast(arith.ExtFOp, (b, { in: from }, op, to) =>
    keepingFastMath(op, llvm.FPExtOp.create(b, { arg: from.as(isFloatLike), res: requireType(to, isFloatLike) })),
  ),
  directedRoundingPattern(),
  cast(arith.TruncFOp, buildFloatTruncation),
  conversionPattern(arith.IndexCastOp, (op, operands, b) => lowerIndexCast(op, operands, b, llvm.SExtOp)),
  conversionPattern(arith.IndexCastUIOp, (op, operands, b) => lowerIndexCast(op, operands, b, llvm.ZExtOp)),
  conversionPattern(arith.BitcastOp, lowerBitcast),
];
