// The strides of the layouts that do not state them.
import { affineAdd, affineMul } from "../attributes/affine-arithmetic.js";
import { affineConstant, type AffineExpr } from "../attributes/affine-expr.js";
import type { AffineMap } from "../attributes/affine-map.js";
import type { StridesAndOffset } from "../attributes/strided.js";
import { DYNAMIC } from "./dimensions.js";

/** The strides of the identity layout. As in MLIR, those outside a dynamic or empty dimension are dynamic. */
export function rowMajorStrides(shape: readonly number[]): number[] {
  const strides = shape.map(() => DYNAMIC);
  for (let dim = shape.length - 1, stride = 1; dim >= 0 && stride > 0 && stride < -DYNAMIC; stride *= shape[dim--]) {
    strides[dim] = stride;
  }
  return strides;
}

/** Reads a layout map as a sum of one multiple of each dimension and an offset, if it is one. */
export function stridesOfMap(map: AffineMap): StridesAndOffset | undefined {
  if (map.results.length !== 1) return undefined;
  const zero = affineConstant(0);
  const strides = new Array<AffineExpr>(map.dimCount).fill(zero);
  let offset = zero;

  function collect(expr: AffineExpr, factor: AffineExpr): boolean {
    if (expr.kind === "dim") strides[expr.position] = affineAdd(strides[expr.position], factor);
    else if (expr.depth === 0) offset = affineAdd(offset, affineMul(expr, factor));
    else if (expr.kind === "add") return collect(expr.lhs, factor) && collect(expr.rhs, factor);
    else if (expr.kind !== "mul") return false;
    else if (expr.rhs.dimCount === 0) return collect(expr.lhs, affineMul(factor, expr.rhs));
    else return expr.lhs.dimCount === 0 && collect(expr.rhs, affineMul(factor, expr.lhs));
    return true;
  }

  if (!collect(map.results[0], affineConstant(1))) return undefined;
  return { strides: strides.map(staticValue), offset: staticValue(offset) };
}

function staticValue(expr: AffineExpr): number {
  return expr.kind === "constant" ? Number(expr.value) : DYNAMIC;
}
