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

/** `never` where both have shapes that differ in rank or in a size, since the compiler finds no such tuple. */
export type CommonShape<A, B> = A extends { shape: infer ShapeA; hasRank: boolean }
  ? B extends { shape: infer ShapeB; hasRank: boolean }
    ? ShapeA & ShapeB
    : unknown
  : unknown;

/**
 * Asks nothing of an argument, unless `Possible` is `never`. Then it asks for `Demand`, whose name is the compiler's
 * message. It is a look-up and not a condition, because the compiler accepts a look-up that generic code leaves open.
 */
export type UnlessPossible<Possible, Demand> = { yes: unknown }[[Possible] extends [never] ? never : "yes"] | Demand;

/** `never` where no type can be both an A and a B. */
export type Overlap<A, B> = A extends unknown
  ? B extends unknown
    ? [A & B] extends [never]
      ? never
      : [CommonShape<A, B>] extends [never]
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

/** Asks nothing of a value of type `Own`, unless that provably differs from `Other`. */
export type SameTypeAs<Own, Other> = UnlessPossible<Overlap<Own, Other>, MustHaveTheSameTypeAs<Other>>;

/** A value of type `Own`, unless that provably differs from `Other`. */
export type SameType<Own extends Type, Other extends Type> = Value<Own> & SameTypeAs<Own, Other>;

/** The type of one value in a list. */
export type TypeAt<List, At> = At extends keyof List
  ? List[At] extends { readonly type: infer Found extends Type }
    ? Found
    : Type
  : Type;

/** The element type of a container, or the type itself. */
export type ElementOf<T extends Type> =
  T extends ShapedType<infer Element> ? Element : T extends IntegerType | FloatType | IndexType ? T : Type;

/** `Element` in the kind of container that `T` is, or alone. */
export type WithElement<T extends Type, Element extends Type> =
  T extends VectorType<Type, infer Sizes>
    ? VectorType<Element, Sizes>
    : T extends RankedTensorType<Type, infer Sizes>
      ? RankedTensorType<Element, Sizes>
      : T extends UnrankedTensorType
        ? UnrankedTensorType<Element>
        : T extends IntegerType | FloatType | IndexType
          ? Element
          : Element | ShapedType<Element>;

/** `T`, as far as it lies within `Bound`. */
export type Within<T, Bound> = T extends Bound ? T : T & Bound;

/** The sizes of `T`, as far as the compiler knows them. */
export type SizesOf<T> = [T] extends [ShapedType<Type, infer Sizes>] ? Sizes : number[];

/** A `Bound` that has the element type of `Elements` and the shape of `Shaped`, if it is a vector or a ranked tensor. */
export type Like<Bound extends Type, Elements extends Type, Shaped> = [Bound] extends [RankedTensorType]
  ? RankedTensorType<ElementOf<Elements>, SizesOf<Shaped>>
  : [Bound] extends [VectorType]
    ? VectorType<ElementOf<Elements>, SizesOf<Shaped>>
    : Bound;
