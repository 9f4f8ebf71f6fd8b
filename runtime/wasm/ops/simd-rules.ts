// Element-wise ops on whole registers. An op that has no rule here, or whose rule declines, is done lane by lane.
import { type Operation, type Type, type Value, VectorType } from "ods-ts";
import { CmpIOp } from "ods-ts/dialects/arith";
import type { Code } from "../binary/code.js";
import { hasOpcode } from "../binary/opcodes.js";
import { constant, type Input, type Operand } from "../binary/operands.js";
import { toI32 } from "../codegen/addresses.js";
import type { FunctionEmitter } from "../codegen/function.js";
import type { Sign } from "../codegen/integers.js";
import { pickLanes, range, resizeLanes, shapeOf, splat, splatValue } from "../codegen/lanes.js";
import { type Lanes, lanesOf, nativeFloat, type Parts, registerCount, widthOf } from "../codegen/types.js";
import { type Floats, FORMULAS, type Formula, mayRoundTwice, TESTS } from "./float-formulas.js";
import { integerTest } from "./integer-rules.js";
import { mapValues } from "./scalar.js";

interface Registers {
  readonly code: Code;
  readonly op: Operation;
  /** Of the last operand, and of the result. */
  readonly from: Lanes;
  readonly to: Lanes;
}

type SimdRule = (at: Registers, ...args: Parts[]) => Parts | undefined;

/** A mask as the comparison gave it. Its usual form, with lanes of 32 bits, is dead code unless something needs it. */
const originalMasks = new WeakMap<Parts, { readonly bits: number; readonly registers: Parts }>();

function asMask(code: Code, { count, bits }: Pick<Lanes, "count" | "bits">, registers: Parts): Parts {
  const mask = [...resizeLanes(code, registers, count, bits, 32, "s")];
  originalMasks.set(mask, { bits, registers });
  return mask;
}

function maskFor(code: Code, { count, bits }: Pick<Lanes, "count" | "bits">, mask: Parts): Parts {
  const original = originalMasks.get(mask) ?? { bits: 32, registers: mask };
  return resizeLanes(code, original.registers, count, original.bits, bits, "s");
}

const zip = (args: readonly Parts[], combine: (...registers: Operand[]) => Operand): Parts =>
  args[0].map((_, n) => combine(...args.map((parts) => parts[n])));

const filled = (code: Code, lanes: Lanes, value: number | bigint): Operand =>
  splat(code, lanes, constant(lanes.isFloat ? (lanes.bits === 32 ? "f32" : "f64") : "i64", value));

/** Where one instruction does it, if the lanes have that instruction. */
const instruction =
  (action: string): SimdRule =>
  ({ code, from }, ...args) => {
    const name = `${shapeOf(from)}.${action}`;
    return hasOpcode(name) && !from.isMask
      ? zip(args, (first, ...others) => code.op(name, first, ...others))
      : undefined;
  };

const bitwise =
  (action: string): SimdRule =>
  ({ code, from }, ...args) => {
    const combine = (a: Operand, b: Operand): Operand => code.op(action, a, b);
    if (!from.isMask) return zip(args, combine);
    const lanes = { ...from, bits: args.map((mask) => originalMasks.get(mask)?.bits).find(Boolean) ?? 32 };
    return asMask(
      code,
      lanes,
      zip(
        args.map((mask) => maskFor(code, lanes, mask)),
        combine,
      ),
    );
  };

/** The instructions shift all lanes by the same amount. */
const shift =
  (action: string): SimdRule =>
  ({ code, from }, values, amounts) => {
    const scalars = amounts.flatMap((register) => splatValue(code, from, register) ?? []);
    if (from.isMask || scalars.length < amounts.length) return undefined;
    return zip([values, scalars], (value, amount) => code.op(`${shapeOf(from)}.${action}`, value, toI32(code, amount)));
  };

function compareIntegers(code: Code, lanes: Lanes, test: string, a: Operand, b: Operand): Operand {
  const name = `${shapeOf(lanes)}.${test}`;
  if (hasOpcode(name)) return code.op(name, a, b);
  // Lanes of 64 bits compare only as signed.
  const [x, y] = [a, b].map((register) => code.op("xor", register, filled(code, lanes, 1n << 63n)));
  return code.op(name.replace("_u", "_s"), x, y);
}

const extreme =
  (action: string, test: string): SimdRule =>
  (at, ...args) =>
    instruction(action)(at, ...args) ??
    zip(args, (a, b) => at.code.op("bitselect", a, b, compareIntegers(at.code, at.from, test, a, b)));

function floatsOf(code: Code, lanes: Lanes): Floats {
  const register = (input: Input): Operand => (typeof input === "object" ? input : filled(code, lanes, input));
  return {
    bits: lanes.bits,
    op(name, ...args) {
      const [first, ...others] = args.map(register);
      if (name === "copysign") return code.op("bitselect", others[0], first, register(-0));
      return code.op(`${shapeOf(lanes)}.${name}`, first, ...others);
    },
    logic: (name, a, b) => code.op(name, a, b),
    not: (mask) => code.op("not", mask),
    select: (mask, ifTrue, otherwise) => code.op("bitselect", ifTrue, otherwise, mask),
  };
}

const evaluate = (formula: Formula, { code, from, op }: Registers, args: readonly Parts[]): Parts =>
  zip(args, (...registers) => formula(floatsOf(code, from), registers, op));

const resize =
  (sign: Sign): SimdRule =>
  ({ code, from, to }, value) => {
    if (to.isMask) return undefined;
    if (!from.isMask) return resizeLanes(code, value, from.count, from.bits, to.bits, sign);
    return maskFor(code, to, value).map((mask) => (sign === "s" ? mask : code.op(`${shapeOf(to)}.neg`, mask)));
  };

/** For an instruction that makes two lanes of 64 bits from the first two of 32. */
const fromLowLanes = (code: Code, name: string, value: Parts, to: Lanes): Parts =>
  range(registerCount(to)).map((n) => code.op(name, pickLanes(code, 64, value, [n])[0]));

/** For one that goes the other way. */
const toLowLanes = (code: Code, name: string, value: Parts): Parts =>
  pickLanes(
    code,
    64,
    value.map((register) => code.op(name, register)),
    range(value.length, 0, 2),
  );

const fromInteger =
  (sign: Sign): SimdRule =>
  (at, value) => {
    const { code, from, to } = at;
    const words = from.bits <= 32 && resize(sign)({ ...at, to: { ...to, bits: 32, isFloat: false } }, value);
    if (!words) return undefined;
    if (to.bits === 64) return fromLowLanes(code, `f64x2.convert_low_i32x4_${sign}`, words, to);
    return words.map((register) => code.op(`f32x4.convert_i32x4_${sign}`, register));
  };

const toInteger =
  (sign: Sign): SimdRule =>
  ({ code, from, to }, value) => {
    if (to.bits > 32 || to.isMask) return undefined;
    const words =
      from.bits === 64
        ? toLowLanes(code, `i32x4.trunc_sat_f64x2_${sign}_zero`, value)
        : value.map((register) => code.op(`i32x4.trunc_sat_f32x4_${sign}`, register));
    return resizeLanes(code, words, to.count, 32, to.bits, sign);
  };

const RULES: Readonly<Record<string, SimdRule | undefined>> = {
  ...mapValues(
    FORMULAS,
    (formula): SimdRule =>
      (at, ...args) =>
        evaluate(formula, at, args),
  ),
  ...mapValues(
    TESTS,
    (formula): SimdRule =>
      (at, ...args) =>
        asMask(at.code, at.from, evaluate(formula, at, args)),
  ),
  "math.fma": (at, ...args) => (mayRoundTwice(at.op) ? evaluate(FORMULAS["vector.fma"], at, args) : undefined),
  "arith.addi": instruction("add"),
  "arith.subi": instruction("sub"),
  "arith.muli": instruction("mul"),
  "math.absi": instruction("abs"),
  "math.ctpop": instruction("popcnt"),
  "arith.andi": bitwise("and"),
  "arith.ori": bitwise("or"),
  "arith.xori": bitwise("xor"),
  "arith.shli": shift("shl"),
  "arith.shrsi": shift("shr_s"),
  "arith.shrui": shift("shr_u"),
  "arith.maxsi": extreme("max_s", "gt_s"),
  "arith.maxui": extreme("max_u", "gt_u"),
  "arith.minsi": extreme("min_s", "lt_s"),
  "arith.minui": extreme("min_u", "lt_u"),
  "arith.cmpi": ({ code, from, op }, ...args) =>
    asMask(
      code,
      from,
      zip(args, (a, b) => compareIntegers(code, from, integerTest(op.as(CmpIOp).predicate), a, b)),
    ),
  "arith.select": ({ code, to }, mask, ...choices) =>
    zip([...choices, maskFor(code, to, mask)], (a, b, chooser) => code.op("bitselect", a, b, chooser)),
  "arith.bitcast": (_, value) => value,
  "arith.extsi": resize("s"),
  "arith.extui": resize("u"),
  "arith.trunci": resize("u"),
  "arith.index_cast": resize("s"),
  "arith.index_castui": resize("u"),
  "arith.extf": ({ code, to }, value) => fromLowLanes(code, "f64x2.promote_low_f32x4", value, to),
  "arith.truncf": ({ code, op }, value) =>
    op.attribute("roundingmode") ? undefined : toLowLanes(code, "f32x4.demote_f64x2_zero", value),
  "arith.sitofp": fromInteger("s"),
  "arith.uitofp": fromInteger("u"),
  "arith.fptosi": toInteger("s"),
  "arith.fptoui": toInteger("u"),
};

/** The lanes of a vector whose elements the instructions know. */
function nativeLanesOf(type: Type): Lanes | undefined {
  const lanes = type instanceof VectorType ? lanesOf(type) : undefined;
  if (!lanes || !(type instanceof VectorType)) return undefined;
  const isInteger = type.elementType.typeName !== "builtin.float" && widthOf(type.elementType) === lanes.bits;
  return isInteger || lanes.isMask || nativeFloat(type.elementType) ? lanes : undefined;
}

export function compileOnRegisters(fn: FunctionEmitter, op: Operation, operands: readonly Value[]): Parts | undefined {
  const compile = RULES[op.name];
  const all = [...operands, ...op.results].flatMap(({ type }) => nativeLanesOf(type) ?? []);
  if (!compile || all.length <= operands.length) return undefined;
  const [from, to] = all.slice(-2);
  return compile({ code: fn.code, op, from, to }, ...fn.getAll(operands));
}
