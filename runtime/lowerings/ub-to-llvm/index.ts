import { conversionPattern, type Operation, type PassFactory } from "ods-ts";
import * as llvm from "ods-ts/dialects/llvm";
import * as ub from "ods-ts/dialects/ub";
import {
  applyLLVMPatterns,
  type LLVMLowering,
  type LLVMTypeConverter,
  lowerEachLayoutScope,
  refuseType,
} from "ods-ts/to-llvm";
import {
  UBToLLVMConversionPass,
  type UBToLLVMConversionPassOptions,
} from "../../../generated/passes/convert-ub-to-llvm.js";

function lowerUB(root: Operation, types: LLVMTypeConverter): boolean {
  return applyLLVMPatterns(root, types, [
    conversionPattern(ub.PoisonOp, (op, _operands, rewriter) => {
      if (!(op.value instanceof ub.PoisonAttr)) return rewriter.refuse(`LLVM has no poison like ${op.value}`);
      const res = types.convert(op.result.type);
      if (!res) return refuseType(rewriter, op.result.type);
      rewriter.replaceOp(op, llvm.PoisonOp.create(rewriter, { res }));
      return true;
    }),
    conversionPattern(ub.UnreachableOp, (op, _operands, rewriter) => {
      rewriter.replaceOp(op, llvm.UnreachableOp.create(rewriter));
      return true;
    }),
  ]);
}

export const ubLowering: LLVMLowering = { dialect: "ub", lower: lowerUB };

/** Lowers the ub dialect to the llvm dialect. */
export const convertUBToLLVM: PassFactory<UBToLLVMConversionPassOptions> =
  /* @__PURE__ */ UBToLLVMConversionPass.implement((root, options, run) => {
    if (!lowerEachLayoutScope(root, options, lowerUB).includes(true)) run.markUnchanged();
  });
