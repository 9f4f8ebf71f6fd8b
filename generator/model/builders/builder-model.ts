import type { Expression } from "../cpp/index.js";
import type { ValueType } from "../core/value-type.js";
import type { OpMember } from "../ops/op-model.js";

export interface BuilderParameter {
  readonly name: string;
  /** Optional where the builder takes null. */
  readonly type: ValueType;
  /** Whether the caller may leave it out. */
  readonly optional: boolean;
  /** Undefined where it has none, where that is null, and where only the hook knows it. */
  readonly default: Expression | undefined;
  /** The member that the body gives it to unchanged. */
  readonly passedTo: OpMember | undefined;
}

/** What a builder puts into the op, in terms of its parameters. */
export interface BuilderBody {
  /** An attribute is given as its plain value or as itself. A variadic group may be given in nested pieces. */
  readonly members: ReadonlyMap<OpMember, Expression>;
  /** Lists of further attributes, each with its name. */
  readonly attributes: readonly Expression[];
}

/** One entry of an op's `builders`. */
export interface OpBuilder {
  readonly parameters: readonly BuilderParameter[];
  /** Undefined where a hook stands for it. */
  readonly body: BuilderBody | undefined;
  /** Whether it needs nothing but arguments of `create`, so that `create` can call it. */
  readonly servesCreate: boolean;
  readonly deprecation: string | undefined;
}

/** One entry of the `builders` of a type or an attribute, whose body is translated. */
export interface DefinitionBuilder {
  readonly parameters: readonly BuilderParameter[];
  readonly value: Expression;
  readonly deprecation: string | undefined;
}
