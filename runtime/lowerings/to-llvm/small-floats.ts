// LLVM holds a float of 8 bits or fewer as an integer, and cannot compute on it. So an op on such floats is done on
// `f64`, between conversions that are spelt out in arith. So are the two scaling conversions, for any type.
import {
  elementTypeOrSelf,
  f64,
  FloatType,
  i32,
  IntegerType,
  type Operation,
  Rewriter,
  TensorType,
  type Type,
  type Value,
} from "ods-ts";
import { narrowToSmallFloat, rebuildOp, rewriteEach, widenSmallFloat } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import { ArithCode, isFloats, isIntegers } from "./arith-code.js";

const MAX_SMALL_WIDTH = 8;

function floatIn(type: Type): FloatType | undefined {
  const element = elementTypeOrSelf(type);
  return element instanceof FloatType ? element : undefined;
}

const isSmall = ({ type }: Value): boolean => (floatIn(type)?.width ?? Infinity) <= MAX_SMALL_WIDTH;

/** They only move bits, but for the last, whose answer depends on the type. */
const LEFT_ALONE: ReadonlySet<string> = new Set(["arith.bitcast", "arith.constant", "arith.select", "math.isnormal"]);

function roundingModeOf(op: Operation): arith.RoundingMode | undefined {
  const mode = (op.tryAs(arith.TruncFOp) ?? op.tryAs(arith.ScalingTruncFOp))?.roundingmode;
  return mode === "to_nearest_even" ? undefined : mode;
}

function needsExpansion(op: Operation): boolean {
  if (op.dialectName !== "arith" && op.dialectName !== "math") return false;
  const { operands, results } = op;
  const isScaling = op.is(arith.ScalingExtFOp) || op.is(arith.ScalingTruncFOp);
  if (!isScaling && !operands.some(isSmall) && !results.some(isSmall)) return false;
  const isBeyondF64 = ({ type }: Value): boolean =>
    type instanceof TensorType || (floatIn(type)?.width ?? 0) > f64.width;
  return !LEFT_ALONE.has(op.name) && !operands.some(isBeyondF64) && !(roundingModeOf(op) && isSmall(results[0]));
}

class Conversions {
  readonly #rewriter: Rewriter;
  readonly code: ArithCode;

  constructor(rewriter: Rewriter, like: Type) {
    this.#rewriter = rewriter;
    this.code = new ArithCode(rewriter, like);
  }

  /** A float of any type as an `f64`. An integer stays. */
  widen(value: Value): Value {
    const [b, code, float] = [this.#rewriter, this.code, floatIn(value.type)];
    if (!float || float === f64) return value;
    if (!isSmall(value)) return arith.ExtFOp.create(b, { in: value.as(isFloats), out: code.shaped(f64) }).out;
    const bits = arith.BitcastOp.create(b, {
      in: value.as(isFloats),
      out: code.shaped(IntegerType.get(float.width)),
    }).out;
    return widenSmallFloat(code, float.format, arith.ExtUIOp.create(b, { in: bits, out: code.shaped(i32) }).out);
  }

  /** An `f64` as a float of another type. */
  convert(value: Value, float: FloatType, roundingmode?: arith.RoundingMode): Value {
    const [b, code, out] = [this.#rewriter, this.code, this.code.shaped(float)];
    if (float === f64) return value;
    if (float.width > f64.width) return arith.ExtFOp.create(b, { in: value.as(isFloats), out }).out;
    if (float.width > MAX_SMALL_WIDTH)
      return arith.TruncFOp.create(b, { in: value.as(isFloats), out, roundingmode }).out;
    const wide = narrowToSmallFloat(code, float.format, value).as(isIntegers);
    const bits = arith.TruncIOp.create(b, { in: wide, out: code.shaped(IntegerType.get(float.width)) }).out;
    return arith.BitcastOp.create(b, { in: bits, out }).out;
  }

  /** Only the exponent of a scale counts. */
  powerOfTwo(scale: Value): Value {
    const { format } = FloatType.get("f8E8M0FNU");
    return widenSmallFloat(this.code, format, narrowToSmallFloat(this.code, format, this.code.op("abs", scale)));
  }
}

function computeOnF64(rewriter: Rewriter, op: Operation, conversions: Conversions): readonly Value[] {
  const operands = op.operands.map((operand) => conversions.widen(operand));
  if (op.is(arith.ExtFOp) || op.is(arith.TruncFOp)) return operands;
  if (op.is(arith.ScalingExtFOp) || op.is(arith.ScalingTruncFOp)) {
    const parts = { lhs: operands[0].as(isFloats), rhs: conversions.powerOfTwo(operands[1]).as(isFloats) };
    return [
      op.is(arith.ScalingExtFOp)
        ? arith.MulFOp.create(rewriter, parts).result
        : arith.DivFOp.create(rewriter, parts).result,
    ];
  }
  const types = op.resultTypes.map((type) => (floatIn(type) ? conversions.code.shaped(f64) : type));
  return rebuildOp(rewriter, op, types, operands).results;
}

/** Rewrites the ops of arith and math that compute on floats which LLVM lacks. It makes ops of arith. */
export function expandSmallFloats(root: Operation): void {
  rewriteEach(root, needsExpansion, (op, rewriter) => {
    const conversions = new Conversions(rewriter, op.results[0].type);
    const results = computeOnF64(rewriter, op, conversions).map((result, position) => {
      const float = floatIn(op.results[position].type);
      return float ? conversions.convert(result, float, roundingModeOf(op)) : result;
    });
    rewriter.replaceOp(op, results);
  });
}
