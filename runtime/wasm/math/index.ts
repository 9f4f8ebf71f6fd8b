// Writes the common math functions as arithmetic. A call into JavaScript costs ten times as much, and takes no vector.
import { Builder, elementTypeOrSelf, f32, f64, i1, type Operation, type Value, VectorType } from "ods-ts";
import { builderBefore } from "ods-ts/authoring";
import { buildAllOf, SelectOp, TruncFOp } from "ods-ts/dialects/arith";
import * as math from "ods-ts/dialects/math";
import { buildIf } from "ods-ts/dialects/scf";
import { buildExtract } from "ods-ts/dialects/vector";
import { Doubles, type Real, type Truth } from "./doubles.js";
import { exp, type Formula, log, pow, sine, tanh } from "./formulas.js";

/** A formula is some forty ops for each register, so long vectors are left to the host. */
const MAX_LANES = 32;

const FOR_F64 = new Map<string, Formula>([
  [math.ExpOp.operationName, exp],
  [math.TanhOp.operationName, tanh],
  [math.LogOp.operationName, log],
  [math.SinOp.operationName, sine(0n)],
  [math.CosOp.operationName, sine(1n)],
]);

const FOR_F32 = new Map<string, Formula>([
  ...FOR_F64,
  [math.Exp2Op.operationName, (d, precision, x) => exp(d, precision, d.mul(x, Math.LN2))],
  [math.Log2Op.operationName, (d, precision, x) => d.mul(log(d, precision, x), Math.LOG2E)],
  [math.Log10Op.operationName, (d, precision, x) => d.mul(log(d, precision, x), Math.LOG10E)],
  [math.PowFOp.operationName, pow],
]);

function formulaFor(op: Operation): Formula | undefined {
  if (op.dialectName !== "math") return undefined;
  const [type] = op.resultTypes;
  const fits = !(type instanceof VectorType) || (type.rank === 1 && !type.isScalable && type.shape[0] <= MAX_LANES);
  const element = elementTypeOrSelf(type);
  return fits ? (element === f32 ? FOR_F32 : element === f64 ? FOR_F64 : undefined)?.get(op.name) : undefined;
}

export const isExpanded = (op: Operation): boolean => formulaFor(op) !== undefined;

function inAllLanes(builder: Builder, truth: Truth): Value<typeof i1> {
  if (!truth.is(VectorType)) return truth.as(i1);
  const lanes = Array.from({ length: truth.type.shape[0] }, (_, lane) => buildExtract(builder, truth, [lane]).as(i1));
  return buildAllOf(builder, lanes);
}

function expand(op: Operation, formula: Formula): Value {
  const builder = builderBefore(op);
  const operands = op.operands as Real[];
  const { type } = operands[0];
  const d = new Doubles(builder, type);
  const precision = elementTypeOrSelf(type) === f32 ? "f32" : "f64";
  const found = formula(d, precision, ...operands.map((operand) => d.of(operand)));
  const wide = "holds" in found ? found.value : found;
  const value: Value = precision === "f32" ? TruncFOp.create(builder, { in: wide, out: type }).out : wide;
  if (!("holds" in found)) return value;
  // A lane keeps the formula's value whatever its neighbours hold, so that equal arguments give equal results.
  const mend = (inner: Builder): [Value] => [
    SelectOp.create(inner, { condition: found.holds, true_value: value, false_value: inner.clone(op).results[0] })
      .result,
  ];
  return buildIf(builder, {
    condition: inAllLanes(builder, found.holds),
    results: [value.type],
    then: () => [value],
    else: mend,
  })[0];
}

export function expandMath(scope: Operation): void {
  const found: [Operation, Formula][] = [];
  scope.walk((op) => {
    const formula = formulaFor(op);
    if (formula) found.push([op, formula]);
  });
  for (const [op, formula] of found) {
    op.replaceAllUsesWith([expand(op, formula)]);
    op.erase();
  }
}
