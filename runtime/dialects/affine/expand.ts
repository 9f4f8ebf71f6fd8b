// Affine maps as plain arithmetic.
import { type AffineBinary, type AffineExpr, type Builder, index } from "ods-ts";
import { bitLength, isPowerOfTwo } from "ods-ts/authoring";
import * as arith from "ods-ts/dialects/arith";
import { type AppliedMap, type Index, operandFor } from "./applied.js";

const constant = (builder: Builder, value: bigint): Index => arith.buildConstant(builder, index, value);

function expandBinary(builder: Builder, expr: AffineBinary, expand: (expr: AffineExpr) => Index): Index {
  const { kind } = expr;
  const lhs = expand(expr.lhs);
  if (expr.rhs.kind === "constant" && isPowerOfTwo(expr.rhs.value)) {
    const { value } = expr.rhs;
    if (kind === "mod") return arith.AndIOp.create(builder, { lhs, rhs: constant(builder, value - 1n) }).result;
    if (kind === "floordiv")
      return arith.ShRSIOp.create(builder, { lhs, rhs: constant(builder, BigInt(bitLength(value) - 1)) }).result;
  }
  const rhs = expand(expr.rhs);
  switch (kind) {
    case "add":
      return arith.AddIOp.create(builder, { lhs, rhs }).result;
    case "mul":
      return arith.MulIOp.create(builder, { lhs, rhs, overflowFlags: "nsw" }).result;
    case "floordiv":
      return arith.FloorDivSIOp.create(builder, { lhs, rhs }).result;
    case "ceildiv":
      return arith.CeilDivSIOp.create(builder, { lhs, rhs }).result;
    case "mod": {
      const remainder = arith.RemSIOp.create(builder, { lhs, rhs }).result;
      const condition = arith.CmpIOp.create(builder, {
        predicate: "slt",
        lhs: remainder,
        rhs: constant(builder, 0n),
      }).result;
      const raised = arith.AddIOp.create(builder, { lhs: remainder, rhs }).result;
      return arith.SelectOp.create(builder, { condition, true_value: raised, false_value: remainder }).result;
    }
  }
}

/** Computes each result of a map with `arith` ops. What several have in common is computed once. */
export function expandAffineMap(builder: Builder, applied: AppliedMap): Index[] {
  const known = new Map<AffineExpr, Index>();
  function expand(expr: AffineExpr): Index {
    if (expr.kind !== "constant" && !("lhs" in expr)) return operandFor(applied, expr);
    const value =
      known.get(expr) ??
      (expr.kind === "constant" ? constant(builder, expr.value) : expandBinary(builder, expr, expand));
    known.set(expr, value);
    return value;
  }
  return applied.map.results.map(expand);
}
