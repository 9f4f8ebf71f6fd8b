// A loop ends when its counter reaches the upper bound. A last step that wraps around would start it again.
import { type Builder, IndexType, integerConstantOf, type Value } from "ods-ts";
import { AddIOp, CmpIOp, SelectOp, SubIOp } from "ods-ts/dialects/arith";
import type { Dimension, ForOp } from "ods-ts/dialects/scf";

export type Counter = ForOp["lowerBound"];

export interface Indices {
  readonly indexBitwidth: number;
  /** Whether a 64-bit `index` is taken to be a size, as MLIR's own lowering takes it. No size is near the limit. */
  readonly areSizes: boolean;
}

/** How a loop's counter is compared, and what is known of it if it is an `index`. */
export interface Counting extends Indices {
  readonly isUnsigned?: boolean;
}

const WORD_BITS = 64;
/** While the upper bound and the step of a 64-bit loop are both below this, their sum cannot wrap. */
const LARGE_WORD = 1n << 62n;

/** What is added to the lower bound to give the upper one, as in a loop over a tile. */
function addedToLowerBound({ lower, upper }: Dimension<Counter>): Value | undefined {
  const sum = upper.definingOp?.tryAs(AddIOp);
  return sum?.lhs === lower ? sum.rhs : undefined;
}

function mayWrap(bounds: Dimension<Counter>, { isUnsigned, indexBitwidth, areSizes }: Counting): boolean {
  const { type } = bounds.lower;
  const width = type instanceof IndexType ? indexBitwidth : type.width;
  const numberOf = (value: Value | undefined, signedness: "signed" | "unsigned"): bigint | undefined => {
    const constant = integerConstantOf(value)?.value;
    if (constant === undefined) return undefined;
    return signedness === "signed" ? BigInt.asIntN(width, constant) : BigInt.asUintN(width, constant);
  };
  const [lower, upper] = [bounds.lower, bounds.upper].map((bound) =>
    numberOf(bound, isUnsigned ? "unsigned" : "signed"),
  );
  const [step, span] = [bounds.step, addedToLowerBound(bounds)].map((value) => numberOf(value, "unsigned"));

  const landsOnUpperBound = step === 1n || (step && span !== undefined && span % step === 0n);
  const neverRuns = lower !== undefined && upper !== undefined && lower >= upper;
  if (landsOnUpperBound || neverRuns) return false;
  if (upper !== undefined && step) {
    const last = lower === undefined ? upper - 1n : upper - 1n - ((upper - 1n - lower) % step);
    return last + step >= 1n << BigInt(isUnsigned ? width : width - 1);
  }
  const isSize = areSizes && type instanceof IndexType && width === WORD_BITS;
  return !isSize || [lower, upper, step].some((value) => value !== undefined && value >= LARGE_WORD);
}

/** The counter of the next iteration. Where adding the step could wrap, the last one gives the upper bound. */
export function buildNextCounter(
  builder: Builder,
  counter: Counter,
  bounds: Dimension<Counter>,
  counting: Counting,
): Counter {
  const { upper, step } = bounds;
  const stepped = AddIOp.create(builder, { lhs: counter, rhs: step }).result;
  if (!mayWrap(bounds, counting)) return stepped;
  // The counter is below the bound, so their distance is exact as an unsigned number, in a signed loop too.
  const remaining = SubIOp.create(builder, { lhs: upper, rhs: counter }).result;
  const condition = CmpIOp.create(builder, { predicate: "ult", lhs: step, rhs: remaining }).result;
  return SelectOp.create(builder, { condition, true_value: stepped, false_value: upper }).result;
}
