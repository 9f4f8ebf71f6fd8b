// The ranges of loops, whose parts may be operands or plain numbers.
import { type IndexType, integerConstantOf, type Operation, type Value } from "ods-ts";
import { DYNAMIC_ENTRY, mergeMixedList } from "ods-ts/authoring";
import { AddIOp, elementWidthOf } from "ods-ts/dialects/arith";
import type { ForallOp, ForOp, ParallelOp } from "../../../generated/dialects/scf.js";

export type Extent = Value<IndexType> | bigint;

export interface Dimension<Part = Extent> {
  readonly lower: Part;
  readonly upper: Part;
  readonly step: Part;
}

export const forDimension = ({ lowerBound: lower, upperBound: upper, step }: ForOp): Dimension<Value> => ({
  lower,
  upper,
  step,
});

export const parallelDimensions = ({ lowerBound, upperBound, step }: ParallelOp): Dimension<Value<IndexType>>[] =>
  lowerBound.map((lower, position) => ({ lower, upper: upperBound[position], step: step[position] }));

export function forallDimensions(op: ForallOp): Dimension[] {
  const uppers = mergeMixedList(op.staticUpperBound, op.dynamicUpperBound, DYNAMIC_ENTRY);
  const steps = mergeMixedList(op.staticStep, op.dynamicStep, DYNAMIC_ENTRY);
  const lowers = mergeMixedList(op.staticLowerBound, op.dynamicLowerBound, DYNAMIC_ENTRY);
  return lowers.map((lower, position) => ({ lower, upper: uppers[position], step: steps[position] }));
}

/** How often a loop runs, if that is known. A range that is not empty has no count if its step is not positive. */
export function tripCount(
  { lower, upper, step }: Dimension<Value | bigint>,
  isUnsigned: boolean = false,
): bigint | undefined {
  const stride = readBound(step, isUnsigned);
  if (lower === upper) return 0n;

  const to = readBound(upper, isUnsigned);
  const from = to === undefined ? undefined : readBound(lower, isUnsigned);
  let distance = from !== undefined && to !== undefined ? to - from : undefined;
  // A sum that cannot wrap lies at a known distance from its first operand.
  const sum = typeof upper === "bigint" ? undefined : upper.definingOp?.tryAs(AddIOp);
  if (sum?.lhs === lower && sum.overflowFlags.includes(isUnsigned ? "nuw" : "nsw"))
    distance = readBound(sum.rhs, isUnsigned);

  if (distance === undefined) return undefined;
  if (distance <= 0n) return 0n;
  return stride === undefined || stride <= 0n ? undefined : (distance + stride - 1n) / stride;
}

/** Throws if the step is a constant that would never take the counter to the upper bound, unless it is never taken. */
export function checkStep(
  op: Operation,
  step: Value | bigint,
  isUnsigned: boolean = false,
  isTaken?: () => boolean,
): void {
  const constant = readBound(step, isUnsigned) ?? 1n;
  if (constant <= 0n && isTaken?.() !== false)
    throw op.error(`needs positive steps, but has the constant step ${constant}`);
}

function readBound(part: Value | bigint, isUnsigned: boolean): bigint | undefined {
  if (typeof part === "bigint") return part;
  const constant = integerConstantOf(part);
  return constant && isUnsigned ? BigInt.asUintN(elementWidthOf(part), constant.value) : constant?.signedValue;
}
