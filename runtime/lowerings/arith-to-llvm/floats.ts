import type { Adaptor, Builder, OpClass, OpView, RewritePattern, Value } from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as llvm from "ods-ts/dialects/llvm";
import { elementwisePattern, type FloatLike, copyDiscardableAttributes, isFloatLike } from "ods-ts/to-llvm";

interface Parts {
  readonly lhs: Value<FloatLike>;
  readonly rhs: Value<FloatLike>;
  readonly fastmathFlags: readonly llvm.FastmathFlags[];
}

type Binary = OpView & Pick<arith.AddFOp, "lhs" | "rhs" | "fastmath">;

const partsOf = ({ lhs, rhs }: Adaptor<arith.AddFOp>, { fastmath }: Binary): Parts => ({
  lhs: lhs.as(isFloatLike),
  rhs: rhs.as(isFloatLike),
  fastmathFlags: fastmath,
});

function binary<Op extends Binary>(
  root: OpClass<Op>,
  build: (builder: Builder, parts: Parts) => OpView,
): RewritePattern {
  return elementwisePattern(root, (builder, operands, op) =>
    copyDiscardableAttributes(op, build(builder, partsOf(operands as Adaptor<arith.AddFOp>, op))),
  );
}

const forIntrinsic = ({ lhs, rhs, fastmathFlags }: Parts): Parameters<typeof llvm.MaximumOp.create>[1] => ({
  a: lhs,
  b: rhs,
  fastmathFlags,
});

const llvmPredicate = (predicate: arith.CmpFPredicate): llvm.FCmpPredicate =>
  predicate === "false" || predicate === "true" ? `_${predicate}` : predicate;

export const floatPatterns = (): RewritePattern[] => [
  binary(arith.AddFOp, (b, parts) => llvm.FAddOp.create(b, parts)),
  binary(arith.SubFOp, (b, parts) => llvm.FSubOp.create(b, parts)),
  binary(arith.MulFOp, (b, parts) => llvm.FMulOp.create(b, parts)),
  binary(arith.DivFOp, (b, parts) => llvm.FDivOp.create(b, parts)),
  binary(arith.RemFOp, (b, parts) => llvm.FRemOp.create(b, parts)),
  binary(arith.MaximumFOp, (b, parts) => llvm.MaximumOp.create(b, forIntrinsic(parts))),
  binary(arith.MinimumFOp, (b, parts) => llvm.MinimumOp.create(b, forIntrinsic(parts))),
  binary(arith.MaxNumFOp, (b, parts) => llvm.MaxNumOp.create(b, forIntrinsic(parts))),
  binary(arith.MinNumFOp, (b, parts) => llvm.MinNumOp.create(b, forIntrinsic(parts))),
  elementwisePattern(arith.NegFOp, (b, { operand }, op) =>
    copyDiscardableAttributes(
      op,
      llvm.FNegOp.create(b, { operand: operand.as(isFloatLike), fastmathFlags: op.fastmath }),
    ),
  ),
  elementwisePattern(arith.CmpFOp, (b, operands, op) => {
    const { lhs, rhs, fastmathFlags } = partsOf(operands, op);
    return llvm.FCmpOp.create(b, { lhs, rhs, fastmathFlags, predicate: llvmPredicate(op.predicate) });
  }),
];
