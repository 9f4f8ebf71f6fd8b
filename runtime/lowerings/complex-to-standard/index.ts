import {
  type Builder,
  ComplexType,
  createOrFold,
  f32,
  f64,
  FloatType,
  integerConstantOf,
  isSignlessInteger,
  type Operation,
  type PassFactory,
  Value,
} from "ods-ts";
import { rewriteEach } from "ods-ts/authoring";
import { ExtFOp, SIToFPOp, TruncFOp } from "ods-ts/dialects/arith";
import { BitcastOp, CreateOp, ImOp, PowiOp, ReOp } from "ods-ts/dialects/complex";
import { ArithFastMathInterface } from "ods-ts/interfaces";
import type { LoweringStep } from "ods-ts/to-loops";
import {
  ConvertComplexToStandardPass,
  type ConvertComplexToStandardPassOptions,
} from "../../../generated/passes/convert-complex-to-standard.js";
import { absolute, eachPart, product, quotient, sign, squareRoot } from "./arithmetic.js";
import { expandBitcast } from "./bitcast.js";
import * as functions from "./functions.js";
import { type Bool, type Float, type Pair, type Real, Reals } from "./reals.js";

type Formula = (reals: Reals, z: Pair, w: Pair) => Pair | Real | Bool;

/** These gain nothing from a wider type, or are too common to pay for one. */
const PLAIN_FORMULAS: Readonly<Record<string, Formula | undefined>> = {
  "complex.add": (r, [a, b], [c, d]) => [r.add(a, c), r.add(b, d)],
  "complex.conj": (r, [a, b]) => [a, r.neg(b)],
  "complex.eq": (r, [a, b], [c, d]) => r.and(r.eq(a, c), r.eq(b, d)),
  "complex.mul": product,
  "complex.neg": (r, z) => eachPart(z, r.neg),
  "complex.neq": (r, [a, b], [c, d]) => r.or(r.ne(a, c), r.ne(b, d)),
  "complex.sub": (r, [a, b], [c, d]) => [r.sub(a, c), r.sub(b, d)],
};

/** These are computed in `f64` at least. */
const WIDE_FORMULAS: Readonly<Record<string, Formula | undefined>> = {
  "complex.abs": absolute,
  "complex.angle": (r, [a, b]) => r.atan2(b, a),
  "complex.atan2": functions.arcTangent,
  "complex.cos": functions.cosine,
  "complex.div": quotient,
  "complex.exp": functions.exponential,
  "complex.expm1": functions.exponentialMinusOne,
  "complex.log": functions.logarithm,
  "complex.log1p": functions.logarithmOfOnePlus,
  "complex.pow": functions.power,
  "complex.powi": functions.power,
  "complex.rsqrt": (r, z) => quotient(r, [1, 0], squareRoot(r, z)),
  "complex.sign": sign,
  "complex.sin": functions.sine,
  "complex.sqrt": squareRoot,
  "complex.tan": functions.tangent,
  "complex.tanh": functions.hyperbolicTangent,
};

/** Few targets convert directly between `f64` and the types of 16 bits or less, so those go by way of `f32`. */
function convert(builder: Builder, value: Float, out: FloatType): Float {
  const [from, to] = [value.type.width, out.width];
  if (value.type === out) return value;
  if (Math.min(from, to) < 32 && Math.max(from, to) > 32) return convert(builder, convert(builder, value, f32), out);
  return from < to ? ExtFOp.create(builder, { in: value, out }).out : TruncFOp.create(builder, { in: value, out }).out;
}

/** An integer is taken as a real number. */
function partsOf(builder: Builder, operand: Value, own: FloatType, working: FloatType): Pair {
  if (operand.is(isSignlessInteger)) return [SIToFPOp.create(builder, { in: operand, out: working }).out, 0];
  const complex = operand.as(ComplexType.get(own));
  const parts = [...createOrFold(builder, ReOp, { complex }), ...createOrFold(builder, ImOp, { complex })];
  const [real, imaginary] = parts.map((part) => convert(builder, part.as(own), working));
  return [real, imaginary];
}

function expand(builder: Builder, op: Operation, useBranches: boolean): Value | undefined {
  if (op.is(BitcastOp)) return expandBitcast(builder, op.as(BitcastOp));
  const plain = PLAIN_FORMULAS[op.name];
  const exponent = integerConstantOf(op.tryAs(PowiOp)?.rhs)?.signedValue;
  const formula: Formula | undefined =
    exponent === undefined ? (plain ?? WIDE_FORMULAS[op.name]) : (r, z) => functions.integerPower(r, z, exponent);
  const type = formula && op.operand(0).type;
  if (!formula || !(type instanceof ComplexType && type.elementType instanceof FloatType)) return undefined;

  const own = type.elementType;
  const working = plain || own.width >= 64 ? own : f64;
  const flags = op.tryAs(ArithFastMathInterface)?.getFastMathFlagsAttr()?.value ?? [];
  const isFinite = flags.includes("nnan") || flags.includes("ninf");
  // A power squares its own results again, which uses up the room.
  const hasHeadroom = working !== own && exponent === undefined;
  const reals = new Reals(builder, working, { hasHeadroom, isFinite, useBranches, fastmath: plain && flags });
  const operands = exponent === undefined ? op.operands : [op.operand(0)];
  const [z, w] = operands.map((operand) => partsOf(builder, operand, own, working));
  const answer = formula(reals, z, w);
  const narrow = (part: Real): Float => convert(builder, reals.value(part), own);
  if (!(answer instanceof Value)) {
    const [real, imaginary] = [answer].flat().map(narrow);
    return imaginary ? CreateOp.create(builder, { real, imaginary }).complex : real;
  }
  return answer.is(working) ? narrow(answer) : answer;
}

/** Expands the arithmetic of the complex dialect into that of `arith` and `math`. */
export const convertComplexToStandard: PassFactory<ConvertComplexToStandardPassOptions> =
  /* @__PURE__ */ ConvertComplexToStandardPass.implement((root, { useBranches }, run) => {
    const found = rewriteEach(
      root,
      (op) => op.dialectName === "complex",
      (op, rewriter) => {
        const replacement = expand(rewriter, op, useBranches);
        if (replacement) rewriter.replaceOp(op, replacement);
      },
    );
    if (!found) return run.markUnchanged();
    // In a chain of ops, each has taken the parts of the one before directly.
    for (const op of root.findAll(CreateOp)) if (!op.complex.hasUses) op.operation.erase();
  });

export const complexStep: LoweringStep = {
  isNeeded: (has) => has.dialect("complex"),
  passes: () => [convertComplexToStandard({ useBranches: true })],
};
