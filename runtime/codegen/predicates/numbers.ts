import { InvalidIRError } from "../../core/types/index.js";
import type { Enum } from "../enums.js";

function divisor(value: number | bigint): bigint {
  if (Number(value) === 0) throw new InvalidIRError("division by zero");
  return BigInt(value);
}

/** Rounds toward zero, as C++ does. */
export function quotient(a: number, b: number): number;
export function quotient(a: bigint, b: bigint): bigint;
export function quotient(a: number | bigint, b: number | bigint): number | bigint {
  const exact = BigInt(a) / divisor(b);
  return typeof a === "number" ? Number(exact) : exact;
}

export function remainder(a: number, b: number): number;
export function remainder(a: bigint, b: bigint): bigint;
export function remainder(a: number | bigint, b: number | bigint): number | bigint {
  const exact = BigInt(a) % divisor(b);
  return typeof a === "number" ? Number(exact) : exact;
}

export const wrapSigned = (value: bigint, width: number): bigint => BigInt.asIntN(width, value);
export const wrapUnsigned = (value: bigint, width: number): bigint => BigInt.asUintN(width, value);

export const isPowerOfTwo = (value: number | bigint): boolean =>
  value > 0 && (BigInt(value) & (BigInt(value) - 1n)) === 0n;

export const hasSignBit = (value: number): boolean => value < 0 || Object.is(value, -0);

export function enumValue<Plain>(cases: Enum<Plain, never>, value: bigint): Plain {
  const found = cases.fromInteger(value);
  if (found === undefined) throw new InvalidIRError(`${value} is not a value of ${cases.name}`);
  return found;
}
