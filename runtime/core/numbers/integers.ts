/** The number of bits in a value that is not negative; 0 for zero. */
export function bitLength(value: bigint): number {
  const hex = value.toString(16);
  return (hex.length - 1) * 4 + 32 - Math.clz32(parseInt(hex[0], 16));
}

export function fitsSigned(width: number, value: bigint): boolean {
  return BigInt.asIntN(width, value) === value;
}

export function fitsUnsigned(width: number, value: bigint): boolean {
  return value >= 0n && BigInt.asUintN(width, value) === value;
}

/** Division that rounds toward negative infinity. */
export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend % divisor !== 0n && dividend < 0n !== divisor < 0n ? quotient - 1n : quotient;
}

/** Division that rounds toward positive infinity. */
export function ceilDivide(dividend: bigint, divisor: bigint): bigint {
  return -floorDivide(-dividend, divisor);
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function greatestCommonDivisor(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return absolute(a);
}
