// The compile-time side of relations between an op's types.
import type { Value } from "../core/ir/value.js";
import type {
  FloatType,
  IndexType,
  IntegerType,
  RankedTensorType,
  ShapedType,
  Type,
  UnrankedTensorType,
  VectorType,
} from "../core/types/index.js";

/** `never` where no type can be both an A and a B. */
export type Overlap<A, B> = A extends unknown
  ? B extends unknown
    ? [A & B] extends [never]
      ? never
      : [A, B] extends [{ elementType: infer ElementA }, { elementType: infer ElementB }]
        ? Overlap<ElementA, ElementB>
        : A
    : never
  : never;

/** Makes the compiler's message say what is wrong. Nothing has this type. */
export interface MustHaveTheSameTypeAs<Other> {
  readonly mustHaveTheSameTypeAs: Other;
}

/**
 * A value of type `Own`, unless that provably differs from `Other`. The plain alternative serves generic code,
 * where the condition cannot be decided.
 */
export type SameType<Own extends Type, Other extends Type> =
  | (Value<Own> & ([Overlap<Own, Other>] extends [never] ? MustHaveTheSameTypeAs<Other> : unknown))
  | Value<NoInfer<Own & Other>>;

/** The element type of a container, or the type itself. */
export type ElementOf<T extends Type> =
  T extends ShapedType<infer Element> ? Element : T extends IntegerType | FloatType | IndexType ? T : Type;

/** `Element` in the kind of container that `T` is, or alone. */
export type WithElement<T extends Type, Element extends Type> = T extends VectorType
  ? VectorType<Element>
  : T extends RankedTensorType
    ? RankedTensorType<Element>
    : T extends UnrankedTensorType
      ? UnrankedTensorType<Element>
      : T extends IntegerType | FloatType | IndexType
        ? Element
        : Element | ShapedType<Element>;

/** `T`, as far as it lies within `Bound`. */
export type Within<T, Bound> = T extends Bound ? T : T & Bound;
