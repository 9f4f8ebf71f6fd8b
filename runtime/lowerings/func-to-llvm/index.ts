import {
  conversionPattern,
  oneToManyPattern,
  type Operation,
  type PassFactory,
  type PassRun,
  SymbolTableCache,
} from "ods-ts";
import * as func from "ods-ts/dialects/func";
import { AddressOfOp, LLVMFuncOp } from "ods-ts/dialects/llvm";
import { applyLLVMPatterns, inheriting, LLVMTypeConverter, plainPointer } from "ods-ts/to-llvm";
import { ConvertFuncToLLVMPass, type ConvertFuncToLLVMPassOptions } from "../../../generated/passes.js";
import { hasDistinctPointers } from "./bare-returns.js";
import { lowerCall, lowerReturn } from "./calls.js";
import { BARE_POINTERS, Convention, isMarked, VARIADIC } from "./convention.js";
import { lowerFunction } from "./functions.js";
import { UnrankedResults } from "./unranked-results.js";

function warnOfLostAlignment(op: func.ReturnOp, run: PassRun): void {
  op.operands.forEach((value, at) => {
    if (!hasDistinctPointers(value)) return;
    const message =
      `result #${at} is returned as a bare pointer to its allocation, which is not where its elements start, so ` +
      "the caller will read the wrong address; for an aligned buffer, lower memref with use-aligned-alloc";
    run.report({ severity: "warning", location: op.operation.location, message, notes: [] });
  });
}

export function lowerFunc(root: Operation, types: LLVMTypeConverter, barePointers: boolean, run: PassRun): void {
  const [usual, bare] = [new Convention(types, barePointers), new Convention(types, true)];
  const conventionOf = (callee: Operation | undefined): Convention =>
    callee?.discardableAttributes.has(BARE_POINTERS) ? bare : usual;
  const unranked = new UnrankedResults(root, types, new SymbolTableCache());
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
      const convention = conventionOf(from.operation);
      if (convention.isBare) warnOfLostAlignment(op, run);
      return lowerReturn(op, operands, from, convention, unranked, rewriter);
    }),
    oneToManyPattern(func.CallOp, (op, { operands }, rewriter) => {
      const { callee, no_inline } = op;
      const target = callees.lookup(op.operation, callee);
      const isVariadic = target && isMarked(target.view, VARIADIC);
      const call = { op, callee, originals: op.operands, operands, isVariadic, no_inline };
      return lowerCall(call, conventionOf(target), unranked, rewriter);
    }),
    oneToManyPattern(func.CallIndirectOp, (op, { callee: [callee], callee_operands: operands }, rewriter) =>
      lowerCall({ op, callee, originals: op.callee_operands, operands }, usual, unranked, rewriter),
    ),
    conversionPattern(func.ConstantOp, (op, _operands, rewriter) => {
      const address = AddressOfOp.create(rewriter, { global_name: op.value, res: plainPointer });
      rewriter.replaceOp(op, inheriting(op, address));
      return true;
    }),
  ]);
}

/** Lowers the func dialect to the llvm dialect, and leaves alone the functions and calls that it cannot. */
export const convertFuncToLLVM: PassFactory<ConvertFuncToLLVMPassOptions> =
  /* @__PURE__ */ ConvertFuncToLLVMPass.implement((root, options, run) =>
    lowerFunc(root, new LLVMTypeConverter(root.context, options), options.useBarePtrCallConv, run),
  );
