// Chooses among builders by the names and kinds of the arguments, as C++ does by their types.
import type { ArgumentKind, BuilderSpec } from "../core/ir/builder-spec.js";
import { invoke } from "../core/ir/hooks.js";
import { Value } from "../core/ir/value.js";
import { InvalidIRError } from "../core/types/index.js";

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

interface Choice<Spec> {
  readonly spec: Spec;
  /** One for each parameter. */
  readonly values: readonly unknown[];
}

/** The builder that takes the most values, and of those the one with the least cost. The first wins a tie. */
export function bestBuilder<Spec extends BuilderSpec>(
  builders: readonly Spec[],
  valuesFor: (builder: Spec) => readonly unknown[] | undefined,
): Choice<Spec> | undefined {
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

export const givenIn = (args: object): [string, unknown][] =>
  Object.entries(args).filter(([, value]) => value !== undefined);

/** `forms` has the keys that each builder takes. */
export function noBuilder(owner: string, args: object, forms: readonly (readonly string[])[]): InvalidIRError {
  const braced = (keys: readonly string[]): string => (keys.length > 0 ? `{ ${keys.join(", ")} }` : "{}");
  const given = braced(givenIn(args).map(([key]) => key));
  const offered = [...new Set(forms.map(braced))].join(" or ");
  return new InvalidIRError(`no builder of '${owner}' takes these values of ${given}; its builders take ${offered}`);
}

/** The builder for arguments that are named after its parameters. */
export function builderByNames<Spec extends BuilderSpec>(
  owner: string,
  builders: readonly Spec[],
  args: object,
): Choice<Spec> {
  const given = new Map(givenIn(args));
  const keysOf = ({ parameters }: Spec): string[] => parameters.map(({ key }) => key);
  const best = bestBuilder(builders, (spec) => {
    const keys = keysOf(spec);
    return [...given.keys()].every((key) => keys.includes(key)) ? keys.map((key) => given.get(key)) : undefined;
  });
  if (!best) throw noBuilder(owner, args, builders.map(keysOf));
  return best;
}

/** The body of the `build` of a type or an attribute, whose builders need no context. */
export function buildValue<Built extends object>(
  className: string,
  args: object,
  builders: readonly (BuilderSpec & { readonly body: (...args: never[]) => Built })[],
): Built {
  const { spec, values } = builderByNames(className, builders, args);
  const complete = spec.parameters.map((it, index) =>
    widened(values[index] ?? (it.default && invoke(it.default)), it.kind),
  );
  return invoke(spec.body, ...complete);
}
