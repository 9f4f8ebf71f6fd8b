// arith and math on floats, and the conversions to and from them.
import { FloatType, type Type } from "ods-ts";
import { floatToNumber, largestFiniteBits } from "ods-ts/authoring";
import { ScalingTruncFOp, TruncFOp } from "ods-ts/dialects/arith";
import type { Code } from "../binary/code.js";
import { constant, type Operand, operandOf, WIDTHS } from "../binary/operands.js";
import { doubleFma, narrowFma } from "../codegen/fma.js";
import { Integers, type Sign } from "../codegen/integers.js";
import { fromNative, toF64, toNative } from "../codegen/small-floats.js";
import { nativeFloat, type Parts, Unsupported, widthOf } from "../codegen/types.js";
import { PLAIN_MATH } from "../host/library.js";
import { type Floats, FORMULAS, type Formula, mayRoundTwice, TESTS } from "./float-formulas.js";
import { magnitudeOf, power } from "./integer-rules.js";
import { integersOf, mapValues, type Scalar, type ScalarRule, type ScalarRules } from "./scalar.js";

function asFloat(type: Type): FloatType {
  if (type instanceof FloatType) return type;
  throw new Unsupported(`the type '${type}' is not supported`);
}

/** Operand `n` as an `f32` or an `f64`. */
const decoded = (at: Scalar, [value]: Parts, n: number = 0): Operand => toNative(at.fn, asFloat(at.inputs[n]), value);
const widened = (at: Scalar, parts: Parts, n: number = 0): Operand => toF64(at.code, decoded(at, parts, n));
const encoded = (at: Scalar, value: Operand): Parts => [fromNative(at.fn, asFloat(at.output), value)];

const floatsOf = (code: Code, { type }: Operand): Floats => ({
  bits: WIDTHS[type],
  op: (name, first, ...others) => code.op(name, operandOf(type, first), ...others),
  logic: (name, a, b) => code.op(name, a, b),
  not: (condition) => code.op("eqz", condition),
  select: (condition, ifTrue, otherwise) => code.select(condition, ifTrue, otherwise),
});

function evaluate(formula: Formula, at: Scalar, args: readonly Parts[]): Operand {
  const values = args.map((parts, n) => decoded(at, parts, n));
  return formula(floatsOf(at.code, values[0]), values, at.op);
}

/** Calls the host's function on doubles. */
const imported =
  (name: string): ScalarRule =>
  (at, ...args) =>
    encoded(at, at.fn.program.callLibrary(at.code, name, ["f64"], ...args.map((parts, n) => widened(at, parts, n)))[0]);

const fma: ScalarRule = (at, ...args) => {
  if (mayRoundTwice(at.op)) return encoded(at, evaluate(FORMULAS["vector.fma"], at, args));
  const [a, b, c] = args.map((parts, n) => widened(at, parts, n));
  return encoded(at, nativeFloat(at.output) === "f64" ? doubleFma(at.fn, a, b, c) : narrowFma(at.code, a, b, c));
};

const floatPower: ScalarRule = (at, base, exponent) => {
  const { code } = at;
  const [n, one] = [integersOf(at, at.inputs[1]), constant("f64", 1)];
  const [result] = power(n, magnitudeOf(n, exponent), [widened(at, base)], [one], ([a], [b]) => [code.op("mul", a, b)]);
  return encoded(at, code.select(n.test("lt_s", n.extend(exponent, "s"), 0), code.op("div", one, result), result));
};

/** Rounds an `f64` to a narrower type, by choosing between the neighbours that it has there. */
function roundInMode(at: Scalar, value: Operand): Parts {
  const mode = (at.op.tryAs(TruncFOp) ?? at.op.tryAs(ScalingTruncFOp))?.roundingmode ?? "to_nearest_even";
  const { fn, code } = at;
  const type = asFloat(at.output);
  if (mode === "to_nearest_even" || type.name === "f64") return encoded(at, value);
  const carrier = nativeFloat(type) ?? "i32";
  const bitsOf = (number: Operand): Operand => code.reinterpret("i32", fromNative(fn, type, number));
  const valueOf = (bits: Operand): Operand => toF64(code, toNative(fn, type, code.reinterpret(carrier, bits)));
  const magnitude = code.op("abs", value);
  const largest = floatToNumber(type.format, largestFiniteBits(type.format));
  const nearest = bitsOf(code.op("min", magnitude, largest));
  const lower = code.op("sub", nearest, code.op("gt", valueOf(nearest), magnitude));
  const below = valueOf(lower);
  const above = code.select(
    code.op("eq", below, largest),
    constant("f64", Infinity),
    valueOf(code.op("add", lower, 1)),
  );
  const isTie = code.op("eq", code.op("sub", magnitude, below), code.op("sub", above, magnitude));
  const chosen = {
    toward_zero: below,
    upward: code.select(code.op("gt", value, 0), above, below),
    downward: code.select(code.op("lt", value, 0), above, below),
    to_nearest_away: code.select(isTie, above, magnitude),
  }[mode];
  // What is exact, infinite or NaN stays as it is.
  const isBetween = code.op("and", code.op("lt", below, magnitude), code.op("lt", magnitude, Infinity));
  return encoded(at, code.select(isBetween, code.op("copysign", chosen, value), value));
}

/** Only the exponent of a scale counts. */
function scaleOf(at: Scalar, scale: Parts): Operand {
  const exponentOnly = FloatType.get("f8E8M0FNU");
  return toNative(at.fn, exponentOnly, fromNative(at.fn, exponentOnly, at.code.op("abs", decoded(at, scale, 1))));
}

/** The bits of an `i64` below this one may be lost in an `f64`. */
const STICKY_BIT = 0x800;

const fromInteger =
  (sign: Sign): ScalarRule =>
  (at, integer) => {
    const { fn, code } = at;
    const n = integersOf(at, at.inputs[0]);
    const [value, high] = n.extend(integer, sign);
    const native = nativeFloat(at.output);
    if (high)
      return encoded(
        at,
        fn.program.callLibrary(code, `to_${native === "f64" ? "nearest" : "odd"}_${sign}`, ["f64"], value, high)[0],
      );
    if (native || n.width <= 53) return encoded(at, code.op(`${native ?? "f64"}.convert_${value.type}_${sign}`, value));
    // A long integer is rounded to odd first, so that the second rounding is the only one that shows.
    const lost = code.op("and", value, STICKY_BIT - 1);
    const odd = code.op("and", code.op("or", value, code.op("add", lost, STICKY_BIT - 1)), -STICKY_BIT);
    const isShort = code.op("lt", code.op("abs", code.op(`f64.convert_i64_${sign}`, value)), 2 ** 53);
    return encoded(at, code.op(`f64.convert_i64_${sign}`, code.select(isShort, value, odd)));
  };

const toInteger =
  (sign: Sign): ScalarRule =>
  (at, float) => {
    const [n, value] = [integersOf(at, at.output), decoded(at, float)];
    if (n.carrier < 128) return n.wrap([at.code.op(`i${n.carrier}.trunc_sat_${value.type}_${sign}`, value)]);
    return n.wrap(at.fn.program.callLibrary(at.code, "to_integer", ["i64", "i64"], toF64(at.code, value)));
  };

/** The bits of an integer or a float, as an integer of its width holds them. */
export const bitsOf = (code: Code, parts: Parts): Parts =>
  parts.map((part) => code.reinterpret(WIDTHS[part.type] === 64 ? "i64" : "i32", part));

export const fromBits = (code: Code, type: Type, bits: Parts): Parts =>
  bits.map((part) => code.reinterpret(nativeFloat(type) ?? part.type, part));

/** A float that is held as its bits changes its sign without being rounded, which would lose the payload of a NaN. */
const changingSign =
  (name: string, change: (n: Integers, sign: bigint, ...args: Parts[]) => Parts): ScalarRule =>
  (at, ...args) => {
    const { format, width } = asFloat(at.output);
    if (nativeFloat(at.output) || format.nonFinite !== "ieee") return encoded(at, evaluate(FORMULAS[name], at, args));
    return change(new Integers(at.fn, widthOf(at.output)), 1n << BigInt(width - 1), ...args);
  };

export const floatRules: ScalarRules = {
  ...mapValues(
    FORMULAS,
    (formula): ScalarRule =>
      (at, ...args) =>
        encoded(at, evaluate(formula, at, args)),
  ),
  ...mapValues(TESTS, (formula): ScalarRule => (at, ...args) => [evaluate(formula, at, args)]),
  ...Object.fromEntries([...PLAIN_MATH, "exp2", "erf", "erfc"].map((name) => [`math.${name}`, imported(name)])),
  "arith.negf": changingSign("arith.negf", (n, sign, a) => n.op("xor", a, sign)),
  "math.absf": changingSign("math.absf", (n, sign, a) => n.op("and", a, ~sign)),
  "math.copysign": changingSign("math.copysign", (n, sign, a, b) =>
    n.op("or", n.op("and", a, ~sign), n.op("and", b, sign)),
  ),
  "arith.remf": imported("fmod"),
  "math.powf": imported("pow"),
  "math.sincos": (at, angle) => imported(at.result === 0 ? "sin" : "cos")(at, angle),
  "math.fma": fma,
  "math.fpowi": floatPower,
  "math.isnormal"(at, value) {
    const { format } = asFloat(at.inputs[0]);
    const magnitude = at.code.op("abs", decoded(at, value));
    const isLarge = at.code.op("ge", magnitude, 2 ** (Number(format.hasZero) - format.bias));
    return [at.code.op("and", isLarge, at.code.op("lt", magnitude, Infinity))];
  },
  "arith.extf": (at, value) => encoded(at, decoded(at, value)),
  "arith.truncf": (at, value) => roundInMode(at, widened(at, value)),
  "arith.scaling_extf": (at, value, scale) => encoded(at, at.code.op("mul", widened(at, value), scaleOf(at, scale))),
  "arith.scaling_truncf": (at, value, scale) =>
    roundInMode(at, at.code.op("div", widened(at, value), scaleOf(at, scale))),
  "arith.sitofp": fromInteger("s"),
  "arith.uitofp": fromInteger("u"),
  "arith.fptosi": toInteger("s"),
  "arith.fptoui": toInteger("u"),
  "arith.bitcast": (at, value) => fromBits(at.code, at.output, bitsOf(at.code, value)),
};
