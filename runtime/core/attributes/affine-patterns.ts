// Matches affine expressions against the shapes that the rules of their normal form are written in.
import { type AffineExpr, type AffineOperator, byConstant } from "./affine-expr.js";

/** What the names in a shape stood for. `x`, `y` and `z` match any expression, and `a` and `b` any constant. */
export interface Bindings {
  x: AffineExpr;
  y: AffineExpr;
  z: AffineExpr;
  a: bigint;
  b: bigint;
}

/**
 * A name, a particular constant, or an operator with its operands. A name that occurs twice must match the same thing.
 * "multiple" matches a product with a constant, and takes any other expression as a product with 1.
 */
export type Shape =
  keyof Bindings | bigint | readonly [AffineOperator, Shape, Shape] | readonly ["multiple", Shape, "a" | "b"];

function bind<Name extends keyof Bindings>(found: Partial<Bindings>, name: Name, value: Bindings[Name]): boolean {
  return (found[name] ??= value) === value;
}

function matches(shape: Shape, expr: AffineExpr, found: Partial<Bindings>): boolean {
  if (typeof shape === "bigint") return expr.kind === "constant" && expr.value === shape;
  if (shape === "a" || shape === "b") return expr.kind === "constant" && bind(found, shape, expr.value);
  if (typeof shape === "string") return bind(found, shape, expr);
  if (shape[0] === "multiple") {
    const [term, factor] = byConstant(expr, "mul") ?? [expr, 1n];
    return matches(shape[1], term, found) && bind(found, shape[2], factor);
  }
  return expr.kind === shape[0] && matches(shape[1], expr.lhs, found) && matches(shape[2], expr.rhs, found);
}

export interface Rule {
  /** The shapes of the two operands. */
  readonly of: readonly [Shape, Shape];
  readonly where?: (found: Bindings) => boolean;
  /** Undefined leaves the expression as it is written. */
  readonly gives: (found: Bindings) => AffineExpr | undefined;
}

/** What the first rule that fits gives. */
export function applyFirstRule(rules: readonly Rule[], lhs: AffineExpr, rhs: AffineExpr): AffineExpr | undefined {
  for (const { of, where, gives } of rules) {
    // A rule reads only the names in its own shapes, and a match binds all of those.
    const found = {} as Bindings;
    if (matches(of[0], lhs, found) && matches(of[1], rhs, found) && (where?.(found) ?? true)) return gives(found);
  }
  return undefined;
}
