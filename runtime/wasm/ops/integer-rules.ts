// arith and math on integers.
import { CmpIOp, type CmpIPredicate } from "ods-ts/dialects/arith";
import { Constant, constant, type Operand } from "../binary/operands.js";
import { Integers, type Sign } from "../codegen/integers.js";
import type { Parts } from "../codegen/types.js";
import { integersOf, mapValues, type Scalar, type ScalarRule, type ScalarRules } from "./scalar.js";

type IntegerRule = (n: Integers, a: Parts, b: Parts, at: Scalar) => Parts;

const DIVISION_BY_ZERO = "divides by zero";

/** The instruction for a predicate such as "slt". */
export const integerTest = (predicate: CmpIPredicate): string => predicate.replace(/^([su])(..)$/, "$2_$1");

/** Gives the quotient and the remainder, as whole carriers. */
function divide(n: Integers, sign: Sign, a: Parts, b: Parts): [quotient: Parts, remainder: Parts] {
  n.fn.failIf(n.test("eq", b, 0), DIVISION_BY_ZERO);
  const [x, y] = [n.extend(a, sign), n.extend(b, sign)];
  const remainder = n.op(`rem_${sign}`, x, y);
  if (sign === "u" || n.width < n.carrier || n.carrier === 128) return [n.op(`div_${sign}`, x, y), remainder];
  // The engine would trap on the one quotient that overflows. It wraps at every other width.
  const negates = n.test("eq", y, -1);
  return [
    n.select(negates, n.op("sub", n.constant(0), x), n.op("div_s", x, n.select(negates, n.constant(1), y))),
    remainder,
  ];
}

/** Rounds a quotient up, or down, and not toward zero. */
const rounded =
  (sign: Sign, step: 1 | -1): IntegerRule =>
  (n, a, b) => {
    const [quotient, remainder] = divide(n, sign, a, b);
    const isInexact = n.test("ne", remainder, 0);
    const isOnThatSide = n.test(step > 0 ? "ge_s" : "lt_s", n.op("xor", remainder, n.extend(b, sign)), 0);
    const moves = sign === "u" ? isInexact : n.fn.code.op("and", isInexact, isOnThatSide);
    return n.wrap(n.select(moves, n.op("add", quotient, step), quotient));
  };

const multiplyExtended =
  (sign: Sign): IntegerRule =>
  (n, a, b, { result }) => {
    if (result === 0) return n.wrap(n.op("mul", a, b));
    if (n.carrier === 128) {
      const args = [...n.extend(a, sign), ...n.extend(b, sign), constant("i32", n.width)];
      return n.wrap(n.fn.program.callLibrary(n.fn.code, `mul_high_${sign}`, ["i64", "i64"], ...args));
    }
    const double = new Integers(n.fn, 2 * n.width);
    const product = double.op("mul", n.convert(a, sign, double), n.convert(b, sign, double));
    return double.convert(double.op("shr_u", product, n.width), "u", n);
  };

export const magnitudeOf = (n: Integers, a: Parts): Parts =>
  n.select(n.test("lt_s", n.extend(a, "s"), 0), n.wrap(n.op("sub", n.constant(0), a)), a);

/** A constant exponent with no more bits than this needs no loop. */
const UNROLLED_EXPONENT = 2n ** 8n;

/** Squares and multiplies. `exponent` is unsigned. */
export function power(
  n: Integers,
  exponent: Parts,
  base: Parts,
  one: Parts,
  multiply: (a: Parts, b: Parts) => Parts,
): Parts {
  const { code } = n.fn;
  const step = (result: Parts, square: Parts, rest: Parts): Parts[] => [
    n.select(n.test("ne", n.op("and", rest, 1), 0), multiply(result, square), result),
    multiply(square, square),
    n.op("shr_u", rest, 1),
  ];
  const isSmall = ([rest, high]: Parts): boolean =>
    !high && rest instanceof Constant && rest.bits > 0n && rest.bits < UNROLLED_EXPONENT;
  let state = [one, base, exponent];
  while (isSmall(state[2])) state = step(state[0], state[1], state[2]);
  if (isSmall(exponent)) return state[0];
  const variables = state.map((parts) => parts.map((part) => code.variableFrom(part)));
  const [result, square, rest] = variables;
  code.loop((again) => {
    code.move(variables.flat(), step(result, square, rest).flat());
    code.branch(again, n.test("ne", rest, 0));
  });
  return result;
}

const integerPower: IntegerRule = (n, base, exponent) => {
  const { code } = n.fn;
  const isNegative = n.test("lt_s", n.extend(exponent, "s"), 0);
  n.fn.failIf(code.op("and", isNegative, n.test("eq", base, 0)), DIVISION_BY_ZERO);
  const result = n.wrap(power(n, exponent, base, n.constant(1), (a, b) => n.op("mul", a, b)));
  // Of a negative power nothing is left, unless the base is 1 or -1. Then only the exponent's last bit counts.
  return n.select(code.op("and", isNegative, n.test("ne", magnitudeOf(n, base), 1)), n.constant(0), result);
};

const wrapping =
  (name: string): IntegerRule =>
  (n, a, b) =>
    n.wrap(n.op(name, a, b));
const plain =
  (name: string): IntegerRule =>
  (n, a, b) =>
    n.op(name, a, b);
const choosing =
  (test: string): IntegerRule =>
  (n, a, b) =>
    n.select(n.compare(test, a, b), a, b);
const resizing =
  (sign: Sign): IntegerRule =>
  (n, a, _, at) =>
    n.convert(a, sign, integersOf(at, at.output));
const flag = (value: Operand): Parts => [value];

const RULES: Readonly<Record<string, IntegerRule>> = {
  "arith.addi": wrapping("add"),
  "arith.subi": wrapping("sub"),
  "arith.muli": wrapping("mul"),
  "arith.shli": wrapping("shl"),
  "arith.andi": plain("and"),
  "arith.ori": plain("or"),
  "arith.xori": plain("xor"),
  "arith.shrui": plain("shr_u"),
  "arith.shrsi": (n, a, b) => n.wrap(n.op("shr_s", n.extend(a, "s"), b)),
  "arith.divsi": (n, a, b) => n.wrap(divide(n, "s", a, b)[0]),
  "arith.divui": (n, a, b) => divide(n, "u", a, b)[0],
  "arith.remsi": (n, a, b) => n.wrap(divide(n, "s", a, b)[1]),
  "arith.remui": (n, a, b) => divide(n, "u", a, b)[1],
  "arith.ceildivsi": rounded("s", 1),
  "arith.ceildivui": rounded("u", 1),
  "arith.floordivsi": rounded("s", -1),
  "arith.maxsi": choosing("gt_s"),
  "arith.maxui": choosing("gt_u"),
  "arith.minsi": choosing("lt_s"),
  "arith.minui": choosing("lt_u"),
  "arith.addui_extended"(n, a, b, { result }) {
    const sum = n.wrap(n.op("add", a, b));
    return result === 0 ? sum : flag(n.test("lt_u", sum, a));
  },
  "arith.mulsi_extended": multiplyExtended("s"),
  "arith.mului_extended": multiplyExtended("u"),
  "arith.cmpi": (n, a, b, { op }) => flag(n.compare(integerTest(op.as(CmpIOp).predicate), a, b)),
  "arith.extsi": resizing("s"),
  "arith.extui": resizing("u"),
  "arith.trunci": resizing("u"),
  "arith.index_cast": resizing("s"),
  "arith.index_castui": resizing("u"),
  "math.absi": magnitudeOf,
  "math.ctpop": plain("popcnt"),
  "math.ctlz": (n, a) => n.op("sub", n.op("clz", a), n.carrier - n.width),
  "math.cttz": (n, a) => n.op("ctz", n.op("or", a, -1n << BigInt(n.width))),
  "math.ipowi": integerPower,
};

export const integerRules: ScalarRules = mapValues(
  RULES,
  (compile): ScalarRule =>
    (at, a, b) =>
      compile(integersOf(at, at.inputs[0]), a, b, at),
);
