import type { Builder } from "../core/ir/builder.js";
import type { Operation } from "../core/ir/operation.js";
import type { Value } from "../core/ir/value.js";
import { Type } from "../core/types/index.js";

/** Each member gives undefined where it does not apply, which leaves the matter to the next rule. */
export interface TypeRule {
  /** What a type becomes: one type, or any number. An element type is converted through `converter`. */
  convert?(type: Type, converter: TypeConverter): Type | readonly Type[] | undefined;
  /** Builds a value of an original type from what replaced it, for a user that was not converted. */
  materializeSource?(builder: Builder, type: Type, inputs: readonly Value[]): Value | undefined;
  /** Builds values of converted types from those that stand for a value of the type `original`. */
  materializeTarget?(
    builder: Builder,
    types: readonly Type[],
    inputs: readonly Value[],
    original: Type,
  ): readonly Value[] | undefined;
}

/** Says what each type becomes. Where no rule can materialize a value, an `unrealized_conversion_cast` stays. */
export class TypeConverter {
  /** In the order in which they are asked. */
  readonly rules: readonly TypeRule[];
  readonly #cache = new Map<Type, readonly Type[] | undefined>();

  constructor(rules: readonly TypeRule[]) {
    this.rules = rules;
  }

  /** Undefined if no rule converts the type. */
  convertToMany(type: Type): readonly Type[] | undefined {
    const cached = this.#cache.get(type);
    if (cached || this.#cache.has(type)) return cached;
    const converted = firstDefined(this.rules, (rule) => rule.convert?.(type, this));
    const types = converted instanceof Type ? [converted] : converted;
    this.#cache.set(type, types);
    return types;
  }

  /** Undefined unless the type becomes exactly one. */
  convert(type: Type): Type | undefined {
    const types = this.convertToMany(type);
    return types?.length === 1 ? types[0] : undefined;
  }

  /** All that the types become, in one list; undefined if one of them cannot be converted. */
  convertAll(types: readonly Type[]): Type[] | undefined {
    const converted = types.map((type) => this.convertToMany(type));
    return converted.every((each) => each !== undefined) ? converted.flat() : undefined;
  }

  /** Whether a type, or every operand and result type of an op, stays as it is. */
  isLegal(subject: Type | Operation): boolean {
    if (subject instanceof Type) return this.convert(subject) === subject;
    return [...subject.operands, ...subject.results].every(({ type }) => this.isLegal(type));
  }
}

export function firstDefined<Answer>(
  rules: readonly TypeRule[],
  ask: (rule: TypeRule) => Answer | undefined,
): Answer | undefined {
  for (const rule of rules) {
    const answer = ask(rule);
    if (answer !== undefined) return answer;
  }
  return undefined;
}
