// A map together with the values that its dimensions and symbols stand for.
import {
  affineDim,
  type AffineExpr,
  AffineMap,
  affineSymbol,
  type AffineVariable,
  type IndexType,
  IntegerSet,
  type Value,
} from "ods-ts";
import { substituteAffine } from "ods-ts/authoring";

export type Index = Value<IndexType>;

export interface AppliedMap<Operand = Index> {
  readonly map: AffineMap;
  /** The dimensions, then the symbols. */
  readonly operands: readonly Operand[];
}

export const inputCountOf = (space: AffineMap | IntegerSet): number => space.dimCount + space.symbolCount;

export const operandFor = <Operand>({ map, operands }: AppliedMap<Operand>, variable: AffineVariable): Operand =>
  operands[variable.position + (variable.kind === "symbol" ? map.dimCount : 0)];

export const withResults = <Operand>(
  { map, operands }: AppliedMap<Operand>,
  results: readonly AffineExpr[],
): AppliedMap<Operand> => ({ map: AffineMap.get(map.dimCount, map.symbolCount, results), operands });

/** The map that gives what each constraint compares with zero. */
export const mapOfSet = ({ dimCount, symbolCount, constraints }: IntegerSet): AffineMap =>
  AffineMap.get(
    dimCount,
    symbolCount,
    constraints.map(({ expr }) => expr),
  );

export const setOfMap = ({ dimCount, symbolCount, results }: AffineMap, equalities: readonly boolean[]): IntegerSet =>
  IntegerSet.get(
    dimCount,
    symbolCount,
    results.map((expr, position) => ({ expr, isEquality: equalities[position] })),
  );

/** Numbers operands as they are met. One that is met again, in the same role, keeps its number. */
export class OperandTable<Operand = Index> {
  readonly #positions = { dim: new Map<Operand, number>(), symbol: new Map<Operand, number>() };

  variableFor(operand: Operand, role: AffineVariable["kind"]): AffineExpr {
    const positions = this.#positions[role];
    const position = positions.get(operand) ?? positions.size;
    positions.set(operand, position);
    return role === "dim" ? affineDim(position) : affineSymbol(position);
  }

  /** The map's results over this table. `replace` is asked once for each operand that they use, in order. */
  adopt(
    applied: AppliedMap<Operand>,
    replace = (operand: Operand, role: AffineVariable["kind"]): AffineExpr => this.variableFor(operand, role),
  ): AffineExpr[] {
    const { dimCount, results } = applied.map;
    const used = new Set(results.flatMap((expr) => variablesIn(expr)));
    const replacements = applied.operands.map((operand, n) => {
      const variable = n < dimCount ? affineDim(n) : affineSymbol(n - dimCount);
      return used.has(variable) ? replace(operand, n < dimCount ? "dim" : "symbol") : variable;
    });
    const replaced = { map: applied.map, operands: replacements };
    return results.map((expr) => substituteAffine(expr, (variable) => operandFor(replaced, variable)));
  }

  applied(results: readonly AffineExpr[]): AppliedMap<Operand> {
    const { dim, symbol } = this.#positions;
    return { map: AffineMap.get(dim.size, symbol.size, results), operands: [...dim.keys(), ...symbol.keys()] };
  }
}

function variablesIn(expr: AffineExpr, found: AffineExpr[] = []): AffineExpr[] {
  if ("lhs" in expr) return variablesIn(expr.rhs, variablesIn(expr.lhs, found));
  if (expr.kind !== "constant") found.push(expr);
  return found;
}

/** The results of all the maps in one, with each operand once and none that is not used. */
export function joinMaps<Operand>(parts: readonly AppliedMap<Operand>[]): AppliedMap<Operand> {
  const table = new OperandTable<Operand>();
  return table.applied(parts.flatMap((part) => table.adopt(part)));
}

/** Whether no dimension is multiplied by another, or divides anything. */
export function isAffine(expr: AffineExpr): boolean {
  if (!("lhs" in expr)) return true;
  const { kind, lhs, rhs } = expr;
  const isLinear = kind === "add" || rhs.dimCount === 0 || (kind === "mul" && lhs.dimCount === 0);
  return isLinear && isAffine(lhs) && isAffine(rhs);
}

/** Whether it divides by anything but a positive constant. */
export function mayTrap(expr: AffineExpr): boolean {
  if (!("lhs" in expr)) return false;
  const { kind, lhs, rhs } = expr;
  if (kind === "add" || kind === "mul") return mayTrap(lhs) || mayTrap(rhs);
  return rhs.kind !== "constant" || rhs.value <= 0n || mayTrap(lhs);
}
