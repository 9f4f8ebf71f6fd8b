// The instructions that the back end writes, by the names that they have in WebAssembly's text format.

export type WasmType = "i32" | "i64" | "f32" | "f64" | "v128";

export const TYPE_CODES: Readonly<Record<WasmType, number>> = {
  i32: 0x7f,
  i64: 0x7e,
  f32: 0x7d,
  f64: 0x7c,
  v128: 0x7b,
};

/** A run of consecutive opcodes: the first, what their names begin with, and the names. A dash skips an opcode. */
type Run = readonly [first: number, prefix: string, names: string];

const INTEGER_TESTS = "eq ne lt_s lt_u gt_s gt_u le_s le_u ge_s ge_u";
const FLOAT_TESTS = "eq ne lt gt le ge";
const INTEGER_ARITHMETIC = "clz ctz popcnt add sub mul div_s div_u rem_s rem_u and or xor shl shr_s shr_u";
const FLOAT_ARITHMETIC = "abs neg ceil floor trunc nearest sqrt add sub mul div min max copysign";
const FROM_INTEGERS = "convert_i32_s convert_i32_u convert_i64_s convert_i64_u";
const FROM_FLOATS = "trunc_sat_f32_s trunc_sat_f32_u trunc_sat_f64_s trunc_sat_f64_u";
const FLOAT_LANES = "abs neg - sqrt add sub mul div min max pmin pmax";

const PLAIN: readonly Run[] = [
  [0x00, "", "unreachable - block loop if else - - - - - end br br_if br_table return call call_indirect"],
  [0x1a, "", "drop select - - - - local.get local.set local.tee global.get global.set"],
  [0x28, "", "i32.load i64.load f32.load f64.load - i32.load8_u - i32.load16_u"],
  [0x36, "", "i32.store i64.store f32.store f64.store i32.store8 i32.store16"],
  [0x41, "", "i32.const i64.const f32.const f64.const"],
  [0x45, "i32.", `eqz ${INTEGER_TESTS}`],
  [0x50, "i64.", `eqz ${INTEGER_TESTS}`],
  [0x5b, "f32.", FLOAT_TESTS],
  [0x61, "f64.", FLOAT_TESTS],
  [0x67, "i32.", INTEGER_ARITHMETIC],
  [0x79, "i64.", INTEGER_ARITHMETIC],
  [0x8b, "f32.", FLOAT_ARITHMETIC],
  [0x99, "f64.", FLOAT_ARITHMETIC],
  [0xa7, "", "i32.wrap_i64 - - - - i64.extend_i32_s i64.extend_i32_u"],
  [0xb2, "f32.", `${FROM_INTEGERS} demote_f64`],
  [0xb7, "f64.", `${FROM_INTEGERS} promote_f32`],
  [0xbc, "", "i32.reinterpret_f32 i64.reinterpret_f64 f32.reinterpret_i32 f64.reinterpret_i64"],
  [0xc0, "", "i32.extend8_s i32.extend16_s"],
];

const BULK_AND_SATURATING: readonly Run[] = [
  [0, "i32.", FROM_FLOATS],
  [4, "i64.", FROM_FLOATS],
  [10, "memory.", "copy"],
];

const SIMD: readonly Run[] = [
  [0, "v128.", "load - - - - - - load8_splat load16_splat load32_splat load64_splat store const"],
  [13, "", "i8x16.shuffle - i8x16.splat i16x8.splat i32x4.splat i64x2.splat f32x4.splat f64x2.splat"],
  [22, "i8x16.", "extract_lane_u replace_lane"],
  [25, "i16x8.", "extract_lane_u replace_lane"],
  ...["i32x4.", "i64x2.", "f32x4.", "f64x2."].map((shape, n): Run => [27 + 2 * n, shape, "extract_lane replace_lane"]),
  ...["i8x16.", "i16x8.", "i32x4."].map((shape, n): Run => [35 + 10 * n, shape, INTEGER_TESTS]),
  [65, "f32x4.", FLOAT_TESTS],
  [71, "f64x2.", FLOAT_TESTS],
  [77, "v128.", "not and andnot or xor bitselect"],
  [94, "", "f32x4.demote_f64x2_zero f64x2.promote_low_f32x4 i8x16.abs i8x16.neg i8x16.popcnt"],
  [103, "f32x4.", "ceil floor trunc nearest"],
  [107, "i8x16.", "shl shr_s shr_u add - - sub - - - - min_s min_u max_s max_u"],
  [116, "f64x2.", "ceil floor - - - - trunc"],
  [128, "i16x8.", "abs neg - - - - - extend_low_s extend_high_s extend_low_u extend_high_u shl shr_s shr_u add"],
  [145, "i16x8.", "sub - - - mul min_s min_u max_s max_u"],
  [148, "f64x2.", "nearest"],
  [160, "i32x4.", "abs neg - - - - - extend_low_s extend_high_s extend_low_u extend_high_u shl shr_s shr_u add"],
  [177, "i32x4.", "sub - - - mul min_s min_u max_s max_u"],
  [192, "i64x2.", "abs neg - - - - - extend_low_s extend_high_s extend_low_u extend_high_u shl shr_s shr_u add"],
  [209, "i64x2.", "sub - - - mul eq ne lt_s gt_s le_s ge_s"],
  [224, "f32x4.", FLOAT_LANES],
  [236, "f64x2.", FLOAT_LANES],
  [248, "i32x4.", "trunc_sat_f32x4_s trunc_sat_f32x4_u - - trunc_sat_f64x2_s_zero trunc_sat_f64x2_u_zero"],
  [250, "f32x4.", "convert_i32x4_s convert_i32x4_u"],
  [254, "f64x2.", "convert_low_i32x4_s convert_low_i32x4_u"],
];

export interface Opcode {
  readonly name: string;
  readonly bytes: readonly number[];
  /** The type of the result, if the name tells it. */
  readonly result: WasmType;
}

const isWasmType = (name: string): name is WasmType => name in TYPE_CODES;

function resultOf(name: string): WasmType {
  const [shape, action = ""] = name.split(".");
  const [lane, count] = shape.split("x");
  if (count !== undefined && !action.startsWith("extract")) return "v128";
  return isWasmType(lane) && !/^(eqz?|ne|[lg][te](_[su])?)$/.test(action) ? lane : "i32";
}

const codes = new Map<string, readonly number[]>();
const opcodes = new Map<string, Opcode>();

function enter(runs: readonly Run[], encode: (code: number) => number[]): void {
  for (const [first, prefix, names] of runs)
    names.split(" ").forEach((name, n) => name !== "-" && codes.set(prefix + name, encode(first + n)));
}

export function hasOpcode(name: string): boolean {
  if (codes.size === 0) {
    enter(PLAIN, (code) => [code]);
    enter(BULK_AND_SATURATING, (code) => [0xfc, code]);
    enter(SIMD, (code) => (code < 0x80 ? [0xfd, code] : [0xfd, code, 1]));
  }
  return codes.has(name);
}

export function opcodeNamed(name: string): Opcode {
  const known = opcodes.get(name);
  if (known) return known;
  const bytes = hasOpcode(name) && codes.get(name);
  if (!bytes) throw new Error(`WebAssembly has no instruction '${name}'`);
  const opcode = { name, bytes, result: resultOf(name) };
  opcodes.set(name, opcode);
  return opcode;
}
