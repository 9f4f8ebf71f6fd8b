// Chooses among an op's builders by the names and kinds of the arguments, as C++ does by their types.
import type { ArgumentKind, BuilderSpec } from "../core/ir/builder-spec.js";
import { Value } from "../core/ir/value.js";

/** A parameter that takes anything matches worse than any class does. */
const ANY_COST = 16;

const isList = (kind: ArgumentKind): kind is readonly [ArgumentKind] => Array.isArray(kind);

/** How far the value is from being exactly of the kind. Infinity where it is not of it. */
function costOf(value: unknown, kind: ArgumentKind): number {
  if (kind === "any") return ANY_COST;
  if (kind === "bigint" && Number.isInteger(value)) return 1;
  if (typeof kind === "string") return typeof value === kind ? 0 : Infinity;
  if (isList(kind)) {
    if (!Array.isArray(value)) return Infinity;
    return value.reduce((worst: number, item) => Math.max(worst, costOf(item, kind[0])), 0);
  }
  if ("valueOfType" in kind) return value instanceof Value ? costOf(value.type, kind.valueOfType) / ANY_COST : Infinity;
  if (kind.prototype === Value.prototype) return value instanceof Value ? 1 : Infinity;
  let steps = 0;
  for (let ancestor = value; typeof ancestor === "object" && ancestor !== null; steps++) {
    ancestor = Object.getPrototypeOf(ancestor);
    if (ancestor === kind.prototype) return steps;
  }
  return Infinity;
}

/** The builder that takes the values, which are by parameter, with the least cost. The first wins a tie. */
export function bestBuilder(
  builders: readonly BuilderSpec[],
  valuesFor: (builder: BuilderSpec) => readonly unknown[] | undefined,
): { spec: BuilderSpec; values: readonly unknown[] } | undefined {
  const matches = builders.flatMap((spec) => {
    const values = valuesFor(spec);
    if (!values) return [];
    const costs = spec.parameters.map(({ kind, optional }, index) => {
      if (values[index] !== undefined) return costOf(values[index], kind);
      return optional ? 0 : Infinity;
    });
    const cost = costs.reduce((sum, each) => sum + each, 0);
    const given = values.filter((value) => value !== undefined).length;
    return cost === Infinity ? [] : { spec, values, cost, given };
  });
  return matches.sort((a, b) => b.given - a.given || a.cost - b.cost).at(0);
}

/** With a bigint in place of each number that stands for one. */
export function widened(value: unknown, kind: ArgumentKind): unknown {
  if (kind === "bigint" && typeof value === "number") return BigInt(value);
  return isList(kind) && Array.isArray(value) ? value.map((item) => widened(item, kind[0])) : value;
}
