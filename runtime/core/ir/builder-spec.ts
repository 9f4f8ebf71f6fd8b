// What generated code says about the `builders` of an op. Users' stored modules depend on these shapes.
import type { Context } from "./context.js";

/** What an argument must be: a result of `typeof`, an instance of a class, a value of a type, or a list. */
export type ArgumentKind =
  | "any"
  | "bigint"
  | "boolean"
  | "function"
  | "number"
  | "string"
  | { readonly prototype: object }
  | { readonly valueOfType: ArgumentKind }
  | readonly [item: ArgumentKind];

export interface BuilderParameterSpec {
  readonly key: string;
  readonly kind: ArgumentKind;
  readonly optional?: true;
  readonly default?: (context: Context) => unknown;
  /** The argument of `create` that it stands for. */
  readonly member?: string;
}

export interface BuilderSpec {
  readonly parameters: readonly BuilderParameterSpec[];
  /**
   * The name of the op's hook, or a function from the parameters and the context to the arguments of `create`. Among
   * those, an attribute may stand for its plain value, a variadic group may be in nested pieces, and `$attributes` has
   * lists of further attributes.
   */
  readonly body: string | ((...args: never[]) => object);
  /** Whether `create` may call it, with the arguments that its parameters stand for. */
  readonly servesCreate?: true;
}
