import {
  type Adaptor,
  applyPartialConversion,
  type Block,
  conversionPattern,
  type ConversionRewriter,
  oneToManyPattern,
  type Operation,
  type PassFactory,
  type RewritePattern,
  SymbolTableCache,
  type Value,
} from "ods-ts";
import { applyBestEffortConversion, caseValuesAttr, caseValuesIn } from "ods-ts/authoring";
import * as cf from "ods-ts/dialects/cf";
import { buildCall } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import {
  buildCString,
  flatten,
  declareFunction,
  copyDiscardableAttributes,
  isBool,
  isInteger,
  type LLVMLowering,
  llvmTarget,
  type LLVMTypeConverter,
  lowerEachLayoutScope,
  plainPointer,
} from "ods-ts/to-llvm";
import {
  ConvertControlFlowToLLVMPass,
  type ConvertControlFlowToLLVMPassOptions,
} from "../../../generated/passes/convert-cf-to-llvm.js";

type Operands<Op> = Adaptor<Op, readonly Value[]>;

/** Gives the values that a branch passes to `dest`, whose arguments it converts unless another branch has. */
function passedTo(dest: Block, operands: readonly (readonly Value[])[], rewriter: ConversionRewriter): Value[] {
  const values = flatten(operands);
  const args = dest.arguments;
  const isConverted = args.length === values.length && values.every(({ type }, at) => type === args[at].type);
  // This cannot fail, since the branch's operands had the same types and have been converted.
  if (!isConverted) rewriter.convertArguments(dest);
  return values;
}

function lowerBranch(op: cf.BranchOp, operands: Operands<cf.BranchOp>, rewriter: ConversionRewriter): boolean {
  const { dest } = op;
  const destOperands = passedTo(dest, operands.destOperands, rewriter);
  rewriter.replaceOp(op, copyDiscardableAttributes(op, llvm.BrOp.create(rewriter, { dest, destOperands })));
  return true;
}

function lowerCondBranch(
  op: cf.CondBranchOp,
  operands: Operands<cf.CondBranchOp>,
  rewriter: ConversionRewriter,
): boolean {
  const { trueDest, falseDest, branch_weights } = op;
  const branch = llvm.CondBrOp.create(rewriter, {
    condition: operands.condition[0].as(isBool),
    trueDest,
    trueDestOperands: passedTo(trueDest, operands.trueDestOperands, rewriter),
    falseDest,
    falseDestOperands: passedTo(falseDest, operands.falseDestOperands, rewriter),
    branch_weights,
  });
  rewriter.replaceOp(op, copyDiscardableAttributes(op, branch));
  return true;
}

function lowerSwitch(op: cf.SwitchOp, operands: Operands<cf.SwitchOp>, rewriter: ConversionRewriter): boolean {
  const value = operands.flag[0].as(isInteger);
  const { defaultDestination, caseDestinations } = op;
  // The first case of a value is the one that is taken, and LLVM allows no second.
  const values = caseValuesIn(op.case_values);
  const seen = new Set<bigint>();
  const isFirst = values.map((caseValue) => seen.size < seen.add(caseValue).size);
  const reachable = <Item>(items: readonly Item[]): Item[] => items.filter((_, at) => isFirst[at]);
  const defaultOperands = passedTo(defaultDestination, operands.defaultOperands, rewriter);
  const caseOperands = operands.caseOperands.map((list, at) => passedTo(caseDestinations[at], list, rewriter));
  const branch = llvm.SwitchOp.create(rewriter, {
    value,
    defaultDestination,
    defaultOperands,
    case_values: caseValuesAttr(value.type, reachable(values)),
    caseDestinations: reachable(caseDestinations),
    caseOperands: reachable(caseOperands),
  });
  rewriter.replaceOp(op, branch);
  return true;
}

/** Prints the message with `puts`, from a global of its own, and aborts. */
function buildFailure(rewriter: ConversionRewriter, symbols: SymbolTableCache, message: string): void {
  const text = buildCString(rewriter, symbols, "assert_msg", message);
  buildCall(rewriter, declareFunction(rewriter, symbols, "puts", [plainPointer]), text);
  buildCall(rewriter, declareFunction(rewriter, symbols, "abort", []));
  llvm.UnreachableOp.create(rewriter);
}

function assertPattern(symbols: SymbolTableCache): RewritePattern {
  return conversionPattern(cf.AssertOp, (op, { arg }, rewriter) => {
    const { region } = op.operation;
    if (!region) return rewriter.refuse("it is not in a region");
    const { head, tail } = rewriter.splitAt(op);
    const failure = rewriter.createBlock(region);
    rewriter.setInsertionPointToEnd(failure);
    buildFailure(rewriter, symbols, op.msg);
    rewriter.setInsertionPointToEnd(head);
    llvm.CondBrOp.create(rewriter, { condition: arg.as(isBool), trueDest: tail, falseDest: failure });
    rewriter.eraseOp(op);
    return true;
  });
}

/** No op of another dialect is touched, not even folded. */
function lowerCF(root: Operation, types: LLVMTypeConverter, apply: typeof applyPartialConversion): boolean {
  const patterns = [
    oneToManyPattern(cf.BranchOp, lowerBranch),
    oneToManyPattern(cf.CondBranchOp, lowerCondBranch),
    oneToManyPattern(cf.SwitchOp, lowerSwitch),
    assertPattern(new SymbolTableCache()),
  ];
  return apply(root, { target: llvmTarget().dialect("cf", false).otherwise(true), patterns, typeConverter: types });
}

export const cfLowering: LLVMLowering = {
  dialect: "cf",
  lower: (root, types) => lowerCF(root, types, applyBestEffortConversion),
};

/** Lowers the cf dialect to the llvm dialect. */
export const convertCFToLLVM: PassFactory<ConvertControlFlowToLLVMPassOptions> =
  /* @__PURE__ */ ConvertControlFlowToLLVMPass.implement((root, options, run) => {
    const changes = lowerEachLayoutScope(root, options, (scope, types) =>
      lowerCF(scope, types, applyPartialConversion),
    );
    if (!changes.includes(true)) run.markUnchanged();
  });
