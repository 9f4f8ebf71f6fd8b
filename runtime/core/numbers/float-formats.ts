/** Which bit patterns of a format are not finite numbers. */
export type NonFiniteEncoding = "ieee" | "nan-is-all-ones" | "nan-is-negative-zero" | "none";

export interface FloatFormat {
  readonly width: number;
  readonly exponentBits: number;
  /** Bits after the binary point. */
  readonly fractionBits: number;
  readonly bias: number;
  readonly nonFinite: NonFiniteEncoding;
  readonly hasSign: boolean;
  /** False where the lowest exponent is an ordinary one, which also rules out subnormal numbers. */
  readonly hasZero: boolean;
  /** True where the bit before the binary point is stored and not implied. */
  readonly storesLeadingBit: boolean;
}

function format(exponentBits: number, fractionBits: number, unusual: Partial<FloatFormat> = {}): FloatFormat {
  return Object.freeze({
    width: 1 + exponentBits + fractionBits,
    exponentBits,
    fractionBits,
    bias: 2 ** (exponentBits - 1) - 1,
    nonFinite: "ieee",
    hasSign: true,
    hasZero: true,
    storesLeadingBit: false,
    ...unusual,
  });
}

export const FLOAT_FORMATS: Readonly<Record<FloatName, FloatFormat>> = {
  f4E2M1FN: format(2, 1, { nonFinite: "none" }),
  f6E2M3FN: format(2, 3, { nonFinite: "none" }),
  f6E3M2FN: format(3, 2, { nonFinite: "none" }),
  f8E3M4: format(3, 4),
  f8E4M3: format(4, 3),
  f8E4M3FN: format(4, 3, { nonFinite: "nan-is-all-ones" }),
  f8E4M3FNUZ: format(4, 3, { nonFinite: "nan-is-negative-zero", bias: 8 }),
  f8E4M3B11FNUZ: format(4, 3, { nonFinite: "nan-is-negative-zero", bias: 11 }),
  f8E5M2: format(5, 2),
  f8E5M2FNUZ: format(5, 2, { nonFinite: "nan-is-negative-zero", bias: 16 }),
  f8E8M0FNU: format(8, 0, { nonFinite: "nan-is-all-ones", width: 8, hasSign: false, hasZero: false }),
  bf16: format(8, 7),
  f16: format(5, 10),
  tf32: format(8, 10),
  f32: format(8, 23),
  f64: format(11, 52),
  f80: format(15, 63, { width: 80, storesLeadingBit: true }),
  f128: format(15, 112),
};

// Spelled out, so that the compiler's messages say `FloatName` and do not list them all.
export type FloatName =
  | "f4E2M1FN"
  | "f6E2M3FN"
  | "f6E3M2FN"
  | "f8E3M4"
  | "f8E4M3"
  | "f8E4M3FN"
  | "f8E4M3FNUZ"
  | "f8E4M3B11FNUZ"
  | "f8E5M2"
  | "f8E5M2FNUZ"
  | "f8E8M0FNU"
  | "bf16"
  | "f16"
  | "tf32"
  | "f32"
  | "f64"
  | "f80"
  | "f128";
