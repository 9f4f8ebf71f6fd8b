// The canonical form of a map with its operands.
import { affineConstant, type AffineExpr, affineSub, type AffineVariable, integerConstantOf } from "ods-ts";
import { affineSize, equal, simplifyAffine } from "ods-ts/authoring";
import { AffineApplyOp } from "../../../generated/dialects/affine.js";
import { type AppliedMap, type Index, isAffine, joinMaps, OperandTable, withResults } from "./applied.js";
import type { AffineScope } from "./validity.js";

/** An operand that is used twice doubles what is composed into it, so a chain of applies would grow without bound. */
const MAX_COMPOSED_SIZE = 256;

const totalSize = (results: readonly AffineExpr[]): number => results.reduce((sum, expr) => sum + affineSize(expr), 0);

function rebuild(applied: AppliedMap, scope: AffineScope, composes: boolean): AppliedMap | undefined {
  const table = new OperandTable();
  const leaf = (value: Index, role: AffineVariable["kind"]): AffineExpr => {
    const constant = integerConstantOf(value);
    if (constant) return affineConstant(constant.value);
    return table.variableFor(value, scope.isSymbol(value) ? "symbol" : scope.isDim(value) ? "dim" : role);
  };
  const composed = (value: Index, role: AffineVariable["kind"]): AffineExpr => {
    const inner = value.definingOp?.tryAs(AffineApplyOp);
    if (!inner || totalSize(inner.map.results) > MAX_COMPOSED_SIZE) return leaf(value, role);
    const replace: typeof leaf = (operand, ownRole) => leaf(operand, role === "symbol" ? role : ownRole);
    return table.adopt({ map: inner.map, operands: inner.mapOperands }, replace)[0];
  };
  const results = table.adopt(applied, composes ? composed : leaf).map(simplifyAffine);
  const fits = !composes || results.every((expr) => affineSize(expr) <= MAX_COMPOSED_SIZE);
  return fits && results.every(isAffine) ? joinMaps([table.applied(results)]) : undefined;
}

/**
 * Takes constants and the `affine.apply` ops that define operands into the map, simplifies it, makes a symbol of each
 * operand that can be one, and drops those that repeat or are not used. Gives `applied` itself if that gains nothing.
 */
export function canonicalForm(applied: AppliedMap, scope: AffineScope): AppliedMap {
  const { map, operands } = applied;
  if (map.results.some((expr) => affineSize(expr) > MAX_COMPOSED_SIZE)) return applied;
  const next = rebuild(applied, scope, true) ?? rebuild(applied, scope, false) ?? applied;
  const keepsOperands = next.map.dimCount === map.dimCount && equal(next.operands, operands);
  // A new map over the same operands must be shorter, so that rewriting comes to an end.
  return keepsOperands && totalSize(next.map.results) >= totalSize(map.results) ? applied : next;
}

export type Extreme = "min" | "max";

/** Comparing takes time for each pair, so a longer list is left as it is. */
const MAX_COMPARED_RESULTS = 32;

/** Drops each result that another beats by a constant. Gives `applied` itself if there is none. */
export function withoutBeatenResults(applied: AppliedMap, extreme: Extreme): AppliedMap {
  const { results } = applied.map;
  if (results.length > MAX_COMPARED_RESULTS || totalSize(results) > MAX_COMPOSED_SIZE) return applied;
  const isBeaten = (expr: AffineExpr, position: number): boolean =>
    results.some((other, otherPosition) => {
      const lead = simplifyAffine(extreme === "max" ? affineSub(other, expr) : affineSub(expr, other));
      return lead.kind === "constant" && (lead.value > 0n || (lead.value === 0n && otherPosition < position));
    });
  const kept = results.length > 1 ? results.filter((expr, position) => !isBeaten(expr, position)) : results;
  return kept.length === results.length ? applied : withResults(applied, kept);
}
