// Types and attributes exist without a Context, and `toString` has none, yet their syntax may be in hooks. So each
// class keeps the dialects that it was made a member of. They are asked for text alone, never to verify or to answer
// an interface, and only where no Context has the class.
import type { Dialect } from "./dialect.js";

const MEMBER_OF = Symbol("the dialects of a class");

interface Membership {
  readonly dialects: Dialect[];
  /** Whether the last of them has all its hooks, so that no later one can add anything. */
  isComplete: boolean;
}

const membershipOf = (definition: object): Membership | undefined => Reflect.get(definition, MEMBER_OF);

/** Makes the syntax of a dialect's types and attributes available outside any Context. */
export function lendSyntax(dialect: Dialect, hasAllHooks: boolean): Dialect {
  for (const { value } of [...dialect.types.values(), ...dialect.attributes.values()]) {
    const membership = membershipOf(value) ?? { dialects: [], isComplete: false };
    if (membership.isComplete) continue;
    membership.dialects.push(dialect);
    membership.isComplete = hasAllHooks;
    Reflect.defineProperty(value, MEMBER_OF, { value: membership });
  }
  return dialect;
}

/** In the order in which they were made. The first that has the syntax gives it, so a later one changes no text. */
export const syntaxLenders = (definition: object): readonly Dialect[] => membershipOf(definition)?.dialects ?? [];
