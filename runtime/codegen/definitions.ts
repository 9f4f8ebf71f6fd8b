// What the `get` of a generated type or attribute calls.
import { type DialectValue, definitionInfoOf } from "../core/ir/dialect-values.js";
import type { Constraint } from "../core/ir/op-spec.js";
import { fitsSigned, fitsUnsigned } from "../core/numbers/index.js";
import { Interner, InvalidIRError } from "../core/types/index.js";
import type { Enum } from "./enums.js";
import { identityKey } from "./plain-data.js";

const interned = new Interner<DialectValue>();

/** Objects that we cannot look into are equal only to themselves. */
function keyOf(value: unknown): string {
  return Array.isArray(value) ? `[${value.map(keyOf).join()}]` : identityKey(value);
}

/** The one instance that equals `candidate`. The rules that need a hook are left to the parser and the verifier. */
export function intern<Instance extends DialectValue>(candidate: Instance): Instance {
  const fields = Object.entries(candidate).flatMap(([name, value]) => (name === "uniqueId" ? [] : [value]));
  const instance = interned.get(keyOf([candidate.constructor, fields]), () => {
    definitionInfoOf(candidate).verifyDeclaredRules(candidate);
    Object.freeze(candidate);
    return candidate;
  });
  return instance as Instance;
}

/** Takes either reading of the bits, as C++ does, and gives the declared one. */
export function checkedBigint(value: number | bigint, width: number, signed: boolean): bigint {
  const exact = typeof value === "bigint" || Number.isInteger(value) ? BigInt(value) : undefined;
  if (exact === undefined || !(fitsSigned(width, exact) || fitsUnsigned(width, exact))) {
    throw new InvalidIRError(`${value} is not an integer of ${width} bits`);
  }
  return signed ? BigInt.asIntN(width, exact) : BigInt.asUintN(width, exact);
}

export const checkedNumber = (value: number | bigint, width: number, signed: boolean): number =>
  Number(checkedBigint(value, width, signed));

/** Cases that share a number, and flags in any order, become one value. */
export function canonicalCase<Plain, Input>(cases: Enum<Plain, Input>, value: NoInfer<Input>): Plain {
  return Object.freeze(cases.fromInteger(cases.toInteger(value))) as Plain;
}

export function frozenList<Item>(items: readonly Item[]): readonly Item[];
export function frozenList<Item, Stored>(items: readonly Item[], convert: (item: Item) => Stored): readonly Stored[];
export function frozenList(items: readonly unknown[], convert = (item: unknown): unknown => item): readonly unknown[] {
  return Object.freeze(items.map((item) => convert(item)));
}

export function ifGiven<Input, Stored>(
  value: Input | undefined,
  convert: (value: Input) => Stored,
): Stored | undefined {
  return value === undefined ? undefined : convert(value);
}

/** A constraint on one parameter, as a constraint on its owner. An absent parameter meets it. */
export function parameterCheck<Key extends string, Plain>(
  key: Key,
  { summary, test }: Constraint<Plain>,
): Constraint<Record<Key, Plain | undefined>> {
  return {
    summary: `the parameter '${key}' must be ${summary}`,
    test: ({ [key]: value }, context) => value === undefined || test(value as Plain, context),
  };
}
