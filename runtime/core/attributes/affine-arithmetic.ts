// Builds affine expressions in the normal form that MLIR gives them, which is the form that gets printed.

import { ceilDivide, fitsSigned, floorDivide } from "../numbers/integers.js";
import { affineConstant, byConstant, rawBinary, type AffineExpr, type AffineOperator } from "./affine-expr.js";

/** A constant, unless it would overflow. */
function folded(value: bigint): AffineExpr | undefined {
  return fitsSigned(64, value) ? affineConstant(value) : undefined;
}

function times(expr: AffineExpr, factor: bigint): AffineExpr | undefined {
  const constant = folded(factor);
  return constant && affineMul(expr, constant);
}

/** Whether the operands of `+` or `*` change places: dimensions come first, then symbols, then constants. */
function isOutOfOrder(lhs: AffineExpr, rhs: AffineExpr): boolean {
  return lhs.kind === "constant" || (lhs.dimCount === 0 && rhs.dimCount > 0);
}

/** Two lone variables go in order of position, and a lone symbol goes after anything else. */
function commutative(kind: "add" | "mul", lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  const isVariable = lhs.kind === "dim" || lhs.kind === "symbol";
  const swaps = isVariable && (rhs.kind === lhs.kind ? rhs.position < lhs.position : rhs.kind === "dim");
  return swaps ? rawBinary(kind, rhs, lhs) : rawBinary(kind, lhs, rhs);
}

export function affineAdd(lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return simplifySum(lhs, rhs) ?? commutative("add", lhs, rhs);
}

export function affineNegate(expr: AffineExpr): AffineExpr {
  return affineMul(expr, affineConstant(-1));
}

export function affineSub(lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return affineAdd(lhs, affineNegate(rhs));
}

export function affineMul(lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return simplifyProduct(lhs, rhs) ?? commutative("mul", lhs, rhs);
}

export function affineFloorDiv(lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return simplifyQuotient("floordiv", lhs, rhs) ?? rawBinary("floordiv", lhs, rhs);
}

export function affineCeilDiv(lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return simplifyQuotient("ceildiv", lhs, rhs) ?? rawBinary("ceildiv", lhs, rhs);
}

export function affineMod(lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return simplifyRemainder(lhs, rhs) ?? rawBinary("mod", lhs, rhs);
}

export const AFFINE_OPERATORS: Readonly<Record<AffineOperator, typeof affineAdd>> = {
  add: affineAdd,
  mul: affineMul,
  mod: affineMod,
  floordiv: affineFloorDiv,
  ceildiv: affineCeilDiv,
};

function simplifySum(lhs: AffineExpr, rhs: AffineExpr): AffineExpr | undefined {
  if (lhs.kind === "constant" && rhs.kind === "constant") return folded(lhs.value + rhs.value);
  if (isOutOfOrder(lhs, rhs)) return simplifySum(rhs, lhs) ?? commutative("add", rhs, lhs);
  const offset = byConstant(lhs, "add");
  if (rhs.kind === "constant") {
    if (rhs.value === 0n) return lhs;
    if (offset) {
      const total = folded(offset[1] + rhs.value);
      return total && affineAdd(offset[0], total);
    }
  }
  const [leftTerm, leftFactor] = byConstant(lhs, "mul") ?? [lhs, 1n];
  const [rightTerm, rightFactor] = byConstant(rhs, "mul") ?? [rhs, 1n];
  if (leftTerm === rightTerm) return times(leftTerm, leftFactor + rightFactor);
  if (offset) return affineAdd(affineAdd(offset[0], rhs), affineConstant(offset[1]));
  const remainder = recognizeRemainder(lhs, rhs);
  if (remainder || lhs.kind !== "add" || rhs.kind !== "mul" || rhs.lhs.kind !== "floordiv") return remainder;
  // A multiple of a quotient may also combine with the last term of a longer sum.
  const combined = simplifySum(lhs.rhs, rhs);
  return combined && affineAdd(lhs.lhs, combined);
}

/** `e - (e floordiv q) * q` is `e mod q`. */
function recognizeRemainder(lhs: AffineExpr, rhs: AffineExpr): AffineExpr | undefined {
  if (rhs.kind !== "mul") return undefined;
  const negated = byConstant(rhs, "mul");
  if (negated?.[1] === -1n && negated[0].kind === "mul") {
    const { lhs: quotient, rhs: divisor } = negated[0];
    const matches = quotient.kind === "floordiv" && quotient.lhs === lhs && quotient.rhs === divisor;
    return matches ? affineMod(lhs, divisor) : undefined;
  }
  const quotient = byConstant(rhs.lhs, "floordiv");
  const matches = quotient?.[0] === lhs && quotient[1] > 0n && negated?.[1] === -quotient[1];
  return matches ? affineMod(lhs, affineConstant(quotient[1])) : undefined;
}

function simplifyProduct(lhs: AffineExpr, rhs: AffineExpr): AffineExpr | undefined {
  if (lhs.kind === "constant" && rhs.kind === "constant") return folded(lhs.value * rhs.value);
  if (lhs.dimCount > 0 && rhs.dimCount > 0) return undefined;
  if (isOutOfOrder(lhs, rhs)) return affineMul(rhs, lhs);
  const scaled = byConstant(lhs, "mul");
  if (rhs.kind !== "constant") return scaled && times(affineMul(scaled[0], rhs), scaled[1]);
  if (rhs.value === 1n) return lhs;
  if (rhs.value === 0n) return rhs;
  return scaled && times(scaled[0], scaled[1] * rhs.value);
}

function simplifyQuotient(kind: "floordiv" | "ceildiv", lhs: AffineExpr, rhs: AffineExpr): AffineExpr | undefined {
  if (rhs.kind !== "constant" || rhs.value === 0n) return undefined;
  const divisor = rhs.value;
  if (lhs.kind === "constant") return folded((kind === "floordiv" ? floorDivide : ceilDivide)(lhs.value, divisor));
  if (divisor === 1n) return lhs;
  const scaled = byConstant(lhs, "mul");
  if (scaled && scaled[1] % divisor === 0n) return times(scaled[0], scaled[1] / divisor);
  if (kind === "floordiv" && lhs.kind === "add" && (isMultiple(lhs.lhs, divisor) || isMultiple(lhs.rhs, divisor))) {
    return affineAdd(affineFloorDiv(lhs.lhs, rhs), affineFloorDiv(lhs.rhs, rhs));
  }
  return undefined;
}

function simplifyRemainder(lhs: AffineExpr, rhs: AffineExpr): AffineExpr | undefined {
  if (rhs.kind !== "constant" || rhs.value < 1n) return undefined;
  const modulus = rhs.value;
  if (lhs.kind === "constant") return affineConstant(lhs.value - floorDivide(lhs.value, modulus) * modulus);
  if (isMultiple(lhs, modulus)) return affineConstant(0);
  if (lhs.kind === "add" && isMultiple(lhs.lhs, modulus)) return affineMod(lhs.rhs, rhs);
  if (lhs.kind === "add" && isMultiple(lhs.rhs, modulus)) return affineMod(lhs.lhs, rhs);
  const inner = byConstant(lhs, "mod");
  return inner && inner[1] >= 1n && inner[1] % modulus === 0n ? affineMod(inner[0], rhs) : undefined;
}

function isMultiple(expr: AffineExpr, divisor: bigint): boolean {
  return expr.knownDivisor % divisor === 0n;
}
