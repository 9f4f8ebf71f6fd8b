import {
  type Adaptor,
  BaseMemRefType,
  conversionPattern,
  type ConversionRewriter,
  oneToManyPattern,
  type Operation,
  type PassFactory,
  type RewritePattern,
  type Value,
} from "ods-ts";
import * as arith from "ods-ts/dialects/arith";
import * as llvm from "ods-ts/dialects/llvm";
import {
  applyLLVMPatterns,
  type BuildRow,
  copyDiscardableAttributes,
  expandSmallFloats,
  isArrayOfRows,
  isBoolLike,
  type LLVMLowering,
  type LLVMTypeConverter,
  lowerEachLayoutScope,
  refuseType,
  replaceElementwise,
} from "ods-ts/to-llvm";
import {
  ArithToLLVMConversionPass,
  type ArithToLLVMConversionPassOptions,
} from "../../../generated/passes/convert-arith-to-llvm.js";
import { castPatterns } from "./casts.js";
import { divisionPatterns } from "./divisions.js";
import { floatPatterns } from "./floats.js";
import { integerPatterns } from "./integers.js";

function lowerConstant(op: arith.ConstantOp, _operands: unknown, rewriter: ConversionRewriter): boolean {
  const { type } = op.result;
  if (type instanceof BaseMemRefType) return rewriter.refuse("a constant has no memory to be a memref");
  const res = rewriter.typeConverter?.convert(type);
  if (!res) return refuseType(rewriter, type);
  rewriter.replaceOp(op, copyDiscardableAttributes(op, llvm.ConstantOp.create(rewriter, { value: op.value, res })));
  return true;
}

const buildSelect: BuildRow<arith.SelectOp> = (builder, { condition, true_value, false_value }, op) => {
  const parts = { condition: condition.as(isBoolLike), trueValue: true_value, falseValue: false_value };
  return copyDiscardableAttributes(op, llvm.SelectOp.create(builder, parts));
};

/** With one condition, values of any type are chosen whole, and each of those that a user's type has become. */
function lowerSelect(
  op: arith.SelectOp,
  operands: Adaptor<arith.SelectOp, readonly Value[]>,
  rewriter: ConversionRewriter,
): boolean {
  const [condition] = operands.condition;
  const choices = operands.true_value.map((true_value, at) => ({
    condition,
    true_value,
    false_value: operands.false_value[at],
  }));
  if (isArrayOfRows(condition.type)) return replaceElementwise(op, choices[0], rewriter, buildSelect);
  const chosen = choices.map((each) => buildSelect(rewriter, each, op, each.true_value.type).operation.results[0]);
  rewriter.replaceOpWithMany(op, [chosen]);
  return true;
}

const arithPatterns = (): RewritePattern[] => [
  conversionPattern(arith.ConstantOp, lowerConstant),
  oneToManyPattern(arith.SelectOp, lowerSelect),
  ...integerPatterns(),
  ...floatPatterns(),
  ...castPatterns(),
  ...divisionPatterns(),
];

const lowerArith = (root: Operation, types: LLVMTypeConverter): boolean =>
  applyLLVMPatterns(root, types, arithPatterns());

export const arithLowering: LLVMLowering = { dialect: "arith", lower: expandSmallFloats, patterns: arithPatterns };

/** Lowers the arith dialect to the llvm dialect, and leaves alone the ops that it cannot. */
export const convertArithToLLVM: PassFactory<ArithToLLVMConversionPassOptions> =
  /* @__PURE__ */ ArithToLLVMConversionPass.implement((root, options, run) => {
    if (!lowerEachLayoutScope(root, options, lowerArith).includes(true)) run.markUnchanged();
  });
