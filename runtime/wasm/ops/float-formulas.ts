// The float ops that are a few instructions, whether on numbers or on whole registers.
import type { Operation } from "ods-ts";
import { CmpFOp, type CmpFPredicate } from "ods-ts/dialects/arith";
import type { Input, Operand } from "../binary/operands.js";

/** The instructions for floats of one precision. What a comparison gives is for `logic` and `select`. */
export interface Floats {
  readonly bits: number;
  op(name: string, ...args: readonly Input[]): Operand;
  logic(name: "and" | "or", a: Operand, b: Operand): Operand;
  not(condition: Operand): Operand;
  select(condition: Operand, ifTrue: Operand, otherwise: Operand): Operand;
}

export type Formula = (f: Floats, args: readonly Operand[], op: Operation) => Operand;

const instruction =
  (name: string): Formula =>
  (f, args) =>
    f.op(name, ...args);

/** A NaN gives way to a number. */
const ignoringNaN =
  (name: string): Formula =>
  (f, [a, b]) =>
    f.select(f.op("ne", a, a), b, f.select(f.op("ne", b, b), a, f.op(name, a, b)));

/** The results are floats. */
export const FORMULAS: Readonly<Record<string, Formula>> = {
  "arith.addf": instruction("add"),
  "arith.subf": instruction("sub"),
  "arith.mulf": instruction("mul"),
  "arith.divf": instruction("div"),
  "arith.negf": instruction("neg"),
  "arith.maximumf": instruction("max"),
  "arith.minimumf": instruction("min"),
  "arith.maxnumf": ignoringNaN("max"),
  "arith.minnumf": ignoringNaN("min"),
  "math.absf": instruction("abs"),
  "math.ceil": instruction("ceil"),
  "math.floor": instruction("floor"),
  "math.trunc": instruction("trunc"),
  "math.roundeven": instruction("nearest"),
  "math.sqrt": instruction("sqrt"),
  "math.copysign": instruction("copysign"),
  "math.rsqrt": (f, [a]) => f.op("div", 1, f.op("sqrt", a)),
  "math.clampf": (f, [a, least, most]) => f.op("max", f.op("min", a, most), least),
  // Half itself would carry the float just below it up to 1.
  "math.round": (f, [a]) => f.op("trunc", f.op("add", a, f.op("copysign", 0.5 - 2 ** (f.bits === 32 ? -25 : -54), a))),
  // It may be fused or not, and two instructions are many times faster.
  "vector.fma": (f, [a, b, c]) => f.op("add", f.op("mul", a, b), c),
};

/** Each predicate that holds for NaNs is the opposite of one that does not. */
const OPPOSITES: Readonly<Partial<Record<CmpFPredicate, CmpFPredicate>>> = {
  true: "false",
  uno: "ord",
  ueq: "one",
  ugt: "ole",
  uge: "olt",
  ult: "oge",
  ule: "ogt",
};

function compare(f: Floats, predicate: CmpFPredicate, a: Operand, b: Operand): Operand {
  const opposite = OPPOSITES[predicate];
  if (opposite) return f.not(compare(f, opposite, a, b));
  if (predicate === "false") return f.op("lt", a, a);
  if (predicate === "ord") return f.logic("and", f.op("eq", a, a), f.op("eq", b, b));
  if (predicate === "one") return f.logic("or", f.op("lt", a, b), f.op("gt", a, b));
  return f.op(predicate.slice(1), a, b);
}

/** The results are conditions. */
export const TESTS: Readonly<Record<string, Formula>> = {
  "arith.cmpf": (f, [a, b], op) => compare(f, op.as(CmpFOp).predicate, a, b),
  "math.isnan": (f, [a]) => f.op("ne", a, a),
  "math.isinf": (f, [a]) => f.op("eq", f.op("abs", a), Infinity),
  "math.isfinite": (f, [a]) => f.op("lt", f.op("abs", a), Infinity),
};

/** Whether an op's flags let a product be rounded before it is added. */
export function mayRoundTwice(op: Operation): boolean {
  const flags: unknown = Reflect.get(op.view, "fastmath");
  return Array.isArray(flags) && flags.some((flag) => ["fast", "afn", "reassoc"].includes(flag));
}
