// What the expansion leaves, in the llvm dialect: a complex number is a struct of its real and its imaginary part.
import { ArrayAttr, conversionPattern, type PassFactory, type RewritePattern } from "ods-ts";
import * as complex from "ods-ts/dialects/complex";
import * as llvm from "ods-ts/dialects/llvm";
import {
  applyLLVMPatterns,
  isAggregate,
  type LLVMLowering,
  type LLVMTypeConverter,
  lowerEachLayoutScope,
  refuseType,
} from "ods-ts/to-llvm";
import {
  ConvertComplexToLLVMPass,
  type ConvertComplexToLLVMPassOptions,
} from "../../../generated/passes/convert-complex-to-llvm.js";
import { convertComplexToStandard } from "./index.js";

function complexPatterns(types: LLVMTypeConverter): RewritePattern[] {
  const partPatterns = [complex.ReOp, complex.ImOp].map((kind, field) =>
    conversionPattern<complex.ReOp | complex.ImOp>(kind, (op, operands, rewriter) => {
      rewriter.replaceOp(op, llvm.buildExtractValue(rewriter, operands.complex.as(isAggregate), [field]));
      return true;
    }),
  );
  return [
    ...partPatterns,
    conversionPattern(complex.CreateOp, (op, { real, imaginary }, rewriter) => {
      const res = types.convert(op.complex.type);
      if (!res) return refuseType(rewriter, op.complex.type);
      let container = llvm.PoisonOp.create(rewriter, { res }).res.as(isAggregate);
      [real, imaginary].forEach((value, field) => {
        container = llvm.InsertValueOp.create(rewriter, { container, value, position: [field] }).res;
      });
      rewriter.replaceOp(op, container);
      return true;
    }),
    conversionPattern(complex.ConstantOp, (op, _operands, rewriter) => {
      const res = types.convert(op.complex.type);
      if (!res) return refuseType(rewriter, op.complex.type);
      rewriter.replaceOp(op, llvm.ConstantOp.create(rewriter, { value: ArrayAttr.get(op.value), res }));
      return true;
    }),
  ];
}

export const complexLowering: LLVMLowering = { dialect: "complex", patterns: complexPatterns };

/** Lowers the complex dialect to the llvm dialect, and its arithmetic to `arith` and `math`. */
export const convertComplexToLLVM: PassFactory<ConvertComplexToLLVMPassOptions> =
  /* @__PURE__ */ ConvertComplexToLLVMPass.implement((root, _options, run) => {
    run.runPasses([convertComplexToStandard()]);
    lowerEachLayoutScope(root, {}, (scope, types) => applyLLVMPatterns(scope, types, complexPatterns(types)));
  });
