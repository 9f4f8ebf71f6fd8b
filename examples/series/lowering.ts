import type { Builder, OpView, Rewriter, Value } from "ods-ts";
import { attachInterface, conversionPattern, i64, interfaceConversionPattern } from "ods-ts";
import { LowerToLoopsInterface, RankedTensorType } from "ods-ts";
import { AddIOp, arith, buildConstant, indexValue, SubIOp } from "ods-ts/dialects/arith";
import { ExtractOp, FromElementsOp, tensor } from "ods-ts/dialects/tensor";
import { AtOp, DeltasOp, LiteralOp, RunningSumOp, SeriesType } from "./generated/dialects/series.js";
import { Reordering } from "./generated/interfaces.js";

type Item = Value<typeof i64>;

const tensorOf = (length: number): RankedTensorType => RankedTensorType.get([length], i64);

/** `as` checks a type that is known only at run time, and throws if it is another. */
const itemAt = (b: Builder, items: Value, position: number): Item =>
  ExtractOp.create(b, { tensor: items.as(RankedTensorType), indices: [indexValue(b, position)] }).result.as(i64);

function itemsOf(b: Builder, items: Value): Item[] {
  const [length] = items.as(RankedTensorType).type.shape;
  return Array.from({ length }, (_, position) => itemAt(b, items, position));
}

function replaceByTensor(b: Rewriter, op: OpView, elements: readonly Item[]): true {
  b.replaceOp(op, FromElementsOp.create(b, { elements, result: tensorOf(elements.length) }));
  return true;
}

const patterns = [
  conversionPattern(AtOp, (op, { input }, b) => {
    b.replaceOp(op, itemAt(b, input, op.position));
    return true;
  }),
  conversionPattern(LiteralOp, (op, _operands, b) => {
    const items = op.items.map((item) => buildConstant(b, i64, item));
    return replaceByTensor(b, op, items);
  }),
  conversionPattern(RunningSumOp, (op, { input }, b) => {
    let sum = buildConstant(b, i64, 0);
    const sums = itemsOf(b, input).map((item) => (sum = AddIOp.create(b, { lhs: sum, rhs: item }).result));
    return replaceByTensor(b, op, sums);
  }),
  conversionPattern(DeltasOp, (op, { input }, b) => {
    const items = itemsOf(b, input);
    const changes = items.slice(1).map((lhs, before) => SubIOp.create(b, { lhs, rhs: items[before] }).result);
    return replaceByTensor(b, op, [items[0], ...changes]);
  }),
  // This one serves `rotate`, `reverse` and any reordering to come.
  interfaceConversionPattern(Reordering, (op, [input], b) => {
    const reordered = itemsOf(b, input).map((_, position, items) => items[op.getOrigin(position)]);
    return replaceByTensor(b, op, reordered);
  }),
];

export const lowering = attachInterface(LowerToLoopsInterface, "series", {
  dependentDialects: [arith, tensor],
  typeRules: [{ convert: (type) => (type instanceof SeriesType ? tensorOf(type.length) : undefined) }],
  patterns: () => patterns,
});
