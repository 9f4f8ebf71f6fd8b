import { absolute, greatestCommonDivisor } from "../numbers/integers.js";
import { MAX_AFFINE_DEPTH } from "../syntax/limits.js";
import { InvalidIRError } from "../types/errors.js";
import { Interner } from "../types/intern.js";

export type AffineOperator = "add" | "mul" | "mod" | "floordiv" | "ceildiv";

export interface AffineNode {
  /** @internal */
  readonly uniqueId: number;
  /** @internal Operators on the longest path to a leaf. */
  readonly depth: number;
  /** One more than the highest dimension used; 0 if the expression is made of symbols and constants. */
  readonly dimCount: number;
  readonly symbolCount: number;
  /** @internal A number that is known to divide every value of the expression; 0 if it is always zero. */
  readonly knownDivisor: bigint;
}

export interface AffineConstant extends AffineNode {
  readonly kind: "constant";
  readonly value: bigint;
}

export interface AffineVariable extends AffineNode {
  readonly kind: "dim" | "symbol";
  readonly position: number;
}

export interface AffineBinary extends AffineNode {
  readonly kind: AffineOperator;
  readonly lhs: AffineExpr;
  readonly rhs: AffineExpr;
}

/** An index expression. They are interned: compare them with `===`. */
export type AffineExpr = AffineConstant | AffineVariable | AffineBinary;

const expressions = new Interner<AffineExpr>();
let nextId = 0;

function node(depth: number, dimCount: number, symbolCount: number, knownDivisor: bigint): AffineNode {
  if (depth > MAX_AFFINE_DEPTH) {
    throw new InvalidIRError(`affine expression is deeper than the limit of ${MAX_AFFINE_DEPTH} operators`);
  }
  return { uniqueId: nextId++, depth, dimCount, symbolCount, knownDivisor };
}

export function affineConstant(value: number | bigint): AffineExpr {
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole || value < -(2n ** 63n) || value >= 2n ** 63n) {
    throw new InvalidIRError(`affine constant ${value} is not a 64-bit integer`);
  }
  const exact = BigInt(value);
  return expressions.get(`${exact}`, () => ({ ...node(0, 0, 0, absolute(exact)), kind: "constant", value: exact }));
}

function variable(kind: "dim" | "symbol", position: number): AffineExpr {
  if (!Number.isSafeInteger(position) || position < 0) throw new InvalidIRError(`invalid ${kind} position ${position}`);
  return expressions.get(`${kind}${position}`, () => ({
    ...(kind === "dim" ? node(0, position + 1, 0, 1n) : node(0, 0, position + 1, 1n)),
    kind,
    position,
  }));
}

export function affineDim(position: number): AffineExpr {
  return variable("dim", position);
}

export function affineSymbol(position: number): AffineExpr {
  return variable("symbol", position);
}

function knownDivisor(kind: AffineOperator, lhs: AffineExpr, rhs: AffineExpr): bigint {
  if (kind === "mul") return lhs.knownDivisor * rhs.knownDivisor;
  if (kind === "add" || kind === "mod") return greatestCommonDivisor(lhs.knownDivisor, rhs.knownDivisor);
  const isExact = rhs.kind === "constant" && rhs.value !== 0n && lhs.knownDivisor % rhs.value === 0n;
  return isExact ? lhs.knownDivisor / rhs.knownDivisor : 1n;
}

/** The expression exactly as given, with no simplification. */
export function rawBinary(kind: AffineOperator, lhs: AffineExpr, rhs: AffineExpr): AffineExpr {
  return expressions.get(`${lhs.uniqueId}${kind}${rhs.uniqueId}`, () => ({
    ...node(
      Math.max(lhs.depth, rhs.depth) + 1,
      Math.max(lhs.dimCount, rhs.dimCount),
      Math.max(lhs.symbolCount, rhs.symbolCount),
      knownDivisor(kind, lhs, rhs),
    ),
    kind,
    lhs,
    rhs,
  }));
}

/** Splits `operand <kind> constant` into its two sides. */
export function byConstant(expr: AffineExpr, kind: AffineOperator): [AffineExpr, bigint] | undefined {
  return expr.kind === kind && expr.rhs.kind === "constant" ? [expr.lhs, expr.rhs.value] : undefined;
}

type VariableNamer = (variable: AffineVariable) => string;

/** The expression over `d0`, `s0` and so on. */
export function formatAffineExpr(expr: AffineExpr): string {
  return spellAffineExpr(expr, ({ kind, position }) => `${kind[0]}${position}`);
}

export function spellAffineExpr(expr: AffineExpr, nameOf: VariableNamer): string {
  switch (expr.kind) {
    case "constant":
      return String(expr.value);
    case "dim":
    case "symbol":
      return nameOf(expr);
    case "add":
      return spellAffineExpr(expr.lhs, nameOf) + formatAddend(expr.rhs, nameOf);
    case "mul":
      if (byConstant(expr, "mul")?.[1] === -1n) return `-${formatOperand(expr.lhs, nameOf)}`;
      return `${formatOperand(expr.lhs, nameOf)} * ${formatOperand(expr.rhs, nameOf)}`;
    default:
      return `${formatOperand(expr.lhs, nameOf)} ${expr.kind} ${formatOperand(expr.rhs, nameOf)}`;
  }
}

function formatOperand(expr: AffineExpr, nameOf: VariableNamer): string {
  return expr.depth > 0 ? `(${spellAffineExpr(expr, nameOf)})` : spellAffineExpr(expr, nameOf);
}

/** Writes the addition of something negative as a subtraction. */
function formatAddend(expr: AffineExpr, nameOf: VariableNamer): string {
  if (expr.kind === "constant" && expr.value < 0n) return ` - ${-expr.value}`;
  const [term, factor] = byConstant(expr, "mul") ?? [expr, 1n];
  if (factor === -1n) return ` - ${term.kind === "add" ? formatOperand(term, nameOf) : spellAffineExpr(term, nameOf)}`;
  return factor < 0n ? ` - ${formatOperand(term, nameOf)} * ${-factor}` : ` + ${spellAffineExpr(expr, nameOf)}`;
}
