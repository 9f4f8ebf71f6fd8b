import { BaseMemRefType, type ConversionRewriter, MemRefType, Type, UnrankedMemRefType, type Value } from "ods-ts";
import type * as func from "ods-ts/dialects/func";
import { buildExtractValue } from "ods-ts/dialects/llvm";
import * as llvm from "ods-ts/dialects/llvm";
import { flatten, copyDiscardableAttributes, isAggregate, RankedDescriptor, refuseType } from "ods-ts/to-llvm";
import { type CallingConvention, functionTypeOf } from "./convention.js";
import type { UnrankedResults } from "./unranked-results.js";

interface Call {
  readonly op: func.CallOp | func.CallIndirectOp;
  /** A function's name or address. */
  readonly callee: string | Value;
  readonly originals: readonly Value[];
  /** What each of the originals has become. */
  readonly operands: readonly (readonly Value[])[];
  readonly isVariadic?: boolean;
  readonly no_inline?: boolean;
}

export function lowerCall(
  { op, callee, originals, operands, isVariadic, no_inline }: Call,
  convention: CallingConvention,
  unranked: UnrankedResults,
  rewriter: ConversionRewriter,
): boolean {
  const { resultTypes } = op.operation;
  const inputTypes = originals.map(({ type }) => type);
  const signature = convention.signature(inputTypes, resultTypes);
  if (signature instanceof Type) return refuseType(rewriter, signature);

  const passed = flatten(operands.map((values, at) => convention.pass(rewriter, inputTypes[at], values)));
  const isDirect = typeof callee === "string";
  const call = llvm.CallOp.create(rewriter, {
    callee: isDirect ? callee : undefined,
    callee_operands: isDirect ? passed : [callee, ...passed],
    var_callee_type: isVariadic ? functionTypeOf(signature, true) : undefined,
    arg_attrs: convention.argumentAttributes(op.arg_attrs, signature.inputs),
    res_attrs: resultTypes.length === 1 ? op.res_attrs : undefined,
    no_inline,
    result: signature.result,
  });
  const { results } = copyDiscardableAttributes(op, call).operation;

  const fields = flatten(signature.results);
  const values =
    fields.length > 1 ? fields.map((_, at) => buildExtractValue(rewriter, results[0].as(isAggregate), [at])) : results;
  let end = 0;
  const replacements = resultTypes.map((type, at) => {
    const group = values.slice(end, (end += signature.results[at].length));
    if (type instanceof UnrankedMemRefType) return [unranked.copy(rewriter, type, group[0], "stack")];
    if (!convention.usesBarePointers || !(type instanceof MemRefType)) return group;
    const descriptor = convention.types.convert(type);
    return descriptor ? [RankedDescriptor.ofStaticLayout(rewriter, descriptor, type, group[0]).value] : group;
  });
  rewriter.replaceOpWithMany(op, replacements);
  return true;
}

export function lowerReturn(
  op: func.ReturnOp,
  operands: readonly (readonly Value[])[],
  from: llvm.LLVMFuncOp,
  { usesBarePointers }: CallingConvention,
  unranked: UnrankedResults,
  rewriter: ConversionRewriter,
): true {
  const values = op.operands.flatMap(({ type }, at) => {
    if (type instanceof UnrankedMemRefType) return unranked.copy(rewriter, type, operands[at][0], "heap");
    if (usesBarePointers && type instanceof BaseMemRefType)
      return new RankedDescriptor(rewriter, operands[at][0]).aligned();
    return operands[at];
  });
  const arg =
    values.length <= 1
      ? values.at(0)
      : values.reduce(
          (whole, value, at) =>
            llvm.InsertValueOp.create(rewriter, { container: whole.as(isAggregate), value, position: [at] }).res,
          llvm.PoisonOp.create(rewriter, { res: from.function_type.returnType }).res,
        );
  rewriter.replaceOp(op, copyDiscardableAttributes(op, llvm.ReturnOp.create(rewriter, { arg })));
  return true;
}
