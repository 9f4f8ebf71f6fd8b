// What a conversion pattern states of the types of its converted operands.
import type { Operation } from "../core/ir/operation.js";
import { matches, type TypeMatcher, type Value } from "../core/ir/value.js";
import type { Type } from "../core/types/index.js";
import type { GenericClass } from "../core/types/instance-test.js";

/** A type, a class of types or a guard; or "unchanged", for the type that the operand had before. */
export type OperandType = TypeMatcher<Type> | "unchanged";

/** The types that a matcher picks out. */
export type MatchedType<Matcher> = Matcher extends Type
  ? Matcher
  : Matcher extends ((type: Type) => type is infer Guarded extends Type)
    ? Guarded
    : Matcher extends GenericClass<infer Instance extends Type>
      ? Instance
      : Matcher extends { readonly prototype: infer Instance extends Type }
        ? Instance
        : Type;

/** A converted value of which `Stated` holds. `Original` is the type of the op's getter for that operand. */
export type KnownValue<Stated, Original> = Stated extends "unchanged"
  ? Original extends readonly (infer Item)[]
    ? KnownValue<Stated, Item>
    : NonNullable<Original>
  : Value<MatchedType<Stated>>;

/** Says which operand did not become what was stated, if any. `converted` has an entry for each operand. */
export function mismatchIn(
  op: Operation,
  converted: readonly (Value | readonly Value[])[],
  stated: Readonly<Record<string, OperandType | undefined>>,
): string | undefined {
  const { info, slots, operands } = op;
  const positions = operands.map((_, position) => position);
  for (const [index, { key }] of info.operands.groups.entries()) {
    const wanted = Object.hasOwn(stated, key) ? stated[key] : undefined;
    if (wanted === undefined) continue;
    for (const position of info.operands.slice(index, positions, slots)) {
      const types = [converted[position]].flat().map(({ type }) => type);
      const fits =
        wanted === "unchanged"
          ? types.length === 1 && types[0] === operands[position].type
          : types.every((type) => matches(type, wanted));
      if (!fits) return `operand #${position} ('${key}') became '${types.join(", ")}', which the pattern does not take`;
    }
  }
  return undefined;
}
