// A loop ends when its counter reaches the upper bound. A last step that wraps around would start it again.
import { type Builder, integerConstantOf } from "ods-ts";
import { AddIOp, CmpIOp, elementWidthOf, SelectOp, SubIOp } from "ods-ts/dialects/arith";
import type { Dimension, ForOp } from "ods-ts/dialects/scf";

export type Counter = ForOp["lowerBound"];

const WORD_BITS = 64;
/** While the upper bound and the step of a 64-bit loop are both below this, their sum cannot wrap. */
const LARGE_WORD = 1n << 62n;

function mayWrap({ lower, upper, step }: Dimension<Counter>, isUnsigned: boolean): boolean {
  const width = elementWidthOf(lower);
  const constantOf = (value: Counter, interpret: typeof BigInt.asIntN): bigint | undefined => {
    const constant = integerConstantOf(value)?.value;
    return constant === undefined ? undefined : interpret(width, constant);
  };
  const [first, end] = [lower, upper].map((bound) => constantOf(bound, isUnsigned ? BigInt.asUintN : BigInt.asIntN));
  const stride = constantOf(step, BigInt.asUintN);
  if (stride === 1n) return false;
  if (end !== undefined && stride) {
    const last = first === undefined || first >= end ? end - 1n : end - 1n - ((end - 1n - first) % stride);
    return last + stride >= 1n << BigInt(isUnsigned ? width : width - 1);
  }
  // The plain addition is what LLVM's loop passes understand, so a 64-bit loop keeps it unless a constant warns of a wrap.
  return width !== WORD_BITS || [first, end, stride].some((value) => value !== undefined && value >= LARGE_WORD);
}

/** The counter of the next iteration. Where adding the step could wrap, the last one gives the upper bound. */
export function buildNextCounter(
  builder: Builder,
  counter: Counter,
  bounds: Dimension<Counter>,
  isUnsigned: boolean,
): Counter {
  const { upper, step } = bounds;
  const stepped = AddIOp.create(builder, { lhs: counter, rhs: step }).result;
  if (!mayWrap(bounds, isUnsigned)) return stepped;
  // The counter is below the bound, so their distance is exact as an unsigned number, in a signed loop too.
  const remaining = SubIOp.create(builder, { lhs: upper, rhs: counter }).result;
  const condition = CmpIOp.create(builder, { predicate: "ult", lhs: step, rhs: remaining }).result;
  return SelectOp.create(builder, { condition, true_value: stepped, false_value: upper }).result;
}
