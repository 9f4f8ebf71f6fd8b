// The ranges of loops, whose parts may be operands or plain numbers.
import { type IndexType, integerConstantOf, type Value } from "ods-ts";
import { DYNAMIC_ENTRY, mergeMixedList } from "ods-ts/authoring";
import { AddIOp } from "ods-ts/dialects/arith";
import type { ForallOp } from "../../../generated/dialects/scf.js";

export type Extent = Value<IndexType> | bigint;

export interface Dimension<Part = Extent> {
  readonly lower: Part;
  readonly upper: Part;
  readonly step: Part;
}

export function forallDimensions(op: ForallOp): Dimension[] {
  const uppers = mergeMixedList(op.staticUpperBound, op.dynamicUpperBound, DYNAMIC_ENTRY);
  const steps = mergeMixedList(op.staticStep, op.dynamicStep, DYNAMIC_ENTRY);
  const lowers = mergeMixedList(op.staticLowerBound, op.dynamicLowerBound, DYNAMIC_ENTRY);
  return lowers.map((lower, position) => ({ lower, upper: uppers[position], step: steps[position] }));
}

/** How often a loop runs, if that is known. A step that is not positive counts as no iteration, as in MLIR. */
export function tripCount(
  { lower, upper, step }: Dimension<Value | bigint>,
  isUnsigned: boolean = false,
): bigint | undefined {
  const stride = readBound(step, isUnsigned);
  if (lower === upper || (stride !== undefined && stride <= 0n)) return 0n;

  const to = readBound(upper, isUnsigned);
  const from = to === undefined ? undefined : readBound(lower, isUnsigned);
  let distance = from !== undefined && to !== undefined ? to - from : undefined;
  // A sum that cannot wrap lies at a known distance from its first operand.
  const sum = typeof upper === "bigint" ? undefined : upper.definingOp?.tryAs(AddIOp);
  if (sum?.lhs === lower && sum.overflowFlags.includes(isUnsigned ? "nuw" : "nsw"))
    distance = readBound(sum.rhs, isUnsigned);

  if (distance === undefined) return undefined;
  if (distance <= 0n) return 0n;
  return stride === undefined ? undefined : (distance + stride - 1n) / stride;
}

function readBound(part: Value | bigint, isUnsigned: boolean): bigint | undefined {
  if (typeof part === "bigint") return part;
  const constant = integerConstantOf(part);
  return isUnsigned ? constant?.unsignedValue : constant?.signedValue;
}
