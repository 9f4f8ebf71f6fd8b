import type { Attribute } from "ods-ts";
import { bitLength } from "ods-ts/authoring";
import { elementWidthOf, foldElements } from "ods-ts/dialects/arith";
import type { BinaryOp, FoldHooks, UnaryOp } from "./fold-hooks.js";

/** A power takes time that grows with the cube of its width, so a wider one is left for the program to compute. */
const MAX_POWER_WIDTH = 4096;

export function foldAbsI({ operand, result: { type } }: UnaryOp): Attribute | undefined {
  const width = elementWidthOf(operand);
  return foldElements(type, [operand], (bits) => (BigInt.asIntN(width, bits) < 0n ? -bits : bits));
}

export const countLeadingZeros = (bits: bigint, width: number): number => width - bitLength(bits);

export const countTrailingZeros = (bits: bigint, width: number): number =>
  bits === 0n ? width : bitLength(bits & -bits) - 1;

export const countSetBits = (bits: bigint): number => bits.toString(2).replaceAll("0", "").length;

export const counting = (count: (bits: bigint, width: number) => number): FoldHooks<UnaryOp> => ({
  fold({ operand, result: { type } }) {
    const width = elementWidthOf(operand);
    return foldElements(type, [operand], (bits) => BigInt(count(bits, width)));
  },
});

function power(base: bigint, exponent: bigint, width: number): bigint | undefined {
  // A negative power is a fraction unless the base is 1 or -1, for which only the exponent's lowest bit counts.
  if (BigInt.asIntN(width, exponent) < 0n && base !== 1n && BigInt.asIntN(width, base) !== -1n)
    return base === 0n ? undefined : 0n;
  let result = 1n;
  for (const digit of exponent.toString(2))
    result = BigInt.asUintN(width, result * result * (digit === "1" ? base : 1n));
  return result;
}

export function foldIPowI({ lhs, rhs, result: { type } }: BinaryOp): Attribute | undefined {
  const width = elementWidthOf(lhs);
  return width > MAX_POWER_WIDTH ? undefined : foldElements(type, [lhs, rhs], (a, b) => power(a, b, width));
}
