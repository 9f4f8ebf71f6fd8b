// What `create` asks of the shapes of its arguments. Each check is `unknown` unless the argument is provably wrong.
import type { ShapedType, TensorType, Type, VectorType } from "../core/types/index.js";
import type { CommonShape, ElementOf, Overlap, UnlessPossible } from "./relations.js";

// Nothing has these types. Their names make the compiler's messages say what is wrong.
export interface MustHaveTheShape<Allowed> {
  readonly mustHaveTheShape: Allowed;
}
export interface MustHaveTheSameShapeAs<Other> {
  readonly mustHaveTheSameShapeAs: Other;
}
export interface MustHaveTheSameRankAs<Other> {
  readonly mustHaveTheSameRankAs: Other;
}
export interface MustHaveTheSameElementTypeAs<Other> {
  readonly mustHaveTheSameElementTypeAs: Other;
}
export interface MustHaveOneValueForEachDimensionOf<Shaped> {
  readonly mustHaveOneValueForEachDimensionOf: Shaped;
}

/** `number` where the rank is not known, or there is none. */
export type RankOf<T> = T extends { shape: { length: infer Rank }; hasRank: boolean } ? Rank : number;

export type CommonRank<A, B> = RankOf<A> & RankOf<B>;

/** `never` where `Shape` is none of `Allowed`, whose members may end in `...number[]`. */
export type FittingShape<Shape extends readonly number[], Allowed> = Allowed extends readonly number[]
  ? number extends Shape["length"]
    ? Shape & Allowed
    : keyof Allowed & `${number}` extends keyof Shape
      ? Shape & Allowed
      : never
  : never;

/** If `T` is a `Kind`, it has one of the shapes `Allowed`. */
export type HasShape<T, Allowed, Kind extends ShapedType = ShapedType> = UnlessPossible<
  T extends Kind ? FittingShape<T["shape"], Allowed> : T,
  MustHaveTheShape<Allowed>
>;

export type SameShape<Own, Other> = UnlessPossible<CommonShape<Own, Other>, MustHaveTheSameShapeAs<Other>>;

export type SameElementwiseShape<Own, Other> = UnlessPossible<
  Own | Other extends VectorType | TensorType ? CommonShape<Own, Other> : unknown,
  MustHaveTheSameShapeAs<Other>
>;

export type SameRank<Own, Other> = UnlessPossible<CommonRank<Own, Other>, MustHaveTheSameRankAs<Other>>;

export type SameElementType<Own extends Type, Other extends Type> = UnlessPossible<
  Overlap<ElementOf<Own>, ElementOf<Other>>,
  MustHaveTheSameElementTypeAs<Other>
>;

export type OnePerDimension<List extends readonly unknown[], Shaped> = UnlessPossible<
  List["length"] & RankOf<Shaped>,
  MustHaveOneValueForEachDimensionOf<Shaped>
>;

/** A list that is left out is empty, so the argument `Key` must be given where `Shaped` has dimensions. */
export type NeededUnlessRankZero<Key extends string, Shaped> = UnlessPossible<
  0 & RankOf<Shaped>,
  Record<Key, readonly unknown[]>
>;
