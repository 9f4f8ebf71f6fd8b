// Computing with affine expressions.
import { AFFINE_OPERATORS, affineAdd, affineMul } from "../core/attributes/affine-arithmetic.js";
import {
  type AffineBinary,
  affineConstant,
  type AffineExpr,
  type AffineVariable,
} from "../core/attributes/affine-expr.js";
import { fitsSigned, greatestCommonDivisor } from "../core/numbers/integers.js";

const isBinary = (expr: AffineExpr): expr is AffineBinary => "lhs" in expr;

/** Puts another expression in the place of each dimension and symbol. */
export function substituteAffine(expr: AffineExpr, replace: (variable: AffineVariable) => AffineExpr): AffineExpr {
  if (expr.kind === "constant") return expr;
  if (!isBinary(expr)) return replace(expr);
  return AFFINE_OPERATORS[expr.kind](substituteAffine(expr.lhs, replace), substituteAffine(expr.rhs, replace));
}

/** Undefined if the value depends on one that is not given, does not fit in 64 bits, or divides by zero. */
export function evaluateAffine(
  expr: AffineExpr,
  dims: readonly (bigint | undefined)[],
  symbols: readonly (bigint | undefined)[] = [],
): bigint | undefined {
  const value = substituteAffine(expr, (variable) => {
    const given = (variable.kind === "dim" ? dims : symbols)[variable.position];
    return given === undefined ? variable : affineConstant(given);
  });
  return value.kind === "constant" ? value.value : undefined;
}

/** How many operators, variables and constants the expression's text has. */
export const affineSize = (expr: AffineExpr): number =>
  isBinary(expr) ? 1 + affineSize(expr.lhs) + affineSize(expr.rhs) : 1;

/** The factor of each term. The constant part is a multiple of the term 1. */
type Sum = Map<AffineExpr, bigint>;

/** Adds `factor` times `expr` to `sum`. */
function addTo(sum: Sum, expr: AffineExpr, factor: bigint): Sum {
  if (expr.kind === "add") return addTo(addTo(sum, expr.lhs, factor), expr.rhs, factor);
  if (expr.kind === "mul" && expr.rhs.kind === "constant") return addTo(sum, expr.lhs, factor * expr.rhs.value);
  const [term, amount] = expr.kind === "constant" ? [affineConstant(1), factor * expr.value] : [expr, factor];
  return sum.set(term, (sum.get(term) ?? 0n) + amount);
}

const termsOf = (expr: AffineExpr): [AffineExpr, bigint][] => [...addTo(new Map(), expr, 1n)];

/** Dimensions come first and in order, then symbols, then the other terms as they were met. */
const sortKeyOf = (term: AffineExpr): number =>
  term.kind === "dim" ? term.position : term.kind === "symbol" ? 2 ** 32 + term.position : 2 ** 33;

/** Undefined if a factor is too large to write. */
function sumOf(terms: readonly [AffineExpr, bigint][]): AffineExpr | undefined {
  if (!terms.every(([, factor]) => fitsSigned(64, factor))) return undefined;
  return terms
    .toSorted(([first], [second]) => sortKeyOf(first) - sortKeyOf(second))
    .reduce((sum, [term, factor]) => affineAdd(sum, affineMul(term, affineConstant(factor))), affineConstant(0));
}

/** Multiples of the divisor pass through a division, and a factor that it shares with all the rest cancels. */
function divideByConstant(
  kind: "mod" | "floordiv" | "ceildiv",
  dividend: AffineExpr,
  by: bigint,
): AffineExpr | undefined {
  const terms = termsOf(dividend);
  const whole = sumOf(terms.flatMap(([term, factor]) => (factor % by === 0n ? [[term, factor / by]] : [])));
  const others = terms.filter(([, factor]) => factor % by !== 0n);
  const shared = kind === "mod" ? 1n : others.reduce((all, [, factor]) => greatestCommonDivisor(all, factor), by);
  const rest = sumOf(others.map(([term, factor]) => [term, factor / shared]));
  if (!whole || !rest) return undefined;
  const divided = AFFINE_OPERATORS[kind](rest, affineConstant(by / shared));
  return kind === "mod" ? divided : affineAdd(whole, divided);
}

function simplifyTerms(expr: AffineExpr): AffineExpr {
  if (!isBinary(expr)) return expr;
  const { kind } = expr;
  if (kind === "add" || kind === "mul") return AFFINE_OPERATORS[kind](simplifyTerms(expr.lhs), simplifyTerms(expr.rhs));
  const [lhs, rhs] = [simplifyAffine(expr.lhs), simplifyAffine(expr.rhs)];
  const divided = rhs.kind === "constant" && rhs.value > 0n ? divideByConstant(kind, lhs, rhs.value) : undefined;
  return divided ?? AFFINE_OPERATORS[kind](lhs, rhs);
}

/** An equal expression with like terms gathered, and with no more under a division than must be. */
export function simplifyAffine(expr: AffineExpr): AffineExpr {
  const simplified = simplifyTerms(expr);
  return sumOf(termsOf(simplified)) ?? simplified;
}
