// A fold must be right whichever width the target gives `index`, so it is computed at each, and kept if they agree.
import { type FoldResult, index, IntegerAttr, integerConstantOf, IntegerType, type Value } from "ods-ts";
import { fitsSigned, indexBitwidthAt } from "ods-ts/authoring";
import type { CastSOp, CastUOp, CmpOp, IndexCmpPredicate } from "../../../generated/dialects/index.js";

export interface BinaryOp {
  readonly lhs: Value;
  readonly rhs: Value;
}

/** How the bits of an operand are read. */
type Reading = (width: number, bits: bigint) => bigint;
export const signed: Reading = BigInt.asIntN;
export const unsigned: Reading = BigInt.asUintN;

/** The answer for 64 bits, if that for each other width is the same in its own `bits`. */
function agreedOn(
  place: Value,
  compute: (width: number) => bigint | undefined,
  bits: (width: number) => number = (width) => width,
): bigint | undefined {
  const answer = compute(64);
  if (answer === undefined) return undefined;
  const agrees = (width: number): boolean => {
    const other = compute(width);
    return other !== undefined && signed(bits(width), other) === signed(bits(width), signed(bits(64), answer));
  };
  return agrees(32) && agrees(indexBitwidthAt(place)) ? answer : undefined;
}

const indexAttr = (value: bigint | undefined): IntegerAttr | undefined =>
  value === undefined ? undefined : IntegerAttr.get(index, signed(64, value));

/** Gives undefined where the op is undefined. */
export type Arithmetic = (lhs: bigint, rhs: bigint, width: number) => bigint | undefined;

interface Shortcuts {
  /** The right operand that leaves the left one as it is. */
  readonly neutral?: bigint;
  /** The right operand that is the result, whatever the left one. */
  readonly absorbing?: bigint;
}

export const folding = (
  read: Reading,
  compute: Arithmetic,
  { neutral, absorbing }: Shortcuts = {},
): { fold(op: BinaryOp): FoldResult | undefined } => ({
  fold({ lhs, rhs }) {
    const [left, right] = [lhs, rhs].map((value) => integerConstantOf(value)?.value);
    if (right === undefined) return undefined;
    if (right === neutral) return lhs;
    if (right === absorbing) return rhs;
    if (left === undefined) return undefined;
    return indexAttr(agreedOn(lhs, (width) => compute(read(width, left), read(width, right), width)));
  },
});

export const dividing =
  (read: Reading, divide: (lhs: bigint, rhs: bigint) => bigint): Arithmetic =>
  (lhs, rhs, width) =>
    rhs === 0n || (read === signed && !fitsSigned(width, lhs / rhs)) ? undefined : divide(lhs, rhs);

export const shifting =
  (shift: (lhs: bigint, rhs: bigint) => bigint): Arithmetic =>
  (lhs, rhs, width) =>
    rhs >= 0n && rhs < width ? shift(lhs, rhs) : undefined;

export const casting = (read: Reading) =>
  function foldCast({ input, output }: CastSOp | CastUOp): FoldResult | undefined {
    const constant = integerConstantOf(input)?.value;
    if (constant === undefined) return undefined;
    const [from, to] = [input.type, output.type];
    if (from instanceof IntegerType) return indexAttr(agreedOn(output, () => read(from.width, constant)));
    if (!(to instanceof IntegerType)) return undefined;
    const value = agreedOn(
      input,
      (width) => read(width, constant),
      () => to.width,
    );
    return value === undefined
      ? undefined
      : IntegerAttr.get(to, (to.signedness === "unsigned" ? unsigned : signed)(to.width, value));
  };

function holds(predicate: IndexCmpPredicate, lhs: bigint, rhs: bigint): boolean {
  if (lhs === rhs)
    return (
      predicate === "eq" || predicate === "sle" || predicate === "sge" || predicate === "ule" || predicate === "uge"
    );
  return predicate === "ne" || predicate[1] === (lhs < rhs ? "l" : "g");
}

export function foldCmp({ pred, lhs, rhs }: CmpOp): FoldResult | undefined {
  if (lhs === rhs) return IntegerAttr.bool(holds(pred, 0n, 0n));
  const [left, right] = [lhs, rhs].map((value) => integerConstantOf(value)?.value);
  if (left === undefined || right === undefined) return undefined;
  const read = pred.startsWith("u") ? unsigned : signed;
  const answer = agreedOn(lhs, (width) => BigInt(holds(pred, read(width, left), read(width, right))));
  return answer === undefined ? undefined : IntegerAttr.bool(answer === 1n);
}
