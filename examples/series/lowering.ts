import type { Builder, OpView, Rewriter, Value } from "ods-ts";
import { attachInterface, conversionPattern, i64, interfaceConversionPattern } from "ods-ts";
import { AddIOp, arith, buildConstant, SubIOp } from "ods-ts/dialects/arith";
import { buildExtractValue, InsertValueOp, LLVMArrayType, PoisonOp } from "ods-ts/dialects/llvm";
import { ConvertToLLVMInterface } from "ods-ts/to-llvm";
import { AtOp, DeltasOp, LiteralOp, RunningSumOp, SeriesType } from "./generated/dialects/series.js";
import { Reordering } from "./generated/interfaces.js";

type Item = Value<typeof i64>;

const arrayOf = (length: number): LLVMArrayType => LLVMArrayType.get({ elementType: i64, numElements: length });

/** `as` checks a type that is known only at run time, and throws if it is another. */
const itemAt = (b: Builder, array: Value, position: number): Item =>
  buildExtractValue(b, array.as(LLVMArrayType), [position]).as(i64);

function itemsOf(b: Builder, array: Value): Item[] {
  const length = Number(array.as(LLVMArrayType).type.numElements);
  return Array.from({ length }, (_, position) => itemAt(b, array, position));
}

function replaceByArray(b: Rewriter, op: OpView, items: readonly Item[]): true {
  let array = PoisonOp.create(b, { res: arrayOf(items.length) }).res;
  for (const [position, value] of items.entries())
    array = InsertValueOp.create(b, { container: array, value, position: [position] }).res;
  b.replaceOp(op, array);
  return true;
}

const patterns = [
  conversionPattern(AtOp, (op, { input }, b) => {
    b.replaceOp(op, itemAt(b, input, op.position));
    return true;
  }),
  conversionPattern(LiteralOp, (op, _operands, b) => {
    const items = op.items.map((item) => buildConstant(b, i64, item));
    return replaceByArray(b, op, items);
  }),
  conversionPattern(RunningSumOp, (op, { input }, b) => {
    let sum = buildConstant(b, i64, 0);
    const sums = itemsOf(b, input).map((item) => (sum = AddIOp.create(b, { lhs: sum, rhs: item }).result));
    return replaceByArray(b, op, sums);
  }),
  conversionPattern(DeltasOp, (op, { input }, b) => {
    const items = itemsOf(b, input);
    const changes = items.slice(1).map((lhs, before) => SubIOp.create(b, { lhs, rhs: items[before] }).result);
    return replaceByArray(b, op, [items[0], ...changes]);
  }),
  // This one serves `rotate`, `reverse` and any reordering to come.
  interfaceConversionPattern(Reordering, (op, [input], b) => {
    const reordered = itemsOf(b, input).map((_, position, items) => items[op.getOrigin(position)]);
    return replaceByArray(b, op, reordered);
  }),
];

export const lowering = attachInterface(ConvertToLLVMInterface, "series", {
  dependentDialects: [arith],
  typeRules: [{ convert: (type) => (type instanceof SeriesType ? arrayOf(type.length) : undefined) }],
  patterns: () => patterns,
});
