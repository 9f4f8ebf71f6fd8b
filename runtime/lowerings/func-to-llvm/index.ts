import {
  BaseMemRefType,
  conversionPattern,
  FunctionType,
  oneToManyPattern,
  type Operation,
  type PassFactory,
  SymbolTableCache,
  type Type,
} from "ods-ts";
import * as func from "ods-ts/dialects/func";
import { AddressOfOp, LLVMFuncOp } from "ods-ts/dialects/llvm";
import {
  applyLLVMPatterns,
  BARE_POINTER_ATTRIBUTE,
  checkBarePointerFrees,
  hasBarePointerFunction,
  copyDiscardableAttributes,
  type LLVMLowering,
  type LLVMTypeConverter,
  lowerEachLayoutScope,
  plainPointer,
} from "ods-ts/to-llvm";
import {
  ConvertFuncToLLVMPass,
  type ConvertFuncToLLVMPassOptions,
} from "../../../generated/passes/convert-func-to-llvm.js";
import { lowerCall, lowerReturn } from "./calls.js";
import { CallingConvention, VARIADIC } from "./convention.js";
import { lowerFunction } from "./functions.js";
import { UnrankedResults } from "./unranked-results.js";

const passesMemRefs = (signature: Type): boolean =>
  signature instanceof FunctionType &&
  [...signature.inputs, ...signature.results].some((type) => type instanceof BaseMemRefType);

function lowerFunc(root: Operation, types: LLVMTypeConverter, barePointers: boolean): void {
  const [usual, bare] = [new CallingConvention(types, barePointers), new CallingConvention(types, true)];
  const conventionOf = (callee: Operation | undefined): CallingConvention =>
    callee?.discardableAttributes.has(BARE_POINTER_ATTRIBUTE) ? bare : usual;
  const unranked = new UnrankedResults(types, new SymbolTableCache());
  const callees = new SymbolTableCache();
  // The tables are indexed before any function is converted, so that they give the originals.
  root.walk((op) => {
    if (op.hasTrait("SymbolTable")) callees.table(op);
    return op.is(func.FuncOp) || op.is(LLVMFuncOp) ? "skip" : undefined;
  }, "pre");

  applyLLVMPatterns(root, types, [
    conversionPattern(func.FuncOp, (op, _operands, rewriter) =>
      lowerFunction(op, conventionOf(op.operation), rewriter),
    ),
    oneToManyPattern(func.ReturnOp, (op, { operands }, rewriter) => {
      const from = op.operation.parentOp?.tryAs(LLVMFuncOp);
      if (!from) return rewriter.refuse("its function is not converted");
      return lowerReturn(op, operands, from, conventionOf(from.operation), unranked, rewriter);
    }),
    oneToManyPattern(func.CallOp, (op, { operands }, rewriter) => {
      const { callee, no_inline } = op;
      const target = callees.lookup(op.operation, callee);
      const isVariadic = target?.discardableAttributes.has(VARIADIC);
      const call = { op, callee, originals: op.operands, operands, isVariadic, no_inline };
      return lowerCall(call, conventionOf(target), unranked, rewriter);
    }),
    oneToManyPattern(func.CallIndirectOp, (op, { callee: [callee], callee_operands: operands }, rewriter) =>
      lowerCall({ op, callee, originals: op.callee_operands, operands }, usual, unranked, rewriter),
    ),
    conversionPattern(func.ConstantOp, (op, _operands, rewriter) => {
      if (
        passesMemRefs(op.result.type) &&
        conventionOf(callees.lookup(op.operation, op.value)).usesBarePointers !== usual.usesBarePointers
      ) {
        return rewriter.refuse(`'${op.value}' takes bare pointers, but a call through its address passes descriptors`);
      }
      const address = AddressOfOp.create(rewriter, { global_name: op.value, res: plainPointer });
      rewriter.replaceOp(op, copyDiscardableAttributes(op, address));
      return true;
    }),
  ]);
}

export const funcLowering: LLVMLowering = {
  dialect: "func",
  lower: (root, types, options) => lowerFunc(root, types, options.useBarePtrCallConv),
};

/** Lowers the func dialect to the llvm dialect, and leaves alone the functions and calls that it cannot. */
export const convertFuncToLLVM: PassFactory<ConvertFuncToLLVMPassOptions> =
  /* @__PURE__ */ ConvertFuncToLLVMPass.implement((root, options) => {
    lowerEachLayoutScope(root, options, (scope, types) => lowerFunc(scope, types, options.useBarePtrCallConv));
    if (options.useBarePtrCallConv || hasBarePointerFunction(root)) checkBarePointerFrees(root);
  });
